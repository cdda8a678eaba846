"""Reveals and hides ground by hand, and chooses whose sight lifts the fog."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.table_control.tools.trail import TrailTool
from desktop.widgets import Picker, Segments, button, column, frame, label, tick
from maps.queries import fog
from maps.queries.rooms import room_at
from rules.actions.showing.fog import Brush, ResetFog, SetFog, ToggleRoom
from rules.controller.change import Part
from rules.model.knowledge import FogMode
from rules.model.view import Figure, ShapeFigure
from rules.party.sight import party

_MODES: dict[FogMode, str] = {
    "party": "What the whole party sees",
    "by_hand": "Only what I reveal",
    "off": "No fog",
}
_WAYS = (("room", "Room"), ("reveal", "Reveal brush"), ("hide", "Hide brush"))
_WIDTHS = (("1", "Small"), ("3", "Medium"), ("7", "Large"))
"""In squares."""


def set_fog(context: GmContext, mode: FogMode, viewer: int | None = None) -> None:
    """Chooses what lifts the fog. `viewer` is the combatant whose sight counts in the mode "one"."""
    context.perform(SetFog(mode, viewer, context.encounter.knowledge.by_facing))


def toggle_facing(context: GmContext) -> None:
    """Switches between sight all round and sight only of what the party faces."""
    knowledge = context.encounter.knowledge
    context.perform(SetFog(knowledge.mode, knowledge.viewer, not knowledge.by_facing))


class FogTool(TrailTool):
    """The tool that reveals or hides a room with a click, or any ground with a brush."""

    name = "Fog"
    icon = "weather-fog"

    def __init__(self, context: GmContext) -> None:
        super().__init__(context)
        self.way = "room"
        self._squares = 3

    def hint(self) -> str:
        if self.context.encounter.knowledge.mode == "off":
            return "Fog is off, so the players see the whole map."
        return "Click a room to reveal it; click again to hide it." if self.way == "room" else f"Drag to {self.way}."

    def options(self) -> QWidget:
        mode = Picker((), "", self._pick_mode)
        facing = tick("Only what they face", False, lambda _: toggle_facing(self.context))

        def follow() -> None:
            knowledge = self.context.encounter.knowledge
            ones = {str(member.id): f"What {member.name} sees" for member in party(self.context.encounter)}
            one = str(knowledge.viewer) if str(knowledge.viewer) in ones else "party"
            everyone, *others = _MODES.items()
            mode.offer([everyone, *ones.items(), *others], one if knowledge.mode == "one" else knowledge.mode)
            facing.setChecked(knowledge.by_facing)
            facing.setEnabled(knowledge.mode in ("party", "one"))

        self.context.any_of(Part.KNOWLEDGE | Part.SHEETS).connect(follow)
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
                button("Reset the fog", lambda: self.context.perform(ResetFog()), "restore"),
            )
        )

    def figures(self) -> Iterator[Figure]:
        if self.pointer and self.way == "room":
            revealed = self.context.encounter.knowledge.memory(self.context.floor.id).revealed
            verb = "Hide" if fog.contains(revealed, self.pointer.at) else "Reveal"
            yield ShapeFigure("draft", room_at(self.context.geometry, self.pointer.at), verb)
        elif self.pointer or self.trail:
            yield ShapeFigure("draft" if self.way == "reveal" else "warning", self.swept(self._radius))

    def finish(self, pointer: Pointer) -> None:
        if self.way == "room":
            self.context.perform(ToggleRoom(self.context.floor.id, pointer.at))
        else:
            self.context.perform(Brush(self.context.floor.id, self.swept(self._radius), self.way == "reveal"))

    @property
    def _radius(self) -> float:
        return self._squares * self.context.encounter.map.grid.cell / 2

    def _pick_mode(self, value: str) -> None:
        if value in _MODES:
            set_fog(self.context, value)
        else:
            set_fog(self.context, "one", int(value))

    def _pick_width(self, squares: str) -> None:
        self._squares = int(squares)
