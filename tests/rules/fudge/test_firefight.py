"""Firefight!: initiative, several actions, guns and melee mishaps."""

import pytest

from maps.base.errors import Refusal
from maps.model.map import Floor, Wall
from rules.actions.fight import Act, Finish, Pass
from rules.actions.movement import Move, TakeStance
from rules.engine.apply import apply, preview, turn_of
from rules.engine.orders import Order
from rules.fudge import SYSTEM
from rules.fudge.model.character import Gift, Wound, carry, person
from rules.fudge.model.weapons import Weapon
from tests.support.fudge import (
    BEST,
    LEVEL,
    MINUS,
    PLUS,
    WORST,
    ann,
    card,
    defence,
    fight,
    foe,
    log,
    next_go,
    offered,
    order,
    shooter,
    status,
    target,
    warmed_up,
    weapon,
    wielded,
    wounds,
)
from tests.support.play import acting, do, values

AREA = ((14, 8), (18, 8), (18, 12), (14, 12))


def firefight(*cast, **options):
    return fight(*cast, rules="Firefight!", **options)


def test_gifts_and_wounds_count_for_initiative_without_dice():
    fast = person("Fair", gifts=[Gift(name="Lightning fast", helps="initiative", bonus=2)])
    encounter = firefight(ann(person("Great", wounds=[Wound(level=3)])), foe(fast), foe(person("Good"), 4))
    assert [(slot.who, slot.note) for slot in turn_of(encounter).slots] == [
        ((2,), "Great"),
        ((3,), "Good"),
        ((1,), "Fair"),
    ]


def test_a_forced_check_orders_two_for_one_round_and_must_come_before_they_act():
    encounter = firefight(ann(person()), foe(person("Great")))
    forced = do(encounter, order("force"), "++00", MINUS)
    assert acting(forced) == (1,)
    assert acting(do(do(forced, Pass((1,))), Pass((2,)))) == (2,)
    assert card(do(encounter, Pass((2,))), action="force").breaches == ("Bob has already begun to act this round.",)


def test_extra_actions_weaken_defence_too_and_minors_get_none():
    busy = do(firefight(shooter(), foe(person("Fair", {}, ["Rifle"], minor=True), 3)), order(actions=2), WORST, BEST)
    assert defence(busy, actor=2, target=1).shown == "Mediocre"
    assert "actions" not in {choice.key for choice in card(busy, actor=2, target=1).choices}


def test_a_trait_that_extra_actions_drag_below_terrible_fails():
    busy = do(firefight(shooter("Legendary"), target()), order(actions=5), WORST, BEST)
    assert card(busy, action="roll", trait="Perception", difficulty=-3).chance == 0
    assert "Failure" in log(do(busy, order("roll", trait="Perception", difficulty=-3), BEST))


def test_a_run_is_one_of_several_actions():
    ran = do(firefight(shooter(), target(14)), Move(1, ((21, 10),)))
    assert (card(ran).breaches, values(card(ran).checks[0])["actions"]) == ((), -1)
    assert acting(do(ran, order(), WORST, BEST)) == (2,)


def test_an_empty_gun_takes_an_action_to_reload():
    empty = next_go(do(warmed_up(firefight(shooter(), target())), order(), "000+", BEST))
    with pytest.raises(Refusal, match="empty"):
        do(empty, order())
    reloaded = do(empty, SYSTEM.tactics.upkeep(empty, empty.combatant(1)))
    assert (weapon(reloaded).state, acting(reloaded)) == ("ready", (2,))


def test_a_jammed_gun_is_out_until_it_is_repaired_after_the_fight():
    jammed = next_go(do(warmed_up(firefight(shooter(), target())), order(), "0000", BEST))
    assert wielded(jammed) == "Unarmed"
    assert card(jammed, action="repair").breaches
    assert weapon(do(do(jammed, Finish()), order("repair"))).state == "ready"


def test_counted_reloads_run_out():
    encounter = firefight(shooter(gun=carry("Rifle", state="empty", reloads=1)), target(), ammunition="reloads")
    dry = next_go(do(warmed_up(next_go(do(encounter, order("reload")))), order(), "000+", BEST))
    assert card(dry, action="reload").breaches == ("Ann has no reloads left.",)
    assert wielded(dry) == "Unarmed"


