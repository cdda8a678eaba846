import json

import pytest

from maps.base.errors import FileProblem, Refusal
from rules.fnff.pages.templates import character
from rules.fudge.model.character import person
from rules.model.encounter import Combatant
from rules.roster import store
from rules.roster.store import Roster

REX = Combatant(name="Rex", character=character("Shotgun", ref=8), portrait="rex.png", colour="#123456")
PICTURES = {"rex.png": b"\x89PNG\xff\x00", "map.png": b"map"}


def test_a_roster_comes_back_with_only_its_own_portraits(tmp_path):
    path = tmp_path / "new" / "roster.json"
    store.save(Roster().keeping("fnff", [REX.but(at=(3, 4), side=2, id=9)], PICTURES), path)
    roster, notice = store.load(path)
    assert ([each.combatant() for each in roster.members], notice) == ([REX], "")
    assert roster.portraits == {"rex.png": PICTURES["rex.png"]}
    assert roster.without(roster.members) == Roster()


def test_a_name_is_one_person_under_each_system():
    roster = (
        Roster().keeping("fnff", [REX, REX.but(name="Ada")], {}).keeping("fudge", [REX.but(character=person())], {})
    )
    roster = roster.keeping("fnff", [REX.but(size=2.0)], {})
    assert [(*each.key, each.combatant().size) for each in roster.members] == [
        ("fnff", "Rex", 2.0),
        ("fnff", "Ada", 0.8),
        ("fudge", "Rex", 0.8),
    ]
    with pytest.raises(Refusal, match="already has somebody called Ada"):
        roster.renaming(roster.members[0], " Ada ")


@pytest.mark.parametrize("content", [b"", b'{"format": 1, "members": [{"na', b"[]", b'{"format": 1, "members": 3}'])
def test_a_damaged_roster_is_set_aside_and_never_overwritten(tmp_path, content):
    path = tmp_path / "roster.json"
    for number in (1, 2):
        path.write_bytes(content)
        roster, notice = store.load(path)
        store.save(roster, path)
        assert f"roster-damaged-{number}.json" in notice
    assert [each.read_bytes() for each in tmp_path.glob("*damaged*")] == [content] * 2


def test_a_newer_roster_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "roster.json"
    path.write_text('{"format": 2}')
    with pytest.raises(FileProblem, match="newer Enfilade"):
        store.load(path)
    assert list(tmp_path.iterdir()) == [path]


def test_one_bad_sheet_costs_no_other(tmp_path):
    path = tmp_path / "roster.json"
    data = Roster().keeping("fnff", [REX, REX.but(name="Ada")], {}).model_dump(mode="json")
    data["members"][1]["sheet"]["character"]["ref"] = "quick"
    path.write_text(json.dumps(data))
    rex, ada = store.load(path)[0].members
    assert rex.combatant() == REX
    with pytest.raises(Refusal, match="sheet for Ada is damaged"):
        ada.combatant()
