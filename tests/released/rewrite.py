"""Rewrites the files of the unreleased format from those of the last release: `python -m tests.released.rewrite`."""

from pathlib import Path

from rules.engine.system_names import NAMES
from rules.saving import saves
from tests.support.ready.fights import mid_fight

FOLDER = Path(__file__).parent
LAST_RELEASED = 2
"""Raise this at a release. From then on the files of that format never change."""


def rewrite(folder=FOLDER, released=LAST_RELEASED):
    """Gives the files that it wrote. One that is up to date is left alone, since a zip holds the time of writing."""
    if released >= saves.VERSION:
        raise SystemExit(f"Format {saves.VERSION} is released. Raise VERSION in rules/saving/saves.py first.")
    written = []
    for system in sorted(NAMES):
        old, new = (folder / f"format-{version}-{system}{saves.SUFFIX}" for version in (released, saves.VERSION))
        # A rule system that is new since the release keeps its own file, which began as the same small fight.
        saved = next((saves.load(file) for file in (old, new) if file.exists()), None) or mid_fight(system)
        if not new.exists() or saves.Archive(new).text(saves.JSON) != saves.to_json(saved, new):
            saves.save(saved, new)
            written.append(new)
    return written


if __name__ == "__main__":
    print("\n".join(f"Wrote {file.name}." for file in rewrite()) or "The files are up to date.")
