"""`python -m tests.benchmarks [NAME...]` runs the named benchmarks, or all of them."""

import argparse
import sys
from multiprocessing import get_context

from tests.benchmarks.harness import modules, report


def main():
    known = sorted(modules())
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description="Times jobs beside baselines.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(known)}")
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"there is no benchmark called {unknown[0]}; choose from {', '.join(known)}")
    for name in names:
        print(f"\n{name}", flush=True)
        # Each in a process of its own, so that none is helped or burdened by the last.
        process = get_context("spawn").Process(target=report, args=(name,))
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(f"The benchmark {name} failed.")


if __name__ == "__main__":
    main()
