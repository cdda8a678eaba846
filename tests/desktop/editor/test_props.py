import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QListWidget

from maps.editing.transforms import box_of
from maps.model.library import props_matching
from rules.saving.saves import pictures_of
from tests.desktop.files.windows import choose_file


def listed(editor):
    palette = editor.find("Props", QListWidget)
    return [palette.item(row).text() for row in range(palette.count())]


def colour_at(editor, at):
    editor.context.document.decoded.wait()
    editor.settle()
    return editor.view.grab().toImage().pixelColor(editor.pixel(at).toPoint())


def bring(editor, path):
    editor.push("From a picture of your own…")
    choose_file(editor, path)
    editor.window.activateWindow()
    editor.settle()


@pytest.mark.parametrize("place", ["office", "flat", "lab", "street", "tavern"])
def test_each_place_can_be_furnished(place):
    assert len(props_matching(place)) >= 10


def test_a_search_finds_by_other_names_and_enter_takes_the_first(editor):
    editor.key("J")
    editor.fill("Search props", "stove")
    assert listed(editor) == ["Cooker"]
    editor.fill("Search props", "bed")
    editor.click((5, 5))
    editor.fill("Search props", "zeppelin")
    assert "No prop is called that." in editor.reads()
    assert [prop.kind for prop in editor.floor.props] == ["bed"]


@pytest.mark.parametrize("kind", ["car", "van"])
def test_a_vehicle_is_painted_before_or_after_it_is_placed(editor, kind):
    editor.key("J")
    editor.fill("Search props", kind)
    editor.push("Green")
    editor.click((5, 5))
    editor.key("V")
    bonnet = (6.5, 5.45) if kind == "car" else (4, 5.6)
    assert abs(colour_at(editor, bonnet).hue() - QColor("#3f7d63").hue()) < 10
    editor.click((5, 5))
    editor.push("Purple")
    editor.key("Esc")
    editor.hover((15, 15))
    assert abs(colour_at(editor, bonnet).hue() - QColor("#7b4f96").hue()) < 10


def test_a_picture_becomes_a_prop_with_a_height_and_a_material(editor, tmp_path):
    image = QImage(200, 100, QImage.Format.Format_RGB32)
    image.fill("#ff00ff")
    image.save(str(path := tmp_path / "Grand_Organ_02.png"))
    editor.key("J")
    bring(editor, path)
    editor.fill("Height", "2.2")
    editor.pick("Material", "Steel")
    editor.click((5, 5))
    editor.fill("Search props", "")
    assert listed(editor)[0] == "Grand organ"
    editor.key("V")

    (prop,) = editor.floor.props
    assert (prop.noun, prop.height, prop.material) == ("grand organ", 2.2, "steel")
    assert (box_of(prop).length, box_of(prop).width) == pytest.approx((1.5, 0.75))
    assert colour_at(editor, (5.3, 5.2)).name() == "#ff00ff"
    assert pictures_of(editor.encounter) == {prop.picture}
    assert editor.context.document.snapshot().pictures[prop.picture] == path.read_bytes()


def test_a_file_that_is_no_picture_is_refused_by_name(editor, tmp_path):
    (path := tmp_path / "organ.png").write_text("words")
    editor.key("J")
    bring(editor, path)
    assert "organ.png" in editor.reads(editor.dialog())
    assert not editor.context.document.pictures
