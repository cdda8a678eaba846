"""Core Fudge: pacing, melee, missiles, movement and wounds."""

import pytest

from maps.model.map import Area, Floor, Wall
from rules.actions.combatants import Add, Remove, ReplaceCombatant
from rules.actions.fight import Act, Pass
from rules.actions.movement import Move, Place, cost_of
from rules.actions.prep import SetRules
from rules.dice.asking import Scripted
from rules.dice.modifiers import Extra, Overrides
from rules.engine.apply import apply, preview, turn_of
from rules.engine.orders import SET_WOUND, Order
from rules.engine.step import Breach
from rules.fudge.model.character import Gift, Wound, carry, person
from rules.planning.suggestion import suggest
from tests.support.fudge import (
    BEST,
    FIRST,
    LEVEL,
    MINUS,
    PLUS,
    WORST,
    allowance,
    ann,
    arena,
    card,
    defence,
    fight,
    foe,
    log,
    next_go,
    offered,
    order,
    ruled,
    shooter,
    status,
    target,
    wounds,
)
from tests.support.play import acting, do, values


def swordsman(**more):
    return ann(person("Fair", FIRST, ["Medium sword"], **more))


def test_an_opposed_roll_must_beat_the_other_and_reach_poor():
    encounter = fight(swordsman(), foe(person()))
    assert wounds(do(encounter, order(), LEVEL, LEVEL)) == []
    assert wounds(do(encounter, order(), "---0", WORST)) == []
    assert wounds(do(encounter, order(), "--00", WORST)) == ["Very Hurt"]


@pytest.mark.parametrize(
    ("scale", "expected"), [(-4, []), (-3, ["Scratch"]), (1, ["Scratch"]), (2, ["Hurt"]), (9, ["Hurt"])]
)
def test_a_win_by_one_is_a_graze_on_the_factors_alone(scale, expected):
    assert wounds(do(fight(swordsman(scale=scale), foe(person())), order(), PLUS, LEVEL)) == expected


def test_strength_counts_only_for_muscle_and_scale_on_both_sides():
    strong = person("Fair", FIRST | {"Strength": "Great"}, ["Club", "Medium handgun", "Whip"], scale=1)
    encounter = fight(ann(strong), foe(person(scale=3, gifts=[Gift(name="Hide", helps="toughness")])))
    assert [card(encounter, weapon=slot).targets[0].checks[-1].total for slot in range(3)] == [0, 1, -1]


def test_only_the_worst_wound_counts_and_it_slows_the_runner():
    encounter = fight(swordsman(wounds=[Wound(level=2), Wound(level=3)]), foe(person()))
    assert card(encounter).checks[0].shown == "Poor"
    assert allowance(encounter).left == pytest.approx(15 / 1.2**2)


def test_the_incapacitated_fall_and_lose_their_go():
    after = do(fight(swordsman(), foe(person())), order(), BEST, LEVEL)
    assert (wounds(after), after.combatant(2).stance, acting(after)) == (["Incapacitated"], "prone", (1,))


def test_all_out_offence_hits_harder_and_leaves_an_opening():
    encounter = fight(swordsman(), foe(person("Fair", {}, ["Club"])))
    shown = card(encounter, tactic="offence")
    assert (shown.checks[0].shown, shown.targets[0].checks[-1].total) == ("Good", 4)
    exposed = do(encounter, order(tactic="offence"), WORST, LEVEL)
    assert values(card(exposed, actor=2, target=1).targets[0].checks[-1])["opening"] == 2
    assert wounds(do(exposed, order(actor=2, target=1), LEVEL, LEVEL), 1) == ["Scratch"]


def test_all_out_defence_lasts_until_the_next_turn():
    defending = do(fight(swordsman(), foe(person())), order("defend"))
    assert defence(defending, actor=2, target=1).shown == "Great"
    assert defence(next_go(defending), actor=2, target=1).shown == "Fair"


def test_a_stance_takes_from_defence_what_it_adds_to_attack():
    encounter = fight(swordsman(), foe(person()), tactics="stances")
    assert card(encounter, tactic=2).checks[0].shown == "Great"
    assert defence(do(encounter, order(tactic=2), WORST, LEVEL), actor=2, target=1).shown == "Poor"


