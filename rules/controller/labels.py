"""Names an action, for Undo and the recovery list, by what mattered most in it."""

from collections.abc import Sequence

from maps.base.words import listed
from rules.engine.results import by_attacker
from rules.engine.systems import system_of
from rules.model.encounter import Encounter
from rules.model.events import Event


def label_of(before: Encounter, after: Encounter, events: Sequence[Event]) -> str:
    """The attack that did most, or else the first thing done, and then whoever fell. It may be empty."""
    targets = dict.fromkeys(event.target for event in events if event.target is not None)
    fallen = [who for who in targets if _is_out(after, who) and before.find(who) and not _is_out(before, who)]

    def weight(blows: Sequence[Event]) -> tuple[bool, bool]:
        wounded = any(event.kind == "wound" and event.target is not None for event in blows)
        return any(event.target in fallen for event in blows), wounded

    attacks = (event for blows in sorted(by_attacker(events), key=weight, reverse=True) for event in blows)
    chief = next((event for event in attacks if event.kind == "attack"), None)
    chief = chief or next((event for event in events if event.kind in ("action", "move")), None)
    parts = [chief.text.rstrip(".")] if chief else []
    if fallen:
        names = [after.combatant(who).name for who in fallen]
        parts.append(f"{listed(names)} {'goes' if len(names) == 1 else 'go'} down")
    return "; ".join(parts)


def _is_out(encounter: Encounter, who: int) -> bool:
    found = encounter.find(who)
    return found is not None and system_of(encounter).condition(encounter, found).out
