"""Times jobs, each beside its baseline.

To add jobs, add a module named `bench_NAME.py` to its subject's folder, whose `jobs()` yields `Result`s.
"""

import importlib
import os
import shutil
import statistics
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path


@dataclass(frozen=True)
class Result:
    job: str
    ms: float
    baseline: str = ""
    baseline_ms: float | None = None
    """None if the baseline could not be run; `baseline` then says why."""
    unit: str = "ms"
    """Memory is in "MB"."""

    def __str__(self):
        line = f"{self.job:<66}{self.ms:>9.2f} {self.unit}   {self.baseline}"
        if self.baseline_ms is None:
            return line.rstrip()
        return f"{line}: {self.baseline_ms:.2f} {self.unit} ({self.baseline_ms / self.ms:.1f}x)"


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


def median_ms(job, cases, before=lambda case: None):
    """Processor time of the median case, leaving out `before`."""
    times = []
    for case in cases:
        before(case)
        start = time.process_time()
        job(case)
        times.append(time.process_time() - start)
    return max(1000 * statistics.median(times), 1e-6)


def resident_mb():
    """This process's memory; not a number where there is no `ps` to ask."""
    if os.name != "posix" or not shutil.which("ps"):
        return float("nan")
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) * 1024 / 1e6


def apart(function, *arguments):
    """Calls a function in a new process, so that it inherits no cache and no memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def modules():
    """The module of each benchmark, by its name."""
    here = Path(__file__).parent
    paths = (path.relative_to(here).with_suffix("") for path in here.rglob("bench_*.py"))
    return {path.name.removeprefix("bench_"): ".".join((__package__, *path.parts)) for path in paths}


def report(name):
    for result in importlib.import_module(modules()[name]).jobs():
        print(f"  {result}", flush=True)
