"""Pictures to choose from, in rows."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton

from desktop.widgets.panel import Panel, Value

_ICON = QSize(44, 36)


def offer_palette(
    panel: Panel, options: Mapping[str, str], icon: Callable[[str], QIcon], value: Value, across: int = 4
) -> None:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(2)
    buttons: dict[str, QToolButton] = {}

    def pick(key: str) -> None:
        value.put(key)
        panel.refresh()
        panel.changed.emit()

    def show() -> None:
        # The pictures are drawn when first seen, which keeps them out of the time to start.
        for key, button in buttons.items():
            button.setChecked(key == value.get())
            if panel.isVisible() and button.icon().isNull():
                button.setIcon(icon(key))

    for number, (key, text) in enumerate(options.items()):
        buttons[key] = button = QToolButton()
        button.setText(text)
        button.setCheckable(True)
        button.setIconSize(_ICON)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.setStyleSheet("padding: 3px 0; font-size: 11px;")
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.pressed.connect(partial(pick, key))
        button.released.connect(show)
        grid.addWidget(button, *divmod(number, across))
    panel.add(grid, show)
