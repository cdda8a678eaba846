import json
import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage

from desktop.cli import main
from rules.samples import SAMPLES
from rules.saving import saves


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


def test_samples_are_listed_by_name(run):
    assert [line.split()[0] for line in run("samples")[1].splitlines()] == list(SAMPLES)


def test_an_imported_map_is_described_the_same_as_its_source(run, rooms, tmp_path):
    code, out, notices = run("import", rooms, "-o", tmp_path / "rooms.enfilade", "--cell", 2)
    assert (code, out) == (0, "")
    assert "no picture" in notices
    described = json.loads(run("info", tmp_path / "rooms.enfilade", "--json")[1])
    assert described == json.loads(run("info", "--cell", 2, rooms, "--json")[1])
    floor = {"name": "Ground floor", "walls": 1, "doors": 1, "windows": 1}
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
