"""Foundry VTT scenes, from 0.7 to 14. The layout is told by its shape; lengths are pixels on a padded canvas.

- scene: finds the scenes in a file, and makes a map of one from the rest
- canvas, storeys: where things are, on the plan and in height
- walls, ground, lights, stairs, tokens: one kind of thing each; regions: the shapes that two of them use
"""

from maps.formats.foundry.canvas import Scene
from maps.formats.foundry.scene import read_scene, scenes_in

__all__ = ["Scene", "read_scene", "scenes_in"]
