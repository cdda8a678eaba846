"""The tool that sets off a blast, or lights a fire, wherever the GM clicks."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from desktop.tools.gestures import is_left
from desktop.widgets.panel import Panel, Value, attribute
from maps.base.words import listed
from maps.height.drops import floor_under
from maps.model.map import Point, Prop
from maps.queries.areas import thing_at
from rules.actions.hazards import BlowUp, PutOutFire, SetOff, StartFire
from rules.battlefield import fires
from rules.battlefield.destruction.hazards import Blast, blast_of
from rules.battlefield.fire_rules import checked_damage
from rules.controller.change import Part
from rules.engine.apply import Action
from rules.model.view import Figure, Ring, ShapeFigure

_NARROWEST, _WIDEST, _LONGEST = 0.5, 50, 99
_MOST_NAMED = 4


class BlastTool(Tool):
    """Shows whom a blast at the pointer would catch, and sets it off at a click."""

    name, icon, key = "Blast or fire", "fire", "Shift+B"
    about = "Sets off an explosion or a grenade anywhere."
    modes = ("play",)

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self.kind = "blast"
        self.radius, self.fire_radius = 5.0, 1.5
        self.leaves_fire: float = 0
        self.fire_turns: float | None = 3
        self._damage: dict[str, str] = {}
        """What the GM has typed, by rule system, since each has its own units."""
        self._pointer: Pointer | None = None
        self._panel: Panel | None = None

    @property
    def damage(self) -> str:
        return self._damage.get(self._context.encounter.system) or self._context.system.hazards.usual.blast

    def options(self) -> QWidget:
        context = self._context
        self._panel = panel = Panel(context.view)
        panel.changed.connect(context.sketched)
        panel.segments("", {"blast": "Blast", "fire": "Fire"}, attribute(self, "kind"))
        panel.when = lambda: self.kind == "blast"
        panel.text("Damage", Value(lambda: self.damage, self._set_damage))
        panel.number("Radius", attribute(self, "radius"), _NARROWEST, _WIDEST)
        panel.number("Burns for", attribute(self, "leaves_fire"), 0, _LONGEST, "turns", whole=True)
        panel.note("It weakens with distance like a grenade. A click on a fuel barrel or a vehicle blows that up.")
        panel.when = lambda: self.kind == "fire"
        panel.number("Radius", attribute(self, "fire_radius"), _NARROWEST, _WIDEST)
        panel.number("Burns for", attribute(self, "fire_turns"), 1, _LONGEST, "turns", "Ever", whole=True)
        panel.note("A fire gives light. It burns whoever walks into it, and whoever is in it when a turn ends.")
        panel.follow(context.any_of(Part.RULES))
        return panel

    def hint(self) -> str:
        doing = "set off the blast" if self.kind == "blast" else "light a fire"
        return f"Click to {doing}. Right-click a fire to put it out. Esc puts the tool down."

    def figures(self) -> Iterator[Figure]:
        encounter = self._context.encounter
        if self._pointer is None or not encounter.map.holds(at := self._pointer.at):
            return
        if self.kind == "fire":
            yield ShapeFigure("template", fires.ground_of_fire(encounter.map, self._floor(at), at, self.fire_radius))
            return
        prop = self._fuel_at(at)
        blast = blast_of(encounter, self._context.floor.id, prop) if prop else self._blast(at)
        caught = [who for who, _ in blast.caught(encounter)]
        whom = listed([who.name for who in caught]) if 0 < len(caught) <= _MOST_NAMED else len(caught) or "nobody"
        yield ShapeFigure("template", blast.ground(encounter), f"{f'The {prop.noun}' if prop else 'It'} catches {whom}")
        yield from (Ring("warning", who.at, who.size * 0.8) for who in caught)

    def pressed(self, pointer: Pointer) -> None:
        if not is_left(pointer):
            self._context.perform(PutOutFire(self._floor(pointer.at), pointer.at))
        elif self._panel is None or self._panel.take_typed():
            # The result shows in the side panel, where the options are, so the tool goes back after a blast.
            then = self._context.put_tool_back.emit if self.kind == "blast" else None
            self._context.perform(self._action(pointer.at), then=then)

    def double_clicked(self, pointer: Pointer) -> None:
        pass

    def moved(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def left(self) -> None:
        self._pointer = None

    def put_down(self) -> None:
        self._pointer = None

    def _set_damage(self, text: str) -> None:
        self._damage[self._context.encounter.system] = checked_damage(text)

    def _floor(self, at: Point) -> int:
        """A point in open air is on the floor below it."""
        return floor_under(self._context.encounter.map, self._context.floor.id, at)

    def _fuel_at(self, at: Point) -> Prop | None:
        thing = thing_at(self._context.geometry, at, 0.0)
        return thing if isinstance(thing, Prop) and thing.fuel else None

    def _blast(self, at: Point) -> Blast:
        return Blast(self._floor(at), at, self.damage, self.radius, int(self.leaves_fire))

    def _action(self, at: Point) -> Action:
        if self.kind == "fire":
            return StartFire(self._floor(at), at, self.fire_radius, int(self.fire_turns) if self.fire_turns else None)
        prop = self._fuel_at(at)
        return BlowUp(self._context.floor.id, prop.id) if prop else SetOff(self._blast(at))
