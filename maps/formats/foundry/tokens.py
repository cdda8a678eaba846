"""A scene's tokens, as placeholders, and its notes, as the GM's."""

from collections.abc import Iterator
from typing import Any, Literal

from maps.base import limits, loose
from maps.formats.foundry.canvas import Canvas, Scene, entries, facing_of
from maps.formats.foundry.storeys import Storey, floor_of
from maps.formats.imported import Attitude, Draft, ImportedToken
from maps.model.grid import snap_centre
from maps.model.map import Label

_ATTITUDES: dict[float, Attitude] = {1: "friendly", 0: "neutral"}
_MOST_SQUARES = 20


def read_tokens(scene: Scene, storeys: list[Storey], canvas: Canvas, draft: Draft) -> Iterator[ImportedToken]:
    """A token has no statistics: its actor is not in the file."""
    limits.check(draft.file, len(entries(scene, "tokens")), limits.COMBATANTS, "tokens")
    for entry in entries(scene, "tokens"):
        across, down = (min(loose.positive(entry.get(key)) or 1, _MOST_SQUARES) for key in ("width", "height"))
        corner, cell = canvas.place(entry), canvas.grid.cell
        centre = corner and (corner[0] + across * cell / 2, corner[1] + down * cell / 2)
        if at := draft.spot(centre, canvas.size, "token"):
            if canvas.grid.kind.startswith("hex"):
                x, y = snap_centre(canvas.grid, at)
                at = (x, y) if 0 <= x <= canvas.size[0] and 0 <= y <= canvas.size[1] else at
            yield ImportedToken(
                name=loose.text(entry.get("name")) or "Token",
                floor=floor_of(entry, storeys, canvas.unit),
                at=at,
                facing=facing_of(entry),
                attitude=_ATTITUDES.get(loose.number(entry.get("disposition"), -1), "hostile"),
                hidden=loose.is_true(entry.get("hidden")),
                squares=max(across, down),
                light=_carried(entry),
            )


def _carried(entry: dict[str, Any]) -> Literal["", "torch", "lantern"]:
    old = {"dim": entry.get("dimLight"), "bright": entry.get("brightLight"), "angle": entry.get("lightAngle")}
    light = loose.mapping(entry, "light") or old
    if loose.is_true(light.get("negative")) or not any(loose.positive(light.get(key)) for key in ("dim", "bright")):
        return ""
    return "torch" if 0 < loose.number(light.get("angle"), 0) < 180 else "lantern"


def read_notes(scene: Scene, storeys: list[Storey], canvas: Canvas, draft: Draft) -> Iterator[tuple[int, Label]]:
    """Each note with the id of its floor. Who may read one depends on a journal that is not here, so all are secret."""
    for entry in entries(scene, "notes"):
        if not (text := loose.text(entry.get("text"))):
            draft.leave_out("note", which="with no text")
        elif at := draft.spot(canvas.place(entry), canvas.size, "note"):
            yield floor_of(entry, storeys, canvas.unit), Label(at=at, text=text, secret=True)
