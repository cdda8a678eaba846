import errno
import os
import shutil
import threading

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget

from rules.actions.prep import Rename
from rules.engine.apply import new_encounter
from rules.saving import saves
from rules.saving.opening import open_sample
from rules.saving.recovery import Recovery
from tests.desktop.files.windows import choose_file, drop, enter, settle
from tests.support.driver import LEFT
from tests.support.ready.fights import mid_fight


@pytest.fixture
def file(gm, tmp_path):
    """Open in the window."""
    saves.save(mid_fight(), path := tmp_path / "dock.enfilade")
    drop(gm, path)
    return path


def rename(gm, *names):
    for name in names:
        gm.context.perform(Rename(name))
        gm.window.files.autosave.flush()


def die(gm):
    """Leaves on the disk what a kill would: the states, and no live lock."""
    autosave = gm.window.files.autosave
    autosave.session.lock.unlock()
    autosave.session = None
    gm.window.close_now()


def start(gm, file=None):
    gm.window.files.start(file)
    settle(gm)


def kept(home):
    return sorted(home.glob("recovery/*/*.state"))


def test_an_action_is_kept_unasked_and_off_the_windows_thread(gm, file, home, qtbot, monkeypatch):
    threads, keep = [], Recovery.keep
    monkeypatch.setattr(Recovery, "keep", lambda *args: (threads.append(threading.current_thread()), keep(*args)))
    gm.window.files.autosave.flush()
    assert not (home / "recovery").exists()
    gm.context.perform(Rename("Pier"))
    qtbot.waitUntil(lambda: bool(kept(home)))
    gm.window.files.autosave.flush()
    assert len(threads) == 1 and threads[0] is not threading.main_thread()


def test_after_a_kill_the_fight_is_offered_where_it_stood(gm, file, other, home):
    rename(gm, "Pier")
    die(gm)
    start(other)
    enter(other)
    document = other.context.document
    assert other.encounter == gm.encounter and document.pictures == mid_fight().pictures and document.unsaved
    other.window.files.save()
    settle(other)
    other.window.files.autosave.flush()
    assert saves.load(file).encounter.name == "Pier" and not kept(home)


def test_an_earlier_state_can_be_taken_instead(gm, file, other):
    rename(gm, "One", "Two", "Three")
    die(gm)
    start(other)
    states = other.dialog().findChild(QListWidget)
    QTest.mouseClick(states.viewport(), LEFT, pos=states.visualItemRect(states.item(2)).center())
    settle(other)
    other.push("Restore")
    assert other.encounter.name == "One"
    other.choose("File", "Recover unsaved work")
    states = other.dialog().findChild(QListWidget)
    states.setCurrentRow(1)
    settle(other)
    other.push("Restore")
    assert other.encounter.name == "Three" and other.context.document.game.history.can_undo


def test_an_unanswered_offer_outlives_other_work_until_it_is_discarded(gm, file, other, home):
    rename(gm, "Pier")
    die(gm)
    before = kept(home)
    start(other, str(file))
    other.push("Not now")
    assert other.encounter.name == "Dock"
    rename(other, "Other work")
    other.load(mid_fight().encounter)
    other.window.files.autosave.flush()
    assert kept(home) == before
    start(other)
    other.push("Discard…")
    other.push("Discard")
    assert not list((home / "recovery").iterdir()) and other.dialog() is None


def test_a_running_copys_work_is_not_offered(gm, file, other):
    rename(gm, "Pier")
    start(other)
    assert other.dialog() is None


def test_states_that_are_all_damaged_get_a_message(gm, file, other, home):
    rename(gm, "Pier")
    die(gm)
    kept(home)[0].write_bytes(b"")
    start(other)
    assert "it is empty" in other.reads() and not other.find("Restore").isEnabled()


@pytest.mark.parametrize(
    ("answer", "closes", "name"), [("Cancel", False, "Dock"), ("Don't save", True, "Dock"), ("Save", True, "Pier")]
)
def test_closing_with_unsaved_work_asks(gm, file, home, answer, closes, name):
    rename(gm, "Pier")
    gm.window.close()
    gm.push(answer)
    assert (gm.window.isVisible(), bool(kept(home))) == (not closes, not closes)
    assert saves.load(file).encounter.name == name


