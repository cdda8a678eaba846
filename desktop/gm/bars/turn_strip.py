"""The clock and the order of play."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLayout, QPushButton, QWidget

from desktop.base.scheduler import call_soon
from desktop.canvas.art.emblems import emblem_icon
from desktop.canvas.layers.captions import shortened
from desktop.canvas.layers.tokens import initials
from desktop.context.gm_context import GmContext
from desktop.gm.menus.commands import begin
from desktop.widgets import Holder, button, frame, grown, label, literal, row, scrolling, soon, styled, tip
from rules.engine.apply import turn_of
from rules.engine.turns import Slot, Turn
from rules.model.encounter import Combatant, Side

_LONGEST_NAME = 16
_CROWD = 4
_MOST_SHOWN = 24
"""Buttons for more than a screenful would only slow each go."""


class _Place:
    """A place in the strip: the sign that joins it to the last, and a button for whoever has the place at present."""

    def __init__(self, context: GmContext) -> None:
        self._who = 0
        self.sign, self.only_move = label("", "muted"), label("only move:", "muted")
        self.chip = button("", lambda: context.select(self._who))
        self.widgets: tuple[QLabel | QPushButton, ...] = self.sign, self.only_move, self.chip
        self._look: object = None
        self._emblem: object = None

    def show(self, who: Combatant, side: Side, slot: Slot, turn: Turn, before: Slot | None) -> None:
        """Gives the place to a combatant. `before` is the slot of the place to its left."""
        self._who, leads = who.id, slot is not before
        self.sign.setText("›" if leads else "=")
        self.sign.setVisible(before is not None)
        self.only_move.setVisible(slot.moves_only and leads)
        name = initials(who.name) if len(slot.who) > _CROWD else shortened(who.name, _LONGEST_NAME)
        self.chip.setText(literal(name))
        self.chip.setAccessibleName(name)
        tip(self.chip, f"{who.name}, {side.name}\n{slot.note}".strip())
        if (side.emblem, side.colour) != self._emblem:
            self._emblem = side.emblem, side.colour
            self.chip.setIcon(emblem_icon(side.emblem, side.colour))
        state = "done" if slot.state == "now" and who.id not in turn.acting else slot.state
        if (state, slot.moves_only) != self._look:
            self._look = state, slot.moves_only
            self.chip.setProperty("moving", slot.moves_only)
            styled(self.chip, f"slot-{state}")
            # The button keeps its old size until it hears that its style has changed.
            QCoreApplication.sendEvent(self.chip, QEvent(QEvent.Type.StyleChange))
        self.chip.show()

    def hide(self) -> None:
        """Leaves the place empty."""
        for widget in self.widgets:
            widget.hide()


class TurnStrip(QWidget):
    """Shows the clock, and a button for each combatant in the order of play."""

    def __init__(self, context: GmContext) -> None:
        super().__init__()
        self._context = context
        self._clock, self._order = Holder(), row(None, spacing=3)
        self._order.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        self._places: list[_Place] = []
        self._scroll = styled(scrolling(frame(self._order), sideways=True), "strip")
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setFixedHeight(36)
        self._shown: object = None
        self.chips: dict[int, QPushButton] = {}
        self.setLayout(grown(row(self._clock, self._scroll, spacing=14), 1))
        context.any_of(context.encounter_changed, context.mode_changed).connect(soon(self, self._refresh))

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar = self._scroll.horizontalScrollBar()
        bar.setValue(bar.value() - event.angleDelta().y())

    def _refresh(self) -> None:
        context = self._context
        turn = turn_of(context.encounter)
        shown = (
            turn,
            context.mode,
            context.encounter.sides,
            [(who.name, who.side, who.sits_out) for who in context.encounter.combatants],
        )
        if shown == self._shown:
            return
        self._shown, self.chips = shown, {}
        for place in self._places[self._fill_places(turn) if turn else 0 :]:
            place.hide()
        if turn:
            self._clock.hold_for((turn.title, turn.phase, turn.phases), lambda: self._time(turn))
            call_soon(self, self._scroll_to_acting)
        else:
            start = button("Begin the fight", lambda: begin(context), "sword-cross", "primary", "Ctrl+B")
            start.setEnabled(bool(context.encounter.combatants))
            self._clock.hold(row(start))

    def _time(self, turn: Turn) -> QHBoxLayout:
        phases = [
            styled(label(str(phase)), "now" if phase == turn.phase else "phase") for phase in range(1, turn.phases + 1)
        ]
        for phase_label in phases:
            phase_label.setFixedHeight(22)
        return row(label(turn.title, "name"), row(label("Phase" if phases else "", "muted"), *phases, spacing=3))

    def _fill_places(self, turn: Turn) -> int:
        """Gives the places to those who are up and those around them, and says how many it used."""
        encounter = self._context.encounter
        by_id = {who.id: who for who in encounter.combatants if not who.sits_out}
        order = [(slot, by_id[who]) for slot in turn.slots for who in slot.who if who in by_id]
        current = next((index for index, (slot, _) in enumerate(order) if slot.state != "done"), 0)
        first = max(0, min(current - 3, len(order) - _MOST_SHOWN))
        shown = order[first : first + _MOST_SHOWN]
        while len(self._places) < len(shown):
            self._places.append(_Place(self._context))
            for widget in self._places[-1].widgets:
                self._order.insertWidget(self._order.count() - 1, widget)
        before = None
        for place, (slot, who) in zip(self._places, shown, strict=False):
            place.show(who, encounter.side_of(who), slot, turn, before)
            before = slot
            if (slot.state == "now" and who.id in turn.acting) or who.id not in self.chips:
                self.chips[who.id] = place.chip
        return len(shown)

    def _scroll_to_acting(self) -> None:
        if chip := next((self.chips[who] for who in self._context.acting if who in self.chips), None):
            self._scroll.ensureWidgetVisible(chip, 160, 0)
