"""What `enfilade info` says of a file, as data and as text."""

from dataclasses import dataclass
from pathlib import Path

from maps.editing.openings import census
from maps.formats import sheets
from maps.model import Floor
from rules.encounter import Combatant, Encounter
from rules.roster.reading import read_sheet, understood_row
from rules.saving import opening
from rules.systems import NAMES, system_of


@dataclass(frozen=True)
class Description:
    data: object
    text: str
    notices: tuple[str, ...]


def _floor(floor: Floor) -> dict[str, object]:
    return {"name": floor.name, **{f"{sort}s": count for sort, count in census(floor.walls).items()}}


def _combatant(encounter: Encounter, who: Combatant) -> dict[str, object]:
    return {
        **understood_row(encounter.system, who),
        "name": who.name,
        "side": encounter.side_of(who).name,
        "floor": encounter.map.floor(who.floor).name,
        "at": list(who.at),
        "harm": system_of(encounter).status(encounter, who).harm,
    }


def describe(file: str, cell: float | None) -> Description:
    return _sheet(Path(file)) if Path(file).suffix.lower() in sheets.SUFFIXES else _map(file, cell)


def _sheet(path: Path) -> Description:
    sheet = read_sheet(path)
    lines = (", ".join(f"{key} {value}" for key, value in row.items()) for row in sheet.rows)
    text = "\n".join((f"{len(sheet.rows):,} {sheet.kind} for {NAMES[sheet.system]}", *lines))
    return Description(sheet.rows, text, tuple(sheet.notices))


def _map(file: str, cell: float | None) -> Description:
    saved = opening.open_file(file, cell)
    encounter, on = saved.encounter, saved.encounter.map
    floors = [_floor(floor) for floor in on.floors]
    combatants = [_combatant(encounter, each) for each in encounter.combatants]
    size = {"width_m": round(on.width, 6), "height_m": round(on.height, 6), "cell_m": round(on.grid.cell, 6)}
    lines = [
        f"{encounter.name} ({NAMES[encounter.system]}): {on.width:g} by {on.height:g} m, {on.grid.cell:g} m a cell",
        *("{name}: walls {walls:,}, doors {doors:,}, windows {windows:,}".format(**floor) for floor in floors),
        *("{name} ({side}): {harm}".format(**each) for each in combatants),
    ]
    return Description({**size, "floors": floors, "combatants": combatants}, "\n".join(lines), saved.notices)
