"""A campaign as it is saved: its list of encounters, its party, its house rules and the GM's own templates."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, JsonValue, model_validator

from maps.base import limits
from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from maps.base.words import listed
from maps.model.map import Id
from rules.model.encounter import UNTITLED, Encounter
from rules.roster.store import Member, fight_is_over

Stage: TypeAlias = Literal["prepared", "playing", "finished"]


class PartyMember(Member):
    """One person of the party, under one rule system. Each combatant that is this person has its `id` as `member`.

    One for whom `players` is off is no longer placed with the others.
    """

    id: str
    changed_in: Id = 1
    """The entry of the encounter in which the sheet last changed."""


class Shared(Frozen):
    """What is the same in every encounter that is not finished."""

    party: Annotated[tuple[PartyMember, ...], Field(max_length=limits.COMBATANTS)] = ()
    house_rules: Mapping[str, JsonValue] = {}
    """By rule system."""

    def under(self, system: str) -> dict[str, PartyMember]:
        """The members who have a sheet under a rule system, by id."""
        return {member.id: member for member in self.party if member.system == system}


class ListedEncounter(Frozen):
    """An encounter in the campaign's list, with enough about it that it need not be read until the GM goes there."""

    id: Id = 1
    name: str = UNTITLED
    system: str = ""
    stage: Stage = "prepared"
    stored: str = ""
    """The name under which the encounter is stored. It is empty for the current one, which is held whole."""
    pictures: tuple[str, ...] = ()
    thumbnail: str = ""
    own_rules: bool = False
    """It neither takes the campaign's house rules nor changes them."""
    built_on: Mapping[str, str] = {}
    """For each member whose sheet has changed elsewhere since play began here, the name of that encounter."""

    def describing(self, encounter: Encounter) -> Self:
        """The entry with the encounter's present name, rule system and stage."""
        return self.but(name=encounter.name, system=encounter.system, stage=stage_of(encounter))


class Campaign(Frozen):
    """All that a file holds beside its current encounter. A file with one encounter has the default one."""

    name: str = ""
    """What its file is to be called, until it has one. Only a sample brings a name."""
    entries: Annotated[tuple[ListedEncounter, ...], Field(max_length=limits.ENCOUNTERS)] = (ListedEncounter(),)
    current: Id = 1
    shared: Shared = Shared()
    behind: Shared | None = None
    """What the current encounter last shared, while it is a finished one that is shown as it ended."""
    templates: Annotated[tuple[Member, ...], Field(max_length=limits.COMBATANTS)] = ()

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if len({entry.id for entry in self.entries}) < len(self.entries):
            raise ValueError("two encounters have the same number")
        if [entry.id for entry in self.entries if not entry.stored] != [self.current]:
            raise ValueError("the list of encounters does not say where each one is")
        return self

    @property
    def here(self) -> ListedEncounter:
        """The current encounter's entry."""
        return self.entry(self.current)

    @property
    def others(self) -> list[ListedEncounter]:
        """Every entry but the current encounter's."""
        return [entry for entry in self.entries if entry.id != self.current]

    @property
    def pictures(self) -> set[str]:
        """The names of all pictures in use outside the current encounter."""
        portraits = (member.sheet.get("portrait") for member in (*self.shared.party, *self.templates))
        thumbnails = (entry.thumbnail for entry in self.entries)
        used = (name for entry in self.others for name in entry.pictures)
        return {str(name) for name in (*portraits, *thumbnails, *used) if name}

    def entry(self, number: int) -> ListedEncounter:
        """The entry with this id. Raises `Refusal` if it has gone."""
        for entry in self.entries:
            if entry.id == number:
                return entry
        raise Refusal("That encounter is no longer in the campaign.")

    def listing(self, current: Encounter) -> list[ListedEncounter]:
        """The entries in order, with the current encounter as it stands."""
        return [entry.describing(current) if entry.id == self.current else entry for entry in self.entries]

    def named(self, name: str, current: Encounter) -> ListedEncounter:
        """The entry of this name. Capitals count only where they tell two apart."""
        entries = self.listing(current)
        alike = [entry for entry in entries if entry.name.casefold() == name.strip().casefold()]
        found = [entry for entry in alike if entry.name == name] or alike
        if len(found) != 1:
            names = listed([f"“{entry.name}”" for entry in entries])
            raise Refusal(f"{'More than one' if found else 'No'} encounter is called “{name}”. There is {names}.")
        return found[0]

    def with_entries(self, *changed: ListedEncounter) -> Self:
        """The campaign with these entries in place of those that have their ids."""
        by_id = {entry.id: entry for entry in changed}
        return self.but(entries=tuple(by_id.get(entry.id, entry) for entry in self.entries))

    def inserting(self, entry: ListedEncounter, place: int | None = None) -> Self:
        """The campaign with one more entry, at the end unless a place is given. It gets an id of its own."""
        if len(self.entries) >= limits.ENCOUNTERS:
            raise Refusal(f"A campaign holds at most {limits.ENCOUNTERS} encounters.")
        entries = list(self.entries)
        entries.insert(len(entries) if place is None else place, entry.but(id=max(old.id for old in entries) + 1))
        return self.but(entries=tuple(entries))

    def moving(self, number: int, place: int) -> Self:
        """The campaign with an entry at another place in the list."""
        entries = [entry for entry in self.entries if entry.id != number]
        entries.insert(max(place, 0), self.entry(number))
        return self.but(entries=tuple(entries))

    def without(self, number: int) -> Self:
        """The campaign without an encounter, which must not be the current one."""
        if number == self.current:
            raise Refusal("Go to another encounter before removing this one.")
        return self.but(entries=tuple(entry for entry in self.entries if entry.id != number))

    def with_member(self, changed: PartyMember) -> Self:
        """The campaign with this member of the party in place of the one that has its id and rule system."""
        key = changed.id, changed.system
        party = tuple(changed if (member.id, member.system) == key else member for member in self.shared.party)
        return self.but(shared=self.shared.but(party=party))

    def with_templates(self, templates: Iterable[Member]) -> Self:
        """The campaign with these templates too. Each takes the place of any that has its name."""
        return self.but(templates=tuple({one.key: one for one in (*self.templates, *templates)}.values()))


def stage_of(encounter: Encounter) -> Stage:
    """How far an encounter has been played."""
    if encounter.setup is None:
        return "prepared"
    return "finished" if fight_is_over(encounter) else "playing"
