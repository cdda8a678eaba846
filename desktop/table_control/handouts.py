"""The GM's list of handouts, and the sign that one is on the table."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QFrame, QListView, QListWidget, QListWidgetItem

from desktop import widgets
from desktop.table_control.controller import TableController
from desktop.widgets.choosers import choose_picture
from maps.base.files import read_bytes
from maps.formats import pictures
from rules.actions.showing.handouts import SetHandouts
from rules.model.handouts import TITLE_LETTERS, Handout

_ICON, _CELL = QSize(150, 110), QSize(170, 150)
_MARGIN = 10


class HandoutsDialog(widgets.Dialog):
    """Adds, removes and shows the encounter's handouts."""

    def __init__(self, controller: TableController) -> None:
        super().__init__(controller.context.window, "Handouts")
        self._controller, self._context = controller, controller.context
        self._list = QListWidget()
        self._list.setAccessibleName("Handouts")
        self._list.setViewMode(QListView.ViewMode.IconMode)
        self._list.setMovement(QListView.Movement.Static)
        self._list.setResizeMode(QListView.ResizeMode.Adjust)
        self._list.setIconSize(_ICON)
        self._list.setGridSize(_CELL)
        self._list.itemDoubleClicked.connect(self._show)
        self._remove_button = widgets.button("Remove", self._remove)
        self._show_button = widgets.button("Show to the players", self._show, "television-play", "primary")
        self._show_button.setDefault(True)
        add = widgets.button("Add a picture…", lambda: choose_picture(self, "A handout", self._add), "image-plus")
        buttons = widgets.row(add, self._remove_button, None, widgets.button("Close", self.reject), self._show_button)
        about = widgets.label("They are saved with the encounter, and stay secret until you show one.", "muted")
        body = widgets.column(widgets.label("Handouts", "title"), about, self._list, buttons, spacing=12, margin=18)
        self.setLayout(body)
        self.resize(750, 460)
        widgets.watch(self, self._context.encounter_changed, self._refresh)
        self._context.document.decoded.ready.connect(self._refresh)
        self._context.document.opening.connect(self.reject)
        self._refresh()

    def _refresh(self) -> None:
        handouts, row = self._context.encounter.handouts, self._list.currentRow()
        self._list.clear()
        for handout in handouts:
            image = self._context.document.decoded.image(handout.picture, 2 * _ICON.width())
            item = QListWidgetItem(QIcon(QPixmap.fromImage(image)) if image else QIcon(), handout.title, self._list)
            item.setSizeHint(_CELL)
        self._list.setCurrentRow(min(max(row, 0), len(handouts) - 1))
        for button in (self._remove_button, self._show_button):
            button.setEnabled(bool(handouts))

    def _add(self, path: Path) -> None:
        with widgets.explaining(self, "That picture cannot be used"):
            content = read_bytes(path)
            pictures.size_of(content, path)
            new = Handout(title=path.stem[:TITLE_LETTERS], picture=self._context.document.add_picture(content))
            self._context.perform(SetHandouts((*self._context.encounter.handouts, new), "add a handout"))
            self._list.setCurrentRow(self._list.count() - 1)

    def _remove(self) -> None:
        handouts, row = self._context.encounter.handouts, self._list.currentRow()
        self._context.perform(SetHandouts(handouts[:row] + handouts[row + 1 :], "remove a handout"))

    def _show(self) -> None:
        handout, decoded = self._context.encounter.handouts[self._list.currentRow()], self._context.document.decoded
        if self._controller.state in ("off", "unplugged"):
            widgets.ask(self, "The table is off", "Close this window and press T to open the table first.")
        elif handout.picture not in self._context.document.pictures or decoded.problem(handout.picture):
            widgets.ask(self, "That picture cannot be shown", f"The picture “{handout.title}” is missing or damaged.")
        else:
            self._controller.show_handout(handout)
            self.accept()


class HandoutSign(QFrame):
    """Lies over the GM's map for as long as the table shows a handout in place of the map."""

    def __init__(self, controller: TableController) -> None:
        super().__init__(controller.context.view)
        self._controller = controller
        self._words = widgets.label()
        back = widgets.button("Take it away", lambda: controller.show_handout(None), "close")
        widgets.styled(self, "toast").setLayout(widgets.row(self._words, back, spacing=12, margin=8))
        self.hide()
        controller.changed.connect(self._refresh)
        controller.context.view.camera_changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.setVisible(self._controller.handout is not None)
        if handout := self._controller.handout:
            self._words.setText(f"The table shows the handout “{handout.title}”.")
            self.adjustSize()
            self.move(_MARGIN, self._controller.context.view.height() - self.height() - _MARGIN)