def test_counted_rounds_limit_the_volley_and_blanks_no_longer_empty():
    gun = carry("Small submachine gun", spent=16)
    encounter = warmed_up(firefight(shooter(gun=gun), target(), ammunition="rounds"))
    modes = next(choice for choice in card(encounter).choices if choice.key == "mode")
    assert [option.label for option in modes.options] == ["Single", "Burst"]
    assert status(do(encounter, order(mode="burst"), "000-", "--", BEST), 1).weapon.startswith(
        "Small submachine gun, empty"
    )
    assert status(do(encounter, order(), "000-", BEST), 1).weapon.startswith("Small submachine gun, 2/20")


def test_reloading_returns_the_ammo_dice_but_volley_dice_always_count():
    encounter = warmed_up(firefight(shooter(gun="Assault rifle"), target(), ammo_dice=True))
    fresh = next_go(do(encounter, order("reload")))
    assert weapon(do(fresh, order(), "0000", BEST)).state == "ready"
    assert weapon(do(fresh, order(mode="full"), BEST, "000+", BEST)).state == "empty"


def test_a_volley_that_does_no_harm_does_none_and_scratches_stay_scratches():
    def burst(armour):
        encounter = firefight(shooter(gun="Small submachine gun"), target(armour=armour))
        return wounds(do(encounter, order(mode="burst"), PLUS, "++", LEVEL))

    assert (burst(["Plate"]), burst(["Plate", "Leather"])) == (["Scratch"] * 3, [])


def test_a_spray_spares_major_characters_friends_and_those_outside_it():
    friend, minor = ann(person(minor=True), (17, 11)), person(minor=True)
    cast = foe(minor, 8), foe(person(), 8, 9), friend, foe(minor, 8, 20), foe(minor, 8, 12)
    shown = card(firefight(shooter(gun="Assault rifle"), *cast), mode="full", spread="spray")
    assert [caught.target for caught in shown.targets] == [2, 6]
    assert shown.targets[1].chance == pytest.approx(shown.chance * (1 - (2 / 3) ** 4))


def test_a_thrown_volley_uses_up_what_is_thrown():
    encounter = firefight(shooter(gun=carry("Shuriken", count=7)), target())
    after = do(encounter, order(mode="burst"), "++00", "+0", LEVEL)
    assert (wounds(after), weapon(after).count) == (["Hurt", "Scratch"], 4)


@pytest.mark.parametrize(
    ("gun", "metres", "modifier"),
    [("Medium handgun", 1, 1), ("Shotgun", 1, 2), ("Rifle", 1, 1), ("Sniper rifle", 8, 0), ("Rifle", 160, -3)],
)
def test_distance_doubles_both_signs_and_never_passes_zero(gun, metres, modifier):
    assert card(firefight(shooter(gun=gun), target(metres))).checks[0].total == modifier


@pytest.mark.parametrize(
    ("gun", "metres", "breach"),
    [("Sniper rifle", 3, "Too close"), ("Shotgun", 41, "Too far"), ("Dagger", 11, "Too far")],
)
def test_a_weapon_keeps_to_its_range(gun, metres, breach):
    assert card(firefight(shooter(gun=gun), target(metres))).breaches[0].startswith(breach)


def test_a_spear_reaches_two_and_a_half_metres_in_hand_and_is_thrown_beyond():
    assert weapon(do(firefight(shooter(gun="Spear"), target(2.5)), order(), WORST, BEST)).state == "ready"
    thrown = next_go(do(firefight(shooter(gun="Spear"), target(30)), order(), WORST, BEST))
    assert card(thrown, action="pick_up").breaches == ("It lies 30.0 m away.",)


def test_lethality_and_piercing_change_gun_damage():
    gun = Weapon(name="Rifle, armour-piercing", kind="gun", damage=7, farthest="Great", piercing=3)
    encounter = firefight(shooter(gun=gun), target(armour=["Bulletproof vest"]), lethality=2)
    assert card(encounter).targets[0].checks[-1].total == 9


def test_a_fumble_is_a_strength_check_against_the_blunt_factor():
    encounter = firefight(shooter(gun="Medium sword"), target(1))
    assert wounds(do(encounter, order(), "000+", LEVEL, "++00")) == ["Very Hurt"]
    dropped = do(encounter, order(), "000+", LEVEL, PLUS)
    assert (wounds(dropped), weapon(dropped).state) == ([], "dropped")
    back = do(next_go(dropped), order("pick_up"))
    assert (weapon(back).state, acting(back)) == ("ready", (2,))
    stolen = do(dropped, order("pick_up", actor=2))
    assert (status(stolen, 1).weapon, status(stolen, 2).weapon) == ("Unarmed", "Medium sword")


