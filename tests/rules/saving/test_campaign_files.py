import json
import zipfile
from dataclasses import replace

import pytest

from maps.base.errors import FileProblem, Refusal
from rules import api
from rules.actions.prep import Rename
from rules.saving import archive, saves
from rules.saving.recovery import Recovery
from rules.saving.saves import Saved
from tests.support.ready.campaigns import Evening, evening
from tests.support.ready.fights import mid_fight
from tests.support.ready.house import house


@pytest.fixture
def path(tmp_path):
    """Dock, Dock 2 and Dock 3 have no pictures, and the fourth has."""
    friday, fourth = evening(), mid_fight()
    friday.control.add(friday.saved, replace(fourth, encounter=fourth.encounter.but(name="Pier")))
    friday.wound("Ada", "torso")
    saves.save(friday.saved, path := tmp_path / "friday.enfilade")
    return path


def members(path):
    with zipfile.ZipFile(path) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def test_a_file_of_one_encounter_says_nothing_of_campaigns(tmp_path):
    saves.save(Saved(house()), path := tmp_path / "one.enfilade")
    assert list(json.loads(members(path)[saves.JSON])) == ["format", "framing", "encounter"]


def test_opening_reads_only_the_current_encounter_and_its_pictures(path, monkeypatch):
    read, member = [], archive.Archive.member
    monkeypatch.setattr(archive.Archive, "member", lambda self, name: read.append(name) or member(self, name))
    friday = Evening(saves.load(path))
    assert (read, friday.saved.pictures) == ([saves.JSON], {})
    friday.go("Pier")
    assert friday.saved.pictures == mid_fight().pictures


def test_encounters_share_their_pictures(path):
    friday = Evening(saves.load(path))
    friday.control.copy(friday.saved, 4)
    saves.save(friday.saved, path)
    assert len([name for name in members(path) if name.startswith("pictures/")]) == len(mid_fight().pictures)
    assert friday.saved.store.unwritten() == set()


def test_save_as_takes_the_whole_campaign_and_then_needs_the_old_file_no_more(path):
    friday = Evening(saves.load(path))
    saves.save(friday.saved, path.with_stem("saturday"))
    path.unlink()
    friday.go("Pier")
    assert friday.saved.pictures == mid_fight().pictures


def test_a_save_that_would_drop_an_encounter_is_refused_by_its_name(path):
    saved = saves.load(path)
    path.unlink()
    with pytest.raises(FileProblem, match=r"“(Dock \d|Pier)” can no longer be read"):
        saves.save(saved, path)
    assert list(path.parent.glob("*friday*")) == []


def test_one_damaged_encounter_costs_no_other(path):
    saved, parts = saves.load(path), members(path)
    parts[archive.ENCOUNTERS + saved.campaign.entry(2).stored] = b'{"format": 2, "encou'
    path.write_bytes(archive.pack(parts, {}))
    friday = Evening(saves.load(path))
    with pytest.raises(Refusal, match="“Dock 2” cannot be read: it is cut off"):
        friday.go("Dock 2")
    friday.go("Dock 3")
    assert friday.state("Ada") == (["torso"], 0)


@pytest.mark.parametrize("change", [{"current": 9}, {"entries": []}, {"entries": [{}, {"stored": "a.json"}]}])
def test_a_list_that_does_not_hang_together_is_refused(path, change):
    parts = members(path)
    data = json.loads(parts[saves.JSON])
    data["campaign"] |= change
    path.write_bytes(archive.pack(parts | {saves.JSON: json.dumps(data).encode()}, {}))
    with pytest.raises(FileProblem, match="it is damaged"):
        saves.load(path)


def test_recovery_has_the_whole_campaign_even_when_the_file_is_gone(path, tmp_path):
    friday, recovery = Evening(saves.load(path)), Recovery(tmp_path / "session")
    friday.game.perform(Rename("Quay"))
    friday.go("Dock 2")
    recovery.keep(friday.saved, path=path)
    assert friday.saved.store.unwritten() == set()
    while recovery.lacks(friday.saved):
        recovery.keep_one_more(friday.saved)
    path.unlink()
    found = Evening(recovery.read(recovery.states())[1])
    for name in ("Quay", "Dock 3", "Pier"):
        found.go(name)
    assert found.names == ["Quay", "Dock 2", "Dock 3", "Pier"] and found.saved.pictures == mid_fight().pictures


def test_a_script_reaches_an_encounter_by_name_and_its_wounds_follow(path):
    def harm(fight):
        return {each.name: each.harm for each in fight.fighters}

    assert repr(api.load(path)) == "<Fight 'Dock'>"
    second = api.load(path, encounter="dock 2")
    assert repr(second) == "<Fight 'Dock 2'>" and harm(second)["Ada"] != "unhurt"
    second = second.begin()
    for _ in range(60):
        if harm(second)["Bo"] == "unhurt":
            try:
                second = second.attack("Thug", "Bo")
            except Refusal:
                second = second.pass_go()
    second.save(path)
    assert harm(api.load(path, encounter="Dock 3"))["Bo"] == harm(second)["Bo"] != "unhurt"
    with pytest.raises(Refusal, match=r"No encounter is called “Mole”\. There is “Dock”, “Dock 2”"):
        api.load(path, encounter="Mole")
