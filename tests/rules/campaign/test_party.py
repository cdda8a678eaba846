from random import Random

import pytest

from rules.actions.combatants import Add, Remove, ReplaceCombatant
from rules.actions.fight import Begin, Finish, Restart
from rules.actions.prep import SetRules, SwitchSystem
from rules.campaign import sharing
from rules.campaign.merging import merged
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.roster.store import Member, portable
from rules.saving import encounters, saves
from rules.saving.saves import Saved
from tests.support.ready.campaigns import Evening, evening
from tests.support.ready.house import house


@pytest.fixture
def friday():
    return evening()


@pytest.fixture
def two_fights_on(friday):
    """Ada was hit in the arm and fired 2 in the first fight, then in the leg and fired 3 in the second."""
    for name, location, rounds in (("Dock", "left_arm", 2), ("Dock 2", "left_leg", 3)):
        if name != "Dock":
            friday.go(name)
        friday.game.perform(Begin())
        friday.wound("Ada", location)
        friday.spend("Ada", rounds)
    return friday


def test_wounds_and_ammunition_are_the_same_in_every_unfinished_encounter(two_fights_on):
    for name in ("Dock 3", "Dock", "Dock 2"):
        two_fights_on.go(name)
        assert two_fights_on.state("Ada") == (["left_arm", "left_leg"], 5)
        assert two_fights_on.state("Bo") == ([], 0)


def test_enemies_stay_in_their_own_encounter(friday):
    friday.wound("Thug", "head")
    friday.go("Dock 2")
    assert friday.state("Thug") == ([], 0)


@pytest.mark.parametrize("reopened", [False, True])
def test_restart_takes_back_only_its_own_fight_and_says_who_built_on_it(two_fights_on, reopened, tmp_path):
    friday = two_fights_on
    friday.go("Dock")
    if reopened:
        saves.save(friday.saved, path := tmp_path / "friday.enfilade")
        friday = Evening(saves.load(path))
    friday.game.perform(Restart())
    assert friday.state("Ada") == (["left_leg"], 3)
    assert len(friday.notices) == 1 and "Ada went on from here to “Dock 2”" in friday.notices[0]
    friday.go("Dock 3")
    assert friday.state("Ada") == (["left_leg"], 3)


def test_undo_outlives_a_visit_elsewhere_and_warns_only_of_what_was_built_on(two_fights_on):
    friday = two_fights_on
    friday.go("Dock")
    friday.spend("Ada", 1)
    friday.game.undo()
    assert (friday.state("Ada"), friday.notices) == ((["left_arm", "left_leg"], 5), [])
    friday.game.undo()
    assert friday.state("Ada") == (["left_arm", "left_leg"], 3) and len(friday.notices) == 1
    friday.game.redo()
    assert friday.state("Ada") == (["left_arm", "left_leg"], 5)


def test_restart_of_the_latest_fight_warns_of_nothing(two_fights_on):
    two_fights_on.game.perform(Restart())
    assert (two_fights_on.state("Ada"), two_fights_on.notices) == ((["left_arm"], 2), [])


def test_a_finished_encounter_is_shown_as_it_ended_until_play_goes_on_there(friday):
    friday.game.perform(Begin())
    friday.wound("Ada", "left_arm")
    friday.game.perform(Finish())
    friday.go("Dock 2")
    friday.wound("Ada", "head")
    for name in ("Dock", "Dock 3", "Dock"):
        friday.go(name)
        assert friday.state("Ada") == (["left_arm"] if name == "Dock" else ["left_arm", "head"], 0)
    friday.game.perform(ReplaceCombatant(friday.named("Bo").but(at=(3.5, 3.5))))
    assert friday.state("Ada") == (["left_arm", "head"], 0) and "Play goes on here" in friday.notices[0]


def test_a_member_is_a_person_and_not_a_name(friday):
    friday.game.perform(ReplaceCombatant(friday.named("Ada").but(name="Adelaide")))
    friday.game.perform(Add((friday.named("Bo").but(name="Ada", at=(2.5, 2.5)),)))
    friday.wound("Adelaide", "torso")
    friday.wound("Ada", "head")
    friday.go("Dock 2")
    assert [who.name for who in friday.game.encounter.combatants] == ["Adelaide", "Bo", "Thug"]
    assert (friday.state("Adelaide"), friday.state("Bo")) == ((["torso"], 0), ([], 0))
    assert [one.name for one in sharing.absent(friday.control.campaign.shared, friday.game.encounter)] == ["Ada"]


def test_whoever_flees_the_map_keeps_their_wounds_even_if_that_is_undone_later(friday):
    friday.wound("Ada", "torso")
    friday.game.perform(Remove((friday.named("Ada").id,)))
    friday.go("Dock 2")
    friday.wound("Ada", "head")
    friday.go("Dock")
    friday.game.undo()
    assert friday.state("Ada") == (["torso", "head"], 0)


