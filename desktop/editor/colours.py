"""A row of colours for a lamp or a car, with a way to any other."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QPushButton

from desktop import widgets
from desktop.base import theme
from desktop.widgets.panel import Panel, Value


def offer_colours(panel: Panel, colours: Mapping[str, str], value: Value) -> None:
    """Adds a button for each usual colour. The last shows any other, and opens the system's dialog."""

    def pick(colour: str) -> None:
        value.put(colour)
        panel.refresh()
        panel.changed.emit()

    def ask() -> None:
        now = value.get()
        dialog = QColorDialog(QColor(now if isinstance(now, str) else "white"), panel.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda colour: pick(colour.name()))
        dialog.open()

    def show() -> None:
        now = value.get()
        for colour, button in buttons.items():
            button.setIcon(theme.icon("check-circle" if colour == now else "circle", colour))
        unusual = isinstance(now, str) and now not in colours
        other.setIcon(theme.icon("palette", now) if unusual else theme.icon("palette-outline"))

    buttons = {key: _small(widgets.button("", partial(pick, key), "circle", "flat", colours[key])) for key in colours}
    other = _small(widgets.button("", ask, "palette-outline", "flat", "Another colour"))
    panel.add(widgets.row(*buttons.values(), other, spacing=0), show)


def _small(button: QPushButton) -> QPushButton:
    button.setStyleSheet("padding: 4px 0; min-width: 20px;")
    return button
