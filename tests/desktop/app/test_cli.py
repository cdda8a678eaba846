import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest
from PySide6.QtGui import QImage

from desktop import __version__
from desktop.app.cli import main
from rules.planning import workers
from rules.samples import SAMPLES
from rules.saving import saves
from tests.support.floors.painted_plans import PIXELS, f1, painted
from tests.support.ready.campaigns import evening


def xy(x, y):
    return {"x": x, "y": y}


@pytest.fixture
def rooms(tmp_path):
    """Ten squares by four, parted at x = 4 by a wall with a door, with a window further on."""
    path = tmp_path / "rooms.dd2vtt"
    portals = [{"bounds": [xy(4, 3), xy(4, 4)], "closed": True}, {"bounds": [xy(8, 0), xy(8, 4)], "closed": False}]
    resolution = {"map_origin": xy(0, 0), "map_size": xy(10, 4), "pixels_per_grid": 50}
    path.write_text(json.dumps({"resolution": resolution, "line_of_sight": [[xy(4, 0), xy(4, 3)]], "portals": portals}))
    return path


@pytest.fixture
def run(capsys, qapp):
    def run(*arguments):
        code = main([str(each) for each in arguments])
        return code, *capsys.readouterr()

    return run


def test_a_shot_at_the_sniper_gives_the_slope_the_sill_and_the_dark(run):
    def facts(*arguments):
        code, out, err = run("shot", "raid", *arguments)
        assert (code, err) == (0, "")
        return json.loads(out)

    yard, window = "15.5,19", "15.5,10.5,2"
    assert facts(window, yard) == {"distance_m": round((8.5**2 + 3**2) ** 0.5, 4), "hidden": 0, "light": "bright"}
    back = facts(yard, window)
    assert (0.4 < back["hidden"] < 0.7, back["light"]) == (True, "dark")
    assert facts(yard, window, "--ambient", "dim") == back | {"light": "dim"}


@pytest.mark.parametrize(
    ("start", "code", "said"),
    [("1,1,3", 2, "no floor 3"), ("100,1", 2, "outside the map"), ("1,1,2", 0, "Floor 2 is open air at 1,1")],
)
def test_a_shot_from_nowhere_is_named(run, start, code, said):
    found, _, err = run("shot", "raid", start, "2,2")
    assert (found, said in err) == (code, True)


def test_files_are_stacked_as_floors_in_the_light_that_is_asked_for(run, rooms, tmp_path):
    lit, house = tmp_path / "lit.dd2vtt", tmp_path / "house.enfilade"
    lit.write_text(json.dumps(json.loads(rooms.read_text()) | {"lights": [{"position": xy(2, 2), "range": 4}]}))
    assert run("import", rooms, lit, "-o", house, "--cell", 1, "--ambient", "dark")[0] == 0
    floors = json.loads(run("info", house, "--json")[1])["floors"]
    assert [(each["elevation_m"], each["ambient"], each["lights"]) for each in floors] == [
        (0, "dark", 0),
        (3, "dark", 1),
    ]
    assert json.loads(run("shot", house, "1,1,2", "2,1,2")[1])["light"] == "bright"


def test_samples_are_listed_by_name(run):
    assert [line.split()[0] for line in run("samples")[1].splitlines()] == list(SAMPLES)


def test_an_imported_map_is_described_the_same_as_its_source(run, rooms, tmp_path):
    code, out, notices = run("import", rooms, "-o", tmp_path / "rooms.enfilade", "--cell", 2)
    assert (code, out) == (0, "")
    assert "no picture" in notices
    described = json.loads(run("info", tmp_path / "rooms.enfilade", "--json")[1])
    assert described == json.loads(run("info", "--cell", 2, rooms, "--json")[1])
    floor = {"name": "Ground floor", "walls": 1, "doors": 1, "windows": 1, "elevation_m": 0, "ambient": "bright"}
    floor |= {"lights": 0, "stairs": 0, "props": 0, "picture": None}
    assert described.pop("encounters") == ["rooms"]
    assert described == {"width_m": 20, "height_m": 8, "cell_m": 2, "floors": [floor], "combatants": []}


def test_import_takes_a_rule_system(run, rooms, tmp_path):
    run("import", rooms, "-o", tmp_path / "rooms.enfilade", "--system", "fudge")
    assert saves.load(tmp_path / "rooms.enfilade").encounter.system == "fudge"


def test_sight_stops_at_a_wall_and_passes_a_window(run, rooms):
    lines = [json.loads(line) for line in run("sight", rooms, "1,1", "6,2", "--cell", 1, "--shape")[1].splitlines()]
    assert [(line["from"], line["area_m2"]) for line in lines] == [
        ([1, 1], pytest.approx(16)),
        ([6, 2], pytest.approx(24)),
    ]
    assert lines[0]["shape"]["type"] == "Polygon"


def test_a_roster_is_printed_as_understood(run, tmp_path):
    (tmp_path / "gang.csv").write_text("Name,INT,REF,COOL,MA,BODY,Pistol,Athletics\nRex,5,9.0,4,6,7,+3,2\n")
    (row,) = json.loads(run("info", tmp_path / "gang.csv", "--json")[1])
    assert {"Rex", 9, 3} <= {value for value in row.values() if isinstance(value, str | int)}


def test_the_two_views_export_at_the_size_asked(run, tmp_path):
    for view in ("table", "gm"):
        assert run("export", "nightclub", "-o", tmp_path / f"{view}.png", "--view", view, "--size", "320x200")[0] == 0
    table, gm = QImage(tmp_path / "table.png"), QImage(tmp_path / "gm.png")
    assert table.size().toTuple() == gm.size().toTuple() == (320, 200)
    assert table != gm


