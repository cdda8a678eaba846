"""The small picture of each encounter in a campaign's list."""

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImage, QPixmap

from desktop.canvas.pictures import Pictures
from desktop.context.document import Document
from desktop.export.thumbnail import thumbnail
from maps.base.errors import Refusal
from maps.formats.pictures import name_for
from rules.campaign.model import ListedEncounter
from rules.model.encounter import Encounter
from rules.saving import encounters
from rules.saving.archive import PICTURES

SIZE = QSize(128, 80)
_RATIO = 2.0
"""Sharp on any laptop that the file is taken to."""


class Thumbnails:
    """Draws thumbnails, and keeps them in the campaign so that listing it reads no map."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._drawn: dict[str, QImage] = {}
        """Those of encounters that came without one, by the names under which they are stored."""

    def keep_current(self) -> None:
        """Gives the current encounter's entry a picture of it as it stands."""
        document = self._document
        self._current().save(file := QBuffer(), "JPEG", 85)  # type: ignore[call-overload]
        name = name_for(content := bytes(file.data().data()))
        document.campaign_control.store.put(PICTURES + name, content)
        document.set_campaign(document.campaign.with_entries(document.campaign.here.but(thumbnail=name)))

    def of(self, entry: ListedEncounter, draw: bool = True) -> QPixmap:
        """An entry's picture. It is null if there is none, or if it would have to be drawn and `draw` is off."""
        store = self._document.campaign_control.store
        if entry.id == self._document.campaign.current:
            image = self._current() if draw else QImage()
        elif entry.thumbnail and (content := store.get(PICTURES + entry.thumbnail)):
            image = QImage.fromData(content)
        else:
            if draw and entry.stored not in self._drawn:
                self._drawn[entry.stored] = self._of_stored(entry)
            image = self._drawn.get(entry.stored, QImage())
        image.setDevicePixelRatio(_RATIO)
        return QPixmap.fromImage(image)

    def _current(self) -> QImage:
        return _drawn(self._document.encounter, self._document.decoded)

    def _of_stored(self, entry: ListedEncounter) -> QImage:
        try:
            saved = encounters.taken_out(entry, self._document.campaign_control.store)
        except Refusal:
            # The GM is told why on going there.
            return QImage()
        pictures = Pictures()
        for name, content in saved.pictures.items():
            pictures.add(name, content)
        return _drawn(saved.encounter, pictures)


def _drawn(encounter: Encounter, pictures: Pictures) -> QImage:
    return thumbnail(encounter, pictures, SIZE, _RATIO)
