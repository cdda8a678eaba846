"""The silhouette on the card shows what the dice can really strike."""

import pytest

from maps.model.body import LOCATIONS
from rules.battlefield.gunfire.locations import showing
from rules.dice.modifiers import Overrides
from rules.engine.apply import preview
from rules.fudge.model.character import person
from tests.support import fnff, fudge
from tests.support.floors.floor_plans import map_of, wall
from tests.support.play import do

LOW_WALL = wall(14.5, 5, 14.5, 15, top=1.0)


def firefight(weapon):
    return fnff.fight(fnff.scar(weapon), fnff.luger(), things=[LOW_WALL])


def fray(weapon):
    people = fudge.shooter(gun=weapon), fudge.foe(person(), 5)
    return fudge.fight(*people, floor=map_of(LOW_WALL).floors[0], locational=True)


def uncovered(now, order):
    shown = preview(now, order)
    checks = (*shown.checks, *(check for each in shown.targets for check in each.checks))
    (key,) = (check.key for check in checks if check.has("cover"))
    return order.but(overrides=Overrides().toggled(key, "cover"))


def bright(now, order):
    return showing(next(each for each in preview(now, order).targets if each.target == 2).line.exposed)


@pytest.mark.parametrize(
    ("setting", "weapon", "order"),
    [
        (firefight, "Hunting rifle", fnff.shot()),
        (firefight, "Shotgun", fnff.order("shoot", 2)),
        (firefight, "Submachine gun", fnff.order("suppress", point=(15, 10))),
        (fray, "Rifle", fudge.order()),
        (fray, "Grenade", fudge.order("blast", target=None).but(point=(13.5, 10))),
    ],
)
def test_nothing_is_hatched_once_cover_is_off(setting, weapon, order):
    now = setting(weapon)
    assert "left_leg" not in bright(now, order)
    assert bright(now, uncovered(now, order)) == LOCATIONS


def test_a_fudge_attack_can_then_strike_what_was_hidden():
    now, order = fray("Rifle"), fudge.order(called="left_leg")
    after = do(now, uncovered(now, order), fudge.BEST, fudge.WORST)
    assert list(fudge.status(after).body) == ["left_leg"]
