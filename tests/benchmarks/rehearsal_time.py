"""Prints the processor milliseconds of a run of a saved encounter. It is run in this tree and in a baseline's."""

import sys
import time
from pathlib import Path

from rules.planning import workers
from rules.planning.rehearsal import Rehearsal
from rules.saving.saves import load

if __name__ == "__main__":
    path, runs = sys.argv[1], int(sys.argv[2])
    # Each tree is timed as its own workers are set up.
    getattr(workers, "tune_for_rehearsing", lambda: None)()
    rehearsal = Rehearsal(load(Path(path)).encounter, 1)
    rehearsal.run(runs)
    start = time.process_time()
    for number in range(runs):
        rehearsal.run(number)
    print(1000 * (time.process_time() - start) / runs)
