import pytest

from maps.model import Window
from rules.actions.fight import Act, Pass
from rules.actions.movement import Move, TakeStance
from rules.asking import Seeded, Typed
from rules.engine import apply, preview, turn_of
from rules.fnff import SYSTEM
from rules.fnff.fight import footing
from rules.modifiers import Extra, Overrides
from tests.maps.plans import area, prop, wall
from tests.rules.fnff.arena import (
    MISS,
    attack_of,
    defence_of,
    do,
    fight,
    loaded,
    log,
    luger,
    order,
    scar,
    sheet,
    shot,
    until,
    wait_for,
    wounds,
)

LOW_WALL = wall(14.5, 8, 14.5, 12, top=1.0, material="wood")


def overruled(asked, *off):
    return asked.but(overrides=Overrides(off=off))


@pytest.mark.parametrize(("metres", "added"), [(1, 0), (2, 1), (12.5, 1), (13, 2), (25, 2), (50, 3), (100, 4)])
def test_range_bands(metres, added):
    assert defence_of(fight(scar(), luger(at=(5 + metres, 10)), side=120), shot())["range"] == added


def test_a_shot_that_cannot_be_made_says_why():
    now = fight(scar(), luger(at=(106, 10)), luger(at=(15, 20)), things=[wall(10, 12, 10, 30)], side=120)
    assert preview(now, shot(None)).refusal == "Click a target."
    assert preview(now, shot(2)).refusal == "Luger is out of range: the most is 100 m."
    assert preview(now, shot(3)).refusal.startswith("Luger 2 is out of sight.")
    assert [ring.radius for ring in SYSTEM.rings(now, now.combatant(1))] == [1.5, 12.5, 25, 50, 100]


@pytest.mark.parametrize(
    ("stance", "things", "label", "value"),
    [
        ("prone", [], "Prone", 1),
        ("standing", [LOW_WALL], "Over cover", 2),
        ("crouching", [LOW_WALL.but(top=0.97)], "Torso hidden", 6),
        ("standing", [wall(14.5, 0, 14.5, 10)], "Behind a corner", 2),
    ],
)
def test_the_map_picks_the_position(stance, things, label, value):
    check = preview(fight(scar(), luger(stance=stance), things=things), shot()).prospects[0].checks[0]
    assert [(each.label, each.value) for each in check.modifiers[3:]] == [(label, value)]


@pytest.mark.parametrize(("side", "value"), [(1, 3), (2, 2)])
def test_only_someone_of_another_side_is_a_hostage(side, value):
    assert defence_of(fight(scar(), luger(), luger(at=(14.2, 10.3), side=side)), shot())["cover"] == value


def test_cover_can_be_switched_off_or_fired_through():
    now = fight(scar(), luger(), things=[LOW_WALL])
    assert wounds(do(now, overruled(shot(), ("defence:2", "cover")), 1, 3, 8, 3)) == [("right_leg", "flesh")]
    assert "Right leg: 9 damage less 5 stopped, Flesh" in log(do(now, shot(cover="through"), 10, 1, 8, 9))
    assert "Head (×2): 6 damage, Serious" in log(do(now, shot(cover="through"), 10, 1, 1, 3, 1))


def test_glass_stops_a_little():
    now = fight(scar(), luger(), things=[wall(10, 0, 10, 20, material="glass")])
    assert "Torso: 6 damage less 2 stopped, Flesh" in log(do(now, shot(), 10, 1, 3, 6))


def test_the_gm_can_switch_off_the_halving_and_add_a_modifier():
    now = fight(scar(), luger())
    asked = shot(called="left_arm")
    assert preview(now, asked).checks[0].total_shown == "(1d10 + 14) ÷ 2"
    asked = asked.but(
        overrides=Overrides(off=(("attack", "called"),), extra=(Extra(check="attack", value=-3, label="Dark"),))
    )
    assert preview(now, asked).chance == pytest.approx(0.45)
    assert wounds(do(now, asked, 2, 1, 3)) == [("left_arm", "flesh")]


