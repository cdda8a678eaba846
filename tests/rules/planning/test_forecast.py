import math

import pytest

from rules.engine.apply import turn_of
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.fudge.model.character import person
from rules.planning.forecast import HARMS, alternatives, forecasts, sampled
from tests.support.floors.floor_plans import wall
from tests.support.ready.planning import duel, gunman


def attacks(encounter):
    who = encounter.combatant(turn_of(encounter).acting[0])
    return dict(system_of(encounter).tactics.attacks(encounter, who, encounter.combatant(3 - who.id)))


def by_harm(forecast):
    return [sum(chance for outcome, chance in forecast.outcomes if outcome.harm == harm) for harm in HARMS]


@pytest.mark.parametrize("system", NAMES)
def test_outcome_odds_agree_with_many_seeded_real_resolutions(system):
    east = gunman(system, armour=["Leather"]) if system != "fudge" else None
    west = gunman(system, ref=9) if system != "fudge" else person("Good", {"Guns": "Good"}, ["Small handgun"])
    encounter = duel(system, west, east or west, things=[wall(14.5, 8, 14.5, 12, top=1)], begun=True)
    order, tries = next(iter(attacks(encounter).values())), 600
    (exact,) = forecasts(encounter, order)
    *_, real = sampled(encounter, order, order.target, tries)
    assert (exact.samples, real.samples) == (0, tries)
    assert sum(by_harm(exact)) == pytest.approx(1)
    assert sum(chance > 0.02 for chance in by_harm(exact)) >= 3
    for chance, share in zip(by_harm(exact), by_harm(real), strict=True):
        assert abs(chance - share) <= 3.5 * math.sqrt(chance * (1 - chance) / tries) + 1e-9


def test_what_is_too_costly_to_count_is_sampled():
    encounter = duel("fnff", west=gunman("fnff", "Submachine gun", ref=9), begun=True)
    found = list(forecasts(encounter, attacks(encounter)["Full auto"], samples=30))
    assert [each.samples for each in found] == [10, 20, 30]
    assert 0 < found[-1].out < 1


def test_choices_are_compared_and_aiming_helps():
    encounter = duel("fnff", west=gunman("fnff", "Submachine gun", ref=9), begun=True)
    ways = attacks(encounter)
    found = alternatives(encounter, ways["Full auto"])
    assert [each.label for each in found] == [*ways, "Aim first"]
    assert [each.label for each in found if each.chosen] == ["Full auto"]
    assert found[-1].to_hit > found[0].to_hit
    assert found[-1].aiming.action == "aim"
