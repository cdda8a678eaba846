"""How the party's sheets and the house rules pass between an encounter and its campaign.

The engine knows nothing of campaigns. The campaign takes each change to a member's sheet as it happens, and an
encounter takes what happened elsewhere when the GM comes back to it.
"""

import operator
import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from pydantic import ValidationError

from maps.base.frozen import Frozen
from rules.campaign.merging import merged
from rules.campaign.model import Campaign, ListedEncounter, PartyMember, Shared
from rules.engine.systems import system_named
from rules.model.encounter import Combatant, Encounter
from rules.roster.store import Member, portable, restored

Rewrite: TypeAlias = Callable[[Encounter], Encounter]
"""A change that is made alike to every state of an encounter, so that Undo and Restart cannot take it back."""


def sheet_of(who: Combatant) -> dict[str, Any]:
    """All that follows a member from one encounter to the next."""
    return portable(who) | who.model_dump(mode="json", include={"throwables", "kit", "senses"})


def shared_after(shared: Shared, encounter: Encounter, entry: ListedEncounter) -> Shared:
    """What the campaign shares, once it has taken the sheets and house rules of an encounter."""
    party = {(member.system, member.id): member for member in shared.party}
    for who in encounter.combatants:
        if who.member:
            sheet, old = sheet_of(who), party.get((encounter.system, who.member))
            if old is None or _as_kept(old) != sheet:
                party[encounter.system, who.member] = PartyMember(
                    id=who.member,
                    system=encounter.system,
                    name=sheet.pop("name"),
                    sheet=sheet,
                    players=old.players if old else True,
                    changed_in=entry.id,
                )
    rules = {} if entry.own_rules else {encounter.system: encounter.rules.model_dump(mode="json")}
    return Shared(party=tuple(party.values()), house_rules={**shared.house_rules, **rules})


def shared_by(encounter: Encounter) -> Shared:
    """The sheets and house rules of one encounter alone."""
    return shared_after(Shared(), encounter, ListedEncounter())


def enrolling(encounter: Encounter, known: Mapping[str, str] | None = None) -> Rewrite:
    """Gives a lasting identity to each of the players' combatants that has none, or the one `known` for its name."""
    ids = {
        who.id: (known or {}).get(who.name) or who.member or _new_id()
        for who in encounter.combatants
        if who.member or encounter.side_of(who).players
    }
    return _of_each_combatant(
        lambda _, who: who.but(member=ids[who.id]) if ids.get(who.id, who.member) != who.member else who
    )


def catching_up(then: Shared, now: Shared, own_rules: bool = False) -> Rewrite:
    """Brings an encounter all that has changed in the campaign since it last shared `then`.

    An earlier state keeps its own difference from `then`, so Undo and Restart take back only what happened here.
    """
    sheets = _changed(
        *({(member.system, member.id): _as_kept(member) for member in shared.party} for shared in (then, now))
    )
    house_rules = {} if own_rules else _changed(then.house_rules, now.house_rules)
    done: dict[int, tuple[Frozen, Frozen]] = {}

    def with_sheet(system: str, who: Combatant) -> Combatant:
        if (change := sheets.get((system, who.member))) is None:
            return who
        try:
            sheet = merged(change[0], sheet_of(who), change[1], system_named(system).downtime.has_mended)
            person = restored(system, sheet)
        except ValidationError:
            person = restored(system, sheet := change[1])
        return who.but(**{field: getattr(person, field) for field in sheet})

    def with_rules(encounter: Encounter) -> Encounter:
        if (change := house_rules.get(encounter.system)) is None:
            return encounter
        if id(rules := encounter.rules) not in done:
            model = system_named(encounter.system).rules_type
            try:
                later = model.model_validate(merged(change[0], rules.model_dump(mode="json"), change[1]))
            except ValidationError:
                later = model.model_validate(change[1])
            done[id(rules)] = rules, later
        return encounter.but(rules=done[id(rules)][1])

    with_sheets = _of_each_combatant(with_sheet)
    return lambda encounter: with_rules(with_sheets(encounter))


def built_on(then: Shared, now: Shared, encounter: Encounter) -> list[PartyMember]:
    """Those in an encounter whose sheets have changed elsewhere since it last shared `then`."""
    present = {who.member for state in encounter.states for who in state.combatants}
    before = then.under(encounter.system)
    return [
        member
        for member in now.under(encounter.system).values()
        if member.id in present and member.id in before and before[member.id].sheet != member.sheet
    ]


