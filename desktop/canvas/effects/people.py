"""The tokens while an action is shown: they walk, turn, recoil, flinch and fall.

Every token comes from the scene before or the scene after, so only those whom the display may show are here.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from desktop.canvas.art.tokens.token import DOWN
from desktop.canvas.effects.strokes import glow, smoothed
from desktop.canvas.frame import Frame, kept
from desktop.canvas.layers.tokens import TokenLayer
from maps.model.grid import bearing, towards
from maps.model.map import Point
from maps.queries.paths import length_of, short_of
from rules.model.cues import Blow, Cue, Fire, Hit, Timed, Walk
from rules.model.view import Scene, Token

_APPEARS = 0.14
_TURN = 0.07
"""The seconds in which a figure turns to its path or its target."""
_DEGREES = 6
"""A passing facing is rounded to this, so that few pictures of a token are drawn."""
_CORNER = 0.5
"""A walker starts to turn so many metres before a corner."""
_STRIDE, _SWAY = 1.6, 9
_RECOIL = {"shot": 0.09, "burst": 0.07, "suppression": 0.06, "shotgun": 0.2}
"""In the token's own widths, like the lunge and the flinch."""
_LUNGE, _FLINCH = 0.42, 0.24


@dataclass(frozen=True)
class Pose:
    """A token as it is drawn at one moment."""

    token: Token
    opacity: float = 1.0
    zoom: float = 1.0
    spin: float = 0.0
    flash: float = 0.0
    """How brightly a hit lights it up."""


class People:
    """Poses each token between two scenes. `changes_at` tells when the fog changes at a point."""

    def __init__(self, before: Scene, after: Scene, cues: Sequence[Cue], changes_at: Callable[[Point], float]) -> None:
        self._before, self._after = (
            {token.id: token for token in (*scene.other_tokens, *scene.tokens)} for scene in (before, after)
        )
        self._cues: dict[int | None, list[Cue]] = {}
        for cue in cues:
            if isinstance(cue, Walk | Fire | Blow | Hit):
                self._cues.setdefault(cue.who, []).append(cue)
        self._end, self._changes_at = max(cue.end for cue in cues), changes_at
        self.moving = {
            who
            for who in {*self._before, *self._after}
            if who in self._cues or (who in self._before) != (who in self._after)
        }
        """The ids of those who need posing. The rest stand as the scene after has them."""

    def poses(self, time: float) -> list[Pose]:
        """The moving tokens, with the fallen lowest."""
        poses = [pose for who in self.moving for pose in self._poses(who, time) if pose.opacity > 0]
        return sorted(poses, key=lambda pose: (pose.token.harm not in DOWN, pose.token.at, pose.token.name))

    def _poses(self, who: int, time: float) -> Iterator[Pose]:
        old, new, cues = self._before.get(who), self._after.get(who), self._cues.get(who, [])
        first, last = old or self._after[who], new or self._before[who]
        walks, hits = [cue for cue in cues if isinstance(cue, Walk)], [cue for cue in cues if isinstance(cue, Hit)]

        # Until it is hit it looks as it did, and it keeps the ring of its go until all is over.
        token = replace(last, acting=first.acting)
        if hits and time < hits[0].start:
            token = replace(token, harm=first.harm, stance=first.stance, gear=first.gear)
        if walks:
            pose = _walking(token, first.facing, walks, time)
        else:
            # An attacker faces the target from the first, and a victim turns when hit.
            attacks = any(isinstance(cue, Fire | Blow) for cue in cues)
            turned = 1.0 if attacks else smoothed((time - (hits[0].start if hits else 0)) / _TURN)
            pose = Pose(replace(token, facing=_between(first.facing, last.facing, turned)))
            if not (old and new):
                appears = 0.0 if cues else self._changes_at(token.at)
                share = Timed(appears, appears + _APPEARS / (3 if cues else 1)).share(time)
                gone = Timed(self._end - _APPEARS, self._end).share(time) if cues else share
                pose = replace(pose, opacity=share if new else 1 - gone)

        for cue in cues:
            pose = _moved_by(cue, pose, time)
        fall = next((hit for hit in hits if hit.falls and hit.start <= time < hit.end), None)
        yield from _falling(pose, first, fall.share(time)) if fall else (pose,)


def _between(start: float, end: float, share: float) -> float:
    if share >= 1 or share <= 0:
        return end if share >= 1 else start
    return _DEGREES * round((start + ((end - start + 180) % 360 - 180) * share) / _DEGREES)


