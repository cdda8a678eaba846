"""Friday Night Firefight, first edition."""

from rules.fnff.character import Character
from rules.fnff.fight import Fight
from rules.fnff.system import FridayNightFirefight
from rules.fnff.tables import Rules
from rules.system import System

SYSTEM: System[Character, Fight, Rules] = FridayNightFirefight()
