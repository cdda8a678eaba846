"""Sheets in the books' own notation and layouts."""

import pytest

from maps.base.errors import FileProblem, Refusal
from rules.pages import book_cells
from rules.pages.columns import one_of
from rules.pages.weapon_kinds import FAMILIES, sort_of
from rules.roster.reading import understand
from rules.roster.sheets import parse_cells
from rules.roster.writing import to_csv

WEAPONS = "Name,Type,WA,Damage,Shots,ROF,Range\n"


def read(text, **options):
    return understand(parse_cells(text), "sheet.csv", **options)


@pytest.mark.parametrize(
    ("cell", "dice", "piercing", "told"),
    [
        ("2D6+1", "2d6+1", False, False),
        ("2 D 6 + 1 (9mm)", "2d6+1", False, False),
        ("1D6+1D6", "2d6", False, False),
        ("4D6 AP", "4d6", True, False),
        ("4D10AP", "4d10", True, False),
        ("6D6 (AP)", "6d6", True, False),
        ("2D6+1D3+1", "2d6+3", False, True),
        ("1D6/2", "1d3", False, True),
        ("1D6/3", "1d2", False, True),
        ("4D6/2", "2d6", False, True),
        ("1D6x3", "3d6", False, True),
        ("4D6/3D6/2D6", "4d6", False, True),
        ("1-5D6", "5d6", False, True),
        ("3D6+Special", "3d6", False, True),
        ("6D10*", "6d10", False, True),
        ("Stun", "None", False, True),
        ("Stun -2", "None", False, True),
        ("Drugs", "None", False, True),
    ],
)
def test_damage_as_books_print_it(cell, dice, piercing, told):
    found = book_cells.damage(cell)
    assert (str(found.dice), found.piercing, bool(found.remark)) == (dice, piercing, told)


@pytest.mark.parametrize("cell", ["lots", "2D", "12", "2D6.5", "2D6 3", "1D6/0", "2D6-", "0D6"])
def test_damage_that_means_nothing_is_refused(cell):
    with pytest.raises(Refusal):
        book_cells.damage(cell)


@pytest.mark.parametrize(
    ("name", "code", "figures", "sort"),
    [
        ("Street Sweeper 12", "SHT", {"rate": 10}, "auto_shotgun"),
        ("Baseball bat", "MEL", {}, "club"),
        ("Sledgehammer", "MEL", {}, "club"),
        ("Chain knife", "MEL", {}, "blade"),
        ("Frag grenade", "HVY", {"reach": 30}, "grenade"),
        ("Grenade launcher", "HVY", {}, "launcher"),
        ("Tube missile launcher", "HVY", {}, "launcher"),
        ("Squad gun", "HVY", {"rate": 30}, "automatic_rifle"),
        ("Hammer M-11", "P", {}, "pistol"),
        ("Rocket Special", "P", {"rate": 20}, "machine_pistol"),
        ("Longbow", "EX", {"reach": 150}, "bow"),
        ("Rainbow taser", "EX", {"reach": 10}, "pistol"),
        ("Throwing knife", "MEL", {"thrown": True}, "thrown_blade"),
    ],
)
def test_a_broad_type_gives_way_to_the_name_and_figures(name, code, figures, sort):
    assert sort_of(name, one_of(FAMILIES)(code), **figures) == sort


def test_a_weapon_list_from_a_book_is_read_whole_and_exports_again():
    rows = "Frag,HVY,0,7D6,1,1,Thrown\nZapper,P,0,Stun,10,1,10m\nSelect,SMG,0,2D6,30/50,3/20,150m\nBat,MEL,0,1D6,,1,1\n"
    sheet = read(WEAPONS + rows + "Tube launcher,HVY,0,7D10 AP,1,1/2,1000")
    assert [(row["type"], row["skill"], row["damage"], row["shots"], row["rate"]) for row in sheet.rows] == [
        ("grenade", "athletics", "7d6", 1, 1),
        ("gun", "pistol", "none", 10, 1),
        ("automatic", "rifle", "2d6", 30, 20),
        ("club", "melee", "1d6", 1, 1),
        ("gun", "rifle", "7d10", 1, 1),
    ]
    told = " ".join(sheet.notices)
    assert all(words in told for words in ("no damage", "“3/20” was taken as 20", "no launchers", "armour-piercing"))
    assert "has no Shots" not in told
    assert read(to_csv(sheet.system, "weapons", sheet.things).decode()).things == sheet.things


def test_the_gms_choice_of_a_kind_is_obeyed_whatever_the_figures_say():
    sheet = read(WEAPONS + "Sweeper,SHT,0,4D6,20,10,50")
    chosen = sheet.choosing(0, "Type", "shotgun")
    assert [(each.things[0].kind, each.lines[0].guessed) for each in (sheet, chosen)] == [
        ("auto_shotgun", {"Type"}),
        ("shotgun", set()),
    ]


def test_fudge_guesses_a_kind_from_the_name():
    sheet = read("Name,Damage factor,Sharp\nCrossbow,3,yes\nMusket,4,no\nCudgel,1,no")
    assert [weapon.kind for weapon in sheet.things] == ["bow", "gun", "melee"]
    assert sheet.choosing(2, "Kind", "thrown").things[2].kind == "thrown"


def test_the_first_of_a_stats_figures_is_taken_and_told():
    sheet = read("Name,INT,REF,COOL,MA,BODY\nAsh,6,8/7,7,6,7\nBirch,6,9 (11),7,6,7")
    assert [row["ref"] for row in sheet.rows] == [8, 9]
    assert "Birch: REF “9 (11)” was taken as 9, the first figure." in sheet.notices


def test_skills_and_gear_are_known_by_their_other_names():
    text = "Handle,REF,Pistol,Rifle,Submachinegun,Weapons,Armor\nAsh,8,1,2,6,SMG; Grenade launcher,Light armor jacket"
    [row] = read(text).rows
    assert (row["rifle"], row["weapons"], row["armour"]) == (6, "Submachine gun", "Light jacket")


@pytest.mark.parametrize(
    ("across", "down"),
    [
        ("Name,INT,REF,BODY\nAsh,6,8,7\nBirch,5,7,9", "Name,Ash,Birch\nINT,6,5\nREF,8,7\nBODY,7,9"),
        ("Name,INT,REF,BODY\nAsh,6,8,7\nBirch,5,7,9", "The gang\n\nStat,Ash,Birch\nINT,6,5\nREF,8,7\nBODY,7,9"),
        ("Name,Strength,Guns\nAsh,Good,Fair\nBirch,Poor,Great", "Name,Ash,Birch\nStrength,Good,Poor\nGuns,Fair,Great"),
        ("Name,Damage,Range\nNine,2D6,50", "Name,Nine\nDamage,2D6\nRange,50"),
    ],
)
def test_one_to_a_column_reads_as_one_to_a_row(across, down):
    assert read(down).rows == read(across).rows


def test_a_bad_cell_in_a_turned_sheet_is_named_where_it_stands():
    text = "Name,Ash,Birch\nINT,6,5\nCOOL,6,5\nREF,8,fast"
    with pytest.raises(FileProblem, match=r"row 4, column C \(REF\)"):
        read(text)
    sheet = read(text, skip_bad_rows=True)
    assert ([row["name"] for row in sheet.rows], len(sheet.faults)) == (["Ash"], 1)
