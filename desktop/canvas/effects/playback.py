"""Draws any moment of an action. The same moment always gives the same pixels."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from desktop.canvas.art.floor.doors import draw_swinging
from desktop.canvas.effects.blast import blast_strength, draw_blast, ground_reached
from desktop.canvas.effects.blows import draw_blow, draw_hit, draw_shatter
from desktop.canvas.effects.flash import Flash
from desktop.canvas.effects.ground import FADE, ChangingGround, ground_of
from desktop.canvas.effects.gunfire import AFTERMATH, draw_fire, flash_strength
from desktop.canvas.effects.people import People, draw_pose
from desktop.canvas.effects.strokes import smoothed
from desktop.canvas.effects.torch import MovingLight
from desktop.canvas.frame import kept, smooth
from desktop.canvas.layers.tokens import TokenLayer
from desktop.canvas.renderer import Drawing
from desktop.canvas.sprite import Sprite, draw_sprites
from rules.model.cues import Blast, Blow, Cue, Fire, Hit, Shatter, Swing, Timed, Torch, Walk

_DOOR_LIGHT = {"bright": 1.0, "dim": 0.8, "dark": 0.62}
_FLASH_BY_DAY = 0.45


def length_of(cues: Sequence[Cue]) -> float:
    """The seconds that some cues take to show, with the dust that hangs after them."""
    return max(
        cue.end + (AFTERMATH if isinstance(cue, Fire) else 0 if isinstance(cue, Blast | Hit) else FADE) for cue in cues
    )


class Playback:
    """An action between two finished drawings of one floor in one frame."""

    def __init__(
        self, before: Drawing, old_ground: QImage, after: Drawing, cues: Sequence[Cue], tokens: TokenLayer, blood: bool
    ) -> None:
        self.before, self.cues, self._tokens, self._blood = before, cues, tokens, blood
        self.length = length_of(cues)
        self._landing = _telling(cues) if any(isinstance(cue, Fire | Blow | Blast) for cue in cues) else 0.0
        self._frame = frame = before.frame
        self._old_ground = old_ground
        lighting = (cue for cue in cues if isinstance(cue, Fire | Blast))
        self._flashes = [(cue, flash) for cue in lighting if (flash := self._flash_of(cue, self._old_ground))]
        self._reached = {id(cue): ground_reached(frame, cue) for cue in cues if isinstance(cue, Blast)}
        # The GM's first frame has each door as it ends up, and only the fog has yet to follow.
        doors = {(wall.id, wall.door) for wall in before.scene.floor.walls if wall.door}
        self._swings = [cue for cue in cues if isinstance(cue, Swing) and (cue.door.id, cue.door.door) not in doors]
        self._after = after
        self._ground = self._ground_to(after)
        self._torches = [MovingLight(cue, self._ground.after, frame) for cue in cues if isinstance(cue, Torch)]
        self._people = self._people_to(after)

    def lead_to(self, after: Drawing) -> None:
        """Ends in another drawing of the same state, as when the GM's pointer has moved."""
        old, self._after = self._after, after
        new_ground = (old.still.patches, old.still.dark) != (after.still.patches, after.still.dark)
        if new_ground:
            self._ground = self._ground_to(after)
        if new_ground or old.tokens is not after.tokens:
            self._people = self._people_to(after)

    def draw(self, painter: QPainter, area: QRect, time: float) -> None:
        before, after, frame = self.before, self._after, self._frame
        ending = Timed(self.length - FADE, self.length).share(time)
        self._ground.draw(painter, time)
        smooth(painter)
        for swing in self._swings:
            share, light = smoothed(swing.share(time)), _DOOR_LIGHT[after.scene.floor.ambient]
            with kept(painter):
                painter.setOpacity(1 - Timed(swing.end, swing.end + FADE / 2).share(time))
                draw_swinging(painter, frame, swing.door, share if swing.door.door == "open" else 1 - share, light)
        for torch in self._torches:
            torch.draw(painter, time)
        daylight = _FLASH_BY_DAY if after.scene.floor.ambient == "bright" else 1.0
        for cue, flash in self._flashes:
            flash.draw(
                painter, daylight * (flash_strength(cue, time) if isinstance(cue, Fire) else blast_strength(cue, time))
            )
        starting = Timed(0, FADE).share(time)
        _change(painter, area, before.still.overlay.sprites, after.still.overlay.sprites, starting, ending)
        after.draw_passing(painter)
        self._draw_people(painter, area, time, ending)

        # A walker's name goes at once, and is written again where it stops.
        walking = any(isinstance(each, Walk) for each in self.cues)
        _change(painter, area, before.tokens.names, after.tokens.names, starting if walking else ending, ending)
        # A fireball hides those whom it strikes, and what it breaks flies out of it.
        for each in sorted(self.cues, key=lambda cue: (isinstance(cue, Shatter), isinstance(cue, Blast))):
            self._draw_cue(painter, each, time)

        # The seats and the news wait for the blow to land, or they would tell its result first.
        done = set(map(id, (*after.tokens.names, *after.over)))
        labels = [sprite for sprite in after.sprites if id(sprite) not in done]
        after.draw_top(painter, area, [*labels, *(before.over if time < self._landing else after.over)])

    def _draw_people(self, painter: QPainter, area: QRect, time: float, ending: float) -> None:
        _change(painter, area, self._standing(self.before), self._standing(self._after), ending**3, ending)
        for pose in self._people.poses(time):
            draw_pose(painter, pose, self._tokens, self._frame, self._after.scene.grid.cell)

    def _standing(self, drawing: Drawing) -> list[Sprite]:
        """The sprites of the tokens that no cue moves."""
        scene = drawing.scene
        moving = (token for token in (*scene.tokens, *scene.other_tokens) if token.id in self._people.moving)
        posed = {self._tokens.sprite(token, self._frame, scene.grid.cell)[:2] for token in moving}
        return [sprite for sprite in drawing.tokens.sprites if sprite[:2] not in posed]

    def _draw_cue(self, painter: QPainter, cue: Cue, time: float) -> None:
        match cue:
            case Fire():
                draw_fire(painter, self._frame, cue, time)
            case Blow():
                draw_blow(painter, self._frame, cue, time)
            case Hit():
                draw_hit(painter, self._frame, cue, time, self._blood)
            case Shatter():
                draw_shatter(painter, self._frame, cue, time)
            case Blast():
                draw_blast(painter, self._frame, cue, time, self._reached[id(cue)])

    def _flash_of(self, cue: Cue, ground: QImage) -> Flash | None:
        if isinstance(cue, Blast):
            return Flash.on(ground, self._frame, cue.at, cue.lit)
        return (
            Flash.on(ground, self._frame, cue.origin, cue.lit)
            if isinstance(cue, Fire) and cue.origin and cue.lit
            else None
        )

    def _ground_to(self, after: Drawing) -> ChangingGround:
        return ChangingGround(self._old_ground, ground_of(after.still), self._frame, self.cues, _telling(self.cues))

    def _people_to(self, after: Drawing) -> People:
        # No reference to this playback: a cycle would keep its pictures until the collector's rare full pass.
        ground, frame = self._ground, self._frame
        return People(self.before.scene, after.scene, self.cues, lambda at: ground.changes_at(*frame.pixel(at)))


def _telling(cues: Sequence[Cue]) -> float:
    """When the ground takes the marks of an action: under a blast's fire, as the last round lands, or in mid-walk."""
    times = [cue.start + 0.05 for cue in cues if isinstance(cue, Blast)]
    times = times or [cue.end for cue in cues if isinstance(cue, Fire | Blow)]
    return max(times or [(cue.start + cue.end) / 2 for cue in cues])


def _change(
    painter: QPainter, area: QRect, old: Sequence[Sprite], new: Sequence[Sprite], gone: float, come: float
) -> None:
    """Draws the sprites that stay, and fades the others as far as they have `gone` or `come`."""
    was, now = ({(sprite.left, sprite.top, id(sprite.image)): sprite for sprite in side} for side in (old, new))
    for sprites, opacity in (
        ([sprite for key, sprite in was.items() if key not in now], 1 - gone),
        ([sprite for key, sprite in now.items() if key in was], 1.0),
        ([sprite for key, sprite in now.items() if key not in was], come),
    ):
        if opacity > 0:
            with kept(painter):
                painter.setOpacity(opacity)
                draw_sprites(painter, sprites, area)
