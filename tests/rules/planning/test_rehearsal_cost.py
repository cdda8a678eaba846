"""Holds a rehearsal's cost as a count of calls, which no machine's speed affects. The benchmarks time it."""

import cProfile
from itertools import islice
from pathlib import Path

import pytest

import maps
import rules
from rules.planning.rehearsal import Rehearsal
from rules.samples import SAMPLES

MOMENTS, LEAST_MOMENTS = 13, 10
MOST_CALLS = {
    "nightclub": 170_000,
    "ambush": 275_000,
    "warehouse": 460_000,
    "crypt": 290_000,
    "castle": 1_050_000,
    "checkpoint": 920_000,
    "raid": 265_000,
    "campaign": 245_000,
}
"""About a third more than each sample makes with nothing cached. Lower these when rehearsals get cheaper."""
_OUR_CODE = tuple(str(Path(package.__file__).parent) for package in (maps, rules))


@pytest.mark.parametrize("name", SAMPLES)
def test_the_opening_of_a_rehearsal_makes_no_more_calls_than_it_did(name):
    rehearsal = Rehearsal(SAMPLES[name].build(), seed=1)
    with cProfile.Profile(builtins=False) as profile:
        moments = list(islice(rehearsal.moments(0), MOMENTS))
    calls = sum(entry.callcount for entry in profile.getstats() if entry.code.co_filename.startswith(_OUR_CODE))
    assert len(moments) >= LEAST_MOMENTS
    assert 0 < calls <= MOST_CALLS[name]
