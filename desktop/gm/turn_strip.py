"""The clock and the order of play."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QPushButton, QWidget

from desktop.canvas.captions import shortened
from desktop.canvas.emblems import emblem_icon
from desktop.canvas.tokens import initials
from desktop.desk import Desk
from desktop.gm.commands import begin
from desktop.widgets import Holder, Item, button, grown, label, row, scrolling, soon, styled
from rules.encounter import Combatant
from rules.engine import turn_of
from rules.turns import Slot, Turn

_LONGEST_NAME = 16
_CROWD = 4
_MOST_SHOWN = 24
"""Buttons for more than a screenful would only slow each go."""


class TurnStrip(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._clock, self._order = Holder(), Holder()
        self._scroll = styled(scrolling(self._order, sideways=True), "strip")
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setFixedHeight(36)
        self._shown: object = None
        self.chips: dict[int, QPushButton] = {}
        self.setLayout(grown(row(self._clock, self._scroll, spacing=14), 1))
        desk.changed.connect(soon(self, self._refresh))

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar = self._scroll.horizontalScrollBar()
        bar.setValue(bar.value() - event.angleDelta().y())

    def _refresh(self) -> None:
        desk = self._desk
        turn = turn_of(desk.encounter)
        shown = turn, desk.mode, desk.encounter.sides, [(each.name, each.side) for each in desk.encounter.combatants]
        if shown == self._shown:
            return
        self._shown, self.chips = shown, {}
        self._order.hold(self._slots(turn) if turn else None)
        if turn:
            self._clock.hold(self._time(turn))
            QTimer.singleShot(0, self, self._scroll_to_now)
        else:
            start = button("Begin the fight", lambda: begin(desk), "sword-cross", "primary", "Ctrl+B")
            start.setEnabled(bool(desk.encounter.combatants))
            self._clock.hold(row(start))

    def _time(self, turn: Turn) -> QHBoxLayout:
        phases = [
            styled(label(str(phase)), "now" if phase == turn.phase else "phase") for phase in range(1, turn.phases + 1)
        ]
        for each in phases:
            each.setFixedHeight(22)
        return row(label(turn.title, "name"), row(label("Phase" if phases else "", "muted"), *phases, spacing=3))

    def _slots(self, turn: Turn) -> QHBoxLayout:
        places = [(slot, who) for slot in turn.slots for who in slot.who if self._desk.encounter.find(who)]
        now = next((index for index, (slot, _) in enumerate(places) if slot.state != "done"), 0)
        first = max(0, min(now - 3, len(places) - _MOST_SHOWN))
        items: list[Item] = []
        for slot, who in places[first : first + _MOST_SHOWN]:
            if items:
                items.append(label("›" if who == slot.who[0] else "=", "muted"))
            if slot.moves_only and who == slot.who[0]:
                items.append(label("only move:", "muted"))
            items.append(self._chip(self._desk.encounter.combatant(who), slot, turn))
        strip = row(*items, None, spacing=3)
        strip.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        return strip

    def _chip(self, who: Combatant, slot: Slot, turn: Turn) -> QPushButton:
        side = self._desk.encounter.side_of(who)
        name = initials(who.name) if len(slot.who) > _CROWD else shortened(who.name, _LONGEST_NAME)
        chip = button(name, partial(self._desk.select, who.id), hint=f"{who.name}, {side.name}\n{slot.note}".strip())
        chip.setIcon(emblem_icon(side.emblem, side.colour))
        state = "done" if slot.state == "now" and who.id not in turn.acting else slot.state
        chip.setProperty("role", f"slot-{state}")
        chip.setProperty("moving", slot.moves_only)
        if state == "now" or who.id not in self.chips:
            self.chips[who.id] = chip
        return chip

    def _scroll_to_now(self) -> None:
        if chip := next((self.chips[who] for who in self._desk.acting if who in self.chips), None):
            self._scroll.ensureWidgetVisible(chip, 160, 0)
