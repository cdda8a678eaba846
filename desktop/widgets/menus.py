"""Pop-up menus."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QMenu,
    QWidget,
)

from desktop.base import theme
from desktop.widgets.text import literal

MENU_ROWS = 20
"""As many as fit on a laptop's screen."""


def popup_menu(parent: QWidget) -> QMenu:
    """Makes an empty menu that deletes itself when it is closed."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    return menu


def drop_down(menu: QMenu, under: QWidget) -> None:
    """Opens the menu beneath a widget."""
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))


def add_item(menu: QMenu, text: str, run: Callable[[], object], icon: str = "", on: bool | None = None) -> QAction:
    """Adds an item to a menu. It can be ticked unless `on` is None."""
    action = menu.addAction(literal(text))
    action.triggered.connect(lambda: run())
    if icon:
        action.setIcon(theme.icon(icon))
    if on is not None:
        action.setCheckable(True)
        action.setChecked(on)
    return action
