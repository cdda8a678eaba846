"""Fudge, with Firefight!, Death Munchkin, locational wounds and battles as options of one system."""

from rules.fudge.character import Character
from rules.fudge.fight import Fight
from rules.fudge.settings import Rules
from rules.fudge.system import Fudge
from rules.system import System

SYSTEM: System[Character, Fight, Rules] = Fudge()
