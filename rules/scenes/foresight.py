"""Works out an action that the GM seems about to take, so that both displays can show it at once.

Nothing here reaches the encounter or a display unless the action is then taken.
"""

from collections import deque
from collections.abc import Iterator

from maps.errors import Refusal
from rules.encounter import Encounter
from rules.engine import Action, Applied, apply
from rules.party import watching
from rules.scenes.gm import guides
from rules.scenes.table import table_scene

_foreseen: deque[tuple[Encounter, Applied, Encounter]] = deque(maxlen=1)


def foresee(before: Encounter, action: Action, actor: int) -> Iterator[object]:
    """Each item is one short piece of the work, so the caller can stop at any time."""
    try:
        result = apply(before, action)
    except Refusal:
        return
    if isinstance(result, Applied):
        yield from watching.views_on_the_way(before, result.encounter, result.events)
        after = witnessed(before, result)
        _foreseen.append((before, result, after))
        yield after
        who = after.combatant(actor)
        yield from guides(after, who)
        yield table_scene(after, who.floor, chosen=actor)


def witnessed(before: Encounter, result: Applied) -> Encounter:
    """The result with what the party saw of it: the very encounter that was foreseen, if it turned out the same."""
    for start, expected, after in _foreseen:
        if start is before and expected == result:
            return after
    return watching.witness(before, result.encounter, result.events)
