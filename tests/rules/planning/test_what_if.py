from dataclasses import replace
from itertools import combinations
from math import dist

import pytest

from rules.battlefield.lighting.light import lighting_on
from rules.engine.system_names import NAMES
from rules.planning.rehearsal import Run
from rules.planning.variants import Kind, Variant, alterations, kinds, with_count
from rules.planning.what_if import HowMany, Trial, WhatIf
from rules.planning.workers import Workers, sure_within
from tests.support.ready.planning import WEST, duel, fight, gunman, rehearsed

GUARD = Kind("Guard", 2)


def guarded(system="fnff", **more):
    guards = ((f"Guard {n}", 2, (15.0, 6.0 * n), gunman(system)) for n in (1, 2))
    return fight(system, ("West", 1, WEST, gunman(system)), *guards, **more)


def variant(encounter, *labels):
    offered = {alteration.label: alteration for alteration in alterations(encounter)}
    return Variant(tuple(offered[label] for label in labels))


def trial_of(results):
    """A trial in which the players win where the text has a 1."""
    runs = tuple(Run("Players" if result == "1" else "Opposition", 1, (), ()) for result in results)
    return Trial("", replace(rehearsed(duel("fnff"), 0), runs=runs), frozenset({1}))


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("begun", [False, True])
def test_every_alteration_offered_makes_a_difference(system, begun):
    encounter = guarded(system, begun=begun)
    made = [alteration.make(encounter) for alteration in alterations(encounter)]
    assert len(made) > 10
    assert not any(one == other for one, other in combinations([encounter, *made], 2))


def test_changes_add_up():
    chosen = variant(guarded(), "Lights out", "2 more of Guard")
    changed = chosen.of(guarded())
    assert chosen.label == "Lights out; 2 more of Guard"
    assert [who.name for who in GUARD.members(changed)] == ["Guard 1", "Guard 2", "Guard 3", "Guard 4"]
    assert not lighting_on(changed, 1).daylight


def test_newcomers_stand_on_nobody():
    crowd = with_count(guarded(), GUARD, 24).combatants
    assert min(dist(one.at, other.at) for one, other in combinations(crowd, 2)) > 0.5
    assert kinds(guarded())[0] == GUARD


def test_the_same_results_differ_by_nothing_and_pairs_narrow_the_margin():
    even, better = trial_of("10" * 50), trial_of("11" * 10 + "10" * 40)
    assert even.gain_over(even)[0] == 0
    gain, margin = better.gain_over(even)
    assert gain == pytest.approx(0.1)
    assert margin < gain < 1.4 * even.margin


@pytest.mark.parametrize("most", [0, 1, 2, 3, 7, 23, 24])
def test_the_search_finds_the_most_foes_in_a_few_steps(most):
    search, tried = HowMany(guarded(), GUARD, 0.8), {}
    while (count := search.next_count(tried)) is not None:
        tried[count] = trial_of("1" * 50 if count <= most else "10" * 25)
    assert search.answer(tried).startswith(f"Up to {most} of Guard." if most else "None of Guard.")
    assert len(tried) <= 8


@pytest.mark.parametrize(("fewest", "answer"), [(3, "At least 3 of West."), (99, "No number of West gives Players")])
def test_the_search_finds_the_fewest_friends(fewest, answer):
    search, tried = HowMany(guarded(), Kind("West", 1), 0.8), {}
    while (count := search.next_count(tried)) is not None:
        tried[count] = trial_of("1" * 50 if count >= fewest else "10" * 25)
    assert search.answer(tried).startswith(answer)


def test_variants_share_their_seeds_and_an_early_stop_is_the_same_on_any_number_of_workers():
    encounter, ends = guarded(), []
    variants = [("As it stands", encounter), ("Nobody", with_count(encounter, GUARD, 0))]
    for count in (1, 2):
        workers = Workers(count)
        try:
            *_, trials = WhatIf(workers, encounter, 500, 3, sure_within(0.2)).compare(variants)
        finally:
            workers.close()
        assert (trials[1].report, trials[1].chance) == (None, 1)
        ends.append(trials[0].report)
    assert ends[0].widest_margin <= 0.2 and len(ends[0].runs) <= 30
    assert ends[0].runs == ends[1].runs == rehearsed(encounter, len(ends[0].runs), 3).runs


def test_the_search_gives_the_fight_as_it_stands_the_same_figure_as_the_comparison():
    encounter, workers = guarded(), Workers(1)
    try:
        what_if = WhatIf(workers, encounter, 40, 3)
        *_, [compared] = what_if.compare([("As it stands", encounter)])
        *_, tried = what_if.how_many(HowMany(encounter, GUARD, 0.99))
    finally:
        workers.close()
    assert (len(tried[2].won), tried[2].won) == (40, compared.won)
    assert len(tried[1].won) < 40
