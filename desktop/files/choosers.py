"""The system's file dialogs. Each purpose remembers its own folder."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from desktop import settings
from maps.formats import pictures
from maps.frozen import Frozen
from rules.encounter import UNTITLED

_LONGEST_STEM = 100


class _Folder(Frozen):
    path: Path | None = None


def kind(label: str, suffixes: Iterable[str]) -> str:
    """One entry in a dialog's list of file types."""
    return f"{label} ({' '.join(f'*{suffix}' for suffix in suffixes)})"


def file_name(title: str, suffix: str) -> Path:
    """Without what Windows forbids in one."""
    stem = re.sub(r'[\x00-\x20<>:"/\\|?*]+', " ", title)[:_LONGEST_STEM].strip(" .")
    return Path((stem or UNTITLED) + suffix)


def choose_to_open(parent: QWidget, title: str, purpose: str, kinds: list[str], then: Callable[[Path], object]) -> None:
    chooser = _chooser(parent, title, purpose, [*kinds, "All files (*)"], then)
    chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
    chooser.open()


def choose_picture(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    choose_to_open(parent, title, "pictures", [kind("Pictures", pictures.SUFFIXES)], then)


def choose_to_save(
    parent: QWidget, title: str, purpose: str, label: str, suggested: Path, then: Callable[[Path], object]
) -> None:
    """`suggested` has the suffix, and a folder only if the remembered one will not do."""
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
    return chooser


def _first_folder(purpose: str) -> Path:
    """Qt would offer the name of a folder that is not there as the name of a file."""
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    wanted = settings.recall(f"folders/{purpose}", _Folder()).path, documents
    return next((folder for folder in wanted if folder and folder.is_dir()), Path.home())
