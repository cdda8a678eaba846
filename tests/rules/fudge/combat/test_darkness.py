"""Poor light under each preset."""

import pytest

from maps.editing import edits
from maps.model.map import Floor, Lamp
from rules.engine.orders import Order
from rules.fudge.model.character import person
from tests.support.fudge import BEST, FIRST, ann, card, defence, fight, foe
from tests.support.play import do, values


def gunfight(ambient, *lamps, rules="Core", weapon="Rifle"):
    floor = edits.add(Floor(ambient=ambient), lamps)
    return fight(ann(person("Good", FIRST, [weapon])), foe(person(), 9), rules=rules, floor=floor)


@pytest.mark.parametrize("rules", ["Core", "Firefight!", "Death Munchkin"])
def test_each_step_of_light_costs_a_level(rules):
    cards = [card(gunfight(level, rules=rules)) for level in ("bright", "dim", "dark")]
    assert [values(shown.checks[0]).get("light") for shown in cards] == [None, -1, -2]
    assert cards[0].chance > cards[1].chance > cards[2].chance


def test_death_munchkin_has_cannot_see_for_a_shot_from_the_dark():
    encounter = gunfight("dark", Lamp(at=(19, 10)), rules="Death Munchkin")
    assert values(defence(encounter))["unseen"] == -2
    assert not any(check.key.startswith("notice") for check in card(encounter).targets[0].checks)


def test_poor_light_hinders_both_who_trade_blows():
    fencers = ann(person("Fair", FIRST, ["Dagger"])), foe(person("Fair", weapons=["Dagger"]))
    encounter = fight(*fencers, floor=Floor(ambient="dim"), pacing="simultaneous")
    assert [values(check)["light"] for check in (card(encounter).checks[0], defence(encounter))] == [-1, -1]


def test_a_blast_breaks_the_bulbs_in_reach_but_leaves_a_fire():
    lamps = Lamp(at=(10, 22)), Lamp(at=(11, 22), flicker=True), Lamp(at=(10, 30))
    after = do(gunfight("dark", *lamps, weapon="Grenade"), Order(actor=1, action="blast", point=(10, 20)), BEST)
    assert [lamp.broken for lamp in after.map.floors[0].lamps] == [True, False, False]
