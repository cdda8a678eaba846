import pytest

from maps.model.map import Floor, Lamp, Switch, Window
from rules.actions.fight import Act, Begin, Pass
from rules.actions.lights import UseSwitch
from rules.actions.movement import Move
from rules.actions.stealth.guards import MakeNoise
from rules.dice.asking import Seeded
from rules.engine.apply import turn_of
from rules.engine.protocols.hazards import Injury
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.model.briefing import Spot
from rules.model.encounter import Throwables
from rules.model.events import Event, Strike
from rules.planning.patrols import LetTimePass
from rules.stealth.noise import Noise, carries, noises_in
from tests.support.floors.floor_plans import wall
from tests.support.play import do
from tests.support.ready.guards import ADA, GUARD, OTHER, caught, guard, guarded, states, told, with_luck
from tests.support.ready.night import go_of, shot_at

HERE = Spot(floor=1, at=(30, 10))


@pytest.mark.parametrize(
    ("things", "metres"),
    [
        ((), 60),
        ((wall(25, 0, 25, 20),), 30),
        ((wall(25, 0, 25, 10), wall(25, 10, 25, 20)), 30),
        ((wall(25, 0, 25, 20), wall(27, 0, 27, 20, material="plasterboard")), 21),
        ((wall(25, 0, 25, 20, window=Window()),), 42),
        ((wall(25, 0, 25, 20, window=Window(broken=True)),), 60),
        ((wall(25, 0, 25, 20, door="closed", material="wood"),), 42),
        ((wall(25, 0, 25, 20, door="open"),), 60),
        ((wall(25, 0, 25, 20, top=1.1),), 60),
    ],
)
def test_each_wall_takes_its_share_of_a_shout(things, metres):
    state = guarded("fudge", *things)
    assert carries(state, Noise("shout", HERE), state.combatant(GUARD)) == pytest.approx(metres)


def test_each_floor_halves_it():
    state = guarded("fudge")
    state = state.but(map=state.map.but(floors=(*state.map.floors, Floor(id=2), Floor(id=3))))
    assert [carries(state, Noise("shout", HERE), state.combatant(GUARD).but(floor=n)) for n in (2, 3)] == [30, 15]


def test_a_shout_alerts_the_near_troubles_the_far_and_misses_the_rest(system):
    others = [guard(system, f"At {x}", (x, 10), dazzled=True) for x in (35, 60, 85)]
    after = caught(guarded(system, guards=[guard(system), *others]), Move(ADA, ((5, 5),)))
    assert states(after) == ["alert", "alert", "suspicious", "unaware"]
    assert after.combatant(OTHER).watch.drawn_to.at == after.combatant(ADA).at


def test_a_guard_goes_to_a_noise_through_a_door_looks_round_and_goes_back(system):
    things = wall(25, 0, 25, 9), wall(25, 9, 25, 11, door="closed", material="wood"), wall(25, 11, 25, 70)
    state = do(guarded(system, *things, ada=(5, 60), ambient="dark"), MakeNoise("crash", HERE))
    assert states(state) == ["suspicious"]
    places = []
    for _ in range(12):
        state = do(state, LetTimePass())
        places.append(state.combatant(GUARD).at)
    assert places[0] == pytest.approx((24, 10), abs=0.3)
    assert max(places) == pytest.approx((30, 10), abs=1.5)
    back = state.combatant(GUARD)
    assert (back.at, back.facing, states(state)) == (pytest.approx((20, 10), abs=0.3), 180, ["unaware"])


def test_one_who_is_told_to_hold_only_turns_to_a_noise(system):
    sniper = guard(system)
    state = guarded(system, ada=(5, 60), ambient="dark", guards=[sniper.but(briefing=sniper.briefing.but(task="hold"))])
    turned = with_luck(state, MakeNoise("crash", HERE), LetTimePass()).combatant(GUARD)
    assert (turned.at, turned.facing) == ((20, 10), 0)


