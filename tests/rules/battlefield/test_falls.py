"""Climbs, jumps, throws over an edge, ladders and lifts."""

import pytest

from maps.base.errors import Refusal
from maps.editing.floors import with_way_between
from maps.model.map import Floor, Map
from rules.actions.fight import Act, Begin
from rules.actions.movement import Place, TakeStairs, ways_under
from rules.battlefield import falls
from rules.engine.apply import preview
from rules.engine.orders import JUMP_DOWN, Order
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.fudge.model.character import person
from rules.fudge.model.weapons import Armour
from tests.rules.battlefield.test_height import standoff
from tests.support import fnff, fudge
from tests.support.floors.storeys import UPSTAIRS, YARD, box, gallery, two_storeys
from tests.support.play import as_gm, do

EDGE, BELOW = (5.5, 10), (6.5, 10)


def high_gallery(elevation):
    return gallery().with_floor(gallery().floor(UPSTAIRS).but(elevation=elevation))


def moved_to(start, on, *places):
    people = (who.but(floor=floor, at=at) for who, (floor, at) in zip(start.combatants, places, strict=True))
    return do(start.but(map=on).with_combatants(*people), Begin())


def firefight(on, first=(UPSTAIRS, EDGE), second=(YARD, (20, 10))):
    """Scar is up, in armour, with REF 10 and Athletics 0: a task of 15 needs a 5."""
    scar = fnff.scar(ref=10, athletics=0, body=6, armour=["Heavy jacket", "Flak trousers"]).but(side=1, facing=0)
    return moved_to(fnff.staged(scar, fnff.luger(ref=2).but(side=2)), on, first, second)


def in_fudge(on, first=(UPSTAIRS, EDGE), second=(YARD, (20, 10))):
    """Ann is up, in armour, and Fair at everything."""
    ann = fudge.ann(person("Fair", fudge.FIRST).but(armour=(Armour(name="Plate", value=4),)))
    return moved_to(fudge.arena(ann, fudge.target()), on, first, second)


def go(action, point=BELOW):
    return Order(actor=1, action=action, point=point)


def where(encounter, who=1):
    found = encounter.combatant(who)
    return found.floor, found.at, found.stance


@pytest.mark.parametrize(("height", "plain", "leapt"), [(2.9, 0, 0), (3, 1, 0), (5.9, 1, 0), (6, 2, 1), (10, 3, 2)])
def test_a_fall_counts_each_full_3_m_and_a_good_leap_takes_3_m_off(height, plain, leapt):
    assert [falls.steps_fallen(standoff(), height, good) for good in (False, True)] == [plain, leapt]


def test_a_good_leap_from_the_gallery_is_harmless():
    for after in (do(firefight(gallery()), go(JUMP_DOWN), 5), do(in_fudge(gallery()), go(JUMP_DOWN), fudge.LEVEL)):
        assert where(after) == (YARD, BELOW, "standing") and not after.combatant(1).character.wounds


def test_a_bad_landing_is_1d6_to_a_leg_past_armour():
    # The task, a leg, and 2 damage.
    after = do(firefight(gallery()), go(JUMP_DOWN), 4, 10, 2)
    (wound,) = after.combatant(1).character.wounds
    assert where(after) == (YARD, BELOW, "prone") and wound.location.endswith("leg")
    assert after.combatant(1).character.armour.at(wound.location).stops > 6


def test_a_fall_in_fudge_has_damage_factor_2_for_each_3_m_past_armour():
    start = in_fudge(high_gallery(9))
    assert fudge.wounds(do(start, go(JUMP_DOWN), fudge.MINUS), 1) == ["Very Hurt"]
    assert fudge.wounds(do(start, go(JUMP_DOWN), fudge.LEVEL), 1) == ["Hurt"]


def test_the_card_gives_the_dice_of_either_landing():
    (note,) = preview(firefight(high_gallery(9)), go(JUMP_DOWN)).notes
    assert note == "A good landing: 2d6 damage, past armour. A bad one: prone, and 3d6 damage, past armour."


@pytest.mark.parametrize(("staged", "made", "missed"), [(firefight, 5, 4), (in_fudge, fudge.LEVEL, fudge.MINUS)])
def test_a_climber_gets_up_or_falls_back_unhurt(staged, made, missed):
    start = staged(gallery(), first=(YARD, BELOW))
    assert where(do(start, go("climb", EDGE), made)) == (UPSTAIRS, EDGE, "standing")
    slipped = do(start, go("climb", EDGE), missed)
    assert where(slipped) == (YARD, BELOW, "prone") and not slipped.combatant(1).character.wounds


@pytest.mark.parametrize(("staged", "penalty"), [(firefight, -4), (in_fudge, -2)])
def test_a_high_climb_is_harder(staged, penalty):
    shown = preview(staged(high_gallery(9), first=(YARD, BELOW)), go("climb", EDGE))
    assert (shown.title, shown.checks[0].modifiers[-1].value) == ("Climb up 9 m", penalty)


