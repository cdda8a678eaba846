"""Puts the tokens on the map, and finds room round them for their names and all the other writing."""

import math
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage

from desktop.base import theme
from desktop.canvas.art.tokens.army import Army
from desktop.canvas.art.tokens.person import HAIR, Person
from desktop.canvas.art.tokens.token import DOWN, TokenLook, draw_token
from desktop.canvas.frame import Frame
from desktop.canvas.layers.captions import Caption, CaptionRequest, Captions, shortened
from desktop.canvas.layers.lettering import floor_labels, heights, requests_for
from desktop.canvas.pictures import Pictures
from desktop.canvas.sprite import Sprite
from maps.model.grid import towards
from maps.model.map import Point
from rules.model.view import Mark, Scene, Token

_SMALLEST, _LARGEST = 11, 400
"""A token's radius in nominal pixels, however far the map is zoomed."""
_LARGER_THAN_LIFE = 1.25
_SMALL_ARMY = 30
_HANDLE_GAP, _HANDLE = 12, 7
"""From a base to the handle that turns it, and that handle's radius."""
_NAME_GAP = 4
_LONGEST_NAME = 24
_GM_NAME, _TABLE_NAME = 11, 15
"""The size of a name's letters. The players read from further off."""
_TARGET = "#ffb3a7"
_MOST_CACHED_BYTES = 4_000_000
"""Of pictures that no token has at present. Every facing of a walk or a turn is one."""


@dataclass(frozen=True, eq=False)
class PlacedTokens:
    """The tokens and the writing that holds still, as sprites in their places."""

    sprites: list[Sprite]
    captions: Captions
    """It keeps clear of the tokens."""
    names: list[Sprite]


class TokenLayer:
    """Draws each token once, and places the tokens and the writing in a frame."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._sprites: dict[tuple[TokenLook, int], QImage] = {}
        """The one that was used last comes last."""
        self._bytes = 0
        self._last: tuple[object, PlacedTokens] | None = None

    def placed(
        self, frame: Frame, scene: Scene, labels: Sequence[CaptionRequest], covered: Sequence[QRect] = ()
    ) -> PlacedTokens:
        """Places the tokens, then the floor's writing, the names and the `labels`, none of it on what is `covered`.

        The answer is the same object while nothing changes.
        """
        tokens = *scene.tokens, *scene.other_tokens
        portraits = (self._pictures.image(token.portrait) for token in tokens if token.portrait)
        keys = [portrait.cacheKey() if portrait else None for portrait in portraits]
        covered = [*covered, *_handles(scene, frame)]
        # The fog decides only what the players may read.
        known = None if scene.for_gm else scene.fog_view
        written = scene.floor.labels, scene.floor.areas, scene.floor.picture, scene.for_gm, known
        asked = frame, tokens, scene.last_seen, scene.grid.cell, written, labels, covered, keys
        if self._last is None or self._last[0] != asked:
            self._last = asked, self._place(frame, scene, labels, covered)
        return self._last[1]

    def sprite(self, token: Token, frame: Frame, cell: float, last_seen: bool = False) -> Sprite:
        """A token's picture in its place. For a walk, give it the token with a passing place and facing."""
        radius = token_radius(token, frame, cell)
        portrait = self._pictures.image(token.portrait, 3 * radius) if token.portrait else None
        look = TokenLook(
            radius,
            frame.dot,
            frame.label_turns,
            round(token.facing + 90 * frame.turns) % 360,
            _figure(token, small=radius < _SMALL_ARMY * frame.dot),
            "last_seen" if last_seen else "miniature" if token.miniature else "figure",
            _number(token.name),
            token.emblem,
            token.stance,
            token.harm,
            token.acting,
            token.selected,
            token.unseen,
            token.rise > 0 if token.rise else None,
        )
        key = look, portrait.cacheKey() if portrait else 0
        image = self._sprites.pop(key, None)
        if image is None:
            image = draw_token(look, portrait)
            self._bytes += image.sizeInBytes()
        self._sprites[key] = image
        return Sprite.centred(*frame.pixel(token.at), image)

    def _drop_oldest(self, placed: Sequence[Sprite]) -> None:
        room = _MOST_CACHED_BYTES + sum(sprite.image.sizeInBytes() for sprite in placed)
        while self._bytes > room:
            self._bytes -= self._sprites.pop(next(iter(self._sprites))).sizeInBytes()

    def _place(
        self, frame: Frame, scene: Scene, labels: Sequence[CaptionRequest], covered: Sequence[QRect]
    ) -> PlacedTokens:
        sprites, names, captions = [], [], Captions(frame)
        for box in covered:
            captions.keep_off(box)
        present = *sorted(scene.other_tokens, key=_stacking), *sorted(scene.tokens, key=_stacking)
        for index, token in enumerate((*scene.last_seen, *present)):
            (x, y), gone = frame.pixel(token.at), index < len(scene.last_seen)
            if min(x, y, frame.width - x, frame.height - y) > -1.4 * token_radius(token, frame, scene.grid.cell):
                sprites.append(sprite := self.sprite(token, frame, scene.grid.cell, gone))
                captions.keep_off(sprite.box)
                choices = _names(token.name, _GM_NAME if scene.for_gm else _TABLE_NAME, *_state(token, gone))
                choices = _with_table_name(choices, token) if token.table_name else choices
                choices = _with_shot(choices, token.shot) if token.shot else choices
                gap = sprite.image.width() / 2 + math.ceil(_NAME_GAP * frame.dot)
                names.append(
                    CaptionRequest(choices, round(x), round(y), gap, token.acting or token.selected or bool(token.shot))
                )
        neighbours = tuple((int(name.x), int(name.y)) for name in names)
        requests = (
            *requests_for(floor_labels(scene), frame),
            *(name._replace(neighbours=neighbours) for name in reversed(names)),
            *labels,
            *requests_for(heights(scene, frame), frame),
        )
        self._drop_oldest(sprites)
        return PlacedTokens(sprites, captions, captions.placed(requests))


