"""Writing labels and secret notes straight onto the map."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.context.tool import Tool
from desktop.editor.drawing.notes import Notes
from desktop.editor.editor_context import REACH, EditorContext
from desktop.tools.gestures import is_left
from desktop.widgets import LineEdit
from desktop.widgets.panel import attribute
from maps.editing import edits
from maps.editing.outlines import tidy
from maps.editing.picking import thing_index
from maps.model.map import Label

_WIDTH = 240


class LabelEditor:
    """A line to type in, at the label's own place. Leaving it keeps what was typed; only Escape does not.

    A secret label is handed on to `notes`.
    """

    def __init__(self, editor: EditorContext) -> None:
        self._editor = editor
        self.label: Label | None = None
        self._floor = 0
        self.notes = Notes(editor.context)
        self.line = LineEdit(editor.context.view)
        self.line.setAccessibleName("Label on the map")
        self.line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.line.setPlaceholderText("A label that all can read")
        self.line.hide()
        self.line.entered.connect(self.finish)
        self.line.clicked_away.connect(self.finish)
        self.line.escaped.connect(self._close)
        editor.context.view.camera_changed.connect(self._place)
        editor.context.document.opening.connect(self._close)

    def begin(self, label: Label) -> None:
        if label.secret:
            self.notes.write(label)
            return
        self.label, self._floor = label, self._editor.context.floor.id
        self.line.setText(label.text)
        self.line.selectAll()
        self._place()
        self.line.show()
        self.line.setFocus()

    def finish(self) -> None:
        self.notes.finish()
        label, text, floor = self.label, self.line.text().strip(), self._editor.context.floor
        self._close()
        if label is None or text == label.text or floor.id != self._floor:
            return
        if not label.id:
            self._editor.add([label.but(text=text)], "write a label")
        elif text:
            self._editor.commit(edits.replace(floor, [label.but(text=text)]), "change a label")
        else:
            self._editor.commit(edits.remove(floor, {label.id}), "delete a label")

    def _close(self) -> None:
        if self.label:
            self.label = None
            self._editor.context.view.setFocus()
            self.line.hide()
            self._editor.context.sketched.emit()

    def _place(self) -> None:
        if self.label:
            view, height = self._editor.context.view, self.line.sizeHint().height()
            at = view.camera.to_screen(self.label.at, view.size())
            left = min(max(at.x() - _WIDTH / 2, 0), view.width() - _WIDTH)
            top = min(max(at.y() - height / 2, 0), view.height() - height)
            self.line.setGeometry(round(left), round(top), _WIDTH, height)


class LabelTool(Tool):
    """Writes labels for all and notes for the GM."""

    name, icon, key = "Label or note", "format-text", "A"
    cursor = Qt.CursorShape.IBeamCursor

    def __init__(self, editor: EditorContext, label_editor: LabelEditor) -> None:
        self._editor, self._label_editor = editor, label_editor
        self.readers = "gm"

    def hint(self) -> str:
        if self._label_editor.notes.writing:
            return "Enter starts a new line. Escape, or a click elsewhere, keeps the note."
        if self._label_editor.label:
            return "Type, then press Enter."
        return f"Click where the {'note' if self.readers == 'gm' else 'label'} goes, or click one to change it."

    def options(self) -> QWidget:
        panel = self._editor.panel()
        panel.segments("", {"gm": "Secret note", "all": "Label for all"}, attribute(self, "readers"))
        panel.note("A secret note is a pin that opens when pointed at. The players never see it.")
        return panel

    def pressed(self, pointer: Pointer) -> None:
        self._label_editor.finish()
        if is_left(pointer):
            pin = self._label_editor.notes.at(pointer)
            there = pin or thing_index(self._editor.context.floor).thing_at(pointer.at, REACH * pointer.pixel)
            new = Label(at=tidy(*pointer.at), text="", secret=self.readers == "gm")
            self._label_editor.begin(there if isinstance(there, Label) else new)

    def cancel(self) -> bool:
        writing = self._label_editor.label is not None or self._label_editor.notes.writing
        self._label_editor.finish()
        return writing
