import pytest

from maps.editing.outlines import rectangle
from rules.actions.fight import Begin, Finish, Pass, Restart
from rules.actions.movement import Place
from rules.actions.rulings import LiftRuling, MakeRuling
from rules.engine.apply import play, preview, turn_of
from rules.engine.orders import Order
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.model.rulings import Ruling
from tests.support.stage import staged

pytestmark = pytest.mark.parametrize("system", NAMES)
MUD = Ruling(reason="Mud", value=-2, on="attacks")


def brawl(system, *rulings):
    return play(staged(system, theirs=((6.5, 5.5),), begun=True), *map(MakeRuling, rulings))


def attack(encounter, who=1):
    one, other = encounter.combatant(who), encounter.combatant(3 - who)
    return system_of(encounter).tactics.attacks(encounter, one, other)[0][1]


def reasons(encounter, order):
    shown = preview(encounter, order)
    checks = (*shown.checks, *(check for target in shown.targets for check in target.checks))
    return {(each.label, each.value) for check in checks for each in check.modifiers if each.key.startswith("ruling")}


def ruled(encounter, who=1):
    return bool(reasons(encounter, attack(encounter, who)))


def test_a_ruling_is_a_named_modifier_that_moves_the_odds_and_can_be_switched_off(system):
    plain, muddy = brawl(system), brawl(system, MUD.but(value=-4))
    order = attack(plain)
    assert reasons(muddy, order) == {("Mud", -4)}
    assert preview(muddy, order).chance < preview(plain, order).chance
    off = order.but(overrides=order.overrides.toggled("attack", "ruling:0"))
    assert preview(muddy, off).chance == preview(plain, order).chance


def test_an_attack_is_a_shot_or_a_blow_and_never_both(system):
    both = brawl(system, MUD.but(on="shots"), MUD.but(on="blows", reason="Ice"))
    assert len(reasons(both, attack(both))) == 1


def test_a_ruling_on_defence_helps_the_one_attacked(system):
    plain, blessed = brawl(system), brawl(system, Ruling(reason="Blessed", value=3, on="defence", who=(2,)))
    assert preview(blessed, attack(plain)).chance < preview(plain, attack(plain)).chance
    assert not ruled(blessed, 2)


def test_a_ruling_on_tasks_reaches_a_task_and_no_attack(system):
    ruling = brawl(system, MUD.but(on="tasks"))
    offers = system_of(ruling).offers(ruling, ruling.combatant(1))
    assert any(reasons(ruling, Order(actor=1, action=offer.key)) for offer in offers)
    assert not ruled(ruling)


def test_it_bears_only_on_those_named_or_in_its_area(system):
    named, area = brawl(system, MUD.but(who=(2,))), brawl(system, MUD.but(area=rectangle((4, 4), (6, 7))))
    assert [ruled(named, 1), ruled(named, 2), ruled(area, 1), ruled(area, 2)] == [False, True, True, False]
    assert not ruled(play(area, Place(1, (6.5, 6.5))))


def test_until_the_end_of_next_turn(system):
    encounter, stood = brawl(system, MUD.but(until=2)), {}
    while (turn := turn_of(encounter)).number < 4:
        stood.setdefault(turn.number, set()).add(bool(encounter.rulings))
        encounter = play(encounter, Pass(turn.acting))
    assert stood == {1: {True}, 2: {True}, 3: {False}}


def test_only_a_ruling_until_lifted_outlasts_the_fight_and_restart_brings_back_the_prepared(system):
    prepared = MUD.but(until="end_of_fight")
    begun = play(staged(system), MakeRuling(prepared), Begin(), MakeRuling(MUD), MakeRuling(MUD.but(until=9)))
    assert play(begun, Finish()).rulings == (MUD,)
    assert play(begun, Finish(), LiftRuling(MUD)).rulings == ()
    assert play(begun, Restart()).rulings == (prepared,)
