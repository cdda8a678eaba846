"""A handout as the table shows it: alone on black, as large as fits, and facing the players."""

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage

from desktop.canvas.frame import painting, tint
from desktop.canvas.pictures import Pictures
from desktop.table.profile import Profile

_FILLS = 0.94


def handout_image(name: str, pictures: Pictures, profile: Profile, size: QSize) -> QImage:
    """The whole picture of a display of this size. It is black until the handout has been decoded."""
    image = QImage(profile.inside(size).size(), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    room = QSizeF(image.size().transposed() if profile.label_turns % 2 else image.size()) * _FILLS
    if picture := pictures.image(name, room.width()):
        fitted = QSizeF(picture.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        box = QRectF(-fitted.width() / 2, -fitted.height() / 2, fitted.width(), fitted.height())
        with painting(image) as painter:
            painter.translate(image.width() / 2, image.height() / 2)
            painter.rotate(90 * profile.label_turns)
            painter.drawImage(box, picture.scaled(fitted.toSize(), mode=Qt.TransformationMode.SmoothTransformation))
            painter.fillRect(box, tint("#000000", 1 - profile.brightness))
    return image