def test_a_broken_weapon_still_cuts_for_less():
    broken = next_go(do(firefight(shooter(gun="Medium sword"), target(1)), order(), "0000", LEVEL))
    assert card(broken).targets[0].checks[-1].total == 2


def test_a_whip_lashes_its_wielder_on_three_blanks():
    after = do(firefight(shooter(gun="Whip"), target(4)), order(), "000+", WORST)
    assert (wounds(after, 1), wounds(after, 2), weapon(after).state) == (["Scratch"], [], "ready")


def suppressing(victim, **options):
    encounter = firefight(shooter(gun="Small submachine gun"), victim, **options)
    return do(encounter, Order(actor=1, action="suppress", area=AREA))


def test_a_tied_grit_check_stays_put_for_the_round_and_the_zone_lifts_next_turn():
    walk = Move(2, ((16, 10),))
    cowed = do(do(suppressing(target(10)), walk, LEVEL, LEVEL), walk)
    assert cowed.combatant(2).at == (20, 10)
    assert (len(cowed.zones), len(next_go(cowed).zones)) == (1, 0)


def test_rising_or_firing_inside_counts_as_entering():
    held = suppressing(foe(person("Fair", {}, ["Rifle"]), 6, stance="crouching"))
    assert do(held, TakeStance(2, "standing"), MINUS, LEVEL).combatant(2).stance == "crouching"
    assert wounds(do(held, order(actor=2, target=1), MINUS, LEVEL), 1) == []
    assert wounds(do(held, order(actor=2, target=1), PLUS, LEVEL, WORST, BEST, PLUS, LEVEL), 1) == ["Incapacitated"]


def test_the_card_warns_of_the_grit_check_and_then_of_having_failed_it():
    held, shot = suppressing(foe(person("Fair", {}, ["Rifle"]), 6)), order(actor=2, target=1)
    assert any("takes a Grit check" in note for note in preview(held, shot).notes)
    cowed = do(held, TakeStance(2, "crouching"))
    cowed = do(cowed, TakeStance(2, "standing"), MINUS, LEVEL)
    assert "failed a Grit check" in " ".join(preview(cowed, shot).breaches)
    overruled = apply(cowed, Act(shot), anyway=True)
    assert any(event.kind == "attack" and event.actor == 2 for event in overruled.events)


def test_suppression_in_the_dark_gives_the_shooter_away():
    dark = Floor(ambient="dark")
    assert suppressing(target(10), floor=dark).combatant(1).muzzle_flash


def test_the_fallen_are_no_longer_defending():
    defending = do(firefight(shooter(), target()), order("defend"))
    assert "defending" in status(defending, 1).tags
    who = defending.combatant(1)
    fallen = who.but(character=who.character.but(wounds=(Wound(level=4),)))
    assert "defending" not in status(defending.with_combatants(fallen), 1).tags


def test_one_shot_down_stops_at_the_edge_and_players_may_skip_the_check():
    gunner = foe(person("Good", {}, ["Assault rifle"]), 12)
    encounter = firefight(ann(person(minor=True)), gunner, players_need_grit=False)
    held = do(encounter, Order(actor=2, action="suppress", area=AREA))
    after = do(held, Move(1, ((17, 10),)), BEST, WORST)
    assert (status(after, 1).condition.out, after.combatant(1).at) == (True, pytest.approx((13.75, 10)))


def test_suppression_needs_an_automatic_and_an_area_in_sight():
    assert "suppress" not in offered(firefight(shooter(), target()))
    floor = Floor(walls=(Wall(id=1, a=(12, 0), b=(12, 40)),))
    walled = firefight(shooter(gun="Assault rifle"), target(), floor=floor)
    assert "cannot fire into" in preview(walled, Order(actor=1, action="suppress", area=AREA)).refusal


def at_gunpoint(**options):
    return do(
        firefight(shooter(), foe(person("Fair", {"Reflexes": "Good"}), 3), **options),
        order("gunpoint"),
        "++00",
        LEVEL,
    )


def test_gunpoint_is_a_line_and_can_be_talked_down_or_lowered():
    held = at_gunpoint()
    assert [(figure.role, figure.points) for figure in SYSTEM.figures(held, 1)] == [("hold", ((10, 10), (13, 10)))]
    assert SYSTEM.figures(do(held, order("talk", actor=2)), 1) == SYSTEM.figures(do(held, order("lower")), 1) == []


