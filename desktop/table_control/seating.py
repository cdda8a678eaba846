"""The dialog in which the GM drags each player's seat to an edge of the table."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog

from desktop import widgets
from desktop.base import theme
from desktop.canvas.frame import INK, pen, smooth, tint
from desktop.table.profile import SeatPlace
from desktop.table_control.controller import TableController
from desktop.table_control.preview import TablePicture
from rules.party.sight import party

_RIM = 30
"""The room round the picture in which the players' names sit."""
_CHIP, _WIDEST_CHIP, _IN_A_COLUMN = 24, 140, 6
_NEAR_AN_EDGE = 0.22
"""A name that is dropped within this share of the picture from an edge is seated there."""
_ROUND_THE_TABLE = (
    (0, 0.2),
    (0, 0.8),
    (1, 0.5),
    (3, 0.5),
    (2, 0.2),
    (2, 0.8),
    (1, 0.15),
    (3, 0.85),
    (1, 0.85),
    (3, 0.15),
)
"""The places that Seat everyone gives out. The middles of the long edges are left for the banners."""


class SeatingPicture(TablePicture):
    """The table's picture with a name to drag for each of the party. Those with no seat wait in the middle."""

    def __init__(self, controller: TableController) -> None:
        super().__init__(controller, _RIM)
        self._held: tuple[str, QPointF] | None = None
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName("Seats round the table")
        controller.changed.connect(self.update)

    def chips(self) -> dict[str, QRectF]:
        """Where each name is in this widget."""
        box, places = self.box, {place.name: place for place in self.controller.display.profile.seats}
        waiting, chips = [name for name in self._names() if name not in places], {}
        for name in self._names():
            width = min(QFontMetricsF(theme.font(13, True)).horizontalAdvance(name) + 20, _WIDEST_CHIP)
            chip, place = QRectF(0, 0, width, _CHIP), places.get(name)
            if place:
                chip = chip.transposed() if place.turns % 2 else chip
                x, y = box.left() + place.along * box.width(), box.top() + place.along * box.height()
                out = _RIM / 2
                middles = (x, box.bottom() + out), (box.left() - out, y), (x, box.top() - out), (box.right() + out, y)
                chip.moveCenter(QPointF(*middles[place.turns]))
            else:
                column, row = divmod(waiting.index(name), _IN_A_COLUMN)
                across, down = (len(waiting) - 1) // _IN_A_COLUMN / 2, (min(len(waiting), _IN_A_COLUMN) - 1) / 2
                chip.moveCenter(box.center() + QPointF((column - across) * _WIDEST_CHIP, (row - down) * (_CHIP + 6)))
            if self._held and self._held[0] == name:
                chip.moveCenter(self._held[1])
            chips[name] = chip
        return chips

    def seat_everyone(self) -> None:
        """Gives a free place to each who has none."""
        seated = [place for place in self.controller.display.profile.seats if place.name in self._names()]
        free = (
            (turns, along)
            for turns, along in _ROUND_THE_TABLE
            if all(place.turns != turns or abs(place.along - along) > 0.2 for place in seated)
        )
        waiting = (name for name in self._names() if all(place.name != name for place in seated))
        for name, (turns, along) in zip(waiting, free, strict=False):
            self._seat(name, SeatPlace(name=name, turns=turns, along=along))

    def clear(self) -> None:
        """Takes every seat off the table."""
        self.controller.display.set_profile(self.controller.display.profile.but(seats=()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            smooth(painter)
            painter.setFont(theme.font(13, True))
            for name, chip in self.chips().items():
                painter.resetTransform()
                painter.translate(chip.center())
                if chip.height() > _CHIP:
                    painter.rotate(90 if chip.center().x() < self.box.center().x() else -90)
                width = max(chip.width(), chip.height())
                face = QRectF(-width / 2, -_CHIP / 2, width, _CHIP)
                painter.setPen(pen(INK, 1))
                painter.setBrush(tint(theme.ACCENT, 1))
                painter.drawRoundedRect(face, _CHIP / 2, _CHIP / 2)
                painter.setPen(QColor(INK))
                text = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, round(width) - 12)
                painter.drawText(face, Qt.AlignmentFlag.AlignCenter, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        name = next((name for name, chip in self.chips().items() if chip.contains(event.position())), None)
        self._held = None if name is None else (name, event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            self._held = self._held[0], event.position()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if held := self._held:
            self._held = None
            self._seat(held[0], self._place_at(held[0], event.position()))

    def _names(self) -> list[str]:
        return list(dict.fromkeys(who.name for who in party(self.controller.context.encounter)))

    def _place_at(self, name: str, at: QPointF) -> SeatPlace | None:
        box = self.box
        x, y = at.x() - box.left(), at.y() - box.top()
        gap, turns = min((gap, turns) for turns, gap in enumerate((box.height() - y, x, y, box.width() - x)))
        along = y / box.height() if turns % 2 else x / box.width()
        near = gap < _NEAR_AN_EDGE * box.height()
        return SeatPlace(name=name, turns=turns, along=min(max(along, 0.0), 1.0)) if near else None

    def _seat(self, name: str, place: SeatPlace | None) -> None:
        display = self.controller.display
        others = tuple(other for other in display.profile.seats if other.name != name)
        display.set_profile(display.profile.but(seats=(*others, place) if place else others))


def open_seating(controller: TableController) -> QDialog:
    """Opens the Seats dialog. Seats belong to the display, so they last from one encounter and evening to the next."""
    picture = SeatingPicture(controller)
    hint = "Drag each name to the edge where its player sits, or back to the middle for no seat."
    box = widgets.dialog(
        controller.context.window,
        "Seats",
        widgets.grown(widgets.column(widgets.label(hint, "muted"), picture), 1),
        widgets.button("No seats", picture.clear),
        widgets.button("Seat everyone", picture.seat_everyone, "seat"),
        widgets.button("Close", lambda: box.accept(), role="primary"),
    )
    box.resize(860, 640)
    box.show()
    return box
