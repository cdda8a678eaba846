"""Time passes and heals, and the party reloads and resupplies, under each rule system."""

from random import Random

import pytest

from maps.base.errors import Refusal
from rules.actions.between_fights import BetweenFights
from rules.actions.combatants import Remove, ReplaceCombatant
from rules.actions.fight import Act, Begin, Restart
from rules.actions.prep import SetRules
from rules.campaign.sharing import to_place
from rules.engine.apply import play, preview
from rules.engine.orders import Order
from rules.engine.supplies import supplies
from rules.engine.system_names import NAMES
from rules.engine.systems import statuses, system_of
from rules.fnff.model.character import Wound
from rules.fnff.model.wounds import with_wound
from rules.fnff.pages.templates import character
from rules.fnff2020.pages.templates import character as second_edition
from rules.fudge.model import character as fudge
from rules.model.encounter import Throwables
from rules.saving.validation import check_system_state
from tests.support.play import as_gm
from tests.support.random_play import is_over, random_action
from tests.support.ready.campaigns import evening
from tests.support.ready.house import house

ADA, THUG = 1, 3
EDITIONS = {"fnff": character, "fnff2020": second_edition}
RELOAD, RESUPPLY = BetweenFights(reload=True), BetweenFights(resupply=True)


def with_ada(system, sheet, counted=False, **more):
    start = house(system)
    start = play(start, SetRules(system_of(start).downtime.counting_spares(start.rules, counted)))
    return start.with_combatants(start.combatant(ADA).but(character=sheet, **more))


def ada(encounter, *actions):
    return play(encounter, *actions).combatant(ADA).character


def test_first_edition_wounds_mend_a_level_a_month_and_short_rests_add_up():
    wounds = (Wound(location="torso", level="mortal"), Wound(location="left_arm", level="flesh"))
    start = with_ada("fnff", character(wounds=wounds, state="unconscious"))
    hours = ada(start, BetweenFights(0))
    assert (hours.wounds, hours.dying, hours.state) == (wounds, False, "unconscious")
    assert ada(start, BetweenFights(29)).wounds == wounds
    month = play(start, BetweenFights(14), BetweenFights(16)).combatant(ADA)
    assert month.character.wounds == (Wound(location="torso", level="critical"),)
    assert month.character.state == "awake"
    assert ada(start, BetweenFights(120)) == character()
    assert with_wound(ada(start, BetweenFights(29)), "head", "flesh")[0].days_rested == 0


def test_second_edition_heals_a_point_a_day_and_resupply_mends_armour():
    new = second_edition(armour=[next(iter(house("fnff2020").rules.armour))])
    worn = new.but(armour=(new.armour[0].but(torso=1),), damage=14, state="unconscious", lost=("left_arm",))
    start = with_ada("fnff2020", worn)
    assert [ada(start, BetweenFights(days)).state for days in (0, 1, 2)] == ["unconscious", "unconscious", "awake"]
    week = ada(start, BetweenFights(7, reload=True))
    assert (week.damage, week.lost, week.armour) == (7, ("left_arm",), worn.armour)
    assert ada(start, RESUPPLY).armour == new.armour


def test_fudge_scratches_go_at_once_and_wounds_mend_a_level_a_week():
    wounds = tuple(fudge.Wound(level=level) for level in (fudge.SCRATCH, fudge.HURT, fudge.VERY_HURT))
    start = with_ada("fudge", fudge.person(wounds=wounds))
    assert set(ada(start, BetweenFights(0)).wounds) == set(wounds[1:])
    assert ada(start, BetweenFights(3), BetweenFights(4)).wounds == (wounds[1],)
    assert ada(start, BetweenFights(14)).wounds == ()


@pytest.mark.parametrize("system", EDITIONS)
@pytest.mark.parametrize(
    ("counted", "left", "spares", "action", "then"),
    [
        (False, 7, 0, RELOAD, (8, 0, 3, 2)),
        (True, 4, 2, RELOAD, (8, 1, 1, 0)),
        (True, 5, 2, RELOAD, (5, 2, 1, 0)),
        (True, 0, 0, RELOAD, (0, 0, 1, 0)),
        (True, 0, 0, RESUPPLY, (8, 3, 3, 2)),
        (True, 0, 0, BetweenFights(resupply=True, counts={"#1": {"Heavy pistol magazines": 6}}), (8, 6, 3, 2)),
    ],
)
def test_magazines_and_grenades_run_out_only_where_they_are_counted(system, counted, left, spares, action, then):
    sheet = EDITIONS[system]("Heavy pistol", "Grenade")
    fight = play(with_ada(system, sheet, counted, throwables=Throwables(smoke=2)), Begin())
    gun, grenades = sheet.weapons
    used = sheet.but(weapons=(gun.but(loaded=left, spares=spares), grenades.but(loaded=1)))
    who = play(fight.with_combatants(fight.combatant(ADA).but(character=used, throwables=Throwables())), action)
    gun, grenades = who.combatant(ADA).character.weapons
    assert (gun.loaded, gun.spares, grenades.loaded, who.combatant(ADA).throwables.smoke) == then


