"""Friday Night Firefight, first edition.

What it shares with the second edition, such as aiming, grenades, hiding and hit locations, is in `rules.firefight`.
Each rule is named where it is applied, with a mark for its source:

- no mark: the article that describes the game
- [1988]: the 1988 booklet, as fans report it
- [2020]: the second edition's figure, standing in
- [house]: our own default

Comments quote the default numbers. The numbers themselves are in `data/`, and a GM can change every one.
"""

from rules.engine.system import System
from rules.fnff.model.character import Character
from rules.fnff.model.fight import FightState
from rules.fnff.model.house_rules import Rules
from rules.fnff.system import FridayNightFirefight

SYSTEM: System[Character, FightState, Rules] = FridayNightFirefight()
