"""What the tests of opening and saving share."""

import json

from PySide6.QtCore import QLineF, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage, QPainter, QPen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QFileDialog

from desktop.gm.window import MainWindow
from tests.support.driver import LEFT, PLAIN, Gm


def written(folder, name, document):
    (path := folder / name).write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
    return path


def gridded(path, size, pitch=None, offset=(0, 0)):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill("#c8b898")
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(Qt.GlobalColor.darkGray, 1.5))
        for n in range(int(max(size) / pitch) + 1 if pitch else 0):
            x, y = offset[0] + n * pitch, offset[1] + n * pitch
            painter.drawLines([QLineF(x, 0, x, size[1]), QLineF(0, y, size[0], y)])
    assert image.save(str(path))
    return path


def settle(gm):
    gm.settle()
    gm.context.document.decoded.wait()
    gm.settle()


def drop(gm, path):
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(str(path))])
    at, copy = QPointF(300, 300), Qt.DropAction.CopyAction
    gm.window.dropEvent(QDropEvent(at, copy, dragged, LEFT, PLAIN))
    settle(gm)


def choose_file(gm, path):
    """In the file dialog that is open."""
    chooser = gm.dialog()
    assert isinstance(chooser, QFileDialog)
    chooser.fileSelected.emit(str(path))
    chooser.reject()
    settle(gm)


def fill(gm, name, text):
    number = gm.find(name, QAbstractSpinBox)
    number.selectAll()
    QTest.keyClicks(number, text)


def pick(gm, name, text):
    picker = gm.find(name, QComboBox)
    for _ in range(picker.findText(text) - picker.currentIndex()):
        QTest.keyClick(picker, Qt.Key.Key_Down)
    settle(gm)


def enter(gm):
    QTest.keyClick(gm.dialog().focusWidget(), Qt.Key.Key_Return)
    settle(gm)


def another_window():
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    return Gm(window)
