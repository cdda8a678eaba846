"""`python -m tests.benchmarks.answers` times each action in this tree and in the release, by turns."""

import argparse
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from operator import attrgetter
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rules.samples import SAMPLES

RELEASE = "dd43d4a"
_AS_RELEASED = ("nightclub", "ambush", "warehouse-by-day", "crypt", "castle", "crowd")
"""The release's warehouse is by day."""
SCENES = tuple(dict.fromkeys((*_AS_RELEASED, *SAMPLES)))
MOTIONS, _OF_THE_RELEASE = ("less", "full"), "none"
ACTIONS = ("door", "drop", "undo", "shot", "pass", "zoom")
_HERE = Path(__file__).resolve().parent
_TREE = _HERE.parents[2]
_COLUMNS = {"first": "first true frame", "settled": "settled, processor", "stall": "longest stall", "table": "table"}
_TITLES = {**_COLUMNS, "last": "sharp after a zoom", "idle": "a second of idling", "memory": "memory in MB"}
_GOALS = {"first": 3, "settled": 2, "stall": 3, "last": 2, "memory": 1}


class _Figure(NamedTuple):
    ours: float
    theirs: float | None
    case: str


def main():
    options = _parser().parse_args()
    if not shutil.which("Xvfb"):
        sys.exit("This benchmark needs Xvfb, which Debian and Ubuntu have in the package xvfb.")
    with ExitStack() as stack:
        options.motion = options.motion or MOTIONS
        displays = {motion: stack.enter_context(_display()) for motion in options.motion}
        if not options.alone:
            options.release = options.release or stack.enter_context(_release())
            displays[_OF_THE_RELEASE] = stack.enter_context(_display())
        print("Milliseconds: this tree / the release (how many times better).")
        print(f"{'':<17}{'motion':<14}" + "".join(f"{title:<22}" for title in _COLUMNS.values()))
        figures = {motion: defaultdict(list) for motion in options.motion}
        for scene in options.scene or SCENES:
            timings = _play(scene, displays, options)
            for motion, found in figures.items():
                _report(scene, motion, timings, found)
    for motion, found in figures.items():
        _summarise(motion, found)


def _parser():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.answers", description=__doc__)
    parser.add_argument("--release", type=Path, help=f"a checkout of {RELEASE}; without it, git makes one")
    parser.add_argument("--scene", action="append", choices=SCENES, help="only this scene; may be repeated")
    parser.add_argument("--action", action="append", choices=ACTIONS, help="only this action; may be repeated")
    parser.add_argument("--motion", action="append", choices=MOTIONS, help="only with Less motion, or only without")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--busy", action="store_true", help="on a busy machine: use processor time, not the clock")
    parser.add_argument("--alone", action="store_true", help="leave out the release")
    parser.add_argument("--profile", type=Path, help="write a profile of this tree's answers in the last scene")
    return parser


@contextmanager
def _release():
    archive = subprocess.run(["git", "archive", RELEASE], cwd=_TREE, capture_output=True, check=False)
    if archive.returncode:
        sys.exit(f"Git does not have {RELEASE} here. Give a checkout of it with --release.")
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
        yield Path(folder)


@contextmanager
def _display():
    """An X display of its own for each player, with room for both of its windows."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "3600x1100x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def _play(scene, displays, options):
    """For each action, the timings of each player: this tree with each motion, and the release."""
    wanted = options.action or ACTIONS
    # Undo takes back the drop.
    actions = [action for action in ACTIONS if action in wanted or (action == "drop" and "undo" in wanted)]
    timings = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        players = {motion: stack.enter_context(_player(scene, motion, on, options)) for motion, on in displays.items()}
        for action in (*(step for _ in range(options.rounds) for step in ("next_round", *actions)), "rest"):
            for motion, player in players.items():
                if answer := _ask(player, action):
                    timings[action][motion].append(answer)
    if any(player.returncode for player in players.values()):
        sys.exit(f"The scene {scene} failed.")
    return timings


def _player(scene, motion, display, options):
    tree = options.release if motion == _OF_THE_RELEASE else _TREE
    arguments = [scene, "thread_time" if options.busy else "perf_counter", motion]
    if options.profile and motion == options.motion[0]:
        arguments.append(options.profile.resolve())
    variables = {**os.environ, "DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "PYTHONPATH": str(tree.resolve())}
    command = [sys.executable, _HERE / "player.py", *arguments]
    return subprocess.Popen(command, cwd=tree, env=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)


def _ask(player, action):
    """A player that has left gives nothing, as the release's does for a sample that it lacks."""
    try:
        player.stdin.write(f"{action}\n".encode())
    except BrokenPipeError:
        return None
    return json.loads(player.stdout.readline() or "null")


def _figure(rounds, measure):
    """The worst stall, so that the first action counts. Otherwise the median."""
    values = [timings[measure] for timings in rounds if measure in timings]
    return (max if measure == "stall" else median)(values) if values else None


def _cell(ours, theirs):
    if ours is None:
        return "-"
    return f"{ours:.0f} / {theirs:.0f} ({theirs / ours:.1f}x)" if theirs and ours else f"{ours:.0f}"


def _report(scene, motion, timings, figures):
    for action, players in timings.items():
        measures = {"zoom": ["last"], "rest": ["idle", "memory"]}.get(action, _COLUMNS)
        pairs = {
            measure: [_figure(players[each], measure) for each in (motion, _OF_THE_RELEASE)] for measure in measures
        }
        cells = [_cell(*pair) for pair in pairs.values()]
        if action == "zoom":
            cells = [f"sharp again after {cells[0]}"]
        elif action == "rest":
            cells = [f"a second of idling {cells[0]}; memory in MB {cells[1]}"]
        if imported := [name for answer in players[motion] for name in answer.get("imported", ())]:
            cells.append(f"imported {imported[0]}")
        print(f"{scene:<17}{motion:<7}{action:<7}" + "".join(f"{cell:<22}" for cell in cells).rstrip(), flush=True)
        for measure, (ours, theirs) in pairs.items():
            if ours is not None:
                figures[measure].append(_Figure(ours, theirs if scene in _AS_RELEASED else None, f"{scene} {action}"))


def _summarise(motion, figures):
    print(f"With {motion} motion. Ratios are over the scenes that the release has too.")
    for measure, found in figures.items():
        quickest, slowest = min(found, key=attrgetter("ours")), max(found, key=attrgetter("ours"))
        line = f"  {_TITLES[measure]}: {quickest.ours:.0f} ({quickest.case}) to {slowest.ours:.0f} ({slowest.case})"
        ratios = sorted((each.theirs / each.ours, each.case) for each in found if each.theirs and each.ours)
        if ratios and (goal := _GOALS.get(measure)):
            met = sum(ratio >= goal for ratio, _ in ratios)
            line += (
                f"; worst {ratios[0][0]:.2f}x ({ratios[0][1]}), median {median(ratio for ratio, _ in ratios):.2f}x, "
                f"best {ratios[-1][0]:.2f}x; {goal}x is met in {met} of {len(ratios)}"
            )
        print(line)


if __name__ == "__main__":
    main()
