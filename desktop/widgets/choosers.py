"""The system's file dialogs. Each purpose remembers its own folder."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from desktop.base import settings, theme
from maps.base.frozen import Frozen
from maps.formats import pictures
from rules.model.encounter import UNTITLED

_LONGEST_STEM = 100
_ARROWS = {"backButton": "arrow-left", "forwardButton": "arrow-right", "toParentButton": "arrow-up"}
"""Where the system has no dialog, Qt draws its own, with black arrows that the dark theme would hide."""


class _Folder(Frozen):
    path: Path | None = None


def kind(label: str, suffixes: Iterable[str]) -> str:
    """Writes one entry of a dialog's list of file types."""
    return f"{label} ({' '.join(f'*{suffix}' for suffix in suffixes)})"


def file_name(title: str, suffix: str) -> Path:
    """Makes a file's name from a title, leaving out what Windows forbids."""
    stem = re.sub(r'[\x00-\x20<>:"/\\|?*]+', " ", title)[:_LONGEST_STEM].strip(" .")
    return Path((stem or UNTITLED) + suffix)


def choose_to_open(parent: QWidget, title: str, purpose: str, kinds: list[str], then: Callable[[Path], object]) -> None:
    """Asks for a file that exists, and calls `then` with it unless the GM cancels."""
    chooser = _chooser(parent, title, purpose, [*kinds, "All files (*)"], then)
    chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
    chooser.open()


def choose_picture(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    """Asks for a picture file, and calls `then` with it unless the GM cancels."""
    choose_to_open(parent, title, "pictures", [kind("Pictures", pictures.SUFFIXES)], then)


def choose_folder(parent: QWidget, title: str, purpose: str, then: Callable[[Path], object]) -> None:
    """Asks for a folder, and calls `then` with it unless the GM cancels."""
    chooser = _chooser(parent, title, purpose, [], then)
    chooser.setFileMode(QFileDialog.FileMode.Directory)
    chooser.open()


def choose_to_save(
    parent: QWidget, title: str, purpose: str, label: str, suggested: Path, then: Callable[[Path], object]
) -> None:
    """Asks where to save, and calls `then` with the path unless the GM cancels.

    `suggested` has the suffix, and a folder only if the remembered one will not do.
    """
    chooser = _chooser(parent, title, purpose, [kind(label, [suggested.suffix])], then)
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chooser.setDefaultSuffix(suggested.suffix)
    if suggested.is_absolute():
        chooser.setDirectory(str(suggested.parent))
    chooser.selectFile(suggested.name)
    chooser.open()


def _chooser(
    parent: QWidget, title: str, purpose: str, kinds: list[str], then: Callable[[Path], object]
) -> QFileDialog:
    def chosen(name: str) -> None:
        settings.remember(f"folders/{purpose}", _Folder(path=Path(name).parent))
        then(Path(name))

    chooser = QFileDialog(parent, title, str(_first_folder(purpose)))
    chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    chooser.setNameFilters(kinds)
    chooser.fileSelected.connect(chosen)
    for name, icon in _ARROWS.items():
        if arrow := chooser.findChild(QToolButton, name):
            arrow.setIcon(theme.icon(icon))
    return chooser


def _first_folder(purpose: str) -> Path:
    """Returns a folder that exists, since Qt would offer a missing one as the name of a file."""
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    wanted = settings.recall(f"folders/{purpose}", _Folder()).path, documents
    return next((folder for folder in wanted if folder and folder.is_dir()), Path.home())
