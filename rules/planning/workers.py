"""Shares the runs of a rehearsal among processes, and hands the results back as they come."""

import gc
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from threading import Thread

from pydantic import BaseModel

from maps.base.errors import Refusal
from rules.engine.progress import Progress
from rules.engine.systems import system_named
from rules.model.encounter import Encounter
from rules.planning.rehearsal import Rehearsal, Run
from rules.planning.report import Report

MOST_RUNS = 100_000

_MOST_WORKERS = 16
_LARGEST_POOL = 61
"""Windows refuses a pool of more processes than this."""
_RUNS_A_WORKER = 10
"""Fewer runs than this do not repay starting another process."""
_QUEUED = 3
"""How many runs wait for each worker. More would be wasted on stopping, and fewer would leave it idle."""
_TICK = 0.1
_CHECKED_EVERY = 10
"""Whether there are enough runs is asked only at multiples of this, which no number of workers changes."""
_YOUNG_OBJECTS = 50_000


class Workers:
    """Processes that rehearse. They start when first needed, and keep what they have worked out until `close`."""

    def __init__(self, count: int | None = None) -> None:
        self._count = min(count or min(os.cpu_count() or 1, _MOST_WORKERS), _LARGEST_POOL)
        self._pool: ProcessPoolExecutor | None = None

    def reports(
        self, encounter: Encounter, runs: int, seed: int, enough: Callable[[Report], bool] | None = None
    ) -> Iterator[Report]:
        """The report so far, several times a second. The last has all the runs, or the first that are `enough`.

        The runs are added in the order of their numbers, so the number of workers makes no difference.
        """
        if not 1 <= runs <= MOST_RUNS:
            raise Refusal(f"A rehearsal takes 1 to {MOST_RUNS:,} runs.")
        rehearsal = Rehearsal(encounter, seed)
        report, done = Report(rehearsal.start, seed, tuple(rehearsal.alliances), ()), []
        for run in self._runs(rehearsal, runs):
            if run:
                done.append(run)
                report = replace(report, runs=tuple(done))
            yield report
            if run and enough and len(done) % _CHECKED_EVERY == 0 and enough(report):
                return

    def close(self) -> None:
        """Ends the processes. They start again if they are needed."""
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(cancel_futures=True)

    def _runs(self, rehearsal: Rehearsal, runs: int) -> Iterator[Run | None]:
        """Each run in its order, with a None for every tick of waiting."""
        # Spawned on every system: a forked copy of a process that has windows and threads is not safe.
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._count, multiprocessing.get_context("spawn"), _start_worker
        )
        job = rehearsal.start.system, rehearsal.start.model_dump_json(), rehearsal.seed
        unsent = (pool.submit(_run, *job, number) for number in range(runs))
        waiting: deque[Future[Run]] = deque()
        try:
            waiting += islice(unsent, _QUEUED * self._count)
            while waiting:
                while not wait([waiting[0]], _TICK).done:
                    yield None
                waiting += islice(unsent, 1)
                yield waiting.popleft().result()
        except BrokenProcessPool as broken:
            self.close()
            raise Refusal("The rehearsal stopped, because one of its processes was ended.") from broken
        finally:
            for future in waiting:
                future.cancel()


def rehearse(
    encounter: Encounter,
    runs: int,
    seed: int,
    workers: int | None = None,
    progress: Progress | None = None,
    margin: float | None = None,
) -> Report:
    """Plays a fight out many times, in processes of its own. It stops early once no chance is less sure than `margin`.

    `progress(done, runs)` is called several times a second, and cancels by raising.
    """
    pool = Workers(workers or max(1, min(os.cpu_count() or 1, _MOST_WORKERS, runs // _RUNS_A_WORKER)))
    try:
        for report in pool.reports(encounter, runs, seed, sure_within(margin)):
            if progress:
                progress(len(report.runs), runs)
    finally:
        pool.close()
    return report


def sure_within(margin: float | None) -> Callable[[Report], bool] | None:
    """The test of whether every side's chance is known to within a margin."""
    return (lambda report: report.widest_margin <= margin) if margin else None


def _start_worker() -> None:
    # Ctrl+C is for the parent, which then winds the workers up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    tune_for_rehearsing()


def tune_for_rehearsing() -> None:
    """Changes that suit only a process which does nothing else."""
    # A run makes many objects and hardly a circle of them, and each search for circles has to walk the caches.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)

    # Python reads every field more slowly from a class that has `__getattr__`, which costs a tenth of a run.
    # Pydantic's is for private attributes and extra fields, and no model of ours has either.
    with suppress(AttributeError):
        delattr(BaseModel, "__getattr__")


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


_parts: dict[str, object] = {}
"""In a worker: the map and the rules of the last encounter."""


@lru_cache(1)
def _rehearsal(system: str, saved: str, seed: int) -> Rehearsal:
    encounter = Encounter.model_validate_json(saved, context=system_named(system))
    # What has been worked out is kept by the identity of these parts, so an equal one is put in place of each.
    for name in ("map", "rules"):
        if _parts.get(name) != getattr(encounter, name):
            _parts[name] = getattr(encounter, name)
    return Rehearsal(encounter.but(**_parts), seed)


def _run(system: str, saved: str, seed: int, number: int) -> Run:
    return _rehearsal(system, saved, seed).run(number)
