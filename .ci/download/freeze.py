"""Draws the icons and runs PyInstaller, in the Python that the download will carry. Its argument is a work folder."""

import shutil
import sys
from pathlib import Path

import PyInstaller.__main__
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from desktop.base import theme
from download import RECIPES, ROOT


def draw_icons(work: Path) -> None:
    """Writes the window's own icon in the format of each system, and the picture at the side of the installer."""
    picture = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(str(ROOT / "assets" / "icon.svg")).render(painter)
    picture.save(str(work / "icon.png"))
    with Image.open(work / "icon.png") as drawn:
        drawn.save(work / "icon.ico")
        drawn.save(work / "icon.icns")
        side, small = Image.new("RGB", (328, 628), theme.PANEL), drawn.resize((240, 240))
        side.paste(small, (44, 60), small)
        side.save(work / "side.bmp")


def freeze(work: Path) -> None:
    draw_icons(work)
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={work}", f"--workpath={work / 'build'}"]
    PyInstaller.__main__.run([*options, str(RECIPES / "enfilade.spec")])
    shutil.copy(work / "Licences.txt", work / "Enfilade")


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
