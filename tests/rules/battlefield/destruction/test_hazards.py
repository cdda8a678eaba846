from itertools import product
from random import Random

import pytest

from maps.base.errors import Refusal
from maps.editing.outlines import prop_in, usual_box
from rules.actions.fight import Act, Begin, Finish, Pass, Restart
from rules.actions.hazards import BlowUp, DealDamage, PutOutFire, SetOff, StartFire
from rules.actions.movement import Move, Place
from rules.actions.prep import EditMap
from rules.battlefield.destruction.hazards import Blast
from rules.battlefield.fires import fires_on
from rules.battlefield.lighting.light import light_at
from rules.controller.game import GameController
from rules.engine.apply import play, turn_of
from rules.engine.orders import Order
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from tests.support.floors.floor_plans import wall
from tests.support.stage import staged, with_value

pytestmark = pytest.mark.parametrize("system", NAMES)


def thing(kind, x, y):
    return prop_in(kind, usual_box(kind, (x, y), 0))


def harm(encounter, who):
    return system_of(encounter).condition(encounter, encounter.combatant(who)).harm


def told(encounter, words):
    return [event for event in encounter.log.events() if words in event.text]


def burning(encounter):
    return fires_on(encounter.map.floors[0])


def to_turn(encounter, number):
    while turn_of(encounter).number < number:
        encounter = play(encounter, Pass(turn_of(encounter).acting))
    return encounter


def gently(encounter):
    """Fire does no damage, so that nobody drops out."""
    return encounter.but(rules=with_value(encounter.rules, ("fire", "fire_damage"), "0"))


def test_damage_is_rolled_anew_for_each_and_none_hurts_nobody(system):
    start = staged(system)
    after = play(start, DealDamage((1, 2), "1d6+40", "torso"))
    assert "unhurt" not in (harm(after, 1), harm(after, 2))
    rolled = [roll.label for event in after.log.events() for roll in event.rolls if roll.purpose == "damage"]
    assert rolled == ["Damage to Ours 1", "Damage to Theirs 1"]
    assert harm(play(start, DealDamage((1,), "0")), 1) == "unhurt"
    with pytest.raises(Refusal, match="not a dice roll"):
        play(start, DealDamage((1,), "lots"))


def test_armour_stops_damage_unless_it_is_ignored_and_is_still_worn_after(system):
    start = staged(system)
    rules, who = system_of(start), start.combatant(1)
    outcomes = set()
    for template, damage in product(rules.templates(start.rules), "1248"):
        dressed = start.with_combatants(who.but(character=template.make(Random(1))))
        if not rules.condition(dressed, dressed.combatant(1)).army:
            plain, bare = (play(dressed, DealDamage((1,), damage, "torso", ignores)) for ignores in (False, True))
            assert bare.combatant(1).character.armour == dressed.combatant(1).character.armour
            outcomes.add((harm(plain, 1) == "unhurt", harm(bare, 1) == "unhurt"))
    assert (True, False) in outcomes
    assert (False, True) not in outcomes


def test_a_blast_catches_those_in_its_radius_but_not_behind_stone(system):
    places = (6, 5), (5, 9.5), (5, 11), (3, 5)
    start = staged(system, wall(4, 0, 4, 8, material="stone"), wall(3.8, 0, 3.8, 8, material="stone"), ours=places)
    blast = Blast(1, (5, 5), system_of(start).hazards.usual.blast, 5)
    assert [who.id for who, _ in blast.caught(start)] == [1, 2]
    assert [event.target for event in told(play(start, SetOff(blast)), "the blast hits")] == [1, 2]


def test_a_blast_weakens_with_distance(system):
    start = staged(system)
    near, far = (system_of(start).hazards.at_distance(start, 20, distance, 5) for distance in (0.5, 4.9))
    assert near == 20
    assert far == 20 if system == "fnff2020" else far < 20, "as with that system's grenades"


def test_the_party_hears_of_a_blast_only_if_it_sees_the_spot(system):
    for spot, heard in (((8, 12), True), ((15, 15), False)):
        game = GameController(staged(system, wall(10, 0, 10, 20, material="stone")))
        game.perform(SetOff(Blast(1, spot, "1", 1)))
        assert ("A blast goes off" in game.encounter.knowledge.heard) == heard


