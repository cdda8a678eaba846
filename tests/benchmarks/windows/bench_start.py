"""From launching Python to the first frame that a GM can use, against an empty Qt window."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.harness import Result
from tests.benchmarks.stage import scratch_home

_ROUNDS = 5
_REPORT = "print(time.process_time(), flush=True); os._exit(0)"

_EMPTY = f"""
import os, time
from PySide6.QtWidgets import QApplication, QLabel
app = QApplication([]); window = QLabel("Empty"); window.resize(1600, 950); window.show(); app.processEvents()
{_REPORT}
"""

# The real command, which ends once the start page or the map has been painted and the window is ready for input.
_ENFILADE = f"""
import os, sys, time
from desktop.app.cli import main
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication
from desktop.app.startup import drop_qt_import_hook
drop_qt_import_hook()  # The app imports Qt later than this script does, and drops the hook then.

def report(): {_REPORT}

class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and getattr(watched, "scene", True):
            QTimer.singleShot(0, report)
        return False

def watching(app):
    window = next(each for each in app.topLevelWidgets() if hasattr(each, "context"))
    window.resize(1600, 950)
    (window.context.view if sys.argv[1:] else window.start).installEventFilter(Watch(app))
    return run()

run, QApplication.exec = QApplication.exec, watching
main()
"""


def jobs():
    with scratch_home() as home:
        # As installed, with its modules already compiled.
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(Path(home, "compiled")), "PYTHONDONTWRITEBYTECODE": ""}
        empty = _launch(environment, _EMPTY)
        for name, arguments in (("the start page", ()), ("the nightclub sample", ("nightclub",))):
            ours = _launch(environment, _ENFILADE, *arguments)
            for clock in ours:
                yield Result(f"start to {name}, {clock}", ours[clock], "an empty window", empty[clock])


def _launch(environment, script, *arguments):
    rounds = []
    for _ in range(1 + _ROUNDS):
        start = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-c", script, *arguments], env=environment, capture_output=True, check=True, timeout=120
        )
        rounds.append((float(done.stdout), time.perf_counter() - start))
    processor, wall = (1000 * statistics.median(times) for times in zip(*rounds[1:], strict=True))
    return {"processor": processor, "by the clock": wall}