@pytest.mark.parametrize("staged", [firefight, in_fudge])
def test_what_stops_a_climb_or_a_jump(staged):
    def breaches(on, start, action, to):
        return " ".join(preview(staged(on, first=start), go(action, to)).breaches)

    window, wall, outside = (UPSTAIRS, (9.5, 10)), (UPSTAIRS, (9.5, 5)), (YARD, (10.5, 10))
    assert breaches(two_storeys(), window, JUMP_DOWN, (11, 10)) == "The window is in the way. Break it first."
    assert breaches(two_storeys(broken=True), window, JUMP_DOWN, (11, 10)) == ""
    assert breaches(two_storeys(broken=True), outside, "climb", (9.5, 10)) == ""
    assert breaches(two_storeys(), wall, JUMP_DOWN, (11, 5)) == "The wall is in the way."
    assert "has a ceiling overhead" in breaches(gallery(), (YARD, (4, 10)), "climb", EDGE)
    assert "That is 12 m across" in breaches(gallery(), (UPSTAIRS, EDGE), JUMP_DOWN, (17.5, 10))
    assert preview(staged(gallery()), go(JUMP_DOWN, (4, 10))).refusal == "Click a lower spot."


@pytest.mark.parametrize("staged", [firefight, in_fudge])
def test_a_flat_map_offers_no_climbing_and_a_climb_needs_no_fight(staged):
    flat = staged(Map(), first=(YARD, EDGE))
    assert not {"climb", JUMP_DOWN} & {offer.key for offer in system_of(flat).offers(flat, flat.combatant(1))}
    assert preview(staged(gallery()).but(fight=None), go("climb")).refusal == ""


def test_a_level_leap_never_ends_in_open_air():
    assert preview(firefight(gallery()), go("leap")).refusal == "That is a drop of 3 m. Choose Jump down."


def test_a_throw_goes_over_the_railing_unless_the_gm_says_not():
    start = firefight(gallery(), first=(UPSTAIRS, (4.5, 10)), second=(UPSTAIRS, EDGE))
    throw = Order(actor=1, action="hand_to_hand", target=2, choices={"technique": "throw"})
    assert where(as_gm(start, Act(throw)), 2) == (YARD, BELOW, "prone")
    assert where(as_gm(start, Act(throw.choosing(where="down"))), 2) == (UPSTAIRS, EDGE, "prone")


def test_a_throw_over_the_edge_in_fudge_is_strength_against_strength():
    start = in_fudge(gallery(), first=(UPSTAIRS, (4.5, 10)), second=(UPSTAIRS, EDGE))
    thrown = do(start, fudge.order("throw_over"), fudge.PLUS, fudge.LEVEL)
    assert where(thrown, 2) == (YARD, BELOW, "prone") and fudge.wounds(thrown) == ["Scratch"]
    assert where(do(start, fudge.order("throw_over"), fudge.LEVEL, fudge.LEVEL), 2) == (UPSTAIRS, EDGE, "standing")
    inland = in_fudge(gallery(), first=(UPSTAIRS, (1, 10)), second=(UPSTAIRS, (2, 10)))
    assert "not beside an edge" in fudge.card(inland, action="throw_over").refusal


@pytest.mark.parametrize("system", NAMES)
def test_one_who_is_lifted_into_open_air_is_put_down_below(system):
    assert where(do(standoff(system=system), Place(1, (20, 5))))[:2] == (YARD, (20, 5))


@pytest.mark.parametrize("staged", [firefight, in_fudge])
def test_a_ladder_costs_twice_its_height_and_stairs_nothing(staged):
    def used(kind):
        after = do(staged(with_way_between(gallery(), kind, box(5, 9, 6, 11), (YARD, UPSTAIRS))), TakeStairs(1))
        assert after.combatant(1).floor == YARD and f"takes the {kind}" in fudge.log(after)
        return system_of(after).allowance(after, after.combatant(1)).used

    assert (used("ladder"), used("stairs")) == (pytest.approx(6), 0)


def test_a_lift_goes_to_any_floor_of_its_shaft_with_all_who_are_in_it():
    tower = Map(floors=tuple(Floor(id=number, name=f"Floor {number}") for number in range(1, 6)))
    start = in_fudge(with_way_between(tower, "lift", box(4, 9, 7, 11), (1, 2, 4, 5)), (2, (5, 10)), (2, (6, 10)))
    assert set(ways_under(start, start.combatant(1))) == {1, 4, 5}
    assert [who.floor for who in do(start, TakeStairs(1, 5)).combatants] == [5, 5]
    with pytest.raises(Refusal, match="not on any stairs to that floor"):
        do(start, TakeStairs(1, 3))
