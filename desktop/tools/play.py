"""The tool of a fight: click to attack, drag to move, click a door to open it."""

from collections.abc import Iterator

import shapely
from PySide6.QtCore import QPoint, Qt

from desktop.canvas.pointer import Pointer
from desktop.desk import Desk
from desktop.tools.aiming import Aiming
from desktop.tools.context_menu import door_menu
from desktop.tools.token_drag import TokenDrag, path_figures
from desktop.tools.tool import Tool
from maps.areas import thing_at
from maps.model import Wall
from rules.actions.movement import Move, UseDoor
from rules.encounter import Combatant
from rules.engine import preview, turn_of
from rules.odds import percent
from rules.orders import Order
from rules.view import Figure, Line, Shape

_DOOR_PIXELS = 10


class PlayTool(Tool):
    name = "Move and attack"
    icon = "cursor-default"
    key = "V"
    modes = ("play",)
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._drag = TokenDrag(desk)
        self._aiming = Aiming(desk)
        self._pointer: Pointer | None = None
        self._grip: QPoint | None = None

    def hint(self) -> str:
        desk, who = self._desk, self._desk.selected
        if self._drag.dragged:
            return "Let go to move. Shift leaves the grid, Ctrl lifts over walls at no cost, Esc cancels."
        if desk.draft:
            return self._aiming.hint()
        if door := self._door():
            return f"Click to {'close' if door.door == 'open' else 'open'} the door. Right-click to lock it."
        if not desk.encounter.combatants:
            return "Add combatants with the tool on the left, then begin the fight."
        if desk.encounter.fight is None:
            return "Drag combatants to explore, or begin the fight."
        if who and who.id in desk.acting:
            if (turn := turn_of(desk.encounter)) and turn.moves_only:
                return "These can only move in this phase. Drag any of them; N passes them all."
            return f"Click an enemy to attack, or drag {who.name} to move. N passes."
        return "Click someone in the turn strip to go back to them, or right-click for more."

    def pressed(self, pointer: Pointer) -> None:
        desk = self._desk
        if pointer.button == Qt.MouseButton.RightButton:
            self._offer_menu(pointer)
            return
        under = desk.combatant_at(pointer)
        # The actor can still be dragged while the card is open; only a click aims at it.
        on_actor = under is not None and desk.draft is not None and under.id == desk.draft.actor
        if not on_actor and self._aiming.pressed(pointer):
            return
        if self._drag.pressed(pointer):
            return
        self._pointer = pointer
        if door := self._door():
            desk.perform(UseDoor(desk.floor.id, door.id, "closed" if door.door == "open" else "open"))
        else:
            self._grip = pointer.screen

    def double_clicked(self, pointer: Pointer) -> None:
        under = self._desk.combatant_at(pointer)
        if under and under is self._desk.selected and not self._desk.draft:
            self._desk.sheet_wanted.emit(under.id)
        else:
            self.pressed(pointer)

    def moved(self, pointer: Pointer) -> None:
        self._pointer = pointer
        if self._grip is not None:
            shift, self._grip = pointer.screen - self._grip, pointer.screen
            self._desk.view.camera = self._desk.view.camera.panned(shift.x(), shift.y())
        elif self._drag.active:
            self._drag.moved(pointer)
        else:
            self._aiming.moved(pointer)

    def released(self, pointer: Pointer) -> None:
        clicked = self._desk.combatant_at(pointer) if self._drag.active and not self._drag.dragged else None
        self._grip = None
        self._drag.released(pointer)
        if clicked and not self._aiming.pressed(pointer):
            if order := self._attack_on(clicked, pointer):
                self._desk.set_draft(order)
            else:
                self._desk.select(clicked.id)
        self._aiming.released()

    def left(self) -> None:
        self._pointer = None

    def cancel(self) -> bool:
        self._grip = None
        return self._drag.cancel()

    def figures(self) -> Iterator[Figure]:
        yield from self._drag.figures()
        waiting = self._desk.performer.waiting
        if waiting and isinstance(move := waiting.action, Move):
            yield from path_figures(self._desk, self._desk.encounter.combatant(move.who), move.through)
        if self._drag.active or self._pointer is None:
            return
        desk, under = self._desk, self._desk.combatant_at(self._pointer)
        order = under and not desk.draft and self._attack_on(under, self._pointer)
        if order and under and desk.selected:
            shown = preview(desk.encounter, order)
            note = next((each.note for each in shown.prospects if each.target == under.id), "")
            odds = "" if shown.chance is None else f"{percent(shown.chance)} {shown.chance_of}"
            text = shown.refusal or " · ".join(filter(None, (odds, note)))
            yield Line("warning" if shown.refusal else "fire", (desk.selected.at, under.at), text)
        elif door := self._door():
            yield Shape("selection", shapely.LineString((door.a, door.b)).buffer(0.15))

    def _attack_on(self, target: Combatant, pointer: Pointer) -> Order | None:
        """What a click on this combatant would put on the card; None where it would only select."""
        desk, who = self._desk, self._desk.selected
        if who is None or who.id not in desk.acting or pointer.modifiers & Qt.KeyboardModifier.ShiftModifier:
            return None
        if desk.encounter.allied(who, target) or desk.system.status(desk.encounter, target).out:
            return None
        return next((order for _, order in desk.system.tactics.attacks(desk.encounter, who, target)), None)

    def _door(self) -> Wall | None:
        if self._pointer is None or self._desk.combatant_at(self._pointer):
            return None
        thing = thing_at(self._desk.survey, self._pointer.at, _DOOR_PIXELS * self._pointer.pixel)
        return thing if isinstance(thing, Wall) and thing.door else None

    def _offer_menu(self, pointer: Pointer) -> None:
        self._pointer = pointer
        if self.cancel() or self._drag.pressed(pointer):
            return
        if door := self._door():
            door_menu(self._desk, door).popup(pointer.screen)
        else:
            self._desk.set_draft(None)
