"""A blow, a grapple and aid need a clear way at arm height, under every rule system."""

import pytest

from maps.model.map import Window
from rules.actions.fight import Act
from rules.battlefield.targets import touch_problem
from rules.engine.apply import play, preview
from rules.engine.step import Breach
from rules.fnff.model.character import Wound
from rules.fudge.model.character import person
from tests.support import fnff, fudge
from tests.support.floors.floor_plans import map_of, prop, wall
from tests.support.stage import staged


def fnff_orders(*things):
    dying = fnff.luger(at=(11, 10), wounds=[Wound(location="torso", level="mortal")])
    encounter = fnff.fight(fnff.scar("Sword", at=(10, 10), side=1, facing=0), dying.but(name="Bob"), things=things)
    blow = fnff.order("hand_to_hand", 2)
    return encounter, [blow, blow.choosing(technique="grapple"), fnff.order("aid", 2)]


def fudge_orders(*things):
    swordswoman = fudge.ann(person("Fair", fudge.FIRST, ["Medium sword"]))
    encounter = fudge.fight(swordswoman, fudge.target(1), floor=map_of(*things).floors[0])
    return encounter, [fudge.order(), fudge.order("grab")]


@pytest.mark.parametrize("setting", [fnff_orders, fudge_orders])
def test_glass_stops_a_sword(setting):
    encounter, orders = setting(wall(10.5, 8, 10.5, 12, window=Window()))
    for order in orders:
        shown = preview(encounter, order)
        assert (shown.refusal, shown.breaches) == ("", ("The window is in the way of Bob.",))
        with pytest.raises(Breach):
            play(encounter, Act(order))
        assert "Overruled: The window" in fnff.log(play(encounter, Act(order), anyway=True))


@pytest.mark.parametrize("setting", [fnff_orders, fudge_orders])
def test_a_counter_does_not_stop_a_sword(setting):
    encounter, orders = setting(prop(10.3, 8, 10.7, 12, kind="bar", height=1.1))
    assert not any(preview(encounter, order).breaches or preview(encounter, order).refusal for order in orders)


def test_a_blow_allowed_through_a_closed_door_can_be_rolled():
    encounter, orders = fnff_orders(wall(10.5, 8, 10.5, 12, door="closed"))
    for seed in range(5):
        assert "swings at Bob" in fnff.log(play(encounter.but(seed=seed), Act(orders[0]), anyway=True))


@pytest.mark.parametrize(
    ("between", "theirs", "problem"),
    [
        (wall(6, 4, 6, 7, door="closed"), (6.5, 5.5), "The door is in the way of Theirs 1."),
        (wall(6, 4, 6, 7, door="closed", secret=True), (6.5, 5.5), "The wall is in the way of Theirs 1."),
        (wall(6, 4, 6, 7, material="glass"), (6.05, 6.5), "The glass is in the way of Theirs 1."),
        (wall(6, 4, 6, 7, door="open"), (6.5, 5.5), ""),
        (wall(6, 4, 6, 7, material="curtain"), (6.5, 5.5), ""),
        (wall(6, 4, 6, 7, material="railing"), (6.5, 5.5), ""),
        (wall(6, 0, 6, 6), (6.5, 6.5), ""),
        (wall(0, 0, 1, 0), (9.5, 5.5), "Theirs 1 is 4 m away. Move next to them first."),
    ],
)
def test_what_stops_an_arm(between, theirs, problem):
    encounter = staged("fnff", between, theirs=(theirs,))
    assert touch_problem(encounter, *encounter.combatants) == problem
