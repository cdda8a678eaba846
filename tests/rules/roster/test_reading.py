import re
from pathlib import Path

import pytest
from openpyxl import Workbook

from maps.base.errors import FileProblem
from rules.engine.apply import new_encounter
from rules.engine.systems import system_named
from rules.roster.reading import read_sheet, understand
from rules.roster.sheets import parse_cells

HEADER = "Name,INT,REF,COOL,MA,BODY,Pistol,Athletics\n"
GANG = "Zoë,6,9,7,6,7,5,4\nMatt,5,10,8,7,9,6,3\n"
GUNS = "name,type,wa,dmg,shots,rof,range\nKestrel,P,+1,2D6 + 1 (9mm),12,2,50m\nHornet,SMG,-1,1d6,30,25,150\n"


def read(text, encounter=None):
    return understand(parse_cells(text), "gang.csv", encounter)


def fault(text):
    with pytest.raises(FileProblem) as problem:
        read(text)
    return str(problem.value)


def test_a_plain_roster_is_understood_and_armed_by_its_skills():
    sheet = read(HEADER + GANG)
    assert (sheet.system, sheet.kind) == ("fnff", "combatants")
    wanted = {"name": "Zoë", "int": 6, "ref": 9, "cool": 7, "ma": 6, "body": 7, "pistol": 5, "athletics": 4}
    assert sheet.rows[0].items() >= (wanted | {"rifle": 0, "weapons": "Medium pistol"}).items()
    assert "best weapon skill" in sheet.notices[0]


@pytest.mark.parametrize(
    "text",
    [
        "The Jackals\n\n,Stats,,,,,Skills\n" + HEADER + "\n" + GANG.replace("\n", "\n,,,\n"),
        "sep=;\n" + (HEADER + GANG).replace(",", ";"),
        "handle,int,Reflexes,CL,Move,BT,HANDGUN,ath\n" + GANG,
        ",INT,REF,COOL,MA,BODY,Pistol,Athletics\n" + GANG,
        HEADER + "Zoe\u0308,+6,9.0,\uff17,6E+00, 7 ,5,4\nMatt,5,10,8,7,9,6,3\n",
        HEADER + "(text),2-10,2-10,pts,pts,pts,,\n" + GANG,
        HEADER + GANG + "Total,11,19,15,13,16,11,7\nPrinted on Friday\n",
        HEADER + GANG + ",11,19,15,13,16,11,7\n",
        HEADER + GANG.replace("Matt", HEADER + "Matt"),
        "#,Notes," + HEADER + "1,owes money,Zoë,6,9,7,6,7,5,4\n2,,Matt,5,10,8,7,9,6,3\n",
    ],
)
def test_a_roster_as_people_keep_it_reads_like_a_clean_one(text):
    assert read(text).rows == read(HEADER + GANG).rows


def test_a_workbook_is_read_from_its_first_sheet_with_headers(tmp_path):
    book = Workbook()
    book.active.append(["Campaign notes"])
    for title, text in (("Gang", HEADER + GANG), ("Guns", GUNS)):
        sheet = book.create_sheet(title)
        for row in parse_cells(text):
            sheet.append([float(cell) if cell.isdigit() else cell for cell in row])
    book.save(tmp_path / "book.xlsx")
    sheet = read_sheet(tmp_path / "book.xlsx")
    assert sheet.rows == read(HEADER + GANG).rows
    assert "“Guns” was not read" in sheet.notices[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Gang\n\n" + HEADER + GANG + "Rex,5,fast,5,5,5,1,1", "row 6, column C (REF) holds “fast”. It must be a whole"),
        (HEADER + "Rex,5,5,5,5,11,1,1", "row 2, column F (BODY) holds “11”. It must be at most 10."),
        (HEADER + GANG + ",5,5,5,5,5,1,1", "row 4, column A (Name). It cannot be empty."),
        (GUNS + "Dud,P,0,lots,1,1,5", "row 4, column D (dmg) holds “lots”."),
        (GUNS + "Dud,P,0,1d6,1,1,1.200", "row 4, column G (range) holds “1.200”. It could be thousands"),
        ("Name,Juggling\nAna,Good\nBo,Graet", "row 3, column B (Juggling) holds “Graet”."),
        ("Name,Guns\nAna,Good+", "It must be a level from Terrible to Legendary."),
        ('Name,REF,Details\nAna,5,"{""character.nose.x"": 1}"', "column C (Details)"),
        ("INT,REF,COOL\n5,5,5", "row 1 has no column headed Name."),
        (HEADER, "nothing under the headers"),
        ("Item,Price\nMilk,2", "no row holds the headers"),
    ],
)
def test_what_is_wrong_is_named_with_its_place(text, message):
    assert fault(text).startswith("gang.csv: ")
    assert message in fault(text)