def test_automatic_fire_cannot_be_called():
    card = preview(fight(scar("Submachine gun"), luger()), shot(fire="burst", called="head"))
    assert "called" not in [choice.key for choice in card.choices]
    assert not card.checks[0].has("called")


def test_the_halving_options():
    now = fight(scar(), luger(), options=["die_after_halving"])
    assert "(14 against 21)" in log(do(now, shot(called="head"), 7, 10))
    now = do(fight(scar(), luger(), options=["moving_halves_attack"]), Move(1, ((6, 10),)))
    assert "(10 against 21)" in log(do(now, shot(), 7, 10))
    assert "(5 against 21)" in log(do(now, shot(called="head"), 7, 10))


@pytest.mark.parametrize(
    ("answers", "result"),
    [(["+", 3], [("right_arm", "flesh")]), (["0", "left_leg", 3], [("left_leg", "flesh")]), (["-"], [])],
)
def test_the_universal_called_shot_table(answers, result):
    now = fight(scar(), luger(), options=["universal_called_shot"])
    assert preview(now, shot(called="right_arm")).chance == pytest.approx(0.48)
    assert wounds(do(now, shot(called="right_arm"), 5, 5, *answers)) == result


def test_the_unaware_do_not_roll_and_are_never_the_better_for_it():
    assert defence_of(fight(scar(), luger()), shot(aware="unaware")) == {"size": 7, "range": 1, "distance": 3}
    far = preview(fight(scar(), luger(at=(45, 10))), shot(aware="unaware")).prospects[0].checks[0]
    assert (far.dice, far.total) == (None, 10 + 3 + 1)


def test_failing_to_notice_leaves_the_target_unaware_for_the_phase():
    now = do(fight(scar(), luger(facing=0)), shot(), 9, 1, 3, 3)
    assert now.combatant(2).facing == 0
    assert len(wounds(do(now, shot(), 1, 3, 3))) == 2


def test_attacking_turns_the_attacker():
    now = fight(scar(facing=170), luger())
    assert attack_of(now, shot())["turning"] == -2
    assert do(now, shot(), *MISS).combatant(1).facing == 0


def test_many_hits_are_asked_for_at_once():
    now, answers, cards = fight(scar("Submachine gun"), luger(armour=["Flak vest"])), {}, []
    for typed in ({"attack": "5", "defence": "9"}, {"Location": "3", "Damage": "4"}):
        asked = apply(now, Act(shot(fire="auto")), Typed(Seeded(0), answers, {1, 2})).questions
        answers |= {key: next(value for word, value in typed.items() if word in key) for key in asked}
        cards.append(len(asked))
    done = apply(now, Act(shot(fire="auto")), Typed(Seeded(0), answers, {1, 2})).encounter
    assert cards == [2, 10]
    assert (loaded(done), wounds(done)) == (0, [])


def test_a_shotgun_catches_friends_and_an_open_choke_is_wider_and_weaker():
    now = fight(scar("Shotgun"), luger(), luger(at=(12, 10.8), side=1))
    assert [each.target for each in preview(now, shot()).prospects] == [2]
    card = preview(now, shot(choke="open"))
    assert [(each.target, each.friend) for each in card.prospects] == [(3, True), (2, False)]
    assert card.notes[0].startswith("Shotgun: 3d6 damage")
    now = do(now, shot(choke="open"), 10, 1, 1, 5, 9, 3, 3)
    assert wounds(now, 3) == [("left_leg", "flesh"), ("right_leg", "flesh")]
    assert "Torso (half): 2 damage, Flesh\nTorso (half): 1 damage, Flesh" in log(now)