def absent(shared: Shared, encounter: Encounter) -> list[PartyMember]:
    """The members of the party who could be placed on this map, and are not on it."""
    present = {who.member for who in encounter.combatants}
    return [member for member in shared.under(encounter.system).values() if member.id not in present]


def with_change(shared: Shared, system: str, before: Sequence[Combatant], after: Sequence[Combatant]) -> Shared:
    """What the campaign shares, with a change to some members that is made on top of any since."""
    changes = {(system, was.member): (sheet_of(was), sheet_of(now)) for was, now in zip(before, after, strict=True)}

    def changed(member: PartyMember) -> PartyMember:
        if (change := changes.get((member.system, member.id))) is None:
            return member
        sheet = merged(*change, sheet_of(member.combatant()))
        return member.but(sheet={key: value for key, value in sheet.items() if key != "name"})

    return shared.but(party=tuple(map(changed, shared.party)))


def under_house_rules(shared: Shared, encounter: Encounter) -> Encounter:
    """The encounter with the campaign's house rules in place of its own, if the campaign has any for its system."""
    return catching_up(shared_by(encounter).but(party=()), shared)(encounter)


def with_players_side(encounter: Encounter, like: Encounter) -> Encounter:
    """The encounter with its players' side named, coloured and seated as in another."""
    ours, theirs = (next((side for side in each.sides if side.players), None) for each in (encounter, like))
    if ours is None or theirs is None:
        return encounter
    alike = theirs.but(id=ours.id, goal=ours.goal)
    return encounter.but(sides=tuple(alike if side is ours else side for side in encounter.sides))


def played_as_in(like: Encounter) -> Rewrite:
    """Has the players throw the same dice as in another encounter, and use miniatures if they do there."""
    theirs = next((side for side in like.sides if side.players), None)
    habits = {name: getattr(theirs, name) for name in ("throws_dice", "thrown", "miniatures")} if theirs else {}

    def rewrite(encounter: Encounter) -> Encounter:
        sides = tuple(side.but(**habits) if side.players else side for side in encounter.sides)
        return encounter if sides == encounter.sides else encounter.but(sides=sides)

    return rewrite


def with_roster(campaign: Campaign, roster: Sequence[Member]) -> Campaign:
    """The roster's players in the party, and the rest of it as templates. Whoever is there already is left alone."""
    known = {member.key for member in (*campaign.shared.party, *campaign.templates)}
    new = [member for member in roster if member.key not in known]
    joining = [PartyMember(id=_new_id(), **dict(member)) for member in new if member.players]
    shared = campaign.shared.but(party=(*campaign.shared.party, *joining))
    return campaign.but(shared=shared).with_templates(member for member in new if not member.players)


def to_place(member: PartyMember) -> Combatant:
    """A member as a combatant who is that same person."""
    return member.combatant().but(member=member.id)


def _new_id() -> str:
    return secrets.token_hex(8)


def _as_kept(member: PartyMember) -> dict[str, object]:
    return {**member.sheet, "name": member.name}


def _changed(then: Mapping[Any, Any], now: Mapping[Any, Any]) -> dict[Any, tuple[Any, Any]]:
    return {key: (then[key], now[key]) for key in then.keys() & now.keys() if then[key] != now[key]}


def _of_each_combatant(change: Callable[[str, Combatant], Combatant]) -> Rewrite:
    """States that shared a combatant go on sharing it, and a state in which nobody changes stays the same object."""
    done: dict[int, tuple[Combatant, Combatant]] = {}

    def changed(system: str, combatants: tuple[Combatant, ...]) -> tuple[Combatant, ...]:
        for who in combatants:
            if id(who) not in done:
                done[id(who)] = who, change(system, who)
        new = tuple(done[id(who)][1] for who in combatants)
        return combatants if all(map(operator.is_, new, combatants)) else new

    def rewrite(encounter: Encounter) -> Encounter:
        if (combatants := changed(encounter.system, encounter.combatants)) is not encounter.combatants:
            encounter = encounter.but(combatants=combatants)
        if (setup := encounter.setup) and (
            first := changed(encounter.system, setup.combatants)
        ) is not setup.combatants:
            encounter = encounter.but(setup=setup.but(combatants=first))
        return encounter

    return rewrite