def base_radius(size: float, frame: Frame) -> int:
    """The radius in pixels of a base that is so many metres across."""
    return int(min(max(size * frame.scale / 2, _SMALLEST * frame.dot), _LARGEST * frame.dot))


def token_radius(token: Token, frame: Frame, cell: float) -> int:
    """A token's radius in pixels. It is larger than life, to be read, but never outgrows the squares that it is in."""
    if token.miniature:
        return base_radius(token.size, frame)
    return base_radius(min(token.size * _LARGER_THAN_LIFE, math.ceil(token.size / cell - 0.01) * cell), frame)


def handle_at(at: Point, facing: float, size: float, scale: float) -> Point:
    """The place of the handle that turns a token, at so many nominal pixels a metre."""
    return towards(at, facing, max(size * _LARGER_THAN_LIFE / 2, _SMALLEST / scale) + _HANDLE_GAP / scale)


def _handles(scene: Scene, frame: Frame) -> Iterator[QRect]:
    """The turning handle's room. It is kept while the token is dragged too, so that the names hold still."""
    for token in (token for token in scene.tokens if token.selected):
        marks = [figure.at for figure in scene.figures if isinstance(figure, Mark) and figure.role == "handle"]
        side = math.ceil(_HANDLE * frame.dot)
        for at in marks or [handle_at(token.at, token.facing, token.size, frame.scale / frame.dot)]:
            x, y = frame.pixel(at)
            yield QRect(round(x) - side, round(y) - side, 2 * side, 2 * side)


def _figure(token: Token, small: bool) -> Person | Army:
    colour, (weapon, shield, helmet) = token.colour, (token.gear.weapon, token.gear.shield, token.gear.helmet)
    if token.harm in DOWN:
        # Pale, so that a red figure still shows on its own blood.
        full = QColor(colour)
        colour = QColor.fromHsv(full.hue(), full.saturation() // 2, full.value() * 9 // 10).name()
    if token.army:
        return Army("spear" if weapon == "none" else weapon, colour, token.harm, small)
    pose = token.harm if token.harm == "out" or token.harm == "dead" else token.stance
    return Person(pose, weapon, colour, _hair(token.name), shield, helmet)


@lru_cache(maxsize=1024)
def _hair(name: str) -> str:
    """It goes by the name without its number, so a gang looks alike on both displays."""
    return HAIR[zlib.crc32("".join(filter(str.isalpha, name)).encode()) % len(HAIR)]


@lru_cache(maxsize=1024)
def _number(name: str) -> str:
    """The 3 of Ganger 3, which tells him from his fellows when there is no room for names."""
    found = re.search(r"\D(\d{1,2})(?: \(.*\))?$", name)
    return found[1] if found else ""


def _stacking(token: Token) -> tuple[object, ...]:
    return token.selected, token.acting, token.harm not in DOWN, -token.size, token.at, token.name


@lru_cache(maxsize=1024)
def initials(name: str) -> str:
    """A name at its shortest: MM for Mad Matt, Sc for Scar, G3 for Ganger 3."""
    words = "".join(letter if letter.isalnum() or letter.isspace() else "" for letter in name).split()
    if len(words) < 2:
        return "".join(words)[:2].capitalize()
    return words[0][0].upper() + (words[-1][-2:] if words[-1].isdigit() else words[-1][0].upper())


def _state(token: Token, gone: bool) -> tuple[tuple[str, ...], bool, bool]:
    """The words under a name, and whether it is lit or faint. What the token shows is spelt out only if selected."""
    if gone:
        return ("last seen",), False, True
    words = [token.harm if token.harm in DOWN else token.stance if token.selected else "", *token.tags]
    if token.rise:
        words.append(f"{abs(token.rise):.3g} m {'above' if token.rise > 0 else 'below'}")
    return (*words, "unseen" if token.unseen and token.selected else ""), token.acting, token.unseen


@lru_cache(maxsize=1024)
def _names(name: str, size: int, state: tuple[str, ...], acting: bool, faint: bool) -> tuple[Caption, ...]:
    """The whole caption, then a shorter one for where that has no room."""
    if not name.strip():
        return ()
    words = dict.fromkeys(word for word in state if word not in ("", "standing"))
    short = Caption(shortened(name, _LONGEST_NAME), theme.ACCENT if acting else "", size, opacity=0.5 if faint else 0.8)
    return (short._replace(detail=" · ".join(words)), short) if words else (short,)


def _with_table_name(choices: tuple[Caption, ...], token: Token) -> tuple[Caption, ...]:
    """The GM reads what the players call someone too. Of a gang, only the number differs."""
    gang, _, number = token.table_name.rpartition(" ")
    called = number if number.isdigit() and token.name.startswith(gang) else token.table_name
    told = f"table: {shortened(called, _LONGEST_NAME)}"
    return *(each._replace(detail=" · ".join(filter(None, (told, each.detail)))) for each in choices), *choices[-1:]


def _with_shot(choices: tuple[Caption, ...], shot: str) -> tuple[Caption, ...]:
    return tuple(each._replace(edge=_TARGET, detail="\n".join(filter(None, (shot, each.detail)))) for each in choices)
