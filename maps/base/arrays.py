"""Names for the kinds of array that geometry works in, and for runs of indices."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]
Objects: TypeAlias = NDArray[Any]


def runs(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every index from each start up to its stop: which run it is in, and the index itself."""
    counts = stops - starts
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) + (stops - counts.cumsum())[run]
