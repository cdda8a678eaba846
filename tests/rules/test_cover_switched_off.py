"""The silhouette on the card shows what the dice can really strike."""

import pytest

from maps.body import LOCATIONS
from rules.actions.fight import Act
from rules.engine import preview
from rules.fudge.character import person
from rules.locations import showing
from rules.modifiers import Overrides
from tests.maps.plans import map_of, wall
from tests.rules.fnff import arena as fnff
from tests.rules.fudge import arena as fudge

LOW_WALL = wall(14.5, 5, 14.5, 15, top=1.0)


def firefight(weapon):
    return fnff.fight(fnff.scar(weapon), fnff.luger(), things=[LOW_WALL])


def fray(weapon):
    people = fudge.shooter(gun=weapon), fudge.foe(person(), 5)
    return fudge.fight(*people, floor=map_of(LOW_WALL).floors[0], locational=True)


def uncovered(now, order):
    shown = preview(now, order)
    checks = (*shown.checks, *(check for each in shown.prospects for check in each.checks))
    (key,) = (check.key for check in checks if check.has("cover"))
    return order.but(overrides=Overrides().toggled(key, "cover"))


def bright(now, order):
    return showing(next(each for each in preview(now, order).prospects if each.target == 2).line.exposed)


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
    after = fudge.run(now, Act(uncovered(now, order)), dice=[fudge.BEST, fudge.WORST])
    assert list(fudge.status(after).body) == ["left_leg"]