def test_a_shot_wakes_those_who_took_no_go_and_tells_their_tactics_where(system):
    far = guard(system, "Far", (60, 40), facing=0)
    state = go_of(guarded(system, wall(50, 0, 50, 70), guards=[guard(system), far]), ADA)
    for _ in range(4):
        assert turn_of(state).acting == (ADA,)
        state = go_of(with_luck(state, Pass((ADA,))), ADA)
    state = with_luck(state, Act(shot_at(state)))
    assert state.combatant(OTHER).watch.state == "alert"
    assert any(lead.spot.at == (25, 5) for lead in state.memory_of(2).leads)
    assert OTHER in turn_of(go_of(state, OTHER)).acting


def test_blasts_and_broken_glass_are_noises_where_they_happen():
    before = guarded("fnff", wall(25, 9, 25, 10, window=Window()))
    floor = before.map.floors[0]
    after = before.but(map=before.map.with_floor(floor.but(walls=(floor.walls[0].but(window=Window(broken=True)),))))
    blast = Event(kind="attack", text="", path=((3, 3),), floor=1, strike=Strike(form="blast", radius=4))
    assert [(noise.sound, noise.spot.at) for noise in noises_in(before, after, [blast])] == [
        ("blast", (3, 3)),
        ("crash", (25, 9.5)),
    ]
    assert not list(noises_in(before, after, [Event(kind="gm", text="The GM changes the map.")]))


def test_a_guard_who_finds_a_friend_down_raises_the_alarm(system):
    state = guarded(system, guards=[guard(system), guard(system, "Friend", (10, 10))])
    step = Step(state, Seeded(1))
    system_of(state).hazards.injure(step, [Injury(OTHER, 200, "A safe", among=("head",), ignores_armour=True)])
    after = do(step.encounter, LetTimePass())
    assert "Guard sees that Friend is down. Guard shouts the alarm." in told(after)


def test_when_the_lights_go_out_the_nearest_guard_sees_to_the_switch(system):
    things = Lamp(at=(20, 10), circuit="Mains"), Switch(at=(30, 10), circuit="Mains")
    guards = [guard(system), guard(system, "Other", (18, 10)), guard(system, "Outside", (20, 40), facing=90)]
    state = guarded(system, *things, ada=(40, 60), guards=guards, ambient="dark")
    after = do(state, UseSwitch(1, state.map.floors[0].switches[0].id))
    assert states(after) == ["suspicious", "suspicious", "unaware"]
    assert [after.combatant(who).watch.drawn_to.at for who in (GUARD, OTHER)] == [(30, 10), (18, 10)]
    assert with_luck(after, *[LetTimePass()] * 4).map.floors[0].lamps[0].on


def test_a_smoke_grenade_only_clatters_but_a_flash_grenade_bangs():
    before = guarded("fnff", throwables=Throwables(smoke=1, flash=1))
    throw = Event(kind="attack", text="", actor=ADA, path=((25, 5), (3, 3)), strike=Strike(form="blast"))
    for left, sound in ((Throwables(flash=1), "scuffle"), (Throwables(smoke=1), "blast")):
        after = before.with_combatants(before.combatant(ADA).but(throwables=left))
        assert [noise.sound for noise in noises_in(before, after, [throw])] == [sound]


def test_nobody_slips_into_hiding_before_the_eyes_of_a_foe_who_is_no_guard(system):
    onlooker = guard(system, "Onlooker", (30, 5)).but(watch=None)
    assert not with_luck(guarded(system, guards=[guard(system), onlooker]), Begin()).combatant(ADA).hiding


def test_the_unnoticed_begin_the_fight_with_an_ambush_and_the_spotted_do_not(system):
    unseen = with_luck(guarded(system), Move(ADA, ((5, 5),)), Begin())
    assert unseen.combatant(ADA).hiding
    assert turn_of(unseen).acting == (ADA,)
    assert "surprises" not in told(unseen)
    assert (turn_of(unseen).title == "Ambush") == (system == "fnff")
    seen = caught(guarded(system), Move(ADA, ((5, 5),)), Begin())
    assert not seen.combatant(ADA).hiding
    assert turn_of(seen).title != "Ambush"
