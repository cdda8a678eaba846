"""Writing labels and secret notes straight onto the map."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop.canvas.pointer import Pointer
from desktop.editor.bench import REACH, Bench
from desktop.panel import attribute
from desktop.tools.gestures import is_left
from desktop.tools.tool import Tool
from desktop.widgets import Typed
from maps.editing import edits
from maps.editing.outlines import tidy
from maps.editing.picking import finder
from maps.model import Label

_WIDTH = 240


class Scribe:
    """A line to type in, at the label's own place. Leaving it keeps what was typed; only Escape does not."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.label: Label | None = None
        self._floor = 0
        self.line = Typed(bench.desk.view)
        self.line.setAccessibleName("Label on the map")
        self.line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.line.hide()
        self.line.entered.connect(self.finish)
        self.line.forsaken.connect(self.finish)
        self.line.escaped.connect(self._close)
        bench.desk.view.camera_changed.connect(self._place)
        bench.desk.document.opening.connect(self._close)

    def begin(self, label: Label) -> None:
        self.label, self._floor = label, self._bench.desk.floor.id
        self.line.setText(label.text)
        self.line.setPlaceholderText("A note for you alone" if label.secret else "A label that all can read")
        self.line.selectAll()
        self._place()
        self.line.show()
        self.line.setFocus()

    def finish(self) -> None:
        label, text, floor = self.label, self.line.text().strip(), self._bench.desk.floor
        self._close()
        if label is None or text == label.text or floor.id != self._floor:
            return
        if not label.id:
            self._bench.add([label.but(text=text)], "write a note" if label.secret else "write a label")
        elif text:
            self._bench.commit(edits.replace(floor, [label.but(text=text)]), "change a label")
        else:
            self._bench.commit(edits.remove(floor, {label.id}), "delete a label")

    def _close(self) -> None:
        if self.label:
            self.label = None
            self._bench.desk.view.setFocus()
            self.line.hide()
            self._bench.desk.sketched.emit()

    def _place(self) -> None:
        if self.label:
            view, height = self._bench.desk.view, self.line.sizeHint().height()
            at = view.camera.to_screen(self.label.at, view.size())
            left = min(max(at.x() - _WIDTH / 2, 0), view.width() - _WIDTH)
            top = min(max(at.y() - height / 2, 0), view.height() - height)
            self.line.setGeometry(round(left), round(top), _WIDTH, height)


class LabelTool(Tool):
    name, icon, key = "Label or note", "format-text", "A"
    cursor = Qt.CursorShape.IBeamCursor

    def __init__(self, bench: Bench, scribe: Scribe) -> None:
        self._bench, self._scribe = bench, scribe
        self.readers = "gm"

    def hint(self) -> str:
        if self._scribe.label:
            return "Type, then press Enter."
        return f"Click where the {'note' if self.readers == 'gm' else 'label'} goes, or click one to change it."

    def options(self) -> QWidget:
        panel = self._bench.panel()
        panel.segments("", {"gm": "Secret note", "all": "Label for all"}, attribute(self, "readers"))
        panel.note("A secret note never reaches the table or a players' export.")
        return panel

    def pressed(self, pointer: Pointer) -> None:
        self._scribe.finish()
        if is_left(pointer):
            there = finder(self._bench.desk.floor).thing_at(pointer.at, REACH * pointer.pixel)
            new = Label(at=tidy(*pointer.at), text="", secret=self.readers == "gm")
            self._scribe.begin(there if isinstance(there, Label) else new)

    def cancel(self) -> bool:
        writing = self._scribe.label is not None
        self._scribe.finish()
        return writing
