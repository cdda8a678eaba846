"""`python -m tests.benchmarks [NAME...]` runs the named benchmarks, or all of them."""

import argparse
import importlib
from pathlib import Path


def main():
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description="Times jobs beside baselines.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(known)}")
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"there is no benchmark called {unknown[0]}; choose from {', '.join(known)}")
    for name in names:
        print(f"\n{name}", flush=True)
        for result in importlib.import_module(f"tests.benchmarks.bench_{name}").jobs():
            print(f"  {result}", flush=True)


if __name__ == "__main__":
    main()
