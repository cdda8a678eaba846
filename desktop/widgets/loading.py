"""Says that a picture is still being decoded."""

from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from desktop.widgets.layout import frame, row
from desktop.widgets.text import label


def loading_strip(*after: QWidget) -> QFrame:
    """Makes the strip that says a picture is loading. It starts hidden."""
    bar = QProgressBar(minimum=0, maximum=0)
    bar.setFixedWidth(120)
    strip = frame(row(label("Loading the picture", "muted"), bar, *after))
    strip.hide()
    return strip