def test_barrels_set_each_other_off_once_each_and_leave_fire(system):
    barrels = [thing("fuel_barrel", x, 15) for x in (5, 6.5, 8, 19)]
    start = staged(system, *barrels, begun=True)
    start = start.but(rules=with_value(start.rules, ("fire", "fuel_damage"), "30"))
    after = play(start, BlowUp(1, start.map.floors[0].props[0].id))
    assert len(told(after, "fuel barrel explodes")) == len(burning(after)) == 3
    assert [prop.outline for prop in after.map.floors[0].props] == [barrels[-1].outline]


def test_a_wrecked_car_explodes_and_stays_as_cover_that_cannot_explode_again(system):
    after = play(staged(system, thing("car", 10, 15)), SetOff(Blast(1, (10, 13.5), "200", 3)))
    (wreck,) = after.map.floors[0].props
    assert (wreck.noun, len(told(after, "The car explodes"))) == ("burnt-out car", 1)
    assert len(told(play(after, SetOff(Blast(1, (10, 13.5), "200", 3))), "explodes")) == 1


def test_a_dented_car_a_deleted_barrel_and_fuel_under_the_house_rule_do_not_explode(system):
    start = staged(system, thing("car", 10, 15), thing("fuel_barrel", 2, 2), begun=True)
    dented = play(start, SetOff(Blast(1, (10, 13.9), str(start.rules.toughness.stopping["car_body"] + 1), 3)))
    assert dented.map.floors[0].props[0].damage == 1
    deleted = play(start, EditMap(start.map.with_floor(start.map.floors[0].but(props=()))))
    inert = start.but(rules=with_value(start.rules, ("fire", "fuel_explodes"), False))
    for after in (dented, deleted, play(inert, SetOff(Blast(1, (2, 3), "200", 2)))):
        assert not told(after, "explodes")


def test_an_attack_on_a_barrel_sets_it_off(system):
    start = staged(system, thing("fuel_barrel", 6.5, 5.5), begun=True)
    who, barrel = start.combatant(1), start.map.floors[0].props[0]
    offers = system_of(start).offers(start, who)
    action = next(offer.key for offer in offers if offer.aims == "thing" and offer.group == "Attack")
    attack = Act(Order(actor=1, action=action, thing=barrel.id))
    ends = [to_turn(play(start.but(seed=seed), attack, anyway=True), 2) for seed in range(10)]
    assert any(told(end, "explodes") for end in ends)
    assert all(bool(told(end, "explodes")) != bool(end.map.floors[0].props) for end in ends)


def test_a_fire_of_two_turns_burns_at_the_end_of_each_and_then_goes_out(system):
    lit = play(gently(staged(system, begun=True)), StartFire(1, (5.5, 5.5), 1.5, 2))
    assert burning(to_turn(lit, 2))
    after = to_turn(lit, 5)
    assert [event.target for event in told(after, "The fire hits")] == [1, 1]
    assert not burning(after)


def test_walking_through_a_fire_burns_and_walking_out_of_one_does_not(system):
    lit = play(gently(staged(system)), StartFire(1, (8, 5.5), 1, 3))
    assert len(told(play(lit, Move(1, ((11, 5.5),))), "The fire hits")) == 1
    assert not told(play(lit, Place(1, (8, 5.5)), Move(1, ((11, 5.5),))), "The fire hits")


def test_a_prepared_fire_waits_for_the_fight_ends_with_it_and_returns_on_restart(system):
    prepared = play(staged(system), StartFire(1, (10, 15), 1, 3))
    begun = play(prepared, Move(1, ((6, 6),)), Begin())
    assert burning(begun)
    assert not burning(play(begun, Finish()))
    assert burning(play(begun, Restart())) == burning(prepared)


def test_a_fire_gives_light_until_it_is_put_out(system):
    start = staged(system)
    night = play(start, EditMap(start.map.with_floor(start.map.floors[0].but(ambient="dark"))))
    lit = play(night, StartFire(1, (8, 5.5), 1, None))
    assert [light_at(lit, who) for who in lit.combatants] == ["bright", "dim"]
    assert light_at(play(lit, PutOutFire(1, (8, 5.5))), lit.combatants[0]) == "dark"
