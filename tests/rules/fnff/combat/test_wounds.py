import pytest

from rules.actions.fight import Pass
from rules.engine.apply import preview, turn_of
from rules.fnff import SYSTEM
from rules.fnff.model.gear import Carried
from rules.planning.forecast import forecasts
from tests.support.fnff import fight, log, luger, order, scar, sheet, shot, staged, wait_for, wounds
from tests.support.play import do


def hurt(encounter, location, level, *dice, who=2, how="add"):
    return do(encounter, order("set_wound", actor=who, location=location, level=level, how=how), *dice)


def status(encounter, who=2):
    return SYSTEM.describe(encounter, encounter.combatant(who))


def test_the_head_doubles_before_armour():
    encounter = do(fight(scar(), luger(armour=["Helmet"])), shot(), 10, 1, 1, 9)
    assert "Head (×2): 18 damage less 14 stopped, Flesh" in log(encounter)


def test_bludgeoning_is_divided_before_armour_and_leather_meets_a_blade_whole():
    encounter = fight(scar("Club", "Sword"), luger(at=(6, 10), armour=["Leather"]))
    assert "Torso (÷5): 2 damage less 4 stopped, no harm" in log(
        do(encounter, order("hand_to_hand", 2, blows="one"), 10, 1, 3, 12)
    )
    encounter = fight(scar("Sword", body=10), luger(at=(6, 10), armour=["Leather"]))
    assert "Torso: 8 damage less 4 stopped" in log(do(encounter, order("hand_to_hand", 2, blows="one"), 10, 1, 3, 6))


def test_two_wounds_alike_make_the_next_level_but_flesh_wounds_never_do():
    encounter = staged(scar(), luger())
    for level in ("flesh", "flesh", "critical", "serious", "serious"):
        encounter = hurt(encounter, "torso", level)
    assert wounds(encounter) == [("torso", "flesh"), ("torso", "flesh"), ("torso", "mortal")]
    assert status(encounter).wounds == ("Torso: Mortal, dying", "Torso: Flesh ×2")
    assert (status(encounter).condition.harm, status(encounter).body) == ("grave", {"torso": "grave"})
    assert status(hurt(encounter, "torso", "mortal")).condition.harm == "dead"
    assert wounds(hurt(encounter, "torso", "serious", how="set")) == [("torso", "serious")]
    assert wounds(hurt(encounter, "torso", "none")) == []


@pytest.mark.parametrize(("die", "harm", "stance"), [(5, "serious", "standing"), (6, "out", "prone")])
def test_a_serious_wound_asks_for_a_consciousness_save(die, harm, stance):
    encounter = do(fight(scar(), luger()), shot(), 10, 1, 3, 5, die)
    assert (status(encounter).condition.harm, encounter.combatant(2).stance) == (harm, stance)
    assert status(hurt(staged(scar(), luger()), "torso", "serious", die, how="save")).condition.harm == harm


def test_the_dying_save_each_turn_until_they_are_aided():
    encounter = hurt(fight(scar(intelligence=8, first_aid=4), luger(at=(6, 10))), "torso", "mortal")
    encounter = do(wait_for(wait_for(encounter, 1), 1), Pass((1,)))
    assert status(do(encounter, Pass((2,)), 5)).condition.harm == "dead"
    encounter = do(encounter, Pass((2,)), 4)
    assert preview(encounter, order("aid", 2)).chance == pytest.approx(0.3)
    assert list(forecasts(encounter, order("aid", 2))) == []
    assert sheet(do(encounter, order("aid", 2), 7)).dying
    encounter = do(encounter, order("aid", 2), 8)
    while turn_of(encounter).number == 2:
        encounter = do(encounter, Pass(turn_of(encounter).acting))
    assert status(encounter).wounds == ("Torso: Mortal, stable",)


def test_a_useless_arm_holds_a_pistol_but_no_rifle():
    encounter = hurt(fight(scar("Hunting rifle", "Light pistol"), luger()), "left_arm", "critical", who=1)
    assert preview(encounter, shot()).breaches == ("Scar has no sound arm for that weapon.",)
    encounter = wait_for(do(encounter, SYSTEM.tactics.upkeep(encounter, encounter.combatant(1))), 1)
    assert not preview(encounter, shot()).breaches


def test_lasting_injuries_are_offered_once_a_wound_suggests_them():
    encounter = staged(scar(), luger())
    assert "record_injury" not in [offer.key for offer in SYSTEM.offers(encounter, encounter.combatant(2))]
    encounter = hurt(encounter, "head", "serious")
    assert "record_injury" in [offer.key for offer in SYSTEM.offers(encounter, encounter.combatant(2))]
    encounter = do(
        do(encounter, order("record_injury", actor=2)), order("record_injury", actor=2, injury="", words=" Deaf ")
    )
    assert status(encounter).wounds[1:] == ("Lost eye", "Deaf")


def test_healing_is_a_level_a_month():
    encounter = hurt(hurt(staged(scar(), luger()), "head", "mortal"), "torso", "serious")
    assert wounds(do(encounter, order("heal", actor=2))) == [("head", "critical"), ("torso", "flesh")]
    assert wounds(do(encounter, order("heal", actor=2, months="2"))) == [("head", "serious")]


def test_the_gm_can_bring_back_the_dead():
    encounter = do(hurt(staged(scar(), luger()), "head", "dead"), order("wake", actor=2))
    assert (status(encounter).condition.out, wounds(encounter)) == (False, [("head", "mortal")])


def test_the_margin_may_add_to_damage():
    assert "Torso: 4 damage" in log(do(fight(scar(), luger(), options=["margin_adds_damage"]), shot(), 1, 3, 3, 3))


@pytest.mark.parametrize(("damage", "stops"), [(10, 10), (11, 9)])
def test_pierced_armour_may_wear(damage, stops):
    encounter = do(fight(scar(), luger(armour=["Vest"]), options=["armour_wears"]), shot(), 10, 1, 3, damage)
    assert sheet(encounter).armour.torso.stops == stops


@pytest.mark.parametrize("kind", ["gun", "shotgun"])
def test_a_weapon_with_no_damage_hits_and_hurts_nobody(kind):
    zapper = Carried(name="Zapper", kind=kind, damage="none", shots=5)
    encounter = fight(scar(zapper), luger(), options=["margin_adds_damage"])
    assert "No damage" in " ".join(preview(encounter, shot()).notes)
    encounter = do(encounter, shot(), 10, 1, 1)
    assert (wounds(encounter), "is not hurt" in log(encounter)) == ([], True)
