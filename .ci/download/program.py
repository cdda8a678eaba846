"""Where the frozen program starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    # A rehearsal's workers are this same program started again. In them, this call does the work and never returns.
    multiprocessing.freeze_support()
    from desktop.app.cli import main

    sys.exit(main())
