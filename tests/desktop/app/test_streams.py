import errno
import io
import os
import subprocess
import sys

import pytest

from desktop.app import launch
from desktop.app.cli import main


class Failing(io.TextIOWrapper):
    """A stream whose writes fail as the system's would."""

    def __init__(self, path, code):
        super().__init__(path.open("wb"), encoding="utf-8")
        self.code = code

    def write(self, text):
        raise OSError(self.code, os.strerror(self.code))


@pytest.fixture
def no_console(monkeypatch):
    def take_away():
        for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
            monkeypatch.setattr(sys, name, None)

    return take_away


def test_commands_work_with_no_console(no_console, tmp_path):
    no_console()
    assert main(["samples"]) == 0
    assert main(["import", "nightclub", "-o", str(tmp_path / "club.enfilade")]) == 0
    assert (tmp_path / "club.enfilade").exists()
    assert main(["info", "nowhere.dd2vtt"]) == 2


def test_with_no_console_a_missing_file_is_left_for_the_window_to_report(no_console, monkeypatch):
    opened = []
    monkeypatch.setattr(launch, "run", lambda file, *_: opened.append(file))
    no_console()
    assert (main(["gone.enfilade"]), opened) == (0, ["gone.enfilade"])


@pytest.mark.parametrize("arguments", [["samples"], ["--help"]])
def test_a_closed_pipe_ends_the_command_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-m", "desktop", *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(("code", "status"), [(errno.EPIPE, 0), (errno.EINVAL, 0), (errno.ENOSPC, 2)])
def test_a_reader_that_left_is_no_failure_but_a_full_disk_is(capsys, tmp_path, code, status):
    with Failing(tmp_path / "out", code) as stream, pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        assert main(["samples"]) == status
    assert ("could not be written" in capsys.readouterr().err) == (status == 2)


def test_a_failure_keeps_its_status_when_nobody_reads_the_message(tmp_path):
    with Failing(tmp_path / "errors", errno.EPIPE) as stream, pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        assert main(["info", "nowhere.dd2vtt"]) == 2


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path):
    roster = "Name,INT,REF,COOL,MA,BODY,Pistol,Athletics\nJürgen 竜,5,9,4,6,7,3,2\n"
    (tmp_path / "gang.csv").write_text(roster, encoding="utf-8")
    with (tmp_path / "out.txt").open("w", encoding="cp1252") as stream, pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONIOENCODING", raising=False)
        patch.setattr(sys, "stdout", stream)
        assert main(["info", str(tmp_path / "gang.csv")]) == 0
    assert "Jürgen 竜" in (tmp_path / "out.txt").read_text(encoding="utf-8")
