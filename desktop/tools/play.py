"""The tool of a fight: click to attack, drag to move, click a door or a switch to work it."""

from collections.abc import Iterator

import shapely
from PySide6.QtCore import QPoint, Qt

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from desktop.tools import several
from desktop.tools.aiming import Aiming
from desktop.tools.context_menu import door_menu
from desktop.tools.fittings import Fitting, fitting_at
from desktop.tools.gestures import adds_to_selection
from desktop.tools.token_drag import TokenDrag, path_figures
from maps.model.map import Wall
from maps.queries.areas import thing_at
from rules.actions.movement import Move, UseDoor
from rules.dice.odds import percent
from rules.engine.apply import preview, turn_of
from rules.engine.orders import Order
from rules.model.encounter import Combatant
from rules.model.view import Figure, Line, ShapeFigure
from rules.stealth.guards import is_alarm_raised, on_watch

_DOOR_PIXELS = 10


class PlayTool(Tool):
    """The first tool of Play, which moves, attacks, opens doors and pans the map."""

    name = "Move and attack"
    icon = "cursor-default"
    key = "V"
    modes = ("play",)
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self._drag = TokenDrag(context)
        self._aiming = Aiming(context)
        self._pointer: Pointer | None = None
        self._grip: QPoint | None = None
        self._box: Pointer | None = None
        """Where a box round several was begun."""

    @property
    def clicks_open_notes(self) -> bool:
        return self._context.draft is None and self._door() is None and self._fitting() is None

    def hint(self) -> str:
        context, who = self._context, self._context.selected
        if self._drag.dragged:
            return "Let go to move. Shift leaves the grid, Ctrl lifts over walls at no cost, Esc cancels."
        if context.several and not context.draft:
            return f"{len(context.several)} are selected. Drag one to move all; Q and E turn, H hides, Delete removes."
        if context.draft:
            return self._aiming.hint()
        if fitting := self._fitting():
            return fitting.hint()
        if door := self._door():
            return f"Click to {'close' if door.door == 'open' else 'open'} the door. Right-click to lock it."
        if not context.encounter.combatants:
            return "Add combatants with the tool on the left, then begin the fight."
        if context.encounter.fight is None and is_alarm_raised(context.encounter):
            return "The alarm is raised. Ctrl+B begins the fight, or the party can run while W lets a few seconds pass."
        if context.encounter.fight is None and on_watch(context.encounter):
            return "Drag the party past the guards. W lets a few seconds pass, and Ctrl+B begins the fight."
        if context.encounter.fight is None:
            return "Drag combatants to explore, or begin the fight. Shift and a box selects several."
        if who and who.id in context.acting:
            if (turn := turn_of(context.encounter)) and turn.moves_only:
                return "These can only move in this phase. Drag any of them; N passes them all."
            return f"Click an enemy to attack, or drag {who.name} to move. N passes."
        return "Click someone in the turn strip to go back to them, or right-click for more."

    def pressed(self, pointer: Pointer) -> None:
        context = self._context
        if pointer.button == Qt.MouseButton.RightButton:
            self._offer_menu(pointer)
            return
        under = context.combatant_at(pointer)
        # The actor can still be dragged while the card is open; only a click aims at it.
        on_actor = under is not None and context.draft is not None and under.id == context.draft.actor
        if not on_actor and self._aiming.pressed(pointer):
            return
        if self._drag.pressed(pointer):
            return
        self._pointer = pointer
        if (fitting := self._fitting()) and fitting.click():
            return
        if door := self._door():
            context.perform(UseDoor(context.floor.id, door.id, "closed" if door.door == "open" else "open"))
        elif adds_to_selection(pointer):
            self._box = pointer
        else:
            self._grip = pointer.screen

    def double_clicked(self, pointer: Pointer) -> None:
        under = self._context.combatant_at(pointer)
        if under and under is self._context.selected and not self._context.draft:
            self._context.sheet_wanted.emit(under.id)
        else:
            self.pressed(pointer)

    def moved(self, pointer: Pointer) -> None:
        self._pointer = pointer
        if self._grip is not None:
            shift, self._grip = pointer.screen - self._grip, pointer.screen
            self._context.view.camera = self._context.view.camera.panned(shift.x(), shift.y())
        elif self._drag.active:
            self._drag.moved(pointer)
        else:
            self._aiming.moved(pointer)

    def released(self, pointer: Pointer) -> None:
        clicked = self._context.combatant_at(pointer) if self._drag.active and not self._drag.dragged else None
        box, self._grip, self._box = self._box, None, None
        if box and (boxed := several.in_box(self._context, box.at, pointer.at)):
            self._context.select_several(boxed)
        self._drag.released(pointer)
        if clicked and not self._aiming.pressed(pointer):
            if order := self._attack_on(clicked, pointer):
                self._context.set_draft(order)
            elif adds_to_selection(pointer) and self._chose_the_selected():
                self._context.toggle_selected(clicked.id)
            else:
                self._context.select(clicked.id)
        self._aiming.released()

    def left(self) -> None:
        self._pointer = None

    def cancel(self) -> bool:
        boxing, self._grip, self._box = self._box is not None, None, None
        return self._drag.cancel() or boxing

    def figures(self) -> Iterator[Figure]:
        yield from self._drag.figures()
        waiting = self._context.runner.waiting
        if waiting and isinstance(move := waiting.action, Move):
            yield from path_figures(self._context, self._context.encounter.combatant(move.who), move.through)
        if self._box and self._pointer:
            yield several.box_figure(self._box.at, self._pointer.at)
        if self._drag.active or self._box or self._pointer is None:
            return
        context, under = self._context, self._context.combatant_at(self._pointer)
        order = under and not context.draft and self._attack_on(under, self._pointer)
        if order and under and context.selected:
            shown = preview(context.encounter, order)
            note = next((row.note for row in shown.targets if row.target == under.id), "")
            odds = "" if shown.chance is None else f"{percent(shown.chance)} {shown.chance_of}"
            problem = shown.refusal or ("" if odds else " ".join(shown.breaches))
            text = problem or " · ".join(filter(None, (odds, note)))
            yield Line("warning" if problem else "fire", (context.selected.at, under.at), text)
        elif fitting := self._fitting():
            yield from fitting.figures()
        elif door := self._door():
            yield ShapeFigure("selection", shapely.LineString((door.a, door.b)).buffer(0.15))

    def _chose_the_selected(self) -> bool:
        """Whoever is up was selected by the turn, so a Shift-click starts afresh without them."""
        who = self._context.selected
        return bool(self._context.several) or (who is not None and who.id not in self._context.acting)

    def _attack_on(self, target: Combatant, pointer: Pointer) -> Order | None:
        """What a click on this combatant would put on the card; None where it would only select."""
        context, who = self._context, self._context.selected
        if who is None or who.id not in context.acting or pointer.modifiers & Qt.KeyboardModifier.ShiftModifier:
            return None
        if context.encounter.allied(who, target) or context.system.condition(context.encounter, target).out:
            return None
        return next((order for _, order in context.system.tactics.attacks(context.encounter, who, target)), None)

    def _fitting(self) -> Fitting | None:
        if self._pointer is None or self._context.combatant_at(self._pointer):
            return None
        return fitting_at(self._context, self._pointer)

    def _door(self) -> Wall | None:
        if self._pointer is None or self._context.combatant_at(self._pointer):
            return None
        thing = thing_at(self._context.geometry, self._pointer.at, _DOOR_PIXELS * self._pointer.pixel)
        return thing if isinstance(thing, Wall) and thing.door else None

    def _offer_menu(self, pointer: Pointer) -> None:
        self._pointer = pointer
        if self.cancel() or self._drag.pressed(pointer):
            return
        if (fitting := self._fitting()) and (menu := fitting.menu()):
            menu.popup(pointer.screen)
        elif door := self._door():
            door_menu(self._context, door).popup(pointer.screen)
        else:
            self._context.set_draft(None)
