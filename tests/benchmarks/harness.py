"""Times jobs, each beside its baseline.

To add jobs, add a module named `bench_NAME.py` to this folder, with a function `jobs()` that yields `Result`s.
"""

import statistics
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    job: str
    ms: float
    baseline: str = ""
    baseline_ms: float | None = None
    """None if the baseline could not be run; `baseline` then says why."""

    def __str__(self):
        line = f"{self.job:<58}{self.ms:>9.2f} ms   {self.baseline}"
        if self.baseline_ms is None:
            return line.rstrip()
        return f"{line}: {self.baseline_ms:.2f} ms ({self.baseline_ms / self.ms:.1f}x)"


def cpu_ms(job, cases, rounds=3):
    """Processor time for one case: the mean over the cases, in the median round.

    Time a job that remembers its answers in one round, or the later rounds measure only its memory.
    """
    cases, times = list(cases), []
    for _ in range(rounds):
        start = time.process_time()
        for case in cases:
            job(case)
        times.append(time.process_time() - start)
    # Windows counts processor time in ticks, so a quick job can read as none at all.
    return max(1000 * statistics.median(times) / len(cases), 1e-6)
