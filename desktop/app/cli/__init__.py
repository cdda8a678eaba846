"""The `enfilade` command. Only its first form needs a display."""

import gc
import os
import sys
from collections.abc import Sequence

from desktop.app.cli.arguments import parse
from desktop.app.cli.streams import dependable_streams
from maps.base.errors import Refusal


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command, and returns its exit status."""
    # Nothing here multiplies large matrices, and the threads that numpy would start for it spin as they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with dependable_streams():
        return _run(sys.argv[1:] if arguments is None else arguments)


def _run(arguments: Sequence[str]) -> int:
    try:
        given = parse(arguments)
        if given.run == "open_window":
            gc.disable()  # Starting makes no garbage. `app.run` turns it on again once the window is built.
        from desktop.app.cli import commands  # After parsing, so that --help and mistakes answer at once.

        code: int = getattr(commands, given.run)(given) or 0
    except Refusal as refusal:
        print(f"enfilade: {' '.join(str(refusal).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        gc.enable()
    return code
