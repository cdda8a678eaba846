"""A map is drawn by mouse, saved, opened again and fought on."""

from random import Random

from PySide6.QtWidgets import QLineEdit

from rules.actions.combatants import Add
from rules.model.encounter import Combatant
from rules.party.sight import seen


def add_people(editor):
    sheet = editor.context.system.templates(editor.encounter.rules)[0].make(Random(1))
    ada = Combatant(name="Ada", character=sheet, at=(1.5, 1.5))
    editor.context.perform(Add((ada, ada.but(name="Rex", side=2, at=(3.5, 1.5), facing=180))))
    editor.settle()


def name_file(editor, path):
    editor.type(str(path), editor.dialog().findChild(QLineEdit, "fileNameEdit"))
    editor.window.activateWindow()
    editor.settle()


def bring_to_act(editor, who):
    for _ in range(8):
        if who.id in editor.acting:
            return editor.select(who.id)
        editor.key("N")
    raise AssertionError(f"{who.name}'s go never came")


def test_a_map_drawn_by_mouse_is_saved_reopened_and_fought_on(editor, tmp_path):
    editor.key("R")
    editor.drag((8, 4), (16, 11))
    editor.key("D")
    editor.click((8, 7.5))
    editor.key("K")
    editor.drag((13, 6), (13, 9))
    editor.key("J")
    editor.click((10.5, 5.5))
    editor.key("V")
    add_people(editor)
    editor.drag((1.5, 1.5), (3.5, 7.5))
    editor.drag((3.5, 1.5), (13.5, 7.5))
    drawn = editor.encounter

    editor.key("Ctrl+S")
    name_file(editor, tmp_path / "hut.enfilade")
    editor.start()
    editor.window.files.open(str(tmp_path / "hut.enfilade"))
    editor.settle()
    assert editor.encounter == drawn.but(name="hut")
    assert (len(editor.floor.walls), len(editor.floor.props)) == (7, 1)

    ada, rex = editor.named("Ada"), editor.named("Rex")
    editor.push("Begin the fight")
    assert rex.id not in seen(editor.encounter)
    editor.click((8, 7.5))
    assert rex.id in seen(editor.encounter)
    bring_to_act(editor, ada)
    editor.click(rex.at)
    (target_preview,) = editor.preview.targets
    assert (
        target_preview.line.distance,
        target_preview.line.exposed["left_leg"],
        target_preview.line.exposed["head"],
    ) == (10, 0, 1)
    editor.key("Return")
    assert any(event.kind == "attack" and event.actor == ada.id for event in editor.encounter.log.events())

    # In mid-fight the low wall is made a full one, and the table loses sight of him until that is undone.
    editor.push("Prep")
    editor.click((13, 6.4))
    editor.push("Full wall")
    assert rex.id not in seen(editor.encounter)
    editor.key("Ctrl+Z")
    assert rex.id in seen(editor.encounter)


def test_delete_goes_to_whichever_was_selected_last(editor):
    editor.key("J")
    editor.click((10.5, 5.5))
    editor.key("V")
    add_people(editor)
    editor.clicks((10.5, 5.5), (1.5, 1.5))
    editor.key("Del")
    assert (len(editor.encounter.combatants), len(editor.floor.props)) == (1, 1)
    editor.clicks((3.5, 1.5), (10.5, 5.5))
    editor.key("Del")
    assert (len(editor.encounter.combatants), len(editor.floor.props)) == (1, 0)
