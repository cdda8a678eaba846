"""The GM's say in what the players see."""

from dataclasses import dataclass
from typing import ClassVar

import shapely
from shapely.geometry.base import BaseGeometry

from maps.base.errors import Refusal
from maps.geometry.floor import floor_geometry
from maps.model.map import Point
from maps.model.shapes import mended
from maps.queries import fog
from maps.queries.fog import GroundBitmap
from maps.queries.rooms import room_at
from maps.queries.sight import WALL_SHOWN, with_walls
from rules.engine.step import Step
from rules.model.knowledge import FogMode


@dataclass(frozen=True)
class SetFog:
    """Chooses whose sight the table shows, if anyone's."""

    mode: FogMode
    viewer: int | None = None
    by_facing: bool = False
    label: ClassVar[str] = "change the fog"

    def run(self, step: Step) -> None:
        knowledge = step.encounter.knowledge
        step.update_encounter(knowledge=knowledge.but(mode=self.mode, viewer=self.viewer, by_facing=self.by_facing))


@dataclass(frozen=True)
class ResetFog:
    """Darkens again all that was remembered or revealed."""

    label: ClassVar[str] = "reset the fog"

    def run(self, step: Step) -> None:
        step.update_encounter(knowledge=step.encounter.knowledge.but(memories=(), last_seen=(), trails=()))


@dataclass(frozen=True)
class Brush:
    """Reveals this ground, or hides it and has the party forget it."""

    floor: int
    shape: BaseGeometry
    reveal: bool

    @property
    def label(self) -> str:
        return "reveal" if self.reveal else "hide"

    def run(self, step: Step) -> None:
        knowledge, pixel = step.encounter.knowledge, fog.pixel_for(step.encounter.map)
        memory = knowledge.memory(self.floor)
        if self.reveal:
            memory = memory.but(revealed=fog.with_shapes(memory.revealed, [self.shape], pixel))
        else:
            memory = memory.but(
                revealed=fog.without_shapes(memory.revealed, [self.shape], pixel),
                remembered=fog.without_shapes(memory.remembered, [self.shape], pixel),
            )
        step.update_encounter(knowledge=knowledge.with_memory(memory))


@dataclass(frozen=True)
class ToggleRoom:
    """Reveals the room round a point with its walls, or hides it if that point is already revealed."""

    floor: int
    at: Point
    label: ClassVar[str] = "reveal or hide a room"

    def run(self, step: Step) -> None:
        room = room_at(floor_geometry(step.encounter.map, self.floor), self.at)
        if room.is_empty:
            raise Refusal("That is off the map.")
        revealed = step.encounter.knowledge.memory(self.floor).revealed
        walled = with_walls(room)
        if fog.contains(revealed, self.at):
            Brush(self.floor, walled - (_shared_walls(walled, revealed) - room), reveal=False).run(step)
        else:
            Brush(self.floor, walled, reveal=True).run(step)


def _shared_walls(walled: BaseGeometry, revealed: GroundBitmap) -> BaseGeometry:
    """The ground by those walls of a room that have revealed ground on their other side."""
    gap = WALL_SHOWN + 2 * revealed.pixel
    outside = shapely.get_coordinates(walled.buffer(gap).boundary.segmentize(2 * revealed.pixel))
    return mended(shapely.MultiPoint(outside[fog.contains_each(revealed, outside)]).buffer(gap + 1.2 * WALL_SHOWN, 4))
