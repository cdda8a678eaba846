"""What the selected things are. A value set here is set for all of its kind at once."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtWidgets import QLayout

from desktop import widgets
from desktop.canvas.art.floor.props import PAINTS
from desktop.editor.colours import offer_colours
from desktop.editor.drawing.own_props import with_name
from desktop.editor.editor_context import HIGHEST, EditorContext, metres
from desktop.editor.lighting.lamp_fields import offer_circuits, offer_lamp_fields
from desktop.editor.lighting.switches import offer_circuit
from desktop.editor.names import (
    DOOR_STATES,
    FLOW_NAMES,
    LIGHT_LEVELS,
    MATERIAL_NAMES,
    PROP_NAMES,
    WAYS,
    counted,
    destinations,
)
from desktop.editor.selecting.selection import Selection
from desktop.widgets.fields import MIXED
from desktop.widgets.panel import Panel, Value
from maps.base.errors import Refusal
from maps.editing.lamps import LAMP_KINDS, kind_of
from maps.editing.outlines import SMALLEST
from maps.editing.tagging import PRESETS, Preset, glazed, tagged
from maps.editing.transforms import box_of, refitted
from maps.model.library import PROPS, TERRAINS, TEXTURES
from maps.model.map import Area, Label, Lamp, Prop, Stairs, Switch, Thing, Wall, Window
from rules.battlefield.destruction.breakage import has_pane
from rules.controller.change import Part

T = TypeVar("T", bound=Thing)

_ONE_WAY = {"0": "From both sides", "1": "One way", "-1": "The other way"}


class Inspector(Panel):
    """The tab that shows and edits the properties of the selection."""

    def __init__(self, editor: EditorContext, selection: Selection) -> None:
        super().__init__(editor.context.view, margin=12)
        self._editor, self._selection = editor, selection
        self.when = lambda: not selection.things
        self.note("Nothing is selected", "name")
        self.note("Click a wall, a prop or an area with the Select tool, or drag a box round several.")
        self.when = lambda: selection.things
        self.note(lambda: counted(selection.things), "name")
        self.add(self._buttons())
        self._unbuilt: list[tuple[tuple[type[Thing], ...], Callable[[], None]]] = [
            ((Wall,), self._walls),
            ((Wall,), self._openings),
            ((Prop,), self._props),
            ((Area,), self._areas),
            ((Lamp,), self._lamps),
            ((Switch,), self._switches),
            ((Stairs, Label), self._others),
        ]
        """Rows are made when they are first needed: making them all is a tenth of the time to start."""
        self.follow(selection.changed, editor.context.any_of(Part.MAP, editor.context.floor_changed))

    def refresh(self) -> None:
        """Shows every row's present value, first making the rows as far down as the selection needs."""
        things = self._selection.things
        while any(isinstance(thing, kinds) for kinds, _ in self._unbuilt for thing in things):
            self._unbuilt.pop(0)[1]()
        super().refresh()

    def _buttons(self) -> QLayout:
        selection = self._selection
        return widgets.row(
            widgets.button("All alike", selection.take_alike, hint="Select everything of the same sort on this floor"),
            None,
            widgets.button("", partial(selection.turn, -90), "rotate-left", "flat", "Turn left (Shift+Q)"),
            widgets.button("", partial(selection.turn, 90), "rotate-right", "flat", "Turn right (Shift+E)"),
            widgets.button("", selection.duplicate, "content-duplicate", "flat", "Duplicate"),
            widgets.button("", selection.delete, "trash-can-outline", "flat", "Delete"),
            spacing=2,
        )

    def _walls(self) -> None:
        walls = self._section(Wall)
        self.note(lambda: f"Walls: {metres(sum(math.dist(wall.a, wall.b) for wall in walls()))}", "heading")
        for presets in (PRESETS[:3], PRESETS[3:]):
            buttons = [widgets.button(preset.label, partial(self._tag, preset)) for preset in presets]
            self.add(widgets.row(*buttons, spacing=4))
        self.choice("Material", MATERIAL_NAMES, self._field(walls, "material"))
        self.number("Height", self._trait(walls, "top"), SMALLEST, HIGHEST, blank="Full")
        self.number("Bottom", self._trait(walls, "bottom"), 0, HIGHEST)
        one_way = self._value(walls, lambda wall: wall.one_way, lambda wall, way: wall.but(one_way=int(way)))
        self.choice("Blocks", _ONE_WAY, one_way)
        self.flag(
            "Sight passes one such wall",
            self._field(walls, "limited"),
            "Sight passes one limited wall and stops at the second",
        )

    def _openings(self) -> None:
        walls = self._section(Wall)
        door = self._value(walls, lambda wall: wall.door or "", lambda wall, state: tagged(wall, door=state or None))
        self.choice("Door", {"": "Not a door"} | DOOR_STATES, door)
        self.flag("Secret door", self._field(self._section(Wall, lambda wall: wall.door), "secret"))
        walls = self._section(Wall)
        self.flag("Has a window", self._value(walls, lambda wall: wall.window is not None, _with_window))
        windows = self._section(Wall, lambda wall: wall.window)
        for name in ("sill", "head"):
            height = self._value(windows, partial(_window_height, name), partial(_with_window_height, name))
            self.number(name.capitalize(), height, 0, HIGHEST)
        self.flag("Pane is broken", self._value(windows, lambda wall: not has_pane(wall), _with_broken_pane))

    def _props(self) -> None:
        props = self._section(Prop)
        self.note("Props", "heading")
        self.choice("Looks like", PROP_NAMES, self._value(props, lambda prop: prop.kind, _with_kind))
        self.text("Called", self._value(props, lambda prop: prop.name, with_name), blank="As it looks")
        self.choice("Material", MATERIAL_NAMES, self._field(props, "material"))
        self.number("Height", self._field(props, "height"), SMALLEST, HIGHEST)
        for name, low, high, unit in (
            ("length", SMALLEST, HIGHEST, "m"),
            ("width", SMALLEST, HIGHEST, "m"),
            ("facing", -360, 360, "°"),
        ):
            measure = self._value(props, partial(_measure, name), partial(_with_measure, name))
            self.number(name.capitalize(), measure, low, high, unit)
        offer_colours(self, PAINTS, self._field(self._section(Prop, lambda prop: PROPS[prop.kind].paint), "colour"))

    def _areas(self) -> None:
        self._section(Area)
        self.note("Areas", "heading")
        textured = self._section(Area, lambda area: area.kind in ("ground", "raised"))
        self.choice("Texture", TEXTURES, self._field(textured, "texture"))
        rough = self._section(Area, lambda area: area.kind == "terrain")
        self.choice("Terrain", TERRAINS, self._field(rough, "terrain"))
        rivers = self._section(Area, lambda area: area.is_river)
        self.choice("Flows", FLOW_NAMES, self._value(rivers, _flow, _with_flow))
        tall = self._section(Area, lambda area: area.kind in ("smoke", "raised"))
        self.number("Height", self._field(tall, "height"), SMALLEST, HIGHEST)
        lit = self._section(Area, lambda area: area.kind == "light")
        self.choice("Light", LIGHT_LEVELS, self._field(lit, "light"))

    def _lamps(self) -> None:
        lamps = self._section(Lamp)
        self.note("Lamps", "heading")
        kind = self._value(lamps, kind_of, lambda lamp, key: LAMP_KINDS[key].apply(lamp) if key else lamp)
        self.choice("Kind", {"": "Your own"} | {key: kind.label for key, kind in LAMP_KINDS.items()}, kind)
        offer_lamp_fields(self, self._editor, partial(self._value, lamps))
        self.flag("On", self._field(lamps, "on"))
        self.flag("Broken", self._field(lamps, "broken"))
        pictured = self._section(Lamp, lambda _: self._editor.context.floor.picture)
        self.flag("The picture shows its glow", self._field(pictured, "painted"), "Then it is not tinted twice")
        beams = self._section(Lamp, lambda lamp: lamp.cone < 360)
        facing = self._value(beams, lambda lamp: lamp.facing, lambda lamp, degrees: lamp.but(facing=degrees % 360))
        self.number("Facing", facing, -360, 360, "°")

    def _switches(self) -> None:
        switches = self._section(Switch)
        self.note("Switches", "heading")
        offer_circuits(self, self._editor, self._field(switches, "circuit"))

        def circuit() -> str:
            names = {switch.circuit for switch in switches()}
            return names.pop() if len(names) == 1 else ""

        self.when = circuit
        offer_circuit(self, self._editor, circuit)

    def _others(self) -> None:
        stairs = self._section(Stairs)
        self.note("Stairs, ladders and lifts", "heading")
        self.choice("Kind", WAYS, self._field(stairs, "kind"))
        # A lift that goes both ways has no one destination.
        self.when = lambda: (ways := stairs()) and len({way.outline for way in ways}) == len(ways)
        leads = self._value(stairs, lambda flight: flight.to_floor, lambda flight, to: flight.but(to_floor=int(to)))
        self.choice("Lead to", lambda: destinations(self._editor.map, self._editor.context.floor.id), leads)
        labels = self._section(Label)
        self.note("Labels", "heading")
        self.flag("Secret: for you alone", self._field(labels, "secret"))
        self._section(Label, lambda label: label.secret)
        self.note("Double-click a note's pin to write in it.")
        public = self._section(Label, lambda label: not label.secret)
        self.text("Text", self._value(public, lambda label: label.text, _with_text))

    def _section(self, kind: type[T], wanted: Callable[[T], object] = bool) -> Callable[[], list[T]]:
        """The rows that follow show when such things are selected. Gives the function that finds them."""

        def find() -> list[T]:
            return [thing for thing in self._selection.things if isinstance(thing, kind) and wanted(thing)]

        self.when = lambda: any(isinstance(thing, kind) and wanted(thing) for thing in self._selection.things)
        return find

    def _value(
        self, things: Callable[[], list[T]], read: Callable[[T], object], write: Callable[[T, Any], Thing]
    ) -> Value:
        def get() -> object:
            values = set(map(read, things()))
            return values.pop() if len(values) == 1 else MIXED

        return Value(get, lambda value: self._selection.change([write(thing, value) for thing in things()], "change"))

    def _field(self, things: Callable[[], list[T]], name: str) -> Value:
        return self._value(things, lambda thing: getattr(thing, name), lambda thing, new: thing.but(**{name: new}))

    def _trait(self, walls: Callable[[], list[Wall]], name: str) -> Value:
        return self._value(walls, lambda wall: getattr(wall, name), lambda wall, new: tagged(wall, **{name: new}))

    def _tag(self, preset: Preset) -> None:
        walls = [thing for thing in self._selection.things if isinstance(thing, Wall)]
        self._selection.change([preset.apply(wall) for wall in walls], "change")


