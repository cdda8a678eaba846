"""The GM's notes as pins on the map: pointing at one opens it, and a click lets the GM write in it."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from desktop.base import theme
from desktop.base.keyboard import ENTER
from desktop.canvas.art.materials import SECRET
from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from maps.editing import edits
from maps.model.map import Label
from rules.model.view import Figure, Mark

_WIDTH, _LEAST_HEIGHT, _GAP = 300, 84, 14
_HEAD, _REACH = 10, 15
"""Pixels from a pin's point up to its middle, and from there to the edge of what counts as on it."""


class _Page(QTextEdit):
    """Several lines of plain text, which keep Enter and Escape from the window's shortcuts."""

    finished = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setAccessibleName("Note on the map")
        self.setPlaceholderText("A note for you alone. Esc or a click elsewhere keeps it.")
        self.setStyleSheet(
            f"QTextEdit {{ background: {theme.BACKDROP}; border: 1px solid {SECRET}; border-radius: 6px; padding: 0; }}"
        )
        self.document().setDocumentMargin(8)
        self.hide()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (*ENTER, Qt.Key.Key_Escape):
            if event.type() == QEvent.Type.ShortcutOverride:
                event.accept()
                return True
            closing = event.key() not in ENTER or event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if event.type() == QEvent.Type.KeyPress and closing:
                self.finished.emit()
                return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.finished.emit()


class Notes:
    """Draws the pins, and holds the one note that is open."""

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self._note: Label | None = None
        self._floor = 0
        self.writing = False
        self._page = _Page(context.view)
        self._page.finished.connect(self.finish)
        self._page.textChanged.connect(self._place)
        context.view.moved.connect(self._pointed)
        context.view.released.connect(self._clicked)
        context.view.left.connect(lambda: self._show(None))
        context.view.camera_changed.connect(self._place)
        context.any_of(context.encounter_changed, context.floor_changed).connect(lambda: self._show(None))
        context.view.pressed.connect(self._pressed)
        context.document.opening.connect(self._close)
        self._held: Label | None = None

    def figures(self) -> Iterator[Figure]:
        """A pin for each note on the floor in view, and for the one that is being written."""
        new = [self._note] if self._note and not self._note.id else []
        yield from (Mark("note", note.at) for note in (*self._context.floor.labels, *new) if note.secret)

    def at(self, pointer: Pointer) -> Label | None:
        """The note whose pin is under the pointer. A combatant who stands there comes first."""
        point = pointer.at[0], pointer.at[1] + _HEAD * pointer.pixel
        notes = (note for note in self._context.floor.labels if note.secret)
        near = next((note for note in notes if math.dist(note.at, point) <= _REACH * pointer.pixel), None)
        return None if near is None or self._context.combatant_at(pointer) else near

    def write(self, note: Label) -> None:
        """Opens a note, old or new, for writing in."""
        self.finish()
        self._show(note)
        self.writing = True
        self._page.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, False)
        self._page.moveCursor(QTextCursor.MoveOperation.End)
        self._page.setFocus()

    def finish(self) -> None:
        """Keeps what was written. A note that is left empty is taken away."""
        note, text, writing = self._note, self._page.toPlainText().strip(), self.writing
        self._close()
        if not writing or note is None or text == note.text:
            return
        with self._context.warning_of_refusal():
            floor = self._context.encounter.map.floor(self._floor)
            if not text:
                self._context.edit_floor(edits.remove(floor, {note.id}), "delete a note")
            elif isinstance(there := floor.thing(note.id), Label):
                self._context.edit_floor(edits.replace(floor, [there.but(text=text)]), "change a note")
            else:
                self._context.edit_floor(edits.add(floor, [note.but(text=text)]), "write a note")

    def _pointed(self, pointer: Pointer) -> None:
        self._show(None if self._context.dragging else self.at(pointer))

    def _pressed(self, pointer: Pointer) -> None:
        free = self._context.mode == "play" and self._context.tool.clicks_open_notes
        self._held = self.at(pointer) if free and pointer.button == Qt.MouseButton.LeftButton else None

    def _clicked(self, pointer: Pointer) -> None:
        held, self._held = self._held, None
        if held and held is self.at(pointer):
            self.write(held)

    def _show(self, note: Label | None) -> None:
        if self.writing or note is self._note:
            return
        self._note, self._floor = note, self._context.floor.id
        self._page.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._page.setVisible(note is not None)
        self._page.setPlainText(note.text if note else "")

    def _close(self) -> None:
        if self.writing:
            self.writing = False
            self._context.view.setFocus()
            self._context.sketched.emit()
        self._show(None)

    def _place(self) -> None:
        """Beside the pin, on the side that has room, and as tall as the text needs."""
        if self._note is None:
            return
        view = self._context.view
        at = view.camera.to_screen(self._note.at, view.size()).toPoint()
        self._page.resize(_WIDTH, self._page.height())
        needed = math.ceil(self._page.document().size().height()) + 4
        height = min(max(needed, _LEAST_HEIGHT if self.writing or not self._note.text else 0), view.height())
        left = at.x() + _GAP if at.x() + _GAP + _WIDTH <= view.width() else at.x() - _GAP - _WIDTH
        top = min(max(at.y() - 2 * _HEAD, 0), view.height() - height)
        self._page.setGeometry(max(left, 0), top, _WIDTH, height)