def test_switching_rule_system_finds_the_partys_sheets_and_does_not_blank_them(friday):
    friday.game.perform(SwitchSystem("fudge"))
    friday.edit("Ada", level=3)
    friday.go("Dock 2")
    friday.game.perform(SwitchSystem("fudge"))
    assert friday.named("Ada").character.level == 3
    friday.go("Dock")
    assert friday.named("Ada").character.level == 3


def test_house_rules_hold_everywhere_but_where_an_encounter_has_its_own(friday):
    usual = friday.game.encounter.rules
    key, weapon = next(iter(usual.weapons.items()))
    changed = usual.but(weapons={**usual.weapons, key: weapon.but(range=77)})
    friday.go("Dock 3")
    friday.control.set_own_rules(True)
    friday.go("Dock")
    friday.game.perform(SetRules(changed))
    friday.go("Dock 2")
    assert friday.game.encounter.rules == changed
    friday.go("Dock 3")
    assert friday.game.encounter.rules == usual
    friday.control.set_own_rules(False)
    assert friday.game.encounter.rules == changed


@pytest.mark.parametrize("system", NAMES)
def test_any_sheet_follows_the_party_under_every_rule_system(system):
    friday = evening(system)
    rules = friday.game.encounter.rules
    for number, template in enumerate(system_of(friday.game.encounter).templates(rules)[:4]):
        friday.game.perform(ReplaceCombatant(ada := friday.named("Ada").but(character=template.make(Random(number)))))
        friday.go(friday.names[(number + 1) % 3])
        assert portable(friday.named("Ada")) == portable(ada)


def test_a_copy_is_as_it_was_prepared_with_the_party_as_it_is_now(friday):
    friday.game.perform(Begin())
    friday.wound("Thug", "head")
    friday.wound("Ada", "torso")
    friday.control.copy(friday.saved, 1)
    assert friday.names == ["Dock", "Dock 4", "Dock 2", "Dock 3"]
    friday.go("Dock 4")
    assert (friday.game.encounter.fight, friday.state("Thug"), friday.state("Ada")) == (None, ([], 0), (["torso"], 0))


@pytest.mark.parametrize("same", [True, False])
def test_namesakes_in_a_file_that_is_copied_in_are_the_party_only_if_the_gm_says_so(friday, same):
    friday.wound("Ada", "torso")
    other = Saved(house().but(name="Dock"))
    namesakes = encounters.namesakes(friday.saved, other)
    assert list(namesakes) == ["Ada", "Bo"]
    friday.go(friday.control.add(friday.saved, other, namesakes if same else None).name)
    assert friday.state("Ada") == (["torso"] if same else [], 0)
    assert len(friday.control.campaign.shared.party) == (2 if same else 4)


def test_an_encounter_that_is_copied_out_and_in_again_has_the_same_party(friday):
    friday.wound("Ada", "torso")
    alone = friday.control.alone(friday.saved, 2)
    assert Evening(alone).state("Ada") == (["torso"], 0) and not alone.campaign.others
    friday.wound("Ada", "head")
    assert encounters.namesakes(friday.saved, alone) == {}
    friday.go(friday.control.add(friday.saved, alone).name)
    assert friday.state("Ada") == (["torso", "head"], 0)


def test_the_roster_comes_in_whole(friday):
    ada, thug = friday.named("Ada"), friday.named("Thug")
    roster = [Member.of("fnff", ada, True), Member.of("fnff", ada.but(name="Cy"), True), Member.of("fnff", thug)]
    campaign = sharing.with_roster(friday.control.campaign, roster)
    assert [one.name for one in campaign.shared.party] == ["Ada", "Bo", "Cy"]
    assert [one.name for one in campaign.templates] == ["Thug"]


def test_rounds_given_back_never_overfill_a_gun_that_was_reloaded_later():
    assert merged({"loaded": 4}, {"loaded": 10}, {"loaded": 10}) == {"loaded": 10}


def test_gear_is_matched_by_name_whatever_was_dropped_before_it():
    knife, gun = {"name": "Knife"}, {"name": "Gun", "loaded": 4}
    assert merged([knife, gun], [knife, gun | {"loaded": 10}], [gun | {"loaded": 1}]) == [gun | {"loaded": 7}]


@pytest.mark.parametrize("seed", range(6))
def test_a_member_has_just_the_wounds_of_the_steps_that_are_not_undone(seed):
    chance, friday = Random(seed), evening()
    done, undone = ({name: [] for name in friday.names} for _ in range(2))
    locations = ["head", "torso", "left_arm", "right_arm", "left_leg", "right_leg"]
    for _ in range(40):
        here, step = friday.game.encounter.name, chance.choice(["go", "wound", "wound", "undo", "redo"])
        if step == "go":
            friday.go(chance.choice([name for name in friday.names if name != here]))
        elif step == "wound":
            friday.wound("Ada", location := chance.choice(locations))
            done[here].append(location)
            undone[here].clear()
        elif step == "undo" and done[here]:
            friday.game.undo()
            undone[here].append(done[here].pop())
        elif step == "redo" and undone[here]:
            friday.game.redo()
            done[here].append(undone[here].pop())
        assert sorted(friday.state("Ada")[0]) == sorted(one for wounds in done.values() for one in wounds)
