from PySide6.QtTest import QTest

from maps.model.map import Label

TEXT = "The safe\n<b>Code</b> 4711\nHolds the ledger"


def test_a_note_is_written_in_several_lines_and_opens_when_pointed_at(editor):
    editor.key("A")
    editor.click((5, 5))
    page = editor.find("Note on the map")
    for line in TEXT.splitlines():
        QTest.keyClicks(page, line)
        editor.key("Return")
    editor.key("Esc")
    assert [(note.text, note.secret) for note in editor.floor.labels] == [(TEXT, True)]
    assert (editor.steps, page.isVisible()) == (1, False)

    editor.key("Ctrl+2")
    editor.hover((5, 4.8))
    assert (page.isVisible(), page.toPlainText()) == (True, TEXT)
    editor.hover((9, 9))
    assert not page.isVisible()


def test_in_play_a_click_on_a_pin_writes_in_it_and_an_emptied_note_goes(editor):
    editor.start(Label(at=(5, 5), text=TEXT))
    editor.key("Ctrl+2")
    editor.click((5, 4.8))
    QTest.keyClicks(editor.find("Note on the map"), " (taken)")
    editor.click((9, 9))
    assert editor.floor.labels[0].text == f"{TEXT} (taken)"
    editor.click((5, 4.8))
    for key in ("Ctrl+A", "Del", "Esc"):
        editor.key(key)
    assert not editor.floor.labels
