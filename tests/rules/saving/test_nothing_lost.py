import time
from pathlib import Path

import pytest

from maps.base.errors import FileProblem
from maps.base.files import write_safely
from rules.engine.apply import new_encounter
from rules.engine.systems import system_named
from rules.model.encounter import Combatant
from rules.saving import saves
from rules.saving.recovery import Recovery
from rules.saving.saves import Saved

REX = Combatant(id=1, name="Rex", character=system_named("fnff").character_type(), portrait="rex.png")
SAVED = Saved(new_encounter("fnff").but(combatants=(REX,)), {"rex.png": b"whole"})


@pytest.mark.parametrize("damaged", [b"", b"who"])
def test_a_damaged_picture_in_an_autosave_is_taken_from_the_gms_own_file(tmp_path, damaged):
    file, recovery = tmp_path / "dock.enfilade", Recovery(tmp_path / "kept")
    saves.save(SAVED, file)
    recovery.keep(SAVED, path=file)
    (recovery.folder / "picture-rex.png").write_bytes(damaged)
    assert recovery.read(recovery.states())[1].pictures == SAVED.pictures


def test_saving_a_copy_that_has_lost_a_picture_keeps_the_one_in_the_file(tmp_path):
    saves.save(SAVED, file := tmp_path / "dock.enfilade")
    saves.save(Saved(SAVED.encounter), file)
    assert saves.load(file).pictures == SAVED.pictures


def test_a_held_file_is_tried_for_a_second(tmp_path, monkeypatch):
    waits, replace, file = [], Path.replace, tmp_path / "held"

    def held(path, target):
        if sum(waits) < held_for:
            raise PermissionError(13, "held")
        replace(path, target)

    monkeypatch.setattr(time, "sleep", waits.append)
    monkeypatch.setattr(Path, "replace", held)
    held_for = 0.5
    write_safely(file, b"first")
    waits.clear()
    held_for = 5
    with pytest.raises(FileProblem, match="another program"):
        write_safely(file, b"second")
    assert (file.read_bytes(), sum(waits)) == (b"first", pytest.approx(1))
