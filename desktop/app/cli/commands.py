"""What each command does. Qt is imported only by those that draw."""

import json
import sys
from argparse import Namespace
from dataclasses import fields
from pathlib import Path

import shapely

from desktop.app.cli.describe import describe_map, describe_sheet
from desktop.app.cli.shot import TypedSpot, check_on_map, facts_of_shot, floor_numbered, notices_of_open_air
from desktop.app.cli.streams import has_console
from desktop.app.startup import require_qt
from maps.base.errors import FileProblem, Refusal
from maps.formats import Choices
from maps.formats.stacking import misfit
from maps.geometry.floor import floor_geometry
from maps.queries import sight as seeing
from rules.controller.campaign import at_encounter
from rules.engine import system_names
from rules.party.sight import party
from rules.roster import actors, sheets
from rules.samples import SAMPLES
from rules.saving import opening, saves
from rules.saving.saves import Saved


def _notify(given: Namespace, notices: tuple[str, ...], file: str | None = None) -> None:
    for notice in notices:
        print(f"{file or given.file}: {notice}", file=sys.stderr)


def _opened(given: Namespace, file: str | None = None) -> Saved:
    choices = Choices(**{field.name: getattr(given, field.name, None) for field in fields(Choices)})
    system = getattr(given, "system", None) or system_names.FIRST_SYSTEM
    saved = opening.open_file(file or given.file, given.cell, system, given.scene, choices)
    try:
        # The name is of an encounter in the first file, and not in the maps that are stacked on it.
        saved = at_encounter(saved, None if file else given.encounter)
    except Refusal as refusal:
        raise FileProblem(given.file, str(refusal)) from refusal
    return opening.in_light(saved, choices.ambient) if choices.ambient else saved


def _spare_the_source(given: Namespace) -> None:
    for file in (given.file, *getattr(given, "above", ())):
        if given.output.exists() and Path(file).exists() and given.output.samefile(file):
            raise FileProblem(given.output, "that is the file being read. Give the output another name.")


def open_window(given: Namespace) -> int:
    # With no console, the window is the only place to say that a file is missing.
    if has_console() and given.file and not opening.is_sample(given.file) and not Path(given.file).exists():
        raise FileProblem(given.file, "there is no such file, sample or command.")
    require_qt(window=True)
    from desktop.app import launch

    return launch.run(given.file, given.cell, given.encounter, given.phones)


def samples(given: Namespace) -> None:
    for sample in SAMPLES.values():
        print(f"{sample.name:<11}{sample.title} ({sample.rules}). {sample.blurb}")


def convert(given: Namespace) -> None:
    """Imports a map and saves it as an encounter."""
    if not opening.is_saved(given.output):
        raise FileProblem(given.output, f"an encounter's name must end in {saves.SUFFIX}.")
    _spare_the_source(given)
    saved = _opened(given)
    if given.trace:
        require_qt(window=False)
        from desktop.app import launch
        from desktop.app.cli.trace import with_traced_walls

        launch.application()
        saved = with_traced_walls(saved, given.trace, given.file)
    notices = [(given.file, saved.notices)]
    # A storey with no scale or rules of its own takes those of the first.
    given.cell, given.system = given.cell or saved.encounter.map.grid.cell, saved.encounter.system
    for file in given.above:
        more = _opened(given, file)
        remarks = misfit(saved.encounter.map, more.encounter.map), "No stairs lead up to it. Draw them in the editor."
        notices.append((file, (*more.notices, *filter(None, remarks))))
        try:
            saved = opening.stacked(saved, more, shaped=given.slabs != "whole")
        except Refusal as refusal:
            raise FileProblem(file, str(refusal)) from refusal
    saves.save(saved, given.output)
    for file, of_file in notices:
        _notify(given, of_file, file)


def info(given: Namespace) -> None:
    """Prints what a map or a spreadsheet holds."""
    is_sheet = Path(given.file).suffix.lower() in sheets.SUFFIXES or actors.holds_characters(Path(given.file))
    described = describe_sheet(Path(given.file), given.skip_bad_rows) if is_sheet else describe_map(_opened(given))
    print(json.dumps(described.data) if given.json else described.text)
    _notify(given, described.notices)


def sight(given: Namespace) -> None:
    """Prints the area that is seen from each point, a line of JSON for each."""
    saved = _opened(given)
    on = saved.encounter.map
    for x, y in given.points:
        check_on_map(on, x, y, given.file)
    geometry = floor_geometry(on, on.floors[0].id)
    for point in given.points:
        seen = seeing.sight(geometry, point)
        line = {"from": list(point), "area_m2": round(seen.area, 4)}
        print(json.dumps(line | {"shape": shapely.geometry.mapping(seen)} if given.shape else line))
    _notify(given, saved.notices)


def shot(given: Namespace) -> None:
    """Prints a line of JSON on the shot from one standing figure at another."""
    saved, spots = _opened(given), (TypedSpot(*given.start), TypedSpot(*given.end))
    print(json.dumps(facts_of_shot(saved.encounter, *spots, given.file)))
    _notify(given, saved.notices + notices_of_open_air(saved.encounter.map, spots, given.file))


def export(given: Namespace) -> None:
    _spare_the_source(given)
    saved = _opened(given)
    floor = floor_numbered(saved.encounter.map, given.floor, given.file).id if given.floor else None
    require_qt(window=False)
    from desktop.app import launch
    from desktop.export import ExportOptions, write

    launch.application()
    write(saved, given.output, ExportOptions(given.view, given.size, given.fog, given.diagonal, floor, given.paper))
    _notify(given, saved.notices)
    fogged = given.fog and given.view == "table" and given.output.suffix.lower() == ".png"
    if fogged and saved.encounter.knowledge.mode != "off" and not party(saved.encounter):
        _notify(given, ("No player's character is on the map to see it. --no-fog shows the ground.",))


def simulate(given: Namespace) -> None:
    """Rehearses a fight and prints the report."""
    from rules.planning import rehearse

    saved = _opened(given)
    margin = given.margin / 100 if given.margin else None
    try:
        report = rehearse(saved.encounter, given.runs, given.seed, given.workers, margin=margin)
    except Refusal as refusal:
        raise FileProblem(given.file, str(refusal)) from refusal
    print(json.dumps(report.as_json()) if given.json else report.as_text())
    _notify(given, saved.notices)