def test_the_first_save_asks_where_and_adds_the_suffix(gm, tmp_path):
    gm.load(mid_fight().encounter.but(name="Dock: 1/2"))
    gm.key("Ctrl+S")
    assert gm.dialog().selectedFiles()[0].endswith("Dock 1 2.enfilade")
    choose_file(gm, tmp_path / "Dock v1.2")
    assert gm.window.files.recent() == [tmp_path / "Dock v1.2.enfilade"]


def test_the_sample_campaign_is_offered_under_its_own_name(gm):
    gm.context.document.load(open_sample("campaign"), None)
    gm.key("Ctrl+S")
    assert gm.dialog().selectedFiles()[0].endswith("Cold Chain.enfilade")


def test_opening_the_open_file_again_shows_what_was_just_saved(gm, file):
    rename(gm, "Pier")
    drop(gm, file)
    gm.push("Save")
    settle(gm)
    assert gm.encounter.name == "Pier" and gm.dialog() is None


def test_a_second_copy_of_the_app_is_offered_a_copy(gm, file, other):
    drop(other, file)
    other.push("Open a copy")
    assert other.encounter.name == "Dock" and other.context.document.path is None
    gm.window.close()
    drop(other, file)
    assert other.context.document.path == file


def test_a_file_that_changed_on_disk_is_not_overwritten_unasked(gm, file):
    saves.save(theirs := mid_fight("fudge"), file)
    rename(gm, "Pier")
    gm.key("Ctrl+S")
    gm.push("Save a copy…")
    choose_file(gm, copy := gm.dialog().selectedFiles()[0])
    assert copy.endswith("dock copy.enfilade") and saves.load(file).encounter == theirs.encounter
    assert saves.load(gm.context.document.path).encounter.name == "Pier"


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "the disk is full"), (errno.EACCES, "cannot be written")])
def test_a_failed_save_keeps_the_file_the_work_and_the_window(gm, file, home, monkeypatch, code, cause):
    def fail(_):
        raise OSError(code, os.strerror(code))

    rename(gm, "Pier")
    before = file.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    gm.window.close()
    gm.push("Save")
    assert cause in gm.reads(gm.dialog()) and gm.window.isVisible() and gm.context.document.unsaved and kept(home)
    assert file.read_bytes() == before and list(file.parent.iterdir()) == [file]


def test_a_recovery_folder_that_cannot_be_written_warns_once_and_is_tried_again(gm, file, home):
    said = []
    gm.context.said.connect(lambda text, _: said.append(text))
    (home / "recovery").touch()
    rename(gm, "One", "Two")
    assert len(said) == 1 and "Autosave is not working" in said[0]
    assert "Autosave is not working: save often" in gm.reads()
    (home / "recovery").unlink()
    rename(gm, "Three")
    assert "Autosave is not working: save often" not in gm.reads()
    assert kept(home)


def test_with_no_home_folder_at_all_files_still_open_and_save(gm, home, tmp_path):
    shutil.rmtree(home)
    home.touch()
    saves.save(mid_fight(), path := tmp_path / "dock.enfilade")
    start(gm, str(path))
    rename(gm, "Pier")
    gm.key("Ctrl+S")
    assert saves.load(path).encounter.name == "Pier"


@pytest.mark.parametrize(
    "settings", [b"\xff\x00[[[\n=", b'[General]\nrecent=@Variant(\\0)\nnew_maps="{\\"system\\": \\"chess\\"}"\n']
)
def test_damaged_settings_fall_back_to_the_defaults(gm, home, settings):
    (home / "settings.ini").write_bytes(settings)
    gm.push("New map")
    enter(gm)
    assert gm.encounter.system == "fnff" and gm.view.isVisible() and gm.window.files.recent() == []


def test_a_missing_picture_is_mentioned(gm, tmp_path):
    saves.save(saves.Saved(mid_fight().encounter), path := tmp_path / "dock.enfilade")
    drop(gm, path)
    assert "A picture is missing" in gm.reads() and gm.encounter.fight


def test_only_an_untitled_encounter_takes_the_name_of_its_file(gm, tmp_path):
    gm.load(new_encounter("fnff"))
    for stem in ("house", "spare"):
        gm.choose("File", "Save as")
        choose_file(gm, path := tmp_path / f"{stem}.enfilade")
        assert saves.load(path).encounter.name == "house" and not gm.context.document.unsaved
