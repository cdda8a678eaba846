"""Dialogs and short questions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QLayout,
    QWidget,
)

from desktop.widgets.controls import button
from desktop.widgets.layout import Item, column, grown, row
from desktop.widgets.text import label, styled
from maps.base.errors import Refusal


class Dialog(QDialog):
    """A dialog that deletes itself when it is closed. Show it with `open` or `show`, never `exec`."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


def dialog(parent: QWidget, title: str, body: QWidget | QLayout, *buttons: Item) -> QDialog:
    """Makes a dialog with a title, a body and a row of buttons, but does not show it."""
    made = Dialog(parent, title)
    made.setLayout(grown(column(label(title, "title"), body, row(None, *buttons), spacing=12, margin=18), 1))
    return made


def ask(parent: QWidget, title: str, text: str, *answers: tuple[str, Callable[[], object] | None]) -> QDialog:
    """Shows a short question or notice. The last answer is the likely one; each closes it and then runs."""

    def answered(run: Callable[[], object] | None) -> Callable[[], None]:
        def close_and_run() -> None:
            box.accept()
            if run:
                run()

        return close_and_run

    buttons = [button(name, answered(run)) for name, run in answers or [("OK", None)]]
    message = label(text, wrap=True)
    message.setMinimumWidth(420)
    box = dialog(parent, title, message, *buttons)
    styled(buttons[-1], "primary").setDefault(True)
    box.open()
    return box


@contextmanager
def explaining(parent: QWidget, title: str) -> Iterator[None]:
    """Catches a `Refusal` in the block, and shows it to the GM under this title."""
    try:
        yield
    except Refusal as refusal:
        ask(parent, title, str(refusal))
