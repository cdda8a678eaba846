"""Fudge, with Firefight!, Death Munchkin, locational wounds and battles as options of one system.

Each part may import only those above it:

- `model/`: the ladder, characters, weapons, wounds, the tables and the state of a fight.
- `turn/`: initiative, the order of goes, and movement.
- `combat/`: one attack, from the weapon in hand to the wound.
- `actions/`: what a combatant can be told to do. `pages/`: the sheet, the rules pages and spreadsheet columns.
- `rounds.py`: the clock. `status.py`: how a combatant is faring.
- `tactics.py`: the answers that the threat map and rehearsals need. `downtime.py`: the time between fights.
- `system.py`: all of these, as the engine knows them.
"""

from rules.engine.system import System
from rules.fudge.model.character import Character
from rules.fudge.model.fight import FightState
from rules.fudge.model.house_rules import Rules
from rules.fudge.system import Fudge

SYSTEM: System[Character, FightState, Rules] = Fudge()
