"""Kills a child that saves a campaign without pause, at random moments, and opens what it left.

It runs as a program of its own, since a process that has started Qt cannot safely fork.
"""

import itertools
import os
import signal
import sys
import time
from dataclasses import replace
from pathlib import Path
from random import Random

from rules.controller.campaign import at_encounter
from rules.saving import saves
from rules.saving.recovery import Recovery
from tests.support.ready.campaigns import Evening
from tests.support.ready.fights import mid_fight


def write(saved, number, folder):
    numbered = replace(saved, encounter=saved.encounter.but(seed=number))
    saves.save(numbered, folder / "fight.enfilade")
    Recovery(folder / "session").keep(numbered, path=folder / "fight.enfilade")


def killed_after(seconds, saved, first, folder):
    """The number of the last state that the child reported as written."""
    hear, tell = os.pipe()
    if (child := os.fork()) == 0:
        try:
            for number in itertools.count(first):
                write(saved, number, folder)
                os.write(tell, b".")
        finally:
            os._exit(1)
    os.close(tell)
    with os.fdopen(hear, "rb") as reports:
        reports.read(1)
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        return first + len(reports.read())


def main(folder):
    saved, chance, number = mid_fight(), Random(0), 0
    saved = replace(saved, pictures={name: content + bytes(1_000_000) for name, content in saved.pictures.items()})
    played = Evening(saved)
    played.control.add(saved, replace(saved, encounter=saved.encounter.but(name="Pier")))
    saved = played.saved
    write(saved, number, folder)
    recovery = Recovery(folder / "session")
    for _ in range(100):
        number = killed_after(chance.uniform(0, 0.02), saved, number + 2, folder)
        for found in (saves.load(folder / "fight.enfilade"), recovery.read(recovery.states())[1]):
            assert found.encounter.seed in (number, number + 1)
            assert found == replace(saved, encounter=saved.encounter.but(seed=found.encounter.seed))
            assert at_encounter(found, "Pier").pictures == saved.pictures
        print("opened", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
