import json
import re
import shutil
import subprocess
from random import Random

import numpy as np
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QLineEdit

from desktop.canvas.frame import channels
from desktop.export import ExportOptions, write
from desktop.export.tiling import sheet_name, tiling
from maps.base.errors import FileProblem
from maps.formats import read_map
from maps.model.map import Area, Grid, Label, Map, Window
from rules.actions.combatants import Add
from rules.engine.apply import new_encounter, play
from rules.engine.system_names import FIRST_SYSTEM
from rules.engine.systems import system_of
from rules.model.encounter import Combatant
from rules.saving.saves import Saved
from tests.support.floors.floor_plans import map_of, prop, wall, walls_round

pytestmark = pytest.mark.usefixtures("qapp")

SMALL = (400, 400)


def encounter_with(*things, foe=False):
    """A player outside a hut, and perhaps a foe inside it."""
    encounter = new_encounter(FIRST_SYSTEM, map_of(*walls_round(6, 2, 11, 7), *things, side=12))
    sheet = system_of(encounter).templates(encounter.rules)[0].make(Random(1))
    people = [Combatant(name="Ada", character=sheet, at=(2.5, 4.5))]
    if foe:
        people.append(Combatant(name="Lurker", side=2, character=sheet, at=(8.5, 4.5), hiding=True))
    return play(encounter, Add(tuple(people)))


def exported(folder, encounter, name="out.png", **options):
    write(Saved(encounter), folder / name, ExportOptions(**options))
    return folder / name


def grey(path):
    image = QImage(str(path)).convertToFormat(QImage.Format.Format_RGB32)
    return channels(image)[..., :3].mean(axis=2)


def picture_in(path):
    content = path.read_bytes()
    if path.suffix == ".pdf":
        return re.findall(rb"DCTDecode.*?endstream", content, re.DOTALL)[0]
    return json.loads(content)["image"] if path.suffix == ".dd2vtt" else content


@pytest.mark.parametrize(("name", "fog"), [("a.png", True), ("a.png", False), ("a.pdf", True), ("a.dd2vtt", True)])
def test_secrets_change_nothing_in_the_players_copy(tmp_path, name, fog):
    plain = encounter_with(wall(1, 8, 3, 8), wall(3, 8, 4, 8))
    secrets = wall(1, 8, 3, 8), wall(3, 8, 4, 8, door="locked", secret=True), Label(at=(3, 2), text="Pit trap")
    secretive = encounter_with(*secrets, foe=True)

    def picture(encounter, view):
        return picture_in(exported(tmp_path, encounter, name, view=view, fog=fog, size=SMALL))

    assert picture(plain, "table") == picture(secretive, "table")
    assert b"Pit trap" not in (tmp_path / name).read_bytes()
    if name != "a.dd2vtt":
        assert picture(plain, "gm") != picture(secretive, "gm")


def test_fog_darkens_the_hut_unless_left_out(tmp_path):
    inside = np.s_[120:180, 250:320]
    fogged = grey(exported(tmp_path, encounter_with(), size=SMALL))[inside].mean()
    assert fogged < 25 < grey(exported(tmp_path, encounter_with(), size=SMALL, fog=False))[inside].mean()


def test_sizes(tmp_path):
    assert grey(exported(tmp_path, encounter_with(), view="gm")).shape == (1200, 1200)
    assert grey(exported(tmp_path, encounter_with(), diagonal=43)).shape == (1080, 1920)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.png", {"size": (0, 100)}, "0 × 100 will not do"),
        ("a.png", {"size": (16_000, 16_000)}, "at most 64 million"),
        ("a.png", {"diagonal": float("nan")}, "from 5 to 300 inches"),
        ("a.png", {"floor": 9}, "no longer on the map"),
        ("a.gif", {}, "must end in .png, .pdf, .dd2vtt or .html"),
    ],
)
def test_what_cannot_be_made_is_refused_and_leaves_the_old_file(tmp_path, name, options, cause):
    (tmp_path / name).write_text("old")
    with pytest.raises(FileProblem, match=f"{name}: .*{cause}"):
        exported(tmp_path, encounter_with(), name, **options)
    assert (tmp_path / name).read_text() == "old"


def test_a_print_of_thousands_of_sheets_is_refused(tmp_path):
    with pytest.raises(FileProblem, match="14,300 sheets"):
        exported(tmp_path, new_encounter(FIRST_SYSTEM, Map(width=1000, height=1000)), "a.pdf")


