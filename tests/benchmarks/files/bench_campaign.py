"""Opening and autosave with 30 encounters and 20 large pictures, against one of those encounters alone."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from maps.model.map import Picture
from rules.samples import SAMPLES
from rules.saving import saves
from rules.saving.recovery import Recovery
from rules.saving.saves import Saved
from tests.benchmarks.harness import Result, cpu_ms
from tests.support.ready.campaigns import Evening

_ENCOUNTERS, _PICTURES, _PICTURE_BYTES = 30, 20, 10_000_000
_JOBS = "opening", "first autosave", "autosave"


def _pictured(encounter, number):
    name, on = f"{number % _PICTURES}.png", encounter.map
    picture = Picture(name=name, width=on.width, height=on.height)
    encounter = encounter.but(map=on.with_floor(on.floors[0].but(picture=picture)))
    return Saved(encounter, {name: os.urandom(_PICTURE_BYTES)})


def _costs(path):
    saved, folders = saves.load(path), (path.with_name(f"{path.stem}-{number}") for number in range(99))
    states = [replace(saved, encounter=saved.encounter.but(steps=number)) for number in range(20)]
    first = cpu_ms(lambda state: Recovery(next(folders)).keep(state, path=path), states[:3])
    recovery = Recovery(next(folders))
    return cpu_ms(saves.load, [path] * 5), first, cpu_ms(lambda state: recovery.keep(state, path=path), states)


def jobs():
    for name in SAMPLES:
        with tempfile.TemporaryDirectory() as folder:
            one, many, encounter = Path(folder, "one.enfilade"), Path(folder, "many.enfilade"), SAMPLES[name].build()
            saves.save(first := _pictured(encounter, 0), one)
            played = Evening(first)
            for number in range(1, _ENCOUNTERS):
                same = {member.name: member.id for member in played.control.campaign.shared.party}
                played.control.add(played.saved, _pictured(encounter, number), same)
            saves.save(played.saved, many)
            for job, ours, alone in zip(_JOBS, _costs(many), _costs(one), strict=True):
                yield Result(f"{job}, {_ENCOUNTERS} of {name}", ours, "one of them", alone)