def test_a_trick_is_an_initiative_contest_with_a_bonus_to_the_holder():
    held = next_go(at_gunpoint())
    assert card(held, action="trick", actor=2).targets[0].checks[0].shown == "Impossible"
    assert wounds(do(held, order("trick", actor=2), BEST, LEVEL, "fire")) == ["Very Hurt"]
    tricked = do(held, order("trick", actor=2), BEST, MINUS)
    assert (acting(tricked), "fire_held" in offered(tricked)) == ((2,), False)


def test_the_holder_may_fire_when_the_one_held_makes_a_move():
    assert wounds(do(at_gunpoint(), Move(2, ((13, 12),)), "fire")) == ["Very Hurt"]
    assert wounds(do(at_gunpoint(), order("defend", actor=2), "hold")) == []
    assert status(do(at_gunpoint(standoff_only=False), order("defend", actor=2))).tags == (
        "defending",
        "at gunpoint",
    )


def test_a_dash_for_cover_can_be_shot_at_and_otherwise_ends_the_hold():
    held = at_gunpoint(floor=Floor(walls=(Wall(id=1, a=(11, 11), b=(11, 20)), Wall(id=2, a=(11, 11), b=(12.5, 11)))))
    dash = Move(2, ((13, 14),))
    assert wounds(do(held, dash, "fire")) == ["Very Hurt"]
    assert "fire_held" not in offered(do(held, dash, "hold"))


def test_in_a_standoff_nobody_has_the_edge_and_a_shot_can_be_answered():
    rival = foe(person("Fair", {"Reflexes": "Superb"}, ["Medium handgun"]), 3)
    standoff = do(firefight(shooter(), rival), order("gunpoint"), PLUS, LEVEL, "draw", PLUS, LEVEL)
    assert [figure.role for figure in SYSTEM.figures(standoff, 1)] == ["standoff"]
    assert card(standoff, action="trick", actor=2).targets[0].checks[0].shown == "Legendary"
    tricked = do(standoff, order("trick", actor=2), "++00", LEVEL, "fire")
    assert (wounds(tricked, 1), wounds(tricked, 2)) == (["Very Hurt"], [])
    both = do(standoff, order("fire_held"), "fire")
    assert wounds(both, 1) == wounds(both, 2) == ["Very Hurt"]


def test_a_blast_weakens_by_thirds_and_walls_shelter_from_it():
    cast = [foe(person(), 15, y) for y in (11, 12.5, 14.5, 17, 7)]
    encounter = firefight(shooter(gun="Grenade"), *cast, floor=Floor(walls=(Wall(id=1, a=(20, 8), b=(30, 8)),)))
    after = do(encounter, Order(actor=1, action="blast", point=(25, 10)), LEVEL)
    assert [wounds(after, who) for who in range(2, 7)] == [["Incapacitated"], ["Very Hurt"], ["Hurt"], [], []]
    assert "blast" not in offered(after)


def test_a_missed_grenade_scatters_two_metres_a_level():
    after = do(firefight(shooter(gun="Grenade"), target(15)), order(), "--00", 3)
    assert "scatters 4 m towards 3 o'clock" in log(after)
    assert wounds(after) == ["Hurt"]


def test_a_thrown_weapon_is_marked_where_it_lies_until_it_is_picked_up():
    thrown = do(fight(shooter(gun="Dagger"), target()), order(), WORST, BEST)
    assert [(figure.at, figure.label) for figure in SYSTEM.figures(thrown, thrown.combatant(1).floor)] == [
        ((13, 10), "Dagger")
    ]
    assert SYSTEM.figures(do(thrown, order("pick_up", actor=2)), thrown.combatant(1).floor) == []


def test_a_blast_promises_a_minor_character_no_wound_level():
    shown = card(fight(shooter(gun="Grenade"), target(9, minor=True), rules="Firefight!"))
    assert shown.targets[0].note == "0.0 m from the blast: Out"


def test_a_total_will_do_for_the_dice_until_their_blanks_can_jam_the_gun():
    start = fight(shooter(), target(), rules="Firefight!")
    assert wounds(do(start, order(), "+4", "-4")) == wounds(do(start, order(), "++++", "----")) != []
    with pytest.raises(Refusal, match="Every die counts"):
        do(warmed_up(start), order(), "+4", "-4")
