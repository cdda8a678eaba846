"""Reveals and hides ground by hand, and chooses whose sight lifts the fog."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.desk import Desk
from desktop.projection.trail import TrailTool
from desktop.widgets import Picker, Segments, button, column, frame, label, tick
from maps import fog
from maps.rooms import room_at
from rules.actions.fog import Brush, Forget, SetFog, ToggleRoom
from rules.party.knowledge import FogMode
from rules.party.watching import party
from rules.view import Figure, Shape

_MODES: dict[FogMode, str] = {
    "party": "What the whole party sees",
    "by_hand": "Only what I reveal",
    "off": "No fog",
}
_WAYS = (("room", "Room"), ("reveal", "Reveal brush"), ("hide", "Hide brush"))
_WIDTHS = (("1", "Small"), ("3", "Medium"), ("7", "Large"))
"""In squares."""


def set_fog(desk: Desk, mode: FogMode, viewer: int | None = None) -> None:
    desk.perform(SetFog(mode, viewer, desk.encounter.knowledge.by_facing))


def toggle_facing(desk: Desk) -> None:
    knowledge = desk.encounter.knowledge
    desk.perform(SetFog(knowledge.mode, knowledge.viewer, not knowledge.by_facing))


class FogTool(TrailTool):
    name = "Fog"
    icon = "weather-fog"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.way = "room"
        self._squares = 3

    def hint(self) -> str:
        if self.desk.encounter.knowledge.mode == "off":
            return "Fog is off, so the players see the whole map."
        return "Click a room to reveal it; click again to hide it." if self.way == "room" else f"Drag to {self.way}."

    def options(self) -> QWidget:
        mode = Picker((), "", self._pick_mode)
        facing = tick("Only what they face", False, lambda _: toggle_facing(self.desk))

        def follow() -> None:
            knowledge = self.desk.encounter.knowledge
            ones = {str(each.id): f"What {each.name} sees" for each in party(self.desk.encounter)}
            one = str(knowledge.viewer) if str(knowledge.viewer) in ones else "party"
            everyone, *others = _MODES.items()
            mode.offer([everyone, *ones.items(), *others], one if knowledge.mode == "one" else knowledge.mode)
            facing.setChecked(knowledge.by_facing)
            facing.setEnabled(knowledge.mode in ("party", "one"))

        self.desk.changed.connect(follow)
        follow()
        return frame(
            column(
                label("The table shows", "heading"),
                mode,
                facing,
                label("By hand", "heading"),
                Segments(_WAYS, self.way, self.pick_way),
                label("Brush size", "muted"),
                Segments(_WIDTHS, str(self._squares), self._pick_width),
                button("Reset the fog", lambda: self.desk.perform(Forget()), "restore"),
            )
        )

    def figures(self) -> Iterator[Figure]:
        if self.pointer and self.way == "room":
            revealed = self.desk.encounter.knowledge.memory(self.desk.floor.id).revealed
            verb = "Hide" if fog.contains(revealed, self.pointer.at) else "Reveal"
            yield Shape("draft", room_at(self.desk.survey, self.pointer.at), verb)
        elif self.pointer or self.trail:
            yield Shape("draft" if self.way == "reveal" else "warning", self.swept(self._radius))

    def finish(self, pointer: Pointer) -> None:
        if self.way == "room":
            self.desk.perform(ToggleRoom(self.desk.floor.id, pointer.at))
        else:
            self.desk.perform(Brush(self.desk.floor.id, self.swept(self._radius), self.way == "reveal"))

    @property
    def _radius(self) -> float:
        return self._squares * self.desk.encounter.map.grid.cell / 2

    def _pick_mode(self, value: str) -> None:
        if value in _MODES:
            set_fog(self.desk, value)
        else:
            set_fog(self.desk, "one", int(value))

    def _pick_width(self, squares: str) -> None:
        self._squares = int(squares)
