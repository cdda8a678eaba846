"""Placing lamps, with their light shown before they are put down."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QWidget

from desktop.base import theme
from desktop.base.keyboard import turn_by
from desktop.canvas.pointer import Pointer
from desktop.context.tool import Tool
from desktop.editor.editor_context import EditorContext
from desktop.editor.lighting import preview
from desktop.editor.lighting.lamp_fields import FURTHEST_LIGHT, offer_lamp_fields
from desktop.editor.palette import offer_palette
from desktop.tools.gestures import is_drag, is_free, is_left
from desktop.widgets.panel import Value
from maps.editing.lamps import LAMP_KINDS, with_reach
from maps.model.grid import bearing
from maps.model.map import Lamp
from maps.queries.light import lighting
from rules.controller.change import Part
from rules.model.view import Figure, Mark, Scene

_ICONS = {
    "bulb": "lightbulb-on",
    "street": "post-lamp",
    "flood": "light-flood-down",
    "neon": "led-strip-variant",
    "candle": "candle",
    "fire": "fire",
}
_NOTCH = 5
_LEAST_REACH = 0.5


class LampTool(Tool):
    """Places lamps. A drag aims a beam, or sets how far a round light reaches."""

    def __init__(self, editor: EditorContext) -> None:
        self._editor, self._context = editor, editor.context
        self._kind = "bulb"
        self._pattern = LAMP_KINDS[self._kind].at((0.0, 0.0))
        self._press: Pointer | None = None
        self._pointer: Pointer | None = None
        self._context.document.opened.connect(self._forget_circuit)

    def hint(self) -> str:
        place = f"Click to place the {LAMP_KINDS[self._kind].label.lower()}"
        if self._pattern.cone < 360:
            return f"{place}, or drag to aim it. Q and E turn it."
        return f"{place}, or drag out to where its light ends."

    def options(self) -> QWidget:
        panel = self._editor.panel()
        kinds = {key: kind.label for key, kind in LAMP_KINDS.items()}
        offer_palette(panel, kinds, _icon, Value(lambda: self._kind, self._choose), across=3)
        offer_lamp_fields(panel, self._editor, self._value)
        panel.when = lambda: lighting(self._context.geometry).daylight
        panel.note("Lamps change nothing by day. The sun in the top bar brings dusk or night.")
        panel.follow(self._context.any_of(Part.MAP, self._context.floor_changed))
        return self._editor.offer_snapping(panel)

    def figures(self) -> Iterator[Figure]:
        if lamp := self._planned():
            yield from preview.rings(self._context.geometry, lamp)
            yield Mark("draft", lamp.at)

    def previewed(self, scene: Scene) -> Scene:
        return preview.with_lamps(scene, self._context.geometry, [lamp] if (lamp := self._planned()) else [])

    def pressed(self, pointer: Pointer) -> None:
        self._press, self._pointer = pointer if is_left(pointer) else None, pointer

    def double_clicked(self, pointer: Pointer) -> None:
        pass

    def moved(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def released(self, pointer: Pointer) -> None:
        self._pointer = pointer
        lamp = self._planned() if self._press else None
        self.cancel()
        if lamp:
            self._editor.add([lamp], f"place the {LAMP_KINDS[self._kind].label.lower()}")

    def left(self) -> None:
        self._pointer = None

    def key_pressed(self, event: QKeyEvent) -> bool:
        if degrees := turn_by(event):
            self._pattern = self._pattern.but(facing=(self._pattern.facing + degrees) % 360)
        return bool(degrees)

    def cancel(self) -> bool:
        begun, self._press, self._pointer = self._press is not None, None, None
        return begun

    def _choose(self, kind: str) -> None:
        self._kind, self._pattern = kind, LAMP_KINDS[kind].apply(self._pattern)
        if self._pattern.flicker:
            # No switch works a flame.
            self._forget_circuit()

    def _forget_circuit(self) -> None:
        self._pattern = self._pattern.but(circuit="")

    def _value(self, read: Callable[[Lamp], object], write: Callable[[Lamp, Any], Lamp]) -> Value:
        def put(new: Any) -> None:
            self._pattern = write(self._pattern, new)

        return Value(lambda: read(self._pattern), put)

    def _planned(self) -> Lamp | None:
        if (pointer := self._pointer) is None:
            return None
        press = self._press or pointer
        lamp = self._pattern.but(at=self._editor.snap_beside_walls(press).at)
        if not is_drag(press, pointer):
            return lamp
        if lamp.cone < 360:
            facing = bearing(lamp.at, pointer.at)
            return lamp.but(facing=(facing if is_free(pointer) else round(facing / _NOTCH) * _NOTCH) % 360.0)
        reach = math.dist(lamp.at, pointer.at)
        # A hand that slips while it clicks does not mean a tiny lamp.
        return lamp if reach < _LEAST_REACH else with_reach(lamp, min(reach, FURTHEST_LIGHT))


def _icon(kind: str) -> QIcon:
    return theme.icon(_ICONS[kind], LAMP_KINDS[kind].colour)
