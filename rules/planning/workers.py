"""Shares the runs of a rehearsal among processes."""

import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from threading import Thread

from maps.errors import Refusal
from rules.encounter import Encounter
from rules.planning.rehearsal import Rehearsal, Run
from rules.planning.report import Report
from rules.progress import Progress
from rules.systems import system_named

MOST_RUNS = 100_000

_MOST_WORKERS = 16
_RUNS_A_WORKER = 10
"""Fewer runs than this do not repay starting another process."""
_TICK = 0.1

_order: list[tuple[str, str, int]] = []
"""In a worker: the rule system, the encounter and the seed."""


def rehearse(
    encounter: Encounter,
    runs: int,
    seed: int,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """`progress(done, runs)` is called several times a second, and cancels by raising."""
    if not 1 <= runs <= MOST_RUNS:
        raise Refusal(f"A rehearsal takes 1 to {MOST_RUNS:,} runs.")
    rehearsal = Rehearsal(encounter, seed)
    workers = workers or max(1, min(os.cpu_count() or 1, _MOST_WORKERS, runs // _RUNS_A_WORKER))
    # Spawned on every system: a forked copy of a process that has windows and threads is not safe.
    pool = ProcessPoolExecutor(
        workers,
        multiprocessing.get_context("spawn"),
        _enlist,
        (encounter.system, rehearsal.start.model_dump_json(), seed),
    )
    try:
        done: list[Run] = []
        for future in [pool.submit(_run, number) for number in range(runs)]:
            while True:
                if progress:
                    progress(len(done), runs)
                if wait([future], _TICK).done:
                    break
            done.append(future.result())
    except BrokenProcessPool as broken:
        raise Refusal("The rehearsal stopped, because one of its processes was ended.") from broken
    finally:
        pool.shutdown(cancel_futures=True)
    return Report(rehearsal.start, seed, tuple(rehearsal.camps), tuple(done))


def _enlist(system: str, encounter: str, seed: int) -> None:
    _order.append((system, encounter, seed))
    # Ctrl+C is for the parent, which then winds the workers up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@lru_cache(1)
def _rehearsal() -> Rehearsal:
    system, encounter, seed = _order[0]
    return Rehearsal(Encounter.model_validate_json(encounter, context=system_named(system)), seed)


def _run(number: int) -> Run:
    return _rehearsal().run(number)