def test_whatever_is_left_out_or_assumed_is_told():
    sheet = read("Name,REF,BODY,Weapon 1,Weapon 2,Hair\nAna,,7,Knife,Ray gun,red\nAna,5,5,,,\nThe rest")
    assert [(row["name"], row["ref"], row["weapons"]) for row in sheet.rows] == [
        ("Ana", 5, "Knife"),
        ("Ana 2", 5, "none"),
    ]
    for word in ("Hair", "Ray gun", "Row 2 has no REF", "Ana 2", "The rest"):
        assert any(word in notice for notice in sheet.notices)


def test_weapons_are_read_from_short_headers():
    assert [tuple(row.values()) for row in read(GUNS).rows] == [
        ("Kestrel", "gun", "pistol", 1, "2d6+1", 12, 2, 50),
        ("Hornet", "automatic", "rifle", -1, "1d6", 30, 25, 150),
    ]


def test_a_weapon_with_no_type_is_told_by_its_name_and_figures():
    text = "Weapon,Dmg,Shots,ROF,Range (ft)\nRiot shotgun,4d6,8,2,100\nWasp,2d6,30,20,500\nKatana,3d6\nMule,3d6,7,2,164"
    assert [(row["type"], row["skill"], row["range"]) for row in read(text).rows] == [
        ("shotgun", "rifle", 30),
        ("automatic", "rifle", 152),
        ("blade", "melee", 50),
        ("gun", "pistol", 50),
    ]


def test_ladder_words_make_it_fudge_whatever_the_traits_are_called():
    sheet = read(
        "NAME,BODY,pistol,Athletics,Shield,Skills,Weapons\nAna,GREAT,good (+1),poor,Fair,Lore: Superb,grenade x2"
    )
    ana = sheet.things[0].character
    assert sheet.system == "fudge"
    assert {each.name: each.level for each in ana.traits} == {
        "Body": 2,
        "Pistol": 1,
        "Athletics": -2,
        "Shield": 0,
        "Lore": 3,
    }
    assert [(each.weapon.name, each.count) for each in ana.weapons] == [("Grenade", 2)]


def test_a_numbered_ref_makes_it_fnff_among_skills_that_fudge_knows():
    assert read("Name,REF,Dodge,Shotgun,Strength\nAna,4,2,3,1").system == "fnff"


def test_the_cells_decide_where_the_headers_fit_both_systems():
    assert read("Name,Damage,Range\nPike,2d6,3").system == "fnff"
    fudge = read("Name,Damage,Range\nMusket,+5,great")
    assert (fudge.system, fudge.kind) == ("fudge", "weapons")
    assert fudge.rows[0].items() >= {"kind": "gun", "damage_factor": 5, "to": "Great"}.items()


@pytest.mark.parametrize(
    ("system", "weapons", "gang"),
    [
        ("fnff", "Name,dmg,wa\nKestrel,2d6,1\nheavy pistol,5d6,0", "Name,REF,Weapon\nAna,5,kestrel"),
        ("fudge", "Name,ODF\nKestrel,3\nrifle,9", "Name,Guns,Weapon\nAna,Good,kestrel"),
    ],
)
def test_imported_weapons_join_or_replace_those_listed_and_can_be_carried(system, weapons, gang):
    encounter, columns = new_encounter(system), system_named(system).columns
    rules = columns.with_weapons(encounter.rules, read(weapons).things)
    assert len(columns.weapons_in(rules)) == len(columns.weapons_in(encounter.rules)) + 1
    assert set(read(weapons).things) <= set(columns.weapons_in(rules))
    assert read(gang, encounter.but(rules=rules)).rows[0]["weapons"] == "Kestrel"


def test_the_manuals_examples_import_whole():
    manual = (Path(__file__).parents[3] / "docs" / "spreadsheets.md").read_text(encoding="utf-8")
    sheets = [read(text) for text in re.findall(r"```csv\n(.*?)```", manual, re.DOTALL)]
    assert [(each.system, each.kind, each.notices) for each in sheets] == [
        (system, kind, ()) for system in ("fnff", "fudge") for kind in ("combatants", "weapons")
    ]
