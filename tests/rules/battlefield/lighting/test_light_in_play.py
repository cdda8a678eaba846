"""Light decides the fight, under every rule system: the odds, muzzle flash, lamps, switches and what is thrown."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings

from maps.base.errors import Refusal
from maps.model.map import Lamp, Switch, Window
from rules.actions.fight import Act, Finish, Pass, Restart
from rules.actions.lights import SetLamp, UseSwitch
from rules.actions.movement import Move
from rules.battlefield import perception
from rules.battlefield.destruction.throwables import OFFER as THROW
from rules.battlefield.lighting.light import light_at
from rules.controller.game import GameController
from rules.engine.apply import preview, turn_of
from rules.engine.orders import SHOOT_LAMP, Order
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.engine.wearing_off import time_of
from rules.model.encounter import Throwables
from rules.party import sight
from rules.planning.threat import Threat, threat_map
from tests.support.floors.floor_plans import seeds, spot, wall, walls_round
from tests.support.floors.storeys import UPSTAIRS, YARD, two_storeys, with_things
from tests.support.play import as_gm
from tests.support.ready.night import ADA, GUARD, LAMP, go_of, gunman, light_on_the_card, night, shot_at, with_luck
from tests.support.stage import encounter_on

pytestmark = pytest.mark.parametrize("system", NAMES)

OVER_THE_GUARD = Lamp(at=(17, 11))
KIT = {"throwables": Throwables(flare=1, smoke=2, flash=1)}


def odds(encounter, who=ADA, target=GUARD):
    return preview(encounter, shot_at(encounter, who, target)).chance


def offered(encounter, key, who=ADA):
    return any(offer.key == key for offer in system_of(encounter).offers(encounter, encounter.combatant(who)))


def log(encounter):
    return " ".join(event.text for event in encounter.log.events())


def at_lamp(encounter, floor=1):
    lamp = encounter.map.floor(floor).lamps[-1]
    return Order(actor=ADA, action=SHOOT_LAMP, thing=lamp.id, floor=floor, point=lamp.at)


def throw(kind, at):
    return Order(actor=ADA, action=THROW.key, point=at, choices={"throwable": kind})


def landed(encounter, order):
    return with_luck(encounter, order, lambda after: "scatters" not in log(after))


def passed_until(encounter, over):
    """The encounter once something is over, and how many turns that took."""
    start = time_of(turn_of(encounter))
    for _ in range(200):
        if over(encounter):
            return encounter, time_of(turn_of(encounter)) - start
        encounter = as_gm(encounter, Pass(turn_of(encounter).acting))
    raise AssertionError("it never ended")


def test_worse_light_is_named_and_worsens_the_odds(system):
    bright, dim, dark = (go_of(night(system, LAMP, ambient=level), ADA) for level in ("bright", "dim", "dark"))
    assert odds(bright) > odds(dim) > odds(dark)
    sizes = (1, 2) if system == "fudge" else (2, 6)
    assert [light_on_the_card(each, shot_at(each)) for each in (bright, dim, dark)] == [
        set(),
        {("Dim light", sizes[0])},
        {("Firing blind: dark", sizes[1])},
    ]


def test_two_in_the_dark_gain_nothing_from_being_unseen(system):
    dusk, dark = (go_of(night(system, ambient=level), ADA) for level in ("dim", "dark"))
    assert odds(dusk) > odds(dark)


def test_thermal_sight_shoots_as_by_day(system):
    by_heat = go_of(night(system, LAMP, eyes={"senses": "thermal"}), ADA)
    assert odds(by_heat) == odds(go_of(night(system, ambient="bright"), ADA))


def test_a_shot_from_the_dark_must_be_noticed(system):
    if system == "fnff2020":
        pytest.skip("The target of a shot makes no roll in these rules.")
    unseen, seen = (go_of(night(system, LAMP, *more), GUARD) for more in ((), (OVER_THE_GUARD,)))
    (target,) = preview(unseen, shot_at(unseen, GUARD, ADA)).targets
    assert f"notice:{ADA}" in [check.key for check in target.checks]
    assert not any(check.has("turning") for check in target.checks)
    assert odds(unseen, GUARD, ADA) > odds(seen, GUARD, ADA)


def fired_and_missed(system):
    start = go_of(night(system, LAMP), GUARD)
    order = shot_at(start, GUARD, ADA).but(then_move=True)
    unhurt = start.combatant(ADA).character
    return with_luck(start, order, lambda after: after.combatant(ADA).character == unhurt and after.steps > start.steps)


def test_muzzle_flash_gives_him_away(system):
    fired = fired_and_missed(system)
    line = perception.line_to(fired, fired.combatant(ADA), fired.combatant(GUARD))
    assert (line.light, line.light_reason, sight.seen(fired)) == ("dim", "muzzle flash", {ADA, GUARD})
    assert sight.seen(as_gm(fired, Move(GUARD, ((17, 12),)))) == {ADA}


def test_a_muzzle_flash_lasts_until_the_next_go_begins(system):
    fired = fired_and_missed(system)
    waiting = go_of(as_gm(fired, Pass((GUARD,))) if GUARD in turn_of(fired).acting else fired, ADA)
    assert waiting.combatant(GUARD).muzzle_flash
    assert not go_of(as_gm(waiting, Pass((ADA,))), GUARD).combatant(GUARD).muzzle_flash
    assert not as_gm(fired, Finish()).combatant(GUARD).muzzle_flash


def test_poor_light_helps_a_hider(system):
    found = {}
    for level in ("bright", "dim", "dark"):
        encounter = go_of(night(system, ambient=level, hiding=True), ADA)
        found[level] = light_on_the_card(encounter, Order(actor=ADA, action="spot", target=GUARD))
    sizes = (1, 2) if system == "fudge" else (2, 6)
    assert found == {"bright": set(), "dim": {("In dim light", sizes[0])}, "dark": {("In the dark", sizes[1])}}


def test_shot_lamp_goes_out(system):
    start = go_of(night(system, OVER_THE_GUARD, ada=(12, 10)), ADA)
    order = at_lamp(start)
    lucky = with_luck(start, order, lambda after: after.map.floors[0].lamps[0].broken)
    game = GameController(start.but(seed=lucky.seed))
    game.perform(Act(order))
    assert light_at(game.encounter, game.encounter.combatant(GUARD)) == "dark"
    assert game.encounter.combatant(ADA).muzzle_flash
    assert preview(game.encounter, order).refusal
    game.undo()
    assert light_at(game.encounter, game.encounter.combatant(GUARD)) == "bright"


def test_a_miss_leaves_the_lamp_burning(system):
    start = go_of(night(system, Lamp(at=(15, 10))), ADA)
    assert 0 < preview(start, at_lamp(start)).chance < 1
    missed = with_luck(start, at_lamp(start), lambda after: "at a lamp" in log(after) and "shatters" not in log(after))
    assert missed.map.floors[0].lamps[0].shining


def test_a_lamp_is_seen_over_a_wall_that_hides_a_man_but_not_through_a_full_one(system):
    high = Lamp(at=(17, 10), height=5)
    over, behind = (go_of(night(system, wall(15, 0, 15, 20, top=top), high), ADA) for top in (2.2, None))
    assert not preview(over, at_lamp(over)).breaches
    assert preview(behind, at_lamp(behind)).breaches == ("Ada cannot see that lamp.",)


def test_a_lamp_in_the_yard_is_shot_through_an_upper_window(system):
    house = with_things(two_storeys(), YARD, Lamp(at=(20, 10)))
    house = house.but(floors=tuple(floor.but(ambient="dark") for floor in house.floors))
    cast = [gunman(system, "Ada", (9.5, 10), floor=UPSTAIRS), gunman(system, "Guard", (40, 3), 2)]
    start = go_of(encounter_on(house, system, cast), ADA)
    assert not preview(start, at_lamp(start, YARD)).breaches
    after = with_luck(start, at_lamp(start, YARD), lambda after: after.map.floor(YARD).lamps[0].broken)
    assert [wall.window.broken for wall in after.map.floor(UPSTAIRS).walls if wall.window] == [True]


def test_nothing_of_the_night_is_offered_by_day_or_to_one_who_carries_none(system):
    by_day, by_night = go_of(night(system, LAMP, ambient="bright"), ADA), go_of(night(system, LAMP, eyes=KIT), ADA)
    assert [offered(each, key) for each in (by_day, by_night) for key in (SHOOT_LAMP, THROW.key)] == [0, 0, 1, 1]


def test_a_switch_works_its_circuit_but_mends_no_lamp(system):
    wired = [Lamp(at=(17, y), circuit="Mains") for y in (10, 30)]
    start = night(system, *wired, LAMP, Switch(at=(1, 1), circuit="Mains"), Switch(at=(2, 2)))

    def shining(*actions):
        return [lamp.shining for lamp in as_gm(start, *actions).map.floors[0].lamps]

    assert shining(UseSwitch(1, 4)) == [False, False, True]
    assert shining(UseSwitch(1, 4), SetLamp(1, 2, "broken"), UseSwitch(1, 4)) == [True, False, True]
    assert shining(UseSwitch(1, 4), Restart()) == [True, True, True]
    with pytest.raises(Refusal, match="works no lamp"):
        shining(UseSwitch(1, 5))


def test_a_flare_shows_the_guard_for_six_turns(system):
    lit = landed(go_of(night(system, eyes=KIT), ADA), throw("flare", (15, 12)))
    assert (sight.seen(lit), lit.combatant(ADA).throwables.flare) == ({ADA, GUARD}, 0)
    assert not lit.combatant(ADA).muzzle_flash
    out, turns = passed_until(lit, lambda now: not now.map.floors[0].lamps)
    assert (sight.seen(out), turns) == ({ADA}, pytest.approx(6, abs=0.51))
    assert not as_gm(lit, Finish()).map.floors[0].lamps


def test_smoke_hides_for_three_turns(system):
    smoky = landed(go_of(night(system, ambient="bright", eyes=KIT), ADA), throw("smoke", (11, 10)))
    assert (sight.seen(smoky), smoky.combatant(ADA).throwables.smoke) == ({ADA}, 1)
    clear, turns = passed_until(smoky, lambda now: not now.map.floors[0].areas)
    assert (sight.seen(clear), turns) == ({ADA, GUARD}, pytest.approx(3, abs=0.51))


def test_smoke_stays_on_its_side_of_walls_and_glass(system):
    glazed = night(system, wall(12, 0, 12, 20, window=Window()), ambient="bright", eyes=KIT)
    (cloud,) = landed(go_of(glazed, ADA), throw("smoke", (11, 10))).map.floors[0].areas
    across = [x for x, _ in cloud.outline]
    assert (min(across), max(across)) == (pytest.approx(7, abs=0.4), pytest.approx(12, abs=0.01))


@pytest.mark.parametrize(
    ("changes", "things", "dazzled"),
    [
        ({}, (), [GUARD]),
        ({"facing": 0}, (), []),
        ({"guard": (27, 10)}, (), []),
        ({}, (wall(16.5, 0, 16.5, 20),), []),
        ({"ada": (9, 10)}, (), [ADA, GUARD]),
    ],
)
def test_a_flash_dazzles_those_who_have_it_near_in_view_and_in_front(system, changes, things, dazzled):
    start, order = go_of(night(system, *things, ambient="bright", eyes=KIT, **changes), ADA), throw("flash", (16, 10))
    assert [row.target for row in preview(start, order).targets] == dazzled
    assert [who.id for who in landed(start, order).combatants if who.dazzled] == dazzled


def test_the_dazzled_fire_blind_for_a_turn(system):
    flashed = landed(go_of(night(system, ambient="bright", eyes=KIT), ADA), throw("flash", (16, 10)))
    his_go = go_of(flashed, GUARD)
    assert {name for name, _ in light_on_the_card(his_go, shot_at(his_go, GUARD, ADA))} == {"Firing blind: dazzled"}
    assert 0.49 < passed_until(flashed, lambda now: not now.combatant(GUARD).dazzled)[1] < 2


@settings(max_examples=6)
@given(seed=seeds)
def test_the_threat_map_gives_the_odds_of_the_card_by_night(system, seed):
    rng = Random(seed)
    senses = [{"senses": rng.choice(["plain", "plain", "low_light", "thermal"])} for _ in range(2)]
    lamps = [Lamp(at=spot(rng), bright=2.5, dim=5) for _ in range(3)]
    encounter = night(system, *lamps, *walls_round(0, 0, 20, 20), guard=(10.1, 10.1), eyes=senses[0], **senses[1])
    encounter = go_of(encounter.but(map=encounter.map.but(width=20, height=20)), GUARD)
    found, tactics, wrong = threat_map(encounter, 1, Threat(ADA)), system_of(encounter).tactics, 0
    for _ in range(20):
        at = tuple((int(metres / found.step) + 0.5) * found.step for metres in spot(rng))
        there = encounter.with_combatants(encounter.combatant(ADA).but(at=at))
        guard, ada = there.combatant(GUARD), there.combatant(ADA)
        line = replace(perception.line_to(there, guard, ada), from_behind=False, in_front=True)
        wrong += found.chance_at(at) != pytest.approx(tactics.hit_chance(there, guard, ada, line))
    # A ring of light is a circle to the card and a polygon to the map, so a spot on its very edge may differ.
    assert wrong <= 1