def test_a_shotgun_rerolls_hidden_pairs_and_loses_a_hidden_half():
    now = fight(scar("Shotgun"), luger(), things=[LOW_WALL])
    assert wounds(do(now, shot(), 10, 1, 5, 4, 9)) == [("torso", "flesh")] * 2
    now = fight(scar("Shotgun"), luger(stance="crouching"), things=[LOW_WALL.but(top=0.97)])
    assert wounds(do(now, shot(), 10, 1, 4)) == [("head", "flesh")]


def test_an_auto_shotgun_hits_by_margin_on_its_own_column():
    now = fight(scar("Auto shotgun"), luger(armour=["Flak vest"]))
    assert defence_of(now, shot(fire="auto"))["range"] == -7
    now = do(now, shot(fire="auto"), 1, 9, 9, 9, 4, 4)
    assert "2 hits" in log(now)
    assert loaded(now) == 5


def test_suppression_stops_whoever_it_hits_and_lasts_until_the_next_action():
    now = do(fight(scar("Submachine gun"), luger(at=(15, 6), ma=6)), order("suppress", point=(15, 10), rounds="2"), 10)
    assert loaded(now) == 28
    hit = do(now, Move(2, ((15, 14),)), 1, 3, 2)
    assert hit.combatant(2).at == pytest.approx((15, 7.5))
    now = until(hit, 1)
    assert now.zones
    assert not do(now, order("dodge")).zones
    assert not do(now, Pass((1,))).zones
    assert not do(now, order("knock_out")).zones


def test_suppression_catches_one_who_rises_from_cover_and_runs_out():
    now = fight(scar("Submachine gun"), luger(stance="prone"), things=[LOW_WALL])
    now = do(now, order("suppress", point=(15, 10), rounds="1"), 10)
    now = do(now, TakeStance(2, "standing"), 1, 3, 2)
    assert (wounds(now), now.zones) == ([("torso", "flesh")], ())


def test_smoke_hides_from_a_shot_but_not_from_suppression():
    now = fight(scar("Submachine gun"), luger(), things=[area("smoke", 9, 5, 11, 15)])
    assert preview(now, shot()).refusal
    assert preview(now, order("suppress", point=(15, 10))).prospects[0].chance > 0


def test_a_grenade_that_misses_scatters_up_to_a_wall():
    now = fight(scar("Grenade"), luger(at=(23, 12)), luger(at=(25, 10)), things=[wall(24, 0, 24, 30)])
    now = do(now, order("throw_grenade", point=(20, 10)), 1, 1, 10, 3, 5, 1, 5)
    assert (wounds(now, 2), wounds(now, 3), loaded(now)) == ([("torso", "serious")], [], 2)
    assert "The brick wall is not harmed." in log(now)
    assert "it scatters 3.9 m" in log(now)


def test_an_area_with_nobody_in_it_says_so():
    assert "Nobody is in the way." in preview(fight(scar("Shotgun"), luger()), order("shoot", point=(5, 20))).notes
    now = do(fight(scar("Grenade", athletics=9), luger()), order("throw_grenade", point=(10, 20)), 10)
    assert "The blast catches nobody." in log(now)


def test_a_grenade_needs_a_hand_and_a_clear_throw():
    now = fight(scar("Knife", "Grenade"), luger(), things=[wall(10, 0, 10, 30)])
    assert len(preview(now, order("throw_grenade", point=(20, 10))).breaches) == 2


def test_a_break_needs_a_grapple_and_finds_a_limb():
    now, wrench = (
        fight(scar(martial_arts=9), luger(at=(6, 10), ref=8, athletics=0)),
        order("hand_to_hand", 2, technique="break"),
    )
    assert preview(now, wrench).refusal == "A break needs a grapple first."
    now = do(do(now, order("hand_to_hand", 2, technique="grapple"), 5, 5), wrench, 5, 5, 3, 6, 5, 1)
    assert wounds(now) == [("right_arm", "flesh")]
    escape = SYSTEM.tactics.upkeep(now, now.combatant(2))
    assert preview(now, escape).chance == 0
    bribed = escape.but(overrides=Overrides(off=(("hold", "martial_arts"),)))
    assert SYSTEM.figures(do(now, bribed, 2, 1), 1)
    assert not SYSTEM.figures(do(now, bribed, 3, 1), 1)


