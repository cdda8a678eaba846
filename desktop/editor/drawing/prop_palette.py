"""The list of props to place, with its search."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QWidget

from desktop import widgets
from desktop.canvas.art.floor.props import has_art, prop_icon
from desktop.context.gm_context import GmContext
from desktop.editor.drawing.own_props import own_props
from maps.editing.outlines import usual_prop
from maps.model.library import props_matching
from maps.model.map import Prop

_PLACES = ("Office", "Flat", "Lab", "Street", "Tavern", "Roof")
_ICON, _CELL = QSize(48, 36), QSize(70, 70)
_ROWS = 4.3


class PropPalette(QWidget):
    """Offers the GM's own props and then the library's. Enter in the search takes the first that is found."""

    def __init__(self, context: GmContext, chosen: Callable[[], Prop], choose: Callable[[Prop], object]) -> None:
        super().__init__()
        self._context, self._chosen, self._choose = context, chosen, choose
        self._offered: list[Prop] = []
        self._search = widgets.LineEdit()
        self._search.setAccessibleName("Search props")
        self._search.setPlaceholderText("Search: desk, kitchen…")
        self._search.setClearButtonEnabled(True)
        self._search.textChanged.connect(self.refresh)
        self._search.entered.connect(lambda: self._pick(0))
        self._search.escaped.connect(context.view.setFocus)
        places = [("", "All"), *((place.lower(), place) for place in _PLACES)]
        self._place = widgets.Picker(places, "", lambda _: self.refresh())
        self._place.setAccessibleName("Props for")
        self._list = QListWidget()
        self._list.setAccessibleName("Props")
        self._list.setViewMode(QListView.ViewMode.IconMode)
        self._list.setMovement(QListView.Movement.Static)
        self._list.setResizeMode(QListView.ResizeMode.Adjust)
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._list.setIconSize(_ICON)
        self._list.setGridSize(_CELL)
        self._list.setWordWrap(True)
        self._list.setFixedHeight(round(_ROWS * _CELL.height()))
        self._list.setStyleSheet("QListWidget { font-size: 11px; padding: 0; } QListWidget::item { padding: 0; }")
        self._list.itemPressed.connect(lambda item: self._pick(self._list.row(item)))
        self._list.itemActivated.connect(lambda item: self._pick(self._list.row(item)))
        self._nothing = widgets.label("No prop is called that.", "muted")
        top = widgets.grown(widgets.row(self._search, self._place), 0)
        self.setLayout(widgets.column(top, self._nothing, self._list))
        context.document.decoded.ready.connect(self._redraw)

    def refresh(self) -> None:
        """Lists what the search finds. The icons are drawn when first seen, which keeps them out of the start."""
        offered = self._found() if self.isVisible() else []
        if offered != self._offered:
            self._offered = offered
            self._list.clear()
            for prop in offered:
                item = QListWidgetItem(self._icon(prop), prop.noun.capitalize(), self._list)
                item.setSizeHint(_CELL)
        self._nothing.setVisible(not offered)
        looks = [(prop.kind, prop.picture) for prop in offered]
        now = self._chosen().kind, self._chosen().picture
        self._list.setCurrentRow(looks.index(now) if now in looks else -1)

    def showEvent(self, event: object) -> None:
        self.refresh()

    def _found(self) -> list[Prop]:
        search, place = self._search.text().lower().strip(), self._place.currentData()
        own = {prop.picture: prop for prop in (*own_props(self._context.encounter.map), self._chosen()) if prop.picture}
        # A search looks everywhere, and what is called by that very name comes first.
        library = [prop for kind in props_matching(search or place) if has_art(prop := usual_prop(kind))]
        found = [*(prop for prop in own.values() if search in prop.noun.lower()), *library]
        return sorted(found, key=lambda prop: (prop.noun != search, search not in prop.noun))

    def _icon(self, prop: Prop) -> QIcon:
        if not prop.picture:
            return prop_icon(prop.kind)
        image = self._context.document.decoded.image(prop.picture, 2 * _ICON.width())
        return QIcon(QPixmap.fromImage(image)) if image else QIcon()

    def _redraw(self) -> None:
        for row, prop in enumerate(self._offered):
            self._list.item(row).setIcon(self._icon(prop))

    def _pick(self, row: int) -> None:
        if row < len(self._offered):
            self._choose(self._offered[row])
            self._context.view.setFocus()