def on_the_way(path: tuple[Point, ...], share: float) -> tuple[Point, float]:
    """The place that is this share of the way along a path, and the heading there, which turns smoothly at corners."""
    length = length_of(path)

    def place(metres: float) -> Point:
        return short_of(path, length - metres)[-1] if 0 < metres < length else path[0 if metres <= 0 else -1]

    return place(length * share), bearing(place(length * share - _CORNER), place(length * share + _CORNER))


def _walking(token: Token, facing: float, walks: Sequence[Walk], time: float) -> Pose:
    walk = next((walk for walk in reversed(walks) if walk.start <= time), walks[0])
    at, heading = on_the_way(walk.path, walk.share(time))
    heading += _SWAY * math.sin(2 * math.pi * walk.share(time) * length_of(walk.path) / _STRIDE)
    heading = _DEGREES * round(heading / _DEGREES)
    if walk is walks[0] and not walk.enters:
        heading = _between(facing, heading, (time - walk.start) / _TURN)
    if walk is walks[-1] and not walk.leaves:
        heading = _between(heading, token.facing, 1 + (time - walk.end) / _TURN)
    fades = min(_APPEARS, (walk.end - walk.start) / 2)
    opacity = Timed(walk.start, walk.start + fades).share(time) if walk.enters else 1.0
    opacity *= 1 - Timed(walk.end - fades, walk.end).share(time) if walk.leaves else 1.0
    return Pose(replace(token, at=at, facing=heading), opacity)


def _moved_by(cue: Cue, pose: Pose, time: float) -> Pose:
    """The pose with a shot's recoil, a blow's lunge or a hit's flinch."""
    token, heading, metres = pose.token, 0.0, 0.0
    if isinstance(cue, Fire) and cue.origin and cue.form in _RECOIL:
        since = [time - cue.flight_of(number).start for number in range(len(cue.rounds))]
        kick = max((1 - past / 0.16 for past in since if 0 <= past < 0.16), default=0.0)
        heading, metres = bearing(cue.origin, cue.rounds[0].end), -_RECOIL[cue.form] * kick
    elif isinstance(cue, Blow):
        heading, metres = bearing(cue.origin, cue.aim), _LUNGE * math.sin(math.pi * cue.share(time)) ** 2
    elif isinstance(cue, Hit) and cue.struck and cue.start <= time < cue.end:
        share = cue.share(time)
        pose = replace(pose, flash=max(0.0, 1 - (time - cue.start) / 0.16))
        if cue.facing is None:
            metres = _FLINCH / 3 * math.sin(5 * math.pi * share) * (1 - share)
        else:
            heading, metres = cue.facing, _FLINCH * math.sin(math.pi * share**0.45)
    # A miniature stays where it stands, and so must its ring.
    if not metres or token.miniature:
        return pose
    return replace(pose, token=replace(token, at=towards(token.at, heading, metres * token.size)))


def _falling(pose: Pose, upright: Token, share: float) -> Iterator[Pose]:
    """The figure reels and sinks, and the fallen one lands under it."""
    down = smoothed((share - 0.35) / 0.4)
    yield replace(pose, opacity=pose.opacity * down, zoom=1 + 0.16 * (1 - smoothed((share - 0.4) / 0.6)), flash=0.0)
    standing = replace(pose.token, harm=upright.harm, stance=upright.stance, gear=upright.gear)
    yield replace(pose, token=standing, opacity=pose.opacity * (1 - down), zoom=1 - 0.12 * share, spin=70 * share**2)


def draw_pose(painter: QPainter, pose: Pose, layer: TokenLayer, frame: Frame, cell: float) -> None:
    sprite = layer.sprite(pose.token, frame, cell)
    x, y = frame.pixel(pose.token.at)
    with kept(painter):
        painter.setOpacity(pose.opacity)
        if pose.zoom == 1 and not pose.spin:
            painter.drawImage(*sprite)
        else:
            painter.translate(x, y)
            painter.rotate(pose.spin)
            painter.scale(pose.zoom, pose.zoom)
            painter.drawImage(QPointF(-sprite.image.width() / 2, -sprite.image.height() / 2), sprite.image)
    if pose.flash:
        glow(painter, x, y, 0.8 * sprite.image.width(), "#ffe9d6", 0.85 * pose.flash)