@pytest.mark.parametrize("system", EDITIONS)
def test_a_reload_takes_a_spare_and_without_one_the_tactics_draw_a_knife(system):
    sheet = EDITIONS[system]("Heavy pistol", "Knife")
    start = with_ada(system, sheet.with_weapon(0, sheet.weapons[0].but(loaded=0, spares=1)), counted=True)
    reload = Order(actor=ADA, action="reload")
    assert statuses(play(start, Act(reload)))[ADA].weapon == "Heavy pistol 8/8, 0 spare"
    dry = with_ada(system, sheet.with_weapon(0, sheet.weapons[0].but(loaded=0, spares=0)), counted=True)
    assert preview(dry, reload).breaches == ("Ada has no spare magazine.",)
    assert system_of(dry).tactics.upkeep(dry, dry.combatant(ADA)).action == "change_weapon"


def test_fudge_guns_are_gathered_and_loaded_from_their_reloads():
    sheet = fudge.person(weapons=["Rifle", "Rifle", fudge.carry("Grenade", count=2)])
    fight = play(with_ada("fudge", sheet, counted=True), Begin())
    used = sheet.with_carried(0, state="empty").with_carried(1, state="broken_and_dropped").with_carried(2, count=0)
    fight = fight.with_combatants(fight.combatant(ADA).but(character=used))
    assert [(one.state, one.reloads, one.count) for one in ada(fight, RELOAD).weapons] == [
        ("ready", 2, 1),
        ("broken", 3, 1),
        ("ready", 3, 0),
    ]
    assert ada(fight, RELOAD, RESUPPLY) == sheet


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("seed", range(3))
def test_after_any_fight_a_year_heals_the_living_and_leaves_everyone_else(system, seed):
    start = as_gm(house(system), Begin())
    fight, random = start, Random(seed)
    for _ in range(40):
        fight = fight if is_over(fight) else as_gm(fight, random_action(fight, random))
    after = play(fight, BetweenFights(365, resupply=True))
    check_system_state(after)
    assert after.fight is None
    for who in after.combatants:
        was, now = statuses(fight)[who.id].condition.harm, statuses(after)[who.id].condition.harm
        if who.id != THUG and was != "dead":
            assert now == "unhurt"
            assert all(one.count == one.full for one in supplies(after, who).values())
        elif was != "out":
            assert now == was


@pytest.mark.parametrize("action", [BetweenFights(), BetweenFights(-1), BetweenFights(10**6)])
def test_nonsense_is_refused(action):
    with pytest.raises(Refusal):
        play(house("fnff"), action)


def test_smoke_grenades_follow_the_party():
    played = evening()
    played.game.perform(ReplaceCombatant(played.named("Ada").but(throwables=Throwables(smoke=2), senses="thermal")))
    played.go("Dock 2")
    assert (played.named("Ada").throwables.smoke, played.named("Ada").senses) == (2, "thermal")


def test_one_who_is_not_on_the_map_rests_too_and_undo_takes_that_back():
    def adas_wounds():
        [member] = (one for one in played.control.campaign.shared.party if one.name == "Ada")
        return len(to_place(member).character.wounds)

    played = evening()
    played.wound("Ada", "torso")
    played.go("Dock 2")
    played.game.perform(Remove((ADA,)))
    played.control.between_fights(BetweenFights(30))
    assert adas_wounds() == 0
    played.game.undo()
    assert adas_wounds() == 1
    played.game.redo()
    played.game.perform(Begin())
    played.game.perform(Restart())
    assert adas_wounds() == 0
    played.go("Dock 3")
    assert played.state("Ada") == ([], 0)


def test_a_rest_taken_in_a_finished_encounter_heals_what_came_later():
    played = evening()
    played.game.perform(Begin())
    played.control.between_fights(RELOAD)
    played.go("Dock 2")
    played.wound("Ada", "torso")
    played.go("Dock")
    assert played.state("Ada") == ([], 0)
    assert played.control.whole_party()[1][0].character.wounds
    played.control.between_fights(BetweenFights(30))
    played.go("Dock 2")
    assert played.state("Ada") == ([], 0)


@pytest.mark.parametrize(
    ("system", "sheet"),
    [
        ("fnff", character(wounds=(Wound(location="left_leg", level="critical"),))),
        ("fnff2020", second_edition(lost=("left_leg",))),
        ("fudge", fudge.person(wounds=(fudge.Wound(level=fudge.INCAPACITATED),))),
    ],
)
def test_one_who_cannot_stand_begins_the_next_fight_on_the_ground(system, sheet):
    assert [who.stance for who in play(with_ada(system, sheet), Begin()).combatants[:2]] == ["prone", "standing"]


@pytest.mark.parametrize(
    ("system", "first", "second"),
    [
        ("fnff", Wound(location="torso", level="critical"), Wound(location="head", level="flesh")),
        ("fudge", fudge.Wound(level=fudge.VERY_HURT), fudge.Wound(level=fudge.SCRATCH)),
    ],
)
def test_restart_takes_back_a_wound_that_has_partly_healed_since(system, first, second):
    played = evening(system)
    played.game.perform(Begin())
    played.edit("Ada", wounds=(first,))
    played.go("Dock 2")
    played.control.between_fights(BetweenFights(30 if system == "fnff" else 7))
    [milder] = played.named("Ada").character.wounds
    assert milder != first
    played.edit("Ada", wounds=(milder, second))
    played.go("Dock")
    played.game.perform(Restart())
    assert played.named("Ada").character.wounds == (second,)
    played.game.undo()
    assert played.named("Ada").character.wounds == (milder, second)
