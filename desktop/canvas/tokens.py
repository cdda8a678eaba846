"""Puts the tokens on the map, and asks for their names to be written."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtGui import QImage, QPainter

from desktop import theme
from desktop.canvas.captions import Caption, Captions
from desktop.canvas.frame import Frame
from desktop.canvas.pictures import Pictures
from desktop.canvas.token_art import DOWN, Face, draw_token, trim
from rules.view import Token

_SMALLEST, _LARGEST = 7, 400
"""A base's radius in nominal pixels, however far the map is zoomed."""
_SMALLEST_NAMED = 9
_LONGEST_NAME = 24
_MOST_CACHED_BYTES = 48_000_000


class TokenLayer:
    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._sprites: dict[tuple[Face, int], QImage] = {}
        self._bytes = 0

    def draw(self, painter: QPainter, frame: Frame, tokens: Sequence[Token], captions: Captions) -> None:
        named = []
        for token in sorted(tokens, key=_stacking):
            x, y = frame.pixel(token.at)
            radius = round(min(max(token.size * frame.scale / 2, _SMALLEST * frame.dot), _LARGEST * frame.dot))
            reach = radius + 4 * trim(radius, frame.dot)
            if -reach < x < frame.width + reach and -reach < y < frame.height + reach:
                sprite = self._sprite(token, frame, radius)
                half = sprite.width() // 2
                painter.drawImage(round(x) - half, round(y) - half, sprite)
                captions.keep_clear(x, y, radius)
                named.append((token, x, y, radius, reach))
        for token, x, y, radius, reach in reversed(named):
            needed = token.acting or token.selected
            if needed or radius >= _SMALLEST_NAMED * frame.dot:
                captions.add(_names(token), x, y, reach, needed)

    def _sprite(self, token: Token, frame: Frame, radius: int) -> QImage:
        portrait = self._pictures.image(token.portrait, 3 * radius) if token.portrait else None
        facing = round(token.facing + 90 * frame.turns) % 360
        face = Face(
            *(radius, frame.dot, frame.label_turns, facing, initials(token.name)),
            *(token.colour, token.emblem, token.stance, token.harm),
            *(token.army, token.acting, token.selected, token.unseen),
        )
        key = face, portrait.cacheKey() if portrait else 0
        if key not in self._sprites:
            if self._bytes > _MOST_CACHED_BYTES:
                self._sprites, self._bytes = {}, 0
            self._sprites[key] = draw_token(face, portrait)
            self._bytes += self._sprites[key].sizeInBytes()
        return self._sprites[key]


def _stacking(token: Token) -> tuple[object, ...]:
    return token.selected, token.acting, token.harm not in DOWN, -token.size, token.at, token.name


@lru_cache(maxsize=1024)
def initials(name: str) -> str:
    """What is written on a base: MM for Mad Matt, Sc for Scar, G3 for Ganger 3."""
    words = "".join(letter if letter.isalnum() or letter.isspace() else "" for letter in name).split()
    if len(words) < 2:
        return "".join(words)[:2].capitalize()
    return words[0][0].upper() + (words[-1][-2:] if words[-1].isdigit() else words[-1][0].upper())


def _names(token: Token) -> tuple[Caption, ...]:
    """The whole caption, then a shorter one for where that has no room."""
    if not token.name.strip():
        return ()
    name = token.name if len(token.name) <= _LONGEST_NAME else token.name[: _LONGEST_NAME - 1] + "…"
    state = token.harm if token.harm in DOWN else token.stance
    words = [*[state] * (state != "standing"), *token.tags, *["unseen"] * token.unseen]
    short = Caption(name, theme.ACCENT if token.acting else "", 11, opacity=0.55 if token.unseen else 0.8)
    return (short._replace(detail=" · ".join(dict.fromkeys(words))), short) if words else (short,)