def test_a_shield_hinders_blows_from_the_front_but_not_bullets():
    armed = ann(person("Fair", FIRST, ["Club", "Medium handgun"]))
    facing, away = fight(armed, foe(person(shield=2))), fight(armed, foe(person(shield=2), facing=0))
    assert [shown.checks[0].total for shown in (card(facing), card(facing, weapon=1), card(away))] == [-2, 0, 0]


def test_each_adjacent_foe_after_the_first_costs_a_level():
    encounter = fight(swordsman(), foe(person()), foe(person(), 1, 11), foe(person(), 1, 9), foe(person(), 5))
    assert values(card(encounter).checks[0])["outnumbered"] == -2
    assert values(defence(encounter, actor=2, target=1))["outnumbered"] == -2
    assert "outnumbered" not in values(card(do(encounter, ruled(encounter, outnumbering=False))).checks[0])


def test_melee_defence_is_the_better_of_parry_and_dodge():
    fencer = {"Sword": "Superb", "Agility": "Good"}
    assert defence(fight(swordsman(), foe(person("Fair", fencer, ["Short sword"])))).shown == "Superb"
    assert defence(fight(swordsman(), foe(person("Fair", {"Brawling": "Superb", "Agility": "Good"})))).shown == "Good"


@pytest.mark.parametrize(
    ("rules", "gun", "shown"),
    [
        ("Core", "Rifle", "Poor"),
        ("Core", "Bow", "Poor"),
        ("Firefight!", "Rifle", "Fair"),
        ("Firefight!", "Bow", "Poor"),
    ],
)
def test_guns_and_bows_are_hard_to_dodge(rules, gun, shown):
    assert defence(fight(shooter(gun=gun), target(), rules=rules)).shown == shown


def test_from_behind_the_target_defends_only_if_it_notices():
    encounter = fight(shooter(), foe(person("Fair", {"Dodge": "Superb"}), 3, facing=0))
    assert wounds(do(encounter, order(), LEVEL, LEVEL, LEVEL)) == []
    assert "Fair beats Poor by 2" in log(do(encounter, order(), MINUS, LEVEL))


@pytest.mark.parametrize(("top", "penalty"), [(0.3, 0), (1.0, -1), (1.4, -2)])
def test_cover_by_the_share_hidden(top, penalty):
    floor = Floor(walls=(Wall(id=1, a=(19.5, 5), b=(19.5, 15), top=top),))
    assert card(fight(shooter(), target(10), floor=floor)).checks[0].total == penalty


def test_a_target_out_of_sight_or_reach_is_a_breach_with_no_odds():
    walled = fight(shooter(), target(10), floor=Floor(walls=(Wall(id=1, a=(15, 5), b=(15, 15)),)))
    assert (card(walled).breaches, card(walled).chance) == (("Ann cannot see Bob.",), None)
    assert card(fight(swordsman(), target(10), floor=walled.map.floors[0])).breaches[0].startswith("Too far")
    far = fight(swordsman(), target(5))
    with pytest.raises(Breach, match="Too far"):
        do(far, order())
    assert wounds(do(far, order(), BEST, LEVEL, anyway=True)) == ["Incapacitated"]


def test_the_gms_rulings_change_the_card_and_the_roll_alike():
    encounter = fight(shooter(), target())
    extra = (Extra(check="attack", value=2, label="Aimed"), Extra(check="damage:2", value=-4, label="Old powder"))
    ruling = order().but(overrides=Overrides(off=(("defence:2", "missile"),), extra=extra))
    shown = preview(encounter, ruling)
    assert (shown.checks[0].shown, shown.targets[0].checks[0].shown) == ("Great", "Fair")
    assert "Great beats Fair by 2. Damage 2: Scratch." in log(do(encounter, ruling, LEVEL, LEVEL))


def test_an_attack_turns_the_attacker_and_can_leave_half_a_move():
    encounter = fight(shooter(), foe(person(), 0, 14, facing=270))
    after = do(encounter, order().but(then_move=True), WORST, BEST)
    assert (after.combatant(1).facing, acting(after), allowance(after).left) == (90, (1,), 7.5)
    assert card(after).breaches == ("Ann has no action left.",)


