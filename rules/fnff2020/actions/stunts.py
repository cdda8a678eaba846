"""Leaps, climbs and falls, with this edition's distances and damage."""

from rules.firefight.actions.athletics import leaping
from rules.firefight.actions.climbing import Falling
from rules.fnff2020.combat import damage
from rules.fnff2020.turn import movement

LEAP = leaping(movement.leap)
FALLING = Falling(movement.leap, damage.inflict)
