import errno
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from maps.base.errors import FileProblem
from rules.saving.recovery import Recovery
from tests.support.ready.fights import mid_fight


@pytest.fixture
def recovery(tmp_path):
    return Recovery(tmp_path / "session")


def keep(recovery, *seeds):
    saved = mid_fight()
    for seed in seeds:
        recovery.keep(replace(saved, encounter=saved.encounter.but(seed=seed)), f"change {seed}")


def latest(recovery):
    return recovery.read(recovery.states())[1]


def test_the_latest_states_are_all_kept_and_older_ones_thin_out(recovery):
    keep(recovery, *range(1, 71))
    assert [state.about.change for state in recovery.states()] == [
        f"change {number}" for number in (70, 69, 68, 64, 60, 48, 32)
    ]
    assert latest(recovery).encounter == mid_fight().encounter.but(seed=70)


def test_a_picture_is_written_once(recovery):
    keep(recovery, 1)
    (picture,) = recovery.folder.glob("picture-*")
    os.utime(picture, (0, 0))
    keep(recovery, 2)
    recovery.forget_states()
    keep(recovery, 3)
    assert picture.stat().st_mtime == 0 and latest(recovery).pictures == mid_fight().pictures


@pytest.mark.parametrize("share", [0, 0.5])
def test_a_damaged_state_gives_way_to_the_one_before(recovery, share):
    keep(recovery, 1, 2)
    file = recovery.states()[0].file
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * share)])
    assert latest(recovery).encounter.seed == 1 and "damaged" in latest(recovery).notices[0]


def test_states_that_would_not_open_never_push_out_a_good_one(recovery):
    keep(recovery, 1)
    saved = mid_fight()
    for _ in range(5):
        with pytest.raises(FileProblem):
            recovery.keep(replace(saved, encounter=saved.encounter.but(sides=())))
    assert latest(recovery).encounter.seed == 1


def test_a_full_disk_costs_no_earlier_state(recovery, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    keep(recovery, 1, 2, 3)
    before = set(recovery.folder.iterdir())
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileProblem, match="the disk is full"):
        keep(recovery, 4)
    assert set(recovery.folder.iterdir()) == before and latest(recovery).encounter.seed == 3


@pytest.mark.skipif(not hasattr(os, "fork"), reason="a hundred fresh interpreters would take a minute")
def test_the_last_good_state_opens_after_each_of_a_hundred_kills(tmp_path):
    command = [sys.executable, "-m", "tests.rules.saving.killing", str(tmp_path)]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert done.stdout.split() == ["opened"] * 100
    assert list(tmp_path.rglob(".*.tmp")), "no kill fell in the middle of a write"