def test_running_past_half_uses_the_action():
    encounter = fight(shooter(), target(20))
    assert card(do(encounter, Move(1, ((17.5, 10),)))).breaches == ()
    assert card(do(encounter, Move(1, ((18, 10),)))).breaches == ("Ann has used the action to run.",)


def test_rough_ground_costs_more():
    rubble = Area(id=1, kind="terrain", terrain="rubble", outline=((12, 0), (14, 0), (14, 40), (12, 40)))
    encounter = fight(shooter(), target(20), floor=Floor(areas=(rubble,)))
    assert cost_of(encounter, encounter.combatant(1), ((10, 10), (15, 10))) == pytest.approx(7)


def test_initiative_is_rolled_once_or_every_round_and_a_newcomer_rolls_on_arrival():
    pair = ann(person()), foe(person())
    once = fight(*pair, initiative="once", dice=[MINUS, PLUS])
    assert acting(do(do(once, Pass((2,))), Pass((1,)))) == (2,)
    rerolled = fight(*pair, initiative="each_round", dice=[MINUS, PLUS])
    assert acting(do(do(rerolled, Pass((2,))), Pass((1,)), PLUS, MINUS)) == (1,)
    assert acting(do(once, Add((target(9),)), BEST)) == (3,)


def test_a_contest_orders_only_those_who_are_tied():
    cast = ann(person()), foe(person()), foe(person("Good"), 5)
    encounter = fight(*cast, ties="contest", dice=[PLUS, PLUS, WORST, BEST])
    assert [slot.who for slot in turn_of(encounter).slots] == [(3,), (2,), (1,)]


def test_tied_foes_can_shoot_each_other_down():
    gunman = person("Fair", {}, ["Elephant gun"])
    after = do(do(fight(ann(gunman), foe(gunman, 3)), order()), order(actor=2, target=1), BEST, LEVEL, BEST, LEVEL)
    assert status(after, 1).condition.out
    assert status(after, 2).condition.out
    assert acting(after) == ()


def test_in_a_simultaneous_round_one_who_does_nothing_else_fights_back():
    encounter = fight(swordsman(), foe(person("Fair", {}, ["Axe"])), pacing="simultaneous")
    assert dict(card(encounter).risks)["Bob hits instead"] == pytest.approx(card(encounter).chance)
    after = do(do(encounter, order()), Pass((2,)), MINUS, PLUS)
    assert (wounds(after, 1), wounds(after, 2)) == (["Very Hurt"], [])


def test_one_against_two_rolls_once_and_wounds_only_the_chosen_foe():
    thug = person("Fair", {}, ["Club"])
    encounter = fight(swordsman(), foe(thug), foe(thug, 1, 11), pacing="simultaneous")
    after = do(do(do(encounter, order()), order(actor=2, target=1)), order(actor=3, target=1), "+++0", LEVEL, LEVEL)
    assert [wounds(after, who) for who in (1, 2, 3)] == [[], ["Very Hurt"], []]


@pytest.mark.parametrize("change", [Remove((2,)), Place(2, (30, 10))])
def test_a_declared_attack_is_lost_when_its_target_has_gone(change):
    declared = do(fight(swordsman(), foe(person()), target(9), pacing="simultaneous"), order())
    gone = do(declared, change)
    assert "Ann's attack is lost" in log(do(gone, Pass(acting(gone))))


def test_a_story_element_is_one_roll_a_side_and_the_gm_has_the_last_word():
    encounter = fight(swordsman(), foe(person(), 8), foe(person(), 9, 12), pacing="story")
    assert "attack" not in offered(encounter)
    told = do(encounter, order("story"), PLUS, MINUS, "tell")
    assert "Good beats Mediocre by 2" in log(told)
    assert (wounds(told), turn_of(told).title) == ([], "Story element 2")
    assert wounds(do(encounter, order("story"), PLUS, MINUS, "wound")) == ["Very Hurt"]


def test_a_story_element_offers_the_wound_that_it_would_really_leave():
    hurt = person(wounds=[Wound(level=3)])
    encounter = fight(swordsman(), foe(hurt, 8), pacing="story")
    asked = apply(encounter, Act(Order(actor=1, action="story", target=2)), Scripted("++00", MINUS))
    (question,) = asked.questions.values()
    left = wounds(do(encounter, order("story"), "++00", MINUS, "wound"))[0]
    assert question.options[0].label.endswith(left)
    assert left == "Incapacitated"


