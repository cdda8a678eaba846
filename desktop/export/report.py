"""The players' report of a fight, as one HTML file with its pictures inside it."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files

from PySide6.QtCore import QBuffer, QSize

from desktop.canvas.camera import Camera
from desktop.canvas.pictures import Pictures
from desktop.canvas.renderer import render_image
from rules.engine.progress import Progress
from rules.model.view import Harm, Line, Scene
from rules.saving.saves import Saved
from rules.scenes.report import PlayersReport, ReportedPerson, ReportedTurn, report_of

_PICTURE = QSize(1200, 720)
_MARGIN, _LEAST_SPAN = 3.0, 9.0
"""In squares: the ground shown round the people, and the least that a picture shows from top to bottom."""
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_HARM: dict[Harm, str] = {
    "unhurt": "Unhurt",
    "light": "Lightly hurt",
    "serious": "Seriously hurt",
    "grave": "Gravely hurt",
    "out": "Out of the fight",
    "dead": "Dead",
}


def html(saved: Saved, title: str, progress: Progress) -> bytes:
    """The whole file. It has no script, and fetches nothing."""
    report, pictures = report_of(saved.encounter), Pictures()
    for name, content in saved.pictures.items():
        pictures.add(name, content)
    pictures.wait()
    parts = []
    for done, part in enumerate(report.parts):
        progress(done, len(report.parts))
        parts.append(_part(part, pictures))
    style = files("assets").joinpath("report.css").read_text(encoding="utf-8")
    page = (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>",
        f"<h1>{escape(title)}</h1>",
        '<p class="muted">The fight as the party saw it.</p>',
        *_tallies(report),
        *parts,
        "</html>\n",
    )
    return "\n".join(page).encode("utf-8", "replace")


def _tallies(report: PlayersReport) -> Iterator[str]:
    party = [one for one in report.people if one.last_seen.in_party]
    others = [one for one in report.people if not one.last_seen.in_party]
    yield _table(
        "The party",
        ("Name", "Wounds", "Hits given", "Hits taken", "Rounds fired"),
        [(_name(one), _faring(one), one.hits_given, one.hits_taken, one.rounds) for one in party],
    )
    yield '<div class="pair">'
    yield _table("Those they met", ("Name", "When last seen"), [(_name(one), _faring(one)) for one in others])
    yield _table("Who hit whom", ("Who", "Whom", "Hits"), [(escape(by), escape(on), n) for by, on, n in report.hits])
    yield "</div>"


def _table(heading: str, columns: Sequence[str], rows: Sequence[Sequence[str | int]]) -> str:
    """The rows' texts are HTML already. A table with no rows is left out."""
    if not rows:
        return ""
    kinds = [' class="number"' if isinstance(cell, int) else "" for cell in rows[0]]

    def line(tag: str, cells: Iterable[object]) -> str:
        return f"<tr>{''.join(f'<{tag}{kind}>{cell}</{tag}>' for kind, cell in zip(kinds, cells, strict=True))}</tr>"

    lines = "\n".join((line("th", columns), *(line("td", row) for row in rows)))
    return f"<section><h2>{heading}</h2>\n<table>\n{lines}\n</table></section>"


def _name(person: ReportedPerson) -> str:
    one = person.last_seen
    return f'<div class="name" style="--side: {escape(one.colour)}">{escape(one.name)}</div>'


def _faring(person: ReportedPerson) -> str:
    one = person.last_seen
    wounds = "".join(f"<small>{escape(wound)}</small>" for wound in one.wounds)
    return f'<span class="{one.harm}">{_HARM[one.harm]}</span>{wounds}'


def _part(part: ReportedTurn, pictures: Pictures) -> str:
    figures = "".join(
        f'<img alt="The map in {escape(part.title)}" src="data:image/jpeg;base64,{_picture(scene, pictures)}">'
        for scene in part.scenes
    )
    passages = "\n".join(f"<li>{' '.join(escape(_closed(line)) for line in lines)}</li>" for lines in part.passages)
    return f'<section class="turn"><h2>{escape(part.title)}</h2>\n{figures}\n<ul>\n{passages}\n</ul></section>'


def _closed(line: str) -> str:
    return line if line.endswith((".", "!", "?")) else f"{line}."


def _picture(scene: Scene, pictures: Pictures) -> str:
    """As close as shows everyone and every shot."""
    shots = (point for figure in scene.figures if isinstance(figure, Line) for point in figure.points)
    points = [*(token.at for token in scene.tokens), *shots] or [(0.0, 0.0), (scene.width, scene.height)]
    (left, right), (top, bottom) = ((min(along), max(along)) for along in zip(*points, strict=True))
    margin, least = 2 * _MARGIN * scene.grid.cell, _LEAST_SPAN * scene.grid.cell
    scale = min(_PICTURE.width() / (right - left + margin), _PICTURE.height() / max(bottom - top + margin, least))
    camera = Camera(((left + right) / 2, (top + bottom) / 2), scale)
    image = render_image(scene, camera, _PICTURE, pictures, text_scale=1.3)
    image.save(file := QBuffer(), "JPEG", 82)  # type: ignore[call-overload]
    return b64encode(file.data().data()).decode("ascii")
