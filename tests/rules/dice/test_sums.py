"""Under every rule system, the sum beside a roll adds up, and it is the number that the result goes by."""

import re
from itertools import groupby

import pytest

from rules.engine.system_names import NAMES
from rules.firefight.model.die import ONE_FAILS
from rules.fudge.model.ladder import TERRIBLE, WORDS
from rules.samples import SAMPLES
from tests.support.random_play import play_at_random

FIGHTS = {"fnff": ["nightclub"], "fnff2020": ["checkpoint"], "fudge": ["warehouse", "crypt", "castle"]}
HALVES = re.compile(r"\(half\): (\d+) damage.*\n.*\(half\): (\d+) damage")
"""Shot that spreads over two parts of the body is told as two halves."""


def added_up(text):
    """The value of the likes of "+ 3" or "(Terrible −1) +2"."""
    terms = re.findall(r"[A-Z][a-z]+|[+-]?\d+", text.replace("−", "-").replace(" ", ""))
    return sum(WORDS.index(term) + TERRIBLE if term in WORDS else int(term) for term in terms)


def checked_result(rolled):
    """Does the sum again as a GM would, from the faces and the text alone, and gives what it comes to."""
    if rolled.in_words == ONE_FAILS:
        assert (rolled.faces, rolled.working) == ((1,), "")
        return "a 1 on the die"
    if rolled.in_words:
        sum_, result = rolled.in_words.split(" = ")
        assert added_up(sum_.split()[-1]) == sum(rolled.faces)
        assert added_up(sum_) == added_up(result)
        return result
    so_far = sum(rolled.faces)
    for step in filter(None, rolled.working.split(", ")):
        change, result = step.split("= ")
        so_far = so_far // added_up(change) if "÷" in change else so_far + added_up(change)
        assert so_far == added_up(result)
    return str(so_far).replace("-", "−")


def is_overtaken(rolled, system, told):
    """A weapon that fails makes the sums moot, and so does the 1 or the 10 of the second edition's die."""
    return bool(re.search("empty|jam|misfire|drops", told)) or (system == "fnff2020" and rolled.faces in ((1,), (10,)))


@pytest.mark.parametrize("system", NAMES)
def test_every_sum_adds_up_and_is_told_in_the_result(system):
    counted = set()
    for sample in FIGHTS[system]:
        start = SAMPLES[sample].build()
        end = play_at_random(start.but(fight=None), seed=1, most=50)
        for _, action in groupby(end.log.events(), lambda event: event.action):
            events = list(action)
            told = " ".join(f"{event.text} {event.detail}" for event in events).replace("-", "−")
            told += "".join(f" {int(one) + int(other)}" for one, other in HALVES.findall(told))
            for rolled in (rolled for event in events for rolled in event.rolls):
                result = checked_result(rolled)
                if rolled.purpose in ("attack", "defence", "damage") and not is_overtaken(rolled, system, told):
                    assert re.search(rf"(?<!\d){result}(?!\d)", told), (rolled, told)
                    counted.add(rolled.purpose)
    assert len(counted) > 1
