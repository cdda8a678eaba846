"""Mirrored fights on every sample, in which the tactics meet a side that advances and makes the plain attack."""

from rules.samples import SAMPLES
from tests.benchmarks.harness import Result
from tests.support.ready.mirrored import contests

RUNS = range(1000, 1040)
"""The runs of each of a sample's four contests. Tune the tactics on others, so that these stay a fair test."""


def jobs():
    for name, sample in SAMPLES.items():
        ends = [(rehearsal.run(n).winner, side) for rehearsal, side in contests(sample.build()) for n in RUNS]
        won, undecided = sum(winner == side for winner, side in ends), sum(winner is None for winner, _ in ends)
        yield Result(f"{name}: won by the tactics ({undecided} undecided)", 100 * won / len(ends), unit="in 100")