def _flow(river: Area) -> str:
    """The nearest point of the compass, since turning a river turns its flow by any angle."""
    return "" if river.flow is None else str(round(river.flow / 45) % 8 * 45)


def _with_flow(river: Area, degrees: str) -> Area:
    return river.but(flow=float(degrees) if degrees else None)


def _with_window(wall: Wall, wanted: bool) -> Wall:
    return wall.but(window=(wall.window or Window()) if wanted else None)


def _with_broken_pane(wall: Wall, broken: bool) -> Wall:
    return wall.but(window=(wall.window or Window()).but(broken=broken))


def _window_height(name: str, wall: Wall) -> object:
    return getattr(wall.window, name)


def _with_window_height(name: str, wall: Wall, height: float) -> Wall:
    return wall.but(window=glazed(wall.window or Window(), **{name: height}))


def _with_kind(prop: Prop, kind: str) -> Prop:
    return prop if kind == prop.kind else prop.but(kind=kind, picture=None)


def _measure(name: str, prop: Prop) -> object:
    return round(getattr(box_of(prop), name), 3)


def _with_measure(name: str, prop: Prop, value: Any) -> Prop:
    return refitted(prop, replace(box_of(prop), **{name: value}))


def _with_text(label: Label, text: str) -> Label:
    if not text.strip():
        raise Refusal("A label needs some text.")
    return label.but(text=text.strip())
