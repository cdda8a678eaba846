import pytest

from rules.actions.fight import Pass
from rules.engine import preview, turn_of
from rules.fnff import SYSTEM
from rules.planning.forecast import forecasts
from tests.rules.fnff.arena import do, fight, log, luger, order, scar, sheet, shot, staged, wait_for, wounds


def hurt(now, location, level, *dice, who=2, how="add"):
    return do(now, order("set_wound", actor=who, location=location, level=level, how=how), *dice)


def status(now, who=2):
    return SYSTEM.status(now, now.combatant(who))


def test_the_head_doubles_before_armour():
    now = do(fight(scar(), luger(armour=["Helmet"])), shot(), 10, 1, 1, 9)
    assert "Head (×2): 18 damage less 14 stopped, Flesh" in log(now)


def test_bludgeoning_is_divided_before_armour_and_leather_meets_a_blade_whole():
    now = fight(scar("Club", "Sword"), luger(at=(6, 10), armour=["Leather"]))
    assert "Torso (÷5): 2 damage less 4 stopped, no harm" in log(
        do(now, order("hand_to_hand", 2, blows="one"), 10, 1, 3, 12)
    )
    now = fight(scar("Sword", body=10), luger(at=(6, 10), armour=["Leather"]))
    assert "Torso: 8 damage less 4 stopped" in log(do(now, order("hand_to_hand", 2, blows="one"), 10, 1, 3, 6))


def test_two_wounds_alike_make_the_next_level_but_flesh_wounds_never_do():
    now = staged(scar(), luger())
    for level in ("flesh", "flesh", "critical", "serious", "serious"):
        now = hurt(now, "torso", level)
    assert wounds(now) == [("torso", "flesh"), ("torso", "flesh"), ("torso", "mortal")]
    assert status(now).wounds == ("Torso: Mortal, dying", "Torso: Flesh ×2")
    assert (status(now).harm, status(now).body) == ("grave", {"torso": "grave"})
    assert status(hurt(now, "torso", "mortal")).harm == "dead"
    assert wounds(hurt(now, "torso", "serious", how="set")) == [("torso", "serious")]
    assert wounds(hurt(now, "torso", "none")) == []


@pytest.mark.parametrize(("die", "harm", "stance"), [(5, "serious", "standing"), (6, "out", "prone")])
def test_a_serious_wound_asks_for_a_consciousness_save(die, harm, stance):
    now = do(fight(scar(), luger()), shot(), 10, 1, 3, 5, die)
    assert (status(now).harm, now.combatant(2).stance) == (harm, stance)
    assert status(hurt(staged(scar(), luger()), "torso", "serious", die, how="save")).harm == harm


def test_the_dying_save_each_turn_until_they_are_aided():
    now = hurt(fight(scar(intelligence=8, first_aid=4), luger(at=(6, 10))), "torso", "mortal")
    now = do(wait_for(wait_for(now, 1), 1), Pass((1,)))
    assert status(do(now, Pass((2,)), 5)).harm == "dead"
    now = do(now, Pass((2,)), 4)
    assert preview(now, order("aid", 2)).chance == pytest.approx(0.3)
    assert list(forecasts(now, order("aid", 2))) == []
    assert sheet(do(now, order("aid", 2), 7)).dying
    now = do(now, order("aid", 2), 8)
    while turn_of(now).number == 2:
        now = do(now, Pass(turn_of(now).acting))
    assert status(now).wounds == ("Torso: Mortal, stable",)


def test_a_useless_arm_holds_a_pistol_but_no_rifle():
    now = hurt(fight(scar("Hunting rifle", "Light pistol"), luger()), "left_arm", "critical", who=1)
    assert preview(now, shot()).breaches == ("Scar has no sound arm for that weapon.",)
    now = wait_for(do(now, SYSTEM.tactics.upkeep(now, now.combatant(1))), 1)
    assert not preview(now, shot()).breaches


def test_lasting_injuries_are_offered_once_a_wound_suggests_them():
    now = staged(scar(), luger())
    assert "record_injury" not in [each.key for each in SYSTEM.offers(now, now.combatant(2))]
    now = hurt(now, "head", "serious")
    assert "record_injury" in [each.key for each in SYSTEM.offers(now, now.combatant(2))]
    now = do(do(now, order("record_injury", actor=2)), order("record_injury", actor=2, injury="", words=" Deaf "))
    assert status(now).wounds[1:] == ("Lost eye", "Deaf")


def test_healing_is_a_level_a_month():
    now = hurt(hurt(staged(scar(), luger()), "head", "mortal"), "torso", "serious")
    assert wounds(do(now, order("heal", actor=2))) == [("head", "critical"), ("torso", "flesh")]
    assert wounds(do(now, order("heal", actor=2, months="2"))) == [("head", "serious")]


def test_the_gm_can_bring_back_the_dead():
    now = do(hurt(staged(scar(), luger()), "head", "dead"), order("wake", actor=2))
    assert (status(now).out, wounds(now)) == (False, [("head", "mortal")])


def test_the_margin_may_add_to_damage():
    assert "Torso: 4 damage" in log(do(fight(scar(), luger(), options=["margin_adds_damage"]), shot(), 1, 3, 3, 3))


@pytest.mark.parametrize(("damage", "stops"), [(10, 10), (11, 9)])
def test_pierced_armour_may_wear(damage, stops):
    now = do(fight(scar(), luger(armour=["Vest"]), options=["armour_wears"]), shot(), 10, 1, 3, damage)
    assert sheet(now).armour.torso.stops == stops
