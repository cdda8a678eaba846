"""What the players call those whom they meet.

"Gunman 6" would tell of five others, so the table numbers each gang in the order in which the party first saw them.
"""

import re
from collections.abc import Callable, Iterable, Mapping

from maps.base.caching import by_identity
from rules.model.encounter import Combatant, Encounter
from rules.model.knowledge import Met
from rules.party import sight

_NUMBERED = re.compile(r"(.*?\S)[ #]*(?<!\d)\d{1,2}(?: \(.*\))?")


def _gang_of(who: Combatant) -> tuple[str, bool]:
    """Its name without a number, and whether it had one. A public name is taken as the GM wrote it."""
    if who.public_name:
        return who.public_name, False
    numbered = _NUMBERED.fullmatch(who.name)
    return (numbered[1], True) if numbered and numbered[1][-1].isalpha() else (who.name, False)


def name_without_number(who: Combatant) -> str:
    """What the table may call someone whom it has yet to number."""
    return _gang_of(who)[0]


def with_those_seen(met: tuple[Met, ...], encounter: Encounter) -> tuple[Met, ...]:
    """Those met so far, and then any whom the party sees for the first time; the same object if there are none."""
    seen = sight.seen(encounter)
    return having_met(
        met, (who for who in encounter.combatants if who.id in seen and not encounter.side_of(who).players)
    )


def having_met(met: tuple[Met, ...], strangers: Iterable[Combatant]) -> tuple[Met, ...]:
    """Those met so far, and then any of these who are new."""
    known = {(each.who, each.gang) for each in met}
    for who in strangers:
        if (who.id, gang := _gang_of(who)[0]) not in known:
            met = (*met, Met(who=who.id, gang=gang))
    return met


@by_identity(4)
def public_names(encounter: Encounter) -> dict[int, str]:
    """The name on the table of everyone whom the party has seen, by id."""
    return _names(encounter, with_those_seen(encounter.knowledge.met, encounter))


def _names(encounter: Encounter, met: tuple[Met, ...]) -> dict[int, str]:
    numbers: dict[tuple[int, str], int] = {}
    counts: dict[str, int] = {}
    for each in met:
        numbers[each.who, each.gang] = counts[each.gang] = counts.get(each.gang, 0) + 1
    names = {}
    for who in encounter.combatants:
        gang, numbered = _gang_of(who)
        if encounter.side_of(who).players:
            names[who.id] = who.name
        elif number := numbers.get((who.id, gang)):
            names[who.id] = f"{gang} {number}" if numbered or number > 1 else gang
    return names


def table_name(encounter: Encounter, who: Combatant) -> str:
    """What the players call a combatant, for the GM to read. Empty if that is its own name, or not yet settled."""
    name = public_names(encounter).get(who.id, who.public_name)
    return "" if name == who.name else name


def retelling(met: tuple[Met, ...], *encounters: Encounter) -> Callable[[str], str]:
    """Makes a function that puts the table's names in place of the GM's in a text. The later encounter's names win."""
    names: dict[str, str] = {}
    for encounter in encounters:
        public = _names(encounter, with_those_seen(met, encounter))
        names |= {who.name: public[who.id] for who in encounter.combatants if who.id in public and who.name}
    return lambda text: _renamed(text, names)


def retold_without_the_unseen(encounter: Encounter, text: str) -> str:
    """A text with the table's names for those in view, and "someone" for anyone else."""
    public, seen = public_names(encounter), sight.seen(encounter)
    named = (who for who in encounter.combatants if who.name)
    in_order = sorted(named, key=lambda who: who.id in seen)
    return _renamed(text, {who.name: public[who.id] if who.id in seen else "someone" for who in in_order})


def _renamed(text: str, names: Mapping[str, str]) -> str:
    """All names are changed in one pass and the longest first, since one's new name may be another's old one."""
    if not (present := sorted((name for name in names if name in text), key=len, reverse=True)):
        return text
    return re.sub(rf"(?<!\w)(?:{'|'.join(map(re.escape, present))})(?!\w)", lambda found: names[found[0]], text)
