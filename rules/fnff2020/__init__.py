"""Friday Night Firefight, second edition: the combat rules of Cyberpunk 2020.

Each rule is named where it is applied. The figures are as fans report them, and have not been checked against print;
[house] marks a default of our own. What this edition shares with the first is in `rules.firefight`.

Comments quote the default numbers. The numbers themselves are in `data/`, and a GM can change every one.
"""

from rules.engine.system import System
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.fight import FightState
from rules.fnff2020.model.house_rules import Rules
from rules.fnff2020.system import SecondEdition

SYSTEM: System[Character, FightState, Rules] = SecondEdition()
