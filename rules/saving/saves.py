"""The .enfilade file: a zip of readable JSON and the pictures, unchanged."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO

from pydantic import ValidationError

from maps.base import limits, loose
from maps.base.errors import FileProblem, Refusal
from maps.base.files import check_values, parse_json, write_safely
from rules.campaign.model import Campaign
from rules.engine.systems import system_named
from rules.model.encounter import Encounter
from rules.model.framing import Framing
from rules.pages.forms import plain_reason
from rules.saving import archive, validation
from rules.saving.archive import ENCOUNTERS, NOT_OURS, PICTURES, Archive
from rules.saving.layout import JsonLayout
from rules.saving.migrations import MIGRATIONS
from rules.saving.store import Store, is_key

SUFFIX = ".enfilade"
VERSION = 2
"""The format that is written. docs/formats.md says when to raise it."""

JSON = "encounter.json"


@dataclass(frozen=True)
class Saved:
    """All that a file holds: the current encounter with its pictures, and the campaign around it."""

    encounter: Encounter
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    framing: Framing = field(default_factory=Framing)
    notices: tuple[str, ...] = ()
    """What reading it left out. Never written."""
    campaign: Campaign = field(default_factory=Campaign)
    store: Store = field(default_factory=Store, compare=False)
    """Finds the campaign's other encounters and their pictures."""

    @property
    def parts(self) -> list[str]:
        """The keys of all that goes into the file beside its JSON: the other encounters, and the pictures in use."""
        pictures = (PICTURES + name for name in pictures_of(self.encounter) | self.campaign.pictures)
        return sorted(filter(is_key, {*pictures, *(ENCOUNTERS + entry.stored for entry in self.campaign.others)}))

    def part(self, key: str) -> bytes | None:
        """One of its parts, or None if that is lost."""
        return self.pictures.get(key.removeprefix(PICTURES)) or self.store.get(key)

    def picture(self, name: str) -> bytes | None:
        """Any picture of the campaign, or None if it is lost."""
        return self.part(PICTURES + name)


def pictures_of(encounter: Encounter) -> set[str]:
    """The names of the pictures that it uses, now or in its set-up."""
    states = encounter.states
    floors = {floor.picture.name for state in states for floor in state.map.floors if floor.picture}
    props = {prop.picture for state in states for floor in state.map.floors for prop in floor.props if prop.picture}
    handouts = {handout.picture for handout in encounter.handouts}
    everyone = (who for state in states for who in (*state.combatants, *state.reserves))
    return floors | props | handouts | {who.portrait for who in everyone if who.portrait}


def with_pictures(saved: Saved, store: Store, also: Iterable[str] = ()) -> Saved:
    """With the pictures that its encounter uses read from a store, and a notice if one cannot be."""
    wanted = pictures_of(saved.encounter)
    found = {
        name: content
        for name in {*wanted, *also}
        if (content := saved.pictures.get(name) or store.get(PICTURES + name))
    }
    notices = ("A picture is missing or damaged; the rest is whole.",) if wanted - found.keys() else ()
    return replace(saved, pictures=found, notices=notices)


def to_json(saved: Saved, file: Path, layout: JsonLayout | None = None) -> bytes:
    """The JSON of a file. It refuses what would not open again, so that it never replaces a file that does."""
    try:
        encounter = (layout or JsonLayout()).text(saved.encounter)
        validation.check(saved.encounter)
        framing = Framing.model_validate(dict(saved.framing)).model_dump_json()
        campaign = Campaign.model_validate(dict(saved.campaign)).model_dump_json(exclude_defaults=True)
    except (ValueError, Refusal) as error:
        fault = _in_words(error) if isinstance(error, ValidationError) else str(error)
        raise FileProblem(file, f"it was not saved, since it would not open again: {fault}") from error
    for state in saved.encounter.states:
        _check_counts([len(floor.walls) for floor in state.map.floors], len(state.combatants), file)
    campaign = "" if campaign == "{}" else f' "campaign": {campaign},\n'
    text = f'{{\n "format": {VERSION},\n "framing": {framing},\n{campaign} "encounter": {encounter}\n}}\n'
    check_values(text, file)
    limits.check_size(file, len(data := text.encode()), limits.JSON_BYTES, "holds text of")
    return data


def from_json(text: bytes, file: Path, store: Store) -> Saved:
    """Reads the JSON of a file of any version, whose other parts are in this store. No picture is read yet."""
    data = _up_to_date(parse_json(text, file), file)
    for state in map(loose.mapping, (data["encounter"], data["encounter"].get("setup"))):
        floors = map(loose.mapping, loose.items(loose.mapping(state, "map").get("floors")))
        walls = [len(loose.items(floor.get("walls"))) for floor in floors]
        _check_counts(walls, len(loose.items(state.get("combatants"))), file)
    try:
        system = system_named(str(data["encounter"].get("system")))
        encounter = Encounter.model_validate(data["encounter"], context=system)
        framing = Framing.model_validate(data.get("framing", {}))
        campaign = Campaign.model_validate(data.get("campaign", {}))
        validation.check(encounter)
    except ValidationError as error:
        raise FileProblem(file, f"it is damaged: {_in_words(error)}") from error
    except Refusal as refusal:
        raise FileProblem(file, f"it is damaged: {refusal}") from refusal
    return Saved(encounter, {}, framing, campaign=campaign, store=store)


def _up_to_date(document: object, file: Path) -> dict[str, Any]:
    data = loose.mapping(document)
    if type(version := data.get("format")) is not int:
        raise FileProblem(file, NOT_OURS)
    limits.check_format(file, version, VERSION)
    try:
        for older in range(version, VERSION):
            data = MIGRATIONS[older](data)
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise FileProblem(file, f"it is damaged: it does not hold what format {version} should.") from error
    if not isinstance(data.get("encounter"), dict):
        raise FileProblem(file, NOT_OURS)
    return data


def _check_counts(walls_by_floor: list[int], combatants: int, file: Path) -> None:
    limits.check(file, len(walls_by_floor), limits.FLOORS, "floors")
    limits.check(file, sum(walls_by_floor), limits.WALLS, "walls")
    limits.check(file, combatants, limits.COMBATANTS, "combatants")


def _in_words(error: ValidationError) -> str:
    place = " › ".join(map(str, error.errors()[0]["loc"])) or "the encounter"
    return " ".join(f"{place[:200]} is wrong. {plain_reason(error)[:200]}".split())


def save(saved: Saved, path: Path) -> None:
    """Writes a campaign's file. If that fails, the old file is left whole."""
    text, written = to_json(saved, path), []

    def members() -> Iterator[tuple[str, bytes]]:
        yield JSON, text
        for key in saved.parts:
            # A part that this copy has lost may still be whole in the file that it replaces.
            if content := saved.part(key) or Store(path).get(key):
                written.append(key)
                yield key, content
            elif lost := [entry.name for entry in saved.campaign.others if ENCOUNTERS + entry.stored == key]:
                raise FileProblem(
                    path,
                    f"it was not saved, since “{lost[0]}” can no longer be read. Put back the file that the campaign "
                    "was opened from, or remove that encounter from the list.",
                )

    def write(file: BinaryIO) -> None:
        archive.write(file, members())
        limits.check_size(path, file.tell(), limits.FILE_BYTES, "would be")

    write_safely(path, write)
    saved.store.written_to(path.absolute(), written)


def load(path: Path) -> Saved:
    """Reads a file's current encounter. Raises `FileProblem`, with the cause, if it cannot."""
    store = Store(path.absolute())
    return with_pictures(from_json(Archive(path).text(JSON), path, store), store)
