"""Help > About: the version, where the GM's data is kept, and the licences."""

import platform
from importlib import resources

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from desktop import __version__
from desktop.base import settings
from desktop.canvas.art.drawings import app_icon
from desktop.widgets import button, column, dialog, label, row

_NOTICES = "NOTICES.txt"


def show_about(parent: QWidget) -> QDialog:
    """Opens the page. Its facts can be selected, to be copied into a report of a fault."""
    picture = label()
    picture.setPixmap(app_icon().pixmap(96, 96))
    facts = [
        label(f"Version {__version__}", "name"),
        label("A battle map for miniatures that knows the rules."),
        label(f"Qt {qVersion()}, Python {platform.python_version()}, {platform.system()}", "muted"),
        label(f"Your settings, roster and recovery files are in:\n{settings.home()}", "muted", wrap=True),
    ]
    for fact in facts:
        fact.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    credit = label(
        "Enfilade is free under the MIT licence. It uses Qt and PySide6, © The Qt Company Ltd., under the LGPL 3, and "
        "the Material Design Icons font under the Apache License 2.0. It is an unofficial aid: the games belong to "
        "their authors.",
        wrap=True,
    )
    credit.setMinimumWidth(520)
    heading = row(picture, column(*facts, spacing=4), spacing=18)
    heading.setStretch(1, 1)
    close = button("Close", lambda: box.accept(), role="primary")
    licences = button("Licences", lambda: _show_licences(box))
    box = dialog(parent, "About Enfilade", column(heading, credit, spacing=14), licences, close)
    close.setFocus()
    box.open()
    return box


def licence_texts() -> str:
    """Returns the notices, and then each licence that they name."""
    folder = resources.files("assets") / "licences"
    files = sorted(folder.iterdir(), key=lambda file: (file.name != _NOTICES, file.name))
    return "\n\n".join(
        f"===== {file.name.removesuffix('.txt')} =====\n\n{file.read_text(encoding='utf-8')}"
        for file in files
        if file.name.endswith(".txt")
    )


def _show_licences(parent: QWidget) -> None:
    text = QPlainTextEdit(licence_texts())
    text.setReadOnly(True)
    text.setAccessibleName("Licence texts")
    box = dialog(parent, "Licences", text, button("Close", lambda: box.accept(), role="primary"))
    box.resize(720, 600)
    box.open()
