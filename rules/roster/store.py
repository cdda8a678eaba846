"""The roster: combatants kept between encounters, in one JSON file with their portraits."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any, Self

from pydantic import ConfigDict, JsonValue, ValidationError

from maps.base import limits
from maps.base.errors import FileProblem, Refusal
from maps.base.files import make_folder, parse_json, read_bytes, write_safely
from maps.base.frozen import Frozen
from rules.engine.systems import system_named, winners
from rules.model.encounter import Combatant, Encounter
from rules.model.events import FIGHT_ENDED
from rules.pages.forms import plain_reason

VERSION = 1

_PORTABLE = {"name", "character", "size", "colour", "portrait", "conditions"}


def portable(combatant: Combatant) -> dict[str, Any]:
    """All of a combatant that does not belong to one map."""
    return combatant.model_dump(mode="json", include=_PORTABLE)


def restored(system: str, data: object) -> Combatant:
    """A combatant from what `portable` gave."""
    return Combatant.model_validate(data, context=system_named(system))


class Member(Frozen):
    """One combatant in the roster. Its sheet is read only when it is wanted, so that one bad sheet costs no other."""

    system: str
    name: str
    sheet: Mapping[str, JsonValue]
    players: bool = False
    """It was last on a side that the players run."""

    @classmethod
    def of(cls, system: str, combatant: Combatant, players: bool = False) -> Self:
        sheet = portable(combatant)
        return cls(system=system, name=sheet.pop("name"), sheet=sheet, players=players)

    @property
    def key(self) -> tuple[str, str]:
        """A combatant and a member are the same person when their rule system and name are the same."""
        return self.system, self.name

    @property
    def revision(self) -> str:
        """A short mark that changes whenever the sheet does."""
        return hashlib.sha256(json.dumps(dict(self.sheet), sort_keys=True).encode()).hexdigest()[:16]

    def to_place(self) -> Combatant:
        """The combatant, remembering the revision that it came from."""
        return self.combatant().but(roster_revision=self.revision)

    def combatant(self) -> Combatant:
        try:
            return restored(self.system, {**self.sheet, "name": self.name})
        except ValidationError as error:
            raise Refusal(f"The roster's sheet for {self.name} is damaged. {plain_reason(error)}") from error


class Roster(Frozen):
    """The combatants who are kept between encounters, and their portraits."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format: int = VERSION
    members: tuple[Member, ...] = ()
    portraits: Mapping[str, bytes] = {}

    def under(self, system: str) -> list[Member]:
        return [member for member in self.members if member.system == system]

    def keeping(
        self, system: str, combatants: Iterable[Combatant], pictures: Mapping[str, bytes], party: Collection[str] = ()
    ) -> Self:
        """The roster with these combatants in it.

        Each takes the place of the member of its name, or joins at the end.
        """
        members = (*self.members, *(Member.of(system, who, who.name in party) for who in combatants))
        return self._with({member.key: member for member in members}.values(), pictures)

    def without(self, gone: Iterable[Member]) -> Self:
        keys = {member.key for member in gone}
        return self._with((member for member in self.members if member.key not in keys), {})

    def renaming(self, member: Member, name: str) -> Self:
        renamed = member.but(name=name.strip())
        if not renamed.name:
            raise Refusal("A name cannot be empty.")
        if renamed != member and any(other.key == renamed.key for other in self.members):
            raise Refusal(f"The roster already has somebody called {renamed.name}.")
        return self._with((renamed if other.key == member.key else other for other in self.members), {})

    def changed_in(self, encounter: Encounter) -> list[Combatant]:
        """Those on the map who are in the roster, but no longer as it has them."""
        kept = {member.name: member for member in self.under(encounter.system)}
        there = (who for who in encounter.combatants if who.name in kept)
        return [who for who in there if Member.of(encounter.system, who).sheet != kept[who.name].sheet]

    def newer_than(self, system: str, combatants: Iterable[Combatant]) -> list[Combatant]:
        """Those whose keeping would replace a sheet that they did not come from, and so lose what it holds."""
        revisions = {member.name: member.revision for member in self.under(system)}
        known = (who for who in combatants if who.name in revisions)
        return [
            who for who in known if revisions[who.name] not in (who.roster_revision, Member.of(system, who).revision)
        ]

    def _with(self, members: Iterable[Member], pictures: Mapping[str, bytes]) -> Self:
        kept = tuple(members)
        used = {str(member.sheet.get("portrait")) for member in kept}
        portraits = {name: content for name, content in {**self.portraits, **pictures}.items() if name in used}
        return self.but(members=kept, portraits=portraits)


def marked_as_kept(encounter: Encounter, kept: Iterable[Combatant]) -> Encounter:
    """The encounter in which these combatants remember the revisions that they were kept as."""
    revisions = {who.id: Member.of(encounter.system, who).revision for who in kept}
    marked = (
        who.but(roster_revision=revisions[who.id]) if who.id in revisions else who for who in encounter.combatants
    )
    return encounter.but(combatants=tuple(marked))


def fight_is_over(encounter: Encounter) -> bool:
    """Whether a fight has been played, and either the GM has ended it or nobody who is left has an enemy."""
    if encounter.fight is None:
        return any(event.kind == "clock" and event.text == FIGHT_ENDED for event in encounter.log.events())
    return winners(encounter) is not None


def load(path: Path) -> tuple[Roster, str]:
    """The roster, and what to tell the GM if its file was damaged and has been set aside."""
    if not path.exists():
        return Roster(), ""
    content = read_bytes(path)
    try:
        data = parse_json(content, path)
    except FileProblem:
        data = None
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int:
        return Roster(), _set_aside(path)
    limits.check_format(path, version, VERSION)
    try:
        return Roster.model_validate_json(json.dumps(data)), ""
    except ValidationError:
        return Roster(), _set_aside(path)


def _set_aside(path: Path) -> str:
    names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in count(1))
    try:
        aside = path.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise FileProblem(path, "it is damaged, and cannot be set aside.") from error
    return f"The roster was damaged, so a new one has been started. The old one is kept as {aside}."


def save(roster: Roster, path: Path) -> None:
    make_folder(path.parent)
    write_safely(path, roster.model_dump_json(indent=1).encode())