@pytest.mark.parametrize("name", ["a.png", "a.pdf", "a.dd2vtt"])
def test_cancelling_at_the_last_moment_writes_nothing(tmp_path, name):
    def cancel(done, total):
        if done == total:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        write(Saved(encounter_with()), tmp_path / name, ExportOptions(size=SMALL), cancel)
    assert not list(tmp_path.iterdir())


def test_universal_vtt_imports_again_with_the_same_walls(tmp_path):
    extras = wall(1, 1, 2, 1, door="open"), wall(2, 1, 4, 1, window=Window()), wall(1, 9, 5, 9, top=1), prop(1, 5, 2, 6)
    encounter = encounter_with(*extras)
    back = read_map(exported(tmp_path, encounter, "a.dd2vtt"))
    assert back.map.floors[0].walls == encounter.map.floors[0].walls
    assert QImage.fromData(back.pictures[back.map.floors[0].picture.name]).size().toTuple() == (1200, 1200)


def test_a_floor_texture_does_not_come_back_to_cover_the_picture(tmp_path):
    outline = (6, 2), (11, 2), (11, 7)
    encounter = encounter_with(Area(kind="ground", outline=outline), Area(kind="smoke", outline=outline))
    back = read_map(exported(tmp_path, encounter, "a.dd2vtt"))
    assert [area.kind for area in back.map.floors[0].areas] == ["smoke"]


def test_sheets_cover_the_map_and_overlap():
    tiles = tiling(Map(width=45, height=30, grid=Grid(cell=1.5)), "a4")
    assert (tiles.columns, tiles.rows) == (5, 2)
    assert (tiles.part(0, 0), tiles.part(4, 1)) == ((0, 0, 7.25, 10.25), (28, 10, 2, 10))
    assert [sheet_name(column, 2) for column in (0, 25, 26)] == ["A3", "Z3", "AA3"]


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's pdftoppm")
@pytest.mark.parametrize(("paper", "page"), [("a4", (1170, 827)), ("letter", (1100, 850))])
def test_a_square_prints_an_inch_wide(tmp_path, paper, page):
    """Two walls five squares of 2 m apart, and the ruler, as another program prints them at 100 dots an inch."""
    on = map_of(wall(2, 0, 2, 14), wall(12, 0, 12, 14), side=14).but(height=18, grid=Grid(kind="none", cell=2))
    bare = on.with_floor(on.floors[0].but(walls=()))
    pages = []
    for each in (on, bare):
        pdf = exported(tmp_path, new_encounter(FIRST_SYSTEM, each), "a.pdf", paper=paper)
        subprocess.run(["pdftoppm", "-r", "100", "-singlefile", pdf, tmp_path / "page"], check=True)
        pages.append(grey(tmp_path / "page.ppm"))
    assert pages[0].shape == pytest.approx(page, abs=1)
    walls = np.abs(pages[0] - pages[1])[200:500].mean(axis=0)
    first, second = walls[100:200], walls[550:750]
    assert 550 + np.correlate(second, first).argmax() - 100 == 500
    foot = pages[0][-110:, -360:] < 128
    assert foot.sum(axis=1).max() == pytest.approx(300, abs=2)


def test_the_file_menu_exports_what_was_chosen(gm, tmp_path):
    gm.load(encounter_with(foe=True))
    gm.choose("File", "Export a picture")
    gm.type("9x9", gm.find("Size", QLineEdit))
    gm.push("Export…")
    assert "sides must be from 16" in gm.reads(gm.dialog())
    gm.type("400 × 400", gm.find("Size", QLineEdit))
    gm.push("The GM")
    gm.push("Export…")
    chooser = gm.dialog()
    assert isinstance(chooser, QFileDialog)
    assert chooser.selectedFiles()[0].endswith("Untitled - GM.png")
    gm.type(str(tmp_path / "mine"), chooser.findChild(QLineEdit, "fileNameEdit"))
    expected = exported(tmp_path, gm.encounter, view="gm", size=SMALL)
    assert (tmp_path / "mine.png").read_bytes() == expected.read_bytes()


@pytest.mark.parametrize("command", ["Export a picture", "Export for printing"])
def test_enter_goes_on_to_name_the_export(gm, command):
    gm.load(encounter_with())
    gm.choose("File", command)
    gm.key("Return")
    assert isinstance(gm.dialog(), QFileDialog)
    gm.dialog().reject()
