"""Remembered ground: a bitmap for a floor, in immutable tiles that snapshots share."""

from maps.frozen import Frozen


class Fog(Frozen):
    pass
