"""Pop-up menus."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QMenu,
    QWidget,
)

from desktop import theme
from desktop.widgets.text import literal

MENU_ROWS = 20
"""As many as fit on a laptop's screen."""


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    return menu


def drop_down(menu: QMenu, under: QWidget) -> None:
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))


def add_item(menu: QMenu, text: str, run: Callable[[], object], icon: str = "", on: bool | None = None) -> QAction:
    action = menu.addAction(literal(text))
    action.triggered.connect(lambda: run())
    if icon:
        action.setIcon(theme.icon(icon))
    if on is not None:
        action.setCheckable(True)
        action.setChecked(on)
    return action
