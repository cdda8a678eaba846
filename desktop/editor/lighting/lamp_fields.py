"""The rows that describe a lamp, both for the one about to be placed and for those that are selected."""

from collections.abc import Callable
from typing import Any, TypeAlias

from desktop.editor.colours import offer_colours
from desktop.editor.editor_context import HIGHEST, EditorContext
from desktop.widgets.panel import Panel, Value
from maps.editing.lamps import circuits, new_circuit, with_radius
from maps.editing.outlines import SMALLEST
from maps.model.map import Lamp, Map

LampValue: TypeAlias = Callable[[Callable[[Lamp], object], Callable[[Lamp, Any], Lamp]], Value]
"""Makes a row's value from the way to read it off a lamp and the way to change a lamp to it."""

FURTHEST_LIGHT = 1000.0
_NEW = "\n"
"""The key of a new circuit in a list, which no typed name can be."""

_COLOURS = {
    "#ffd9a0": "Warm white",
    "#e6f0ff": "Cold white",
    "#ff8a3d": "Orange",
    "#ff4545": "Red",
    "#ff4fd8": "Pink",
    "#5a78ff": "Blue",
    "#3fd8ff": "Cyan",
    "#5cff8d": "Green",
}


def offer_lamp_fields(panel: Panel, editor: EditorContext, value: LampValue) -> None:
    def field(name: str) -> Value:
        return value(lambda lamp: getattr(lamp, name), lambda lamp, new: lamp.but(**{name: new}))

    offer_colours(panel, _COLOURS, field("colour"))
    bright = value(lambda lamp: lamp.bright, lambda lamp, radius: with_radius(lamp, "bright", radius))
    panel.number("Bright to", bright, 0, FURTHEST_LIGHT)
    dim = value(lambda lamp: lamp.reach, lambda lamp, radius: with_radius(lamp, "dim", radius))
    panel.number("Dim to", dim, SMALLEST, FURTHEST_LIGHT)
    panel.number("Height", field("height"), SMALLEST, HIGHEST)
    beam = value(lambda lamp: lamp.cone if lamp.cone < 360 else None, lambda lamp, cone: lamp.but(cone=cone or 360.0))
    panel.number("Beam", beam, 1, 360, "°", blank="All round")
    offer_circuits(panel, editor, field("circuit"), none="No switch")
    panel.flag("Flickers", field("flicker"))


def offer_circuits(panel: Panel, editor: EditorContext, circuit: Value, none: str = "") -> None:
    """Adds the list of the map's circuits. `none` is what to call being on no circuit, if that is allowed."""

    def offered() -> dict[str, str]:
        return ({"": none} if none else {}) | _named(editor.map, circuit.get()) | {_NEW: "A new circuit"}

    def put(name: str) -> None:
        circuit.put(new_circuit(editor.map) if name == _NEW else name)

    panel.choice("Circuit", offered, Value(circuit.get, put))


def _named(on: Map, chosen: object) -> dict[str, str]:
    """A circuit that has just been chosen may have nothing on it yet."""
    return {name: name for name in (*circuits(on), chosen) if isinstance(name, str) and name}