def test_simulate_accounts_for_every_run(run):
    report = json.loads(run("simulate", "nightclub", "--runs", 4, "--seed", 3, "--workers", 1, "--json")[1])
    assert sum(report["wins"].values()) + report["undecided"] == report["runs"] == 4


def test_simulate_stops_at_a_margin(run):
    report = json.loads(run("simulate", "nightclub", "--runs", 500, "--margin", 40, "--workers", 1, "--json")[1])
    assert report["runs"] == 10
    assert max(report["margins"].values()) <= 0.4


def test_no_more_workers_are_asked_for_than_windows_allows(run, monkeypatch):
    sizes = []

    def pool(size, *rest):
        sizes.append(size)
        return ProcessPoolExecutor(size, *rest)

    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    assert json.loads(run("simulate", "nightclub", "--runs", 1, "--workers", 64, "--json")[1])["runs"] == 1
    assert sizes == [61]


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"Enfilade {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["info", "nowhere.dd2vtt"], "nowhere.dd2vtt"),
        (["nowhere"], "no such file"),
        (["sight", "nightclub", "-1,3"], "outside the map"),
        (["sight", "nightclub", "1;3"], "like 4.5,12"),
        (["sight", "nightclub", "nan,3"], "like 4.5,12"),
        (["info", "nightclub", "--cell", "0"], "above 0"),
        (["import", "nightclub", "-o", "club.zip"], "must end in .enfilade"),
        (["import", "nightclub", "-o", "no/such/folder/club.enfilade"], "club.enfilade"),
        (["export", "nightclub", "-o", "club.gif"], "club.gif"),
        (["export", "nightclub", "-o", "club.png", "--floor", "9"], "no floor 9"),
        (["export", "nightclub"], "--output"),
        (["simulate", "nightclub", "--runs", "0"], "above 0"),
    ],
)
def test_a_failure_is_one_plain_line(run, arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, out, error = run(*arguments)
    assert (code, out, error.count("\n")) == (2, "", 1)
    assert words in error
    assert not list(tmp_path.iterdir())


def test_a_source_is_never_written_over(run, rooms):
    before = rooms.read_bytes()
    assert run("export", rooms, "-o", rooms)[0] == 2
    assert rooms.read_bytes() == before


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_the_app_says_so_and_export_still_works(tmp_path):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    command = [sys.executable, "-m", "desktop"]
    refused = subprocess.run(command, env=bare, capture_output=True, text=True)
    assert (refused.returncode, "no display" in refused.stderr) == (2, True)
    subprocess.run([*command, "export", "nightclub", "-o", tmp_path / "a.png", "--size", "64x64"], env=bare, check=True)
    assert (tmp_path / "a.png").exists()


def test_a_picture_is_given_its_squares_and_traced(run, tmp_path):
    plan, source, out = painted("ink", 7), tmp_path / "inn.png", tmp_path / "inn.enfilade"
    plan.image.save(str(source))
    importing = "import", source, "-o", out, "--cell", 1, "--pixels", PIXELS, "--trace"
    code, _, notices = run(*importing, ",".join(str(squares * PIXELS) for squares in (3, 2, 7, 2)))
    on = saves.load(out).encounter.map
    assert (code, on.width, "doors in the picture" in notices) == (0, plan.width, True)
    assert f1([(wall.a, wall.b) for wall in on.floors[0].walls if not wall.door], plan.walls) > 0.95
    code, _, problem = run(*importing, "0,0,9000,0")
    assert (code, "inn.png: 9000,0 is off the picture" in problem) == (2, True)


def test_bad_rows_are_skipped_only_when_asked(run, tmp_path):
    (sheet := tmp_path / "gang.csv").write_text("Name,REF,COOL\nAsh,8,7\nBo,fast,5\n")
    code, _, problem = run("info", sheet, "--json")
    assert (code, "--skip-bad-rows" in problem) == (2, True)
    code, out, notices = run("info", sheet, "--json", "--skip-bad-rows")
    assert (code, [row["name"] for row in json.loads(out)], "row 3, column B" in notices) == (0, ["Ash"], True)


def test_an_encounter_of_a_campaign_is_reached_by_its_name(run, tmp_path):
    friday = evening()
    friday.wound("Ada", "torso")
    saves.save(friday.saved, path := tmp_path / "friday.enfilade")
    assert run("info", path)[1].startswith("Dock (")
    assert run("info", path, "--encounter", "dock 3")[1].startswith("Dock 3 (")
    described = json.loads(run("info", path, "--encounter", "Dock 2", "--json")[1])
    assert described["encounters"] == ["Dock", "Dock 2", "Dock 3"]
    assert [who["name"] for who in described["combatants"] if who["harm"] != "unhurt"] == ["Ada"]
    assert run("import", path, "--encounter", "Dock 2", "--ambient", "dark", "-o", tmp_path / "dark.enfilade")[0] == 0
    dark = saves.load(tmp_path / "dark.enfilade").encounter
    assert (dark.name, dark.map.floors[0].ambient) == ("Dock 2", "dark")
    code, _, said = run("info", path, "--encounter", "Mole")
    assert code == 2 and "friday.enfilade" in said and "No encounter is called “Mole”" in said


def test_the_help_names_every_rule_system(capsys):
    with pytest.raises(SystemExit):
        main(["import", "--help"])
    assert "fnff (the default), fnff2020 or fudge" in " ".join(capsys.readouterr().out.split())


def test_the_help_names_every_kind_of_export(capsys):
    with pytest.raises(SystemExit):
        main(["export", "--help"])
    assert ".png, .pdf, .dd2vtt or .html" in " ".join(capsys.readouterr().out.split())
