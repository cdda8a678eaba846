"""How long work says where it has got to."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[int, int], object]
"""Told how much is done, and of how much. It stops the work by raising."""
