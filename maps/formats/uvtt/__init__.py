"""Universal VTT, as Dungeondraft, Dungeon Alchemist and Arkenforge write it. Its lengths are in squares."""

from maps.formats.uvtt.reading import is_uvtt, read_uvtt
from maps.formats.uvtt.writing import write_uvtt

__all__ = ["is_uvtt", "read_uvtt", "write_uvtt"]
