"""What `enfilade info` says of a file, as data and as text."""

from dataclasses import dataclass
from pathlib import Path

from maps.base.errors import FileProblem
from maps.editing.openings import census
from maps.height.levels import Level, levels
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.roster.reading import BadCells, read_sheet, understood_row
from rules.saving.saves import Saved

_FLOOR_IN_WORDS = (
    "{name}: walls {walls:,}, doors {doors:,}, windows {windows:,}, lights {lights:,}, stairs {stairs:,}, "
    "props {props:,}; {ambient}, at {elevation_m:g} m"
)


@dataclass(frozen=True)
class Description:
    """What is said of a file: data for --json, text for people, and any notices."""

    data: object
    text: str
    notices: tuple[str, ...]


def _floor(level: Level) -> dict[str, object]:
    floor, picture = level.floor, level.floor.picture
    return {
        "name": floor.name,
        **{f"{sort}s": count for sort, count in census(floor.walls).items()},
        "elevation_m": round(level.elevation, 6),
        "ambient": floor.ambient,
        "lights": len(floor.lamps),
        "stairs": len(floor.stairs),
        "props": len(floor.props),
        "picture": picture and [round(metres, 6) for metres in (*picture.at, picture.width, picture.height)],
    }


def _combatant(encounter: Encounter, who: Combatant) -> dict[str, object]:
    return {
        **understood_row(encounter.system, who),
        "name": who.name,
        "side": encounter.side_of(who).name,
        "floor": encounter.map.floor(who.floor).name,
        "at": list(who.at),
        "harm": system_of(encounter).condition(encounter, who).harm,
    }


def describe_sheet(path: Path, skip_bad_rows: bool = False) -> Description:
    try:
        sheet = read_sheet(path, skip_bad_rows=skip_bad_rows)
    except BadCells as bad:
        if not bad.good:
            raise
        raise FileProblem(path, f"{bad.cause} --skip-bad-rows reads the rest.") from bad
    lines = (", ".join(f"{key} {value}" for key, value in row.items()) for row in sheet.rows)
    text = "\n".join((f"{len(sheet.rows):,} {sheet.kind} for {NAMES[sheet.system]}", *lines))
    return Description(sheet.rows, text, (*(f"Left out: {fault}" for fault in sheet.faults), *sheet.notices))


def describe_map(saved: Saved) -> Description:
    encounter, on = saved.encounter, saved.encounter.map
    floors = [_floor(level) for level in levels(on)]
    combatants = [_combatant(encounter, who) for who in encounter.combatants]
    size = {"width_m": round(on.width, 6), "height_m": round(on.height, 6), "cell_m": round(on.grid.cell, 6)}
    lines = [
        f"{encounter.name} ({NAMES[encounter.system]}): {on.width:g} by {on.height:g} m, {on.grid.cell:g} m a cell",
        *(_FLOOR_IN_WORDS.format(**floor) for floor in floors),
        *("{name} ({side}): {harm}".format(**entry) for entry in combatants),
    ]
    encounters = [entry.name for entry in saved.campaign.listing(encounter)]
    if encounters[1:]:
        lines.append(f"The campaign's encounters: {'; '.join(encounters)}")
    data = {**size, "floors": floors, "combatants": combatants, "encounters": encounters}
    return Description(data, "\n".join(lines), saved.notices)
