"""Finds room along the table's edges for the seats and the banners."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QImage

from desktop.canvas.frame import Frame
from desktop.canvas.layers.tokens import base_radius, token_radius
from desktop.canvas.sprite import Sprite
from rules.model.view import Line, Scene

_EDGE = 10
_ROUND_A_TOKEN = 14
"""Nominal pixels that are left free round a token. Its name finds room for itself."""
_STEPS = 24
"""The places that are tried along an edge."""
_FURTHEST_SLIDE = 0.3
"""The share of its edge by which a seat may move from its player."""


class EdgeRoom:
    """Gives each thing the place nearest its own that covers no token and nothing placed before it."""

    def __init__(self, size: QSize, margin: int, tokens: Sequence[QRect], taken: Sequence[QRect]) -> None:
        self.size, self._margin, self._tokens, self._taken = size, margin, tokens, list(taken)

    @classmethod
    def round(cls, scene: Scene, frame: Frame, fixed: Sequence[Sprite]) -> "EdgeRoom":
        """The room that a scene's tokens and these sprites leave. A miniature still stands where its trail starts."""
        cell, tokens = scene.grid.cell, (*scene.tokens, *scene.other_tokens, *scene.last_seen)
        trails = (figure for figure in scene.figures if isinstance(figure, Line) and figure.role == "trail")
        places = [(token.at, token_radius(token, frame, cell)) for token in tokens]
        places += [(trail.points[0], base_radius(cell, frame)) for trail in trails]
        boxes = []
        for at, radius in places:
            (x, y), reach = frame.pixel(at), radius + _ROUND_A_TOKEN * frame.dot
            if -reach < x < frame.width + reach and -reach < y < frame.height + reach:
                boxes.append(QRect(round(x - reach), round(y - reach), round(2 * reach), round(2 * reach)))
        return cls(frame.rect.size(), round(_EDGE * frame.dot), boxes, [sprite.box for sprite in fixed])

    def take(self, image: QImage, edge: int, along: float, any_edge: bool = False) -> Sprite:
        """Places an image at an edge: 0 is the bottom, and the others follow clockwise.

        Where no place is clear, it takes that which hides least.
        """
        reach = _STEPS if any_edge else round(_FURTHEST_SLIDE * _STEPS)
        slides = sorted(range(-reach, reach + 1), key=abs)
        edges = (edge, (edge + 2) % 4, (edge + 1) % 4, (edge + 3) % 4) if any_edge else (edge,)
        best, least = QRect(), None
        for box in (self._box(image.size(), each, along + slide / _STEPS) for each in edges for slide in slides):
            hidden = _overlap(box, self._taken), _overlap(box, self._tokens)
            if least is None or hidden < least:
                best, least = box, hidden
            if not any(hidden):
                break
        self._taken.append(best.adjusted(-self._margin, -self._margin, self._margin, self._margin))
        return Sprite(best.left(), best.top(), image)

    def _box(self, size: QSize, edge: int, along: float) -> QRect:
        width, height, margin = self.size.width(), self.size.height(), self._margin
        right, bottom = width - size.width() - margin, height - size.height() - margin
        x = max(margin, min(round(along * width - size.width() / 2), right))
        y = max(margin, min(round(along * height - size.height() / 2), bottom))
        return QRect(QPoint(*((x, bottom), (margin, y), (x, margin), (right, y))[edge]), size)


def _overlap(box: QRect, others: Sequence[QRect]) -> int:
    return sum((shared := box & other).width() * shared.height() for other in others if box.intersects(other))
