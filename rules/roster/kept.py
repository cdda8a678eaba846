"""The roster: combatants kept between encounters, in one JSON file with their portraits."""

import json
from collections.abc import Collection, Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any, Self

from pydantic import ConfigDict, JsonValue, ValidationError

from maps import limits
from maps.errors import FileProblem, Refusal
from maps.formats.files import make_folder, parse_json, read_bytes, write_safely
from maps.frozen import Frozen
from rules.encounter import Combatant, Encounter
from rules.forms import plain_reason
from rules.systems import system_named, winners

VERSION = 1

_PORTABLE = {"name", "character", "size", "colour", "portrait", "conditions"}


def portable(combatant: Combatant) -> dict[str, Any]:
    """All of a combatant that does not belong to one map."""
    return combatant.model_dump(mode="json", include=_PORTABLE)


def restored(system: str, data: object) -> Combatant:
    return Combatant.model_validate(data, context=system_named(system))


class Member(Frozen):
    """Its sheet is read only when it is wanted, so that one bad sheet costs no other."""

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

    def combatant(self) -> Combatant:
        try:
            return restored(self.system, {**self.sheet, "name": self.name})
        except ValidationError as error:
            raise Refusal(f"The roster's sheet for {self.name} is damaged. {plain_reason(error)}") from error


class Roster(Frozen):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format: int = VERSION
    members: tuple[Member, ...] = ()
    portraits: Mapping[str, bytes] = {}

    def under(self, system: str) -> list[Member]:
        return [each for each in self.members if each.system == system]

    def keeping(
        self, system: str, combatants: Iterable[Combatant], pictures: Mapping[str, bytes], party: Collection[str] = ()
    ) -> Self:
        """Each takes the place of the member of its name, or joins at the end."""
        members = (*self.members, *(Member.of(system, each, each.name in party) for each in combatants))
        return self._with({each.key: each for each in members}.values(), pictures)

    def without(self, gone: Iterable[Member]) -> Self:
        keys = {each.key for each in gone}
        return self._with((each for each in self.members if each.key not in keys), {})

    def renaming(self, member: Member, name: str) -> Self:
        renamed = member.but(name=name.strip())
        if not renamed.name:
            raise Refusal("A name cannot be empty.")
        if renamed != member and any(each.key == renamed.key for each in self.members):
            raise Refusal(f"The roster already has somebody called {renamed.name}.")
        return self._with((renamed if each.key == member.key else each for each in self.members), {})

    def changed_in(self, encounter: Encounter) -> list[Combatant]:
        """Those on the map who are in the roster, but no longer as it has them."""
        kept = {each.name: each for each in self.under(encounter.system)}
        there = (each for each in encounter.combatants if each.name in kept)
        return [each for each in there if Member.of(encounter.system, each).sheet != kept[each.name].sheet]

    def _with(self, members: Iterable[Member], pictures: Mapping[str, bytes]) -> Self:
        kept = tuple(members)
        used = {str(each.sheet.get("portrait")) for each in kept}
        portraits = {name: content for name, content in {**self.portraits, **pictures}.items() if name in used}
        return self.but(members=kept, portraits=portraits)


def fight_is_over(encounter: Encounter) -> bool:
    """It has been played, and either the GM has ended it or nobody who is left has an enemy."""
    if encounter.setup is None or encounter.fight is None:
        return encounter.setup is not None and encounter.steps > 0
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