def test_a_throw_floors_and_stuns():
    now = do(fight(scar(), luger(at=(6, 10))), order("hand_to_hand", 2, technique="throw"), 10, 1, 3, 2, 2)
    assert (now.combatant(2).stance, SYSTEM.status(now, now.combatant(2)).tags) == ("prone", ("stunned",))
    assert turn_of(wait_for(now, 2)).clock == "Turn 1, phase 3"


def test_hand_to_hand_needs_reach():
    assert preview(fight(scar("Knife"), luger()), order("hand_to_hand", 2)).refusal.startswith("Luger is 10 m away.")


@pytest.mark.parametrize(
    ("thing", "seen"),
    [
        (wall(10, 9, 10, 11, door="closed", material="wood"), "The door gives way"),
        (wall(10, 9, 10, 11, door="closed", material="wood", secret=True), "The wall gives way"),
        (prop(10, 9, 11, 11), "The crate is wrecked"),
    ],
)
def test_what_breaks_is_told_for_onlookers_with_its_place(thing, seen):
    now = fight(scar("Hunting rifle"), luger(), things=[thing])
    now = do(now, order("break_something", thing=1, point=(10, 10)), 10, 30)
    assert [(each.effect, each.path) for each in now.log.events() if each.effect] == [(seen, ((10, 10),))]


def test_a_door_wears_down_and_then_hides_nobody():
    now = fight(scar(), luger(), things=[wall(10, 9, 10, 11, door="closed", material="wood")])
    now = do(now, order("break_something", thing=1, fire="one"), 1, 18)
    assert now.map.floor(1).walls[0].damage == 13
    assert preview(now, shot()).refusal
    mended = do(wait_for(now, 1), order("repair", thing=1, difficulty="easy"), 5, anyway=True)
    assert mended.map.floor(1).walls[0].damage == 0
    now = do(now, order("break_something", thing=1), 1, 7)
    assert not now.map.floor(1).walls
    assert not preview(now, shot()).refusal


def test_a_broken_wall_loses_a_metre():
    now = fight(scar("Hunting rifle"), luger(), things=[wall(10, 0, 10, 20, material="plasterboard")])
    now = do(now, order("break_something", thing=1, point=(10, 10)), 1, 17)
    assert [(each.a[1], each.b[1]) for each in now.map.floor(1).walls] == [(0, 9.5), (10.5, 20)]


def test_a_broken_window_leaves_its_sill_and_lintel():
    now = fight(scar("Hunting rifle"), luger(), things=[wall(10, 9, 10, 11, window=Window())])
    now = do(now, order("break_something", thing=1), 1, 5)
    assert [(each.bottom, each.top, each.window) for each in now.map.floor(1).walls] == [
        (0, 0.9, None),
        (2.1, None, None),
    ]


def test_a_prop_can_be_hacked_apart_but_hardly_kicked():
    now = fight(scar("Sword"), luger(), things=[prop(6, 9.5, 7, 10.5)])
    assert not do(now, order("break_something", thing=1), 5, 5, 13, 12).map.floor(1).props
    assert "is not harmed" in log(do(now, order("break_something", thing=1, technique="kick"), 5, 5, 12, 12))
    assert sheet(now, 1).weapon(now.rules).ready


def test_a_grapple_offers_to_hold_and_stops_a_runner():
    now = fight(scar(), luger(at=(6, 10)))
    now = now.but(fight=now.fight.but(footings={**now.fight.footings, 2: footing(now, 2).but(gait="running")}))
    grapple = order("hand_to_hand", 2, technique="grapple")
    assert {outcome.label for outcome in SYSTEM.tactics.outcomes(now, grapple)} == {"Miss", "Held"}
    assert footing(do(now, grapple, 10, 1), 2).gait == "still"
