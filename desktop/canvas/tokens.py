"""Puts the tokens on the map, and asks for their names to be written."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QImage

from desktop import theme
from desktop.canvas.captions import Caption, Captions, Wish, shortened
from desktop.canvas.frame import Frame
from desktop.canvas.lettering import writing_in
from desktop.canvas.pictures import Pictures
from desktop.canvas.stamp import Stamp
from desktop.canvas.token_art import DOWN, Face, draw_token, trim
from rules.view import Scene, Token

_SMALLEST, _LARGEST = 8, 400
"""A base's radius in nominal pixels, however far the map is zoomed."""
_LONGEST_NAME = 24
_GM_NAME, _TABLE_NAME = 11, 15
"""The size of a name's letters. The players read from further off."""
_MOST_CACHED_BYTES = 24_000_000


@dataclass(frozen=True, eq=False)
class Placed:
    stamps: list[Stamp]
    captions: Captions
    """It keeps clear of the tokens."""
    names: list[Stamp]


class TokenLayer:
    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._sprites: dict[tuple[Face, int], QImage] = {}
        self._bytes = 0
        self._last: tuple[object, Placed] | None = None

    def placed(self, frame: Frame, scene: Scene, labels: Sequence[Wish]) -> Placed:
        """The very same answer for as long as nothing changes. The `labels` are placed before any name."""
        portraits = (self._pictures.image(token.portrait) for token in scene.tokens if token.portrait)
        keys = [each and each.cacheKey() for each in portraits]
        asked = frame, scene.tokens, scene.for_gm and scene.floor.labels, labels, keys
        if self._last is None or self._last[0] != asked:
            self._last = asked, self._place(frame, scene, labels)
        return self._last[1]

    def _place(self, frame: Frame, scene: Scene, labels: Sequence[Wish]) -> Placed:
        stamps, wishes, captions = [], [], Captions(frame)
        for writing in writing_in(scene, frame):
            captions.keep_off(writing)
        for token in sorted(scene.tokens, key=_stacking):
            x, y = frame.pixel(token.at)
            radius, reach = extent(token.size, frame.scale, frame.dot)
            if -reach < x < frame.width + reach and -reach < y < frame.height + reach:
                stamps.append(Stamp.centred(x, y, self._sprite(token, frame, radius)))
                names = _names(token.name, _GM_NAME if scene.for_gm else _TABLE_NAME, *_state(token))
                wishes.append(Wish(names, x, y, reach, token.acting or token.selected))
                captions.keep_clear(x, y, reach - 5 * frame.dot)
        return Placed(stamps, captions, captions.placed([*labels, *reversed(wishes)]))

    def _sprite(self, token: Token, frame: Frame, radius: int) -> QImage:
        portrait = self._pictures.image(token.portrait, 3 * radius) if token.portrait else None
        face = Face(
            radius,
            frame.dot,
            frame.label_turns,
            round(token.facing + 90 * frame.turns) % 360,
            initials(token.name),
            token.colour,
            token.emblem,
            token.stance,
            token.harm,
            token.army,
            token.acting,
            token.selected,
            token.unseen,
        )
        key = face, portrait.cacheKey() if portrait else 0
        sprite = self._sprites.get(key)
        if sprite is None:
            if self._bytes > _MOST_CACHED_BYTES:
                self._sprites, self._bytes = {}, 0
            sprite = self._sprites[key] = draw_token(face, portrait)
            self._bytes += sprite.sizeInBytes()
        return sprite


@lru_cache(maxsize=64)
def extent(size: float, scale: float, dot: float) -> tuple[int, float]:
    """In pixels, the radius of a token's base, and that of all its trimmings."""
    radius = round(min(max(size * scale / 2, _SMALLEST * dot), _LARGEST * dot))
    return radius, radius + 4.2 * trim(radius, dot)


def _stacking(token: Token) -> tuple[object, ...]:
    return token.selected, token.acting, token.harm not in DOWN, -token.size, token.at, token.name


@lru_cache(maxsize=1024)
def initials(name: str) -> str:
    """What is written on a base: MM for Mad Matt, Sc for Scar, G3 for Ganger 3."""
    words = "".join(letter if letter.isalnum() or letter.isspace() else "" for letter in name).split()
    if len(words) < 2:
        return "".join(words)[:2].capitalize()
    return words[0][0].upper() + (words[-1][-2:] if words[-1].isdigit() else words[-1][0].upper())


def _state(token: Token) -> tuple[tuple[str, ...], bool, bool]:
    return (token.harm if token.harm in DOWN else token.stance, *token.tags), token.acting, token.unseen


@lru_cache(maxsize=1024)
def _names(name: str, size: int, state: tuple[str, ...], acting: bool, unseen: bool) -> tuple[Caption, ...]:
    """The whole caption, then a shorter one for where that has no room."""
    if not name.strip():
        return ()
    words = dict.fromkeys(word for word in (*state, "unseen" * unseen) if word not in ("", "standing"))
    short = Caption(
        shortened(name, _LONGEST_NAME), theme.ACCENT if acting else "", size, opacity=0.55 if unseen else 0.8
    )
    return (short._replace(detail=" · ".join(words)), short) if words else (short,)