def test_a_story_element_warns_of_an_empty_gun_on_either_side():
    dry = person(weapons=[carry("Rifle", state="empty")])
    encounter = fight(ann(dry), foe(dry, 8), pacing="story")
    shown = card(encounter, action="story")
    assert (shown.breaches, shown.notes[0]) == (("Rifle is empty. Reload it.",), "Bob's rifle is empty.")
    assert suggest(encounter, encounter.combatant(1)).text.startswith("Reload")


def test_the_winner_of_the_initiative_may_choose_a_story():
    encounter = fight(ann(person()), foe(person()), pacing="by_initiative", dice=[PLUS, LEVEL, "story"])
    assert encounter.fight.pacing == "story"


def test_changing_the_pacing_in_mid_round_lands_what_was_declared():
    declared = do(fight(swordsman(), foe(person()), pacing="simultaneous"), order())
    after = do(declared, ruled(declared, pacing="alternating"), "++00", LEVEL)
    assert (wounds(after), acting(after)) == (["Very Hurt"], (2,))


@pytest.mark.parametrize(
    ("dice", "left"), [(LEVEL, ["Very Hurt", "Scratch"]), (PLUS, ["Hurt"]), ("++00", []), (BEST, [])]
)
def test_a_healing_roll_heals_up_to_three_levels(dice, left):
    encounter = arena(ann(person()), target(1, wounds=[Wound(level=3), Wound(level=1)]))
    assert wounds(do(encounter, order("heal"), dice)) == left


def test_rest_heals_a_level_a_week_but_not_the_dead():
    encounter = arena(ann(person(wounds=[Wound(level=4)])), target(wounds=[Wound(level=6)]))
    assert wounds(do(encounter, order("rest", weeks=2)), 1) == ["Hurt"]
    assert wounds(do(encounter, order("rest", actor=2, weeks=9))) == ["Dead"]


def test_the_gm_adds_sets_and_clears_wounds_without_using_a_go():
    encounter = fight(swordsman(), target(wounds=[Wound(level=2)]))
    changed = [do(encounter, order(SET_WOUND, actor=2, how=how, level=2)) for how in ("add", "only", "clear")]
    assert [wounds(healed) for healed in changed] == [["Very Hurt", "Hurt"], ["Hurt"], []]
    assert acting(changed[0]) == (1,)


def test_any_trait_rolls_unopposed_opposed_or_against_an_earlier_roll():
    encounter = arena(ann(person("Fair", {"Disguise": "Good"})), target())
    assert card(encounter, action="roll", trait="Disguise", difficulty=2).chance == pytest.approx(31 / 81)
    disguised = do(encounter, order("roll", trait="Disguise", difficulty=2), PLUS)
    assert "Great meets Great. Success." in log(disguised)
    looking = {"action": "oppose", "actor": 2, "target": 1, "trait": "Perception", "theirs": "Disguise"}
    assert "Good only ties Good. Failure." in log(do(disguised, order(**looking), PLUS, LEVEL))
    assert "Good falls short of Great by 1" in log(do(disguised, order(way="earlier", **looking), PLUS))


def test_a_role_can_be_played_by_any_trait():
    encounter = fight(ann(person("Fair", {"zip": "Superb"})), foe(person("Good")))
    renamed = encounter.rules.but(roles=encounter.rules.roles.but(initiative="Speed, Zip"))
    assert (acting(encounter), acting(do(encounter, SetRules(renamed)))) == ((2,), (1,))


def test_a_grab_pins_until_it_is_broken():
    held = do(fight(ann(person("Fair", FIRST)), foe(person("Fair", {}, ["Rifle"]))), order("grab"), PLUS, LEVEL)
    assert (wounds(held), allowance(held, 2).left) == ([], 0)
    assert "Too close" in card(held, actor=2, target=1).breaches[0]
    assert status(do(held, order("break_free", actor=2), LEVEL, LEVEL)).tags == ("grabbed",)
    assert status(do(held, order("break_free", actor=2), PLUS, LEVEL)).tags == ()
    assert status(do(held, ReplaceCombatant(held.combatant(1).but(at=(5, 10))))).tags == ()
