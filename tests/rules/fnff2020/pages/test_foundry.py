import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maps.base.errors import FileProblem
from rules.fnff2020 import SYSTEM
from rules.pages.columns import SheetRow
from rules.roster.actors import holds_characters
from rules.roster.reading import read_sheet

FILE = Path(__file__).parent / "files" / "actor.json"
"""Written for these tests, after the system's data template."""


def actor():
    return json.loads(FILE.read_text("utf-8"))


def saved(tmp_path, document, encoding="utf-8"):
    (file := tmp_path / "export.json").write_text(json.dumps(document, ensure_ascii=False), encoding)
    return file


def test_what_combat_needs_comes_over():
    read = read_sheet(FILE)
    (who,) = read.things
    sheet = who.character
    assert (read.system, who.name, sheet.ref, sheet.body, sheet.damage) == ("fnff2020", "Zoë Marsh", 10, 8, 5)
    assert (sheet.handgun, sheet.submachinegun, sheet.awareness, sheet.dodge, sheet.martial_arts) == (6, 3, 5, 4, 5)
    knife, gun, gadget = sheet.weapons
    assert gadget.damage == "none"
    assert (knife.kind, knife.damage, sheet.in_hand) == ("blade", "1d6", 1)
    assert (gun.label, gun.kind, gun.accuracy, gun.damage) == ("Kestrel 11 20/35 AP", "automatic", -1, "2d6+3")
    assert (gun.rate, gun.range, gun.reliability) == (32, 200, "very_reliable")
    assert [(one.head, one.torso, one.right_arm, one.hard, one.encumbrance) for one in sheet.armour] == [
        (0, 16, 18, False, 1),
        (14, 0, 0, True, 0),
    ]
    assert [(one.name, one.smartgun_link) for one in sheet.cyberware] == [
        ("Smartgun link", True),
        ("Optic implant", False),
    ]


def test_all_that_is_left_out_is_named():
    told = " ".join(read_sheet(FILE).notices)
    assert all(name in told for name in ("Streetwise", "Odd gadget", "Spare vest", "Optic implant", "Rope", "helmet"))
    assert "Botany" not in told


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_old_file_has_its_figures_under_data_and_its_skills_in_the_actor(tmp_path, encoding):
    old = json.loads(json.dumps(actor()).replace('"system"', '"data"'))
    old["items"] = [item for item in old["items"] if item["type"] != "skill"]
    old["data"]["skills"] = {
        **{name: {"value": level} for name, level in (("Handgun", 6), ("AwarenessNotice", "5"), ("DodgeEscape", 4))},
        "Submachinegun": {"value": 1, "chipped": True, "chipValue": 3},
        "MartialArts": {"group": True, "Judo": {"value": 5}},
    }
    assert read_sheet(saved(tmp_path, old, encoding)).things == read_sheet(FILE).things


def test_a_figure_out_of_bounds_or_missing_is_told(tmp_path):
    read = read_sheet(saved(tmp_path, {"name": "Ash", "system": {"stats": {"ref": {"base": 99}}}}))
    assert (read.things[0].character.ref, read.things[0].character.cool) == (20, 5)
    assert "Ash: REF “99” was taken as 20." in read.notices
    assert any("COOL" in notice and "not in the file" in notice for notice in read.notices)


@pytest.mark.parametrize(
    "document",
    [
        {"name": "Docks", "walls": [], "stats": 1},
        {"name": "Elf", "type": "npc", "system": {"abilities": {}}},
        {"name": "Red", "system": {"stats": {"ref": {"value": 8}, "dex": {"value": 6}}}},
        [],
    ],
)
def test_another_games_file_is_refused_by_name(tmp_path, document):
    file = saved(tmp_path, document)
    assert not holds_characters(file)
    with pytest.raises(FileProblem, match=r"export\.json.*not a character from Foundry's cyberpunk2020"):
        read_sheet(file)


def test_a_list_of_actors_gives_them_all(tmp_path):
    read = read_sheet(saved(tmp_path, [actor(), {"name": "Car"}, actor()]), skip_bad_rows=True)
    assert (len({who.name for who in read.things}), len(read.faults)) == (2, 1)


def places(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [place for key, part in inner for place in ((*path, key), *places(part, (*path, key)))]


@settings(max_examples=300, deadline=None)
@given(
    st.sampled_from(places(actor())),
    st.sampled_from([None, True, -7, 2.5, 1e308, 10**400, "", "undefined", "x" * 500, "99d99", [], [1], {}]),
)
def test_any_one_odd_value_still_gives_a_valid_sheet(path, odd):
    holder = document = actor()
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = odd
    sheet = SYSTEM.columns.foundry_actor(document, SheetRow({"Name": "Zoë"}), SYSTEM.default_rules())
    if path not in (("system",), ("system", "stats")):
        assert type(sheet).model_validate_json(sheet.model_dump_json()) == sheet
