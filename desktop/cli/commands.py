"""What each command does. Qt is imported only by those that draw."""

import json
import sys
from argparse import Namespace
from pathlib import Path

import shapely

from desktop.cli.describe import describe
from desktop.startup import require_qt
from maps import sight as seeing
from maps.errors import FileProblem, Refusal
from maps.survey import survey
from rules.party.watching import party
from rules.samples import SAMPLES
from rules.saving import opening, saves
from rules.saving.saves import Saved


def _notify(given: Namespace, notices: tuple[str, ...]) -> None:
    for notice in notices:
        print(f"{given.file}: {notice}", file=sys.stderr)


def _opened(given: Namespace) -> Saved:
    return opening.open_file(given.file, given.cell, getattr(given, "system", None) or opening.FIRST_SYSTEM)


def _spare_the_source(given: Namespace) -> None:
    if given.output.exists() and Path(given.file).exists() and given.output.samefile(given.file):
        raise FileProblem(given.output, "that is the file being read. Give the output another name.")


def open_window(given: Namespace) -> int:
    if given.file and not opening.is_sample(given.file) and not Path(given.file).exists():
        raise FileProblem(given.file, "there is no such file, sample or command.")
    require_qt(window=True)
    from desktop import app

    return app.run(given.file, given.cell)


def samples(given: Namespace) -> None:
    for sample in SAMPLES.values():
        print(f"{sample.name:<11}{sample.title} ({sample.rules}). {sample.blurb}")


def convert(given: Namespace) -> None:
    if not opening.is_saved(given.output):
        raise FileProblem(given.output, f"an encounter's name must end in {saves.SUFFIX}.")
    _spare_the_source(given)
    saved = _opened(given)
    saves.save(saved, given.output)
    _notify(given, saved.notices)


def info(given: Namespace) -> None:
    described = describe(given.file, given.cell)
    print(json.dumps(described.data) if given.json else described.text)
    _notify(given, described.notices)


def sight(given: Namespace) -> None:
    saved = _opened(given)
    on = saved.encounter.map
    for x, y in given.points:
        if not on.holds((x, y)):
            raise FileProblem(given.file, f"{x:g},{y:g} is outside the map, which is {on.width:g} by {on.height:g} m.")
    surveyed = survey(on, on.floors[0].id)
    for point in given.points:
        seen = seeing.sight(surveyed, point)
        line = {"from": list(point), "area_m2": round(seen.area, 4)}
        print(json.dumps(line | {"shape": shapely.geometry.mapping(seen)} if given.shape else line))
    _notify(given, saved.notices)


def export(given: Namespace) -> None:
    _spare_the_source(given)
    saved = _opened(given)
    floors = saved.encounter.map.floors
    if given.floor and given.floor > len(floors):
        raise FileProblem(given.file, f"it has no floor {given.floor}; its last is {len(floors)}.")
    require_qt(window=False)
    from desktop import app
    from desktop.export import ExportOptions, write

    app.application()
    floor = floors[given.floor - 1].id if given.floor else None
    write(saved, given.output, ExportOptions(given.view, given.size, given.fog, given.diagonal, floor, given.paper))
    _notify(given, saved.notices)
    fogged = given.fog and given.view == "table" and given.output.suffix.lower() == ".png"
    if fogged and saved.encounter.knowledge.mode != "off" and not party(saved.encounter):
        _notify(given, ("No player's character is on the map to see it. --no-fog shows the ground.",))


def simulate(given: Namespace) -> None:
    from rules.planning import rehearse

    saved = _opened(given)
    try:
        report = rehearse(saved.encounter, given.runs, given.seed, given.workers)
    except Refusal as refusal:
        raise FileProblem(given.file, str(refusal)) from refusal
    print(json.dumps(report.as_json()) if given.json else report.as_text())
    _notify(given, saved.notices)
