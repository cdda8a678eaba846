"""Saying what walls are: the usual sorts, and heights that make sense together."""

from dataclasses import dataclass
from typing import Any

from maps.base.errors import Refusal
from maps.model.library import MATERIALS
from maps.model.map import Wall, Window

LOW = 1.0
"""The height of low cover: it hides the legs of someone standing, and all of someone prone."""


@dataclass(frozen=True)
class Preset:
    """A usual sort of wall, which one click makes a wall into."""

    label: str
    top: float | None = None
    material: str | None = None
    """None keeps the wall's own, if that is a solid one."""
    door: bool = False
    window: Window | None = None

    def apply(self, wall: Wall) -> Wall:
        own = wall.material if MATERIALS[wall.material].hides and MATERIALS[wall.material].blocks else "brick"
        return Wall(
            id=wall.id,
            a=wall.a,
            b=wall.b,
            top=self.top,
            material=self.material or own,
            door="closed" if self.door else None,
            window=self.window,
            damage=wall.damage,
        )


PRESETS = (
    Preset("Full wall"),
    Preset("Low cover", top=LOW),
    Preset("Glass", material="glass"),
    Preset("Door", material="wood", door=True),
    Preset("Window", window=Window()),
    Preset("Railing", top=LOW, material="railing"),
)


def tagged(wall: Wall, **traits: Any) -> Wall:
    """The wall with these traits. Refuses heights that cannot be."""
    new = wall.but(**traits)
    if traits.keys() & {"top", "bottom"} and new.top is not None and new.top <= new.bottom:
        raise Refusal(f"The top ({new.top:g} m) must be above the bottom ({new.bottom:g} m).")
    return new.but(secret=False) if new.secret and new.door is None else new


def glazed(window: Window, **heights: float) -> Window:
    """The window with a new sill or head. Refuses heights that cannot be."""
    new = window.but(**heights)
    if new.head <= new.sill:
        raise Refusal(f"The head ({new.head:g} m) must be above the sill ({new.sill:g} m).")
    return new
