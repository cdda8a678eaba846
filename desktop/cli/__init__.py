"""The `enfilade` command. Only its first form needs a display."""

import gc
import os
import sys
from collections.abc import Sequence

from desktop.cli.arguments import parse
from maps.errors import Refusal


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A name that the terminal cannot show must not stop the command.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    # Nothing here multiplies large matrices, and the threads that numpy would start for it spin as they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        given = parse(sys.argv[1:] if arguments is None else arguments)
        if given.run == "open_window":
            gc.disable()  # Starting makes no garbage. `app.run` turns it on again once the window is built.
        from desktop.cli import commands  # After parsing, so that --help and mistakes answer at once.

        code: int = getattr(commands, given.run)(given) or 0
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"enfilade: {' '.join(str(refusal).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    finally:
        gc.enable()
    return code
