"""Map pictures and portraits, decoded away from the windows and kept at several sizes."""

import math
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QImage, QImageReader, QPainter

from maps.base import limits
from maps.base.errors import FileProblem
from maps.base.words import sentence
from maps.formats.pictures import size_of
from maps.model.map import Prop

MOST_PIXELS_HELD = 8192 * 8192
_LONGEST_SIDE_HELD = 16384
_SMALLEST_COPY = 64
_BAND = 128


@dataclass(eq=False)
class _Entry:
    name: str
    data: bytes
    copies: tuple[QImage, ...] = ()
    """Each is half the size of the one before."""
    problem: str = ""


class Pictures(QObject):
    """Decodes and holds the pictures for every window. Its signals arrive on the thread that made it."""

    progress = Signal(int, int)
    """How many pictures are done, and of how many. The two are equal when nothing is left to do."""
    ready = Signal(str)
    failed = Signal(str, str)
    _finished = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._entries: dict[str, _Entry] = {}
        self._waiting: set[_Entry] = set()
        self._done = 0
        self._worker = ThreadPoolExecutor(1, "pictures")
        self._finished.connect(self._announce, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def add(self, name: str, data: bytes) -> None:
        """Starts decoding, unless this very picture is known already."""
        if name in self._entries and self._entries[name].data == data:
            return
        entry = self._entries[name] = _Entry(name, data)
        self._waiting.add(entry)
        self._worker.submit(self._decode, entry)
        self._report()

    def image(self, name: str, width: float = math.inf) -> QImage | None:
        """The smallest copy that is at least so many pixels wide, or else the largest. None until it is ready."""
        entry = self._entries.get(name)
        if entry is None or not entry.copies:
            return None
        return next((copy for copy in reversed(entry.copies) if copy.width() >= width), entry.copies[0])

    def of_props(self, props: Iterable[Prop], scale: float) -> dict[str, QImage]:
        """The pictures of these props that are ready, large enough to draw at so many pixels a metre."""
        widths: dict[str, float] = {}
        for prop in props:
            if prop.picture:
                across = max(math.dist(prop.outline[0], corner) for corner in prop.outline)
                widths[prop.picture] = max(widths.get(prop.picture, 0), across * scale)
        return {name: image for name, width in widths.items() if (image := self.image(name, width))}

    def problem(self, name: str) -> str:
        """Why the picture could not be read, if it could not."""
        return self._entries[name].problem if name in self._entries else ""

    def keep_only(self, names: Iterable[str]) -> None:
        kept = set(names)
        self._entries = {name: entry for name, entry in self._entries.items() if name in kept}
        if dropped := {entry for entry in self._waiting if entry.name not in kept}:
            self._waiting -= dropped
            self._report()

    def cancel(self) -> None:
        """Gives up the pictures that are not ready. Adding one again starts it afresh."""
        self.keep_only(self._entries.keys() - {entry.name for entry in self._waiting})

    def wait(self) -> None:
        """Returns when every picture is ready or has failed, and the signals have said so."""
        self._worker.submit(lambda: None).result()
        QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def _wanted(self, entry: _Entry) -> bool:
        return self._entries.get(entry.name) is entry

    def _decode(self, entry: _Entry) -> None:
        try:
            copies = [_read(entry.data)] if self._wanted(entry) else []
            while copies and self._wanted(entry) and max(copies[-1].width(), copies[-1].height()) > _SMALLEST_COPY:
                copies.append(_halved(copies[-1]))
            entry.copies = tuple(copies)
        except FileProblem as problem:
            entry.problem = sentence(problem.cause)
        finally:
            self._finished.emit(entry)

    def _announce(self, entry: _Entry) -> None:
        if entry not in self._waiting:
            return
        self._waiting.remove(entry)
        self._done += 1
        self._report()
        if not self._wanted(entry):
            return
        if entry.problem:
            self.failed.emit(entry.name, entry.problem)
        else:
            self.ready.emit(entry.name)

    def _report(self) -> None:
        done = self._done
        if not self._waiting:
            self._done = 0
        self.progress.emit(done, done + len(self._waiting))


def _read(data: bytes) -> QImage:
    width, height = size_of(data, "the picture")
    QImageReader.setAllocationLimit(limits.PIXELS * 4 // limits.MEGABYTE)
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    share = min(math.sqrt(MOST_PIXELS_HELD / (width * height)), _LONGEST_SIDE_HELD / max(width, height))
    if share < 1:
        reader.setScaledSize((reader.size() * share).expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise FileProblem("the picture", "the picture is damaged or cut off.")
    image.convertTo(
        QImage.Format.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else QImage.Format.Format_RGB32
    )
    return image


def _halved(image: QImage) -> QImage:
    half = QImage(max(1, image.width() // 2), max(1, image.height() // 2), image.format())
    with QPainter(half) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        # In bands, so that the windows' thread gets a turn between them.
        for top in range(0, half.height(), _BAND):
            painter.setClipRect(0, top, half.width(), _BAND)
            painter.drawImage(half.rect(), image)
    return half
