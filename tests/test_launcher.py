import subprocess
import sys
from pathlib import Path

import pytest

import run
from maps.errors import Refusal


class Machine:
    """Takes the place of venv and pip, and notes what they were asked for."""

    def __init__(self):
        self.steps = []
        self.pip = lambda: True

    def succeeds(self, *command):
        if "venv" in command:
            self.steps.append("venv")
            Path(run.program("python")).parent.mkdir(parents=True, exist_ok=True)
            Path(run.program("python")).touch()
            return True
        self.steps.append("pip" + command[-1].removeprefix(str(run.ROOT)))
        return self.pip()

    def launch(self, *arguments):
        self.steps = []
        run.main(list(arguments))
        return self.steps

    def hand_over(self, command):
        self.command = [Path(command[0]).stem, *command[1:]]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine()
    (tmp_path / "pyproject.toml").write_text("one")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "succeeds", machine.succeeds)
    monkeypatch.setattr(run, "hand_over", machine.hand_over)
    monkeypatch.setattr(run, "apt_install", lambda packages: False)
    return machine


def test_it_installs_once_and_again_when_the_project_changes(machine, tmp_path):
    assert machine.launch() == ["venv", "pip"]
    assert machine.launch() == []
    assert machine.launch("test") == ["pip[test]"]
    assert machine.launch() == machine.launch("test") == []
    (tmp_path / "pyproject.toml").write_text("two")
    assert machine.launch() == ["pip[test]"]


def test_arguments_are_passed_on(machine):
    machine.launch("info", "my map.dd2vtt", "--json")
    assert machine.command == ["enfilade", "info", "my map.dd2vtt", "--json"]
    machine.launch("test", "-k", "cover")
    assert machine.command == ["python", "-m", "pytest", "-n", "2", "-k", "cover"]


def test_an_interrupted_install_starts_afresh(machine):
    def interrupt():
        raise KeyboardInterrupt

    machine.launch()
    machine.pip = interrupt
    with pytest.raises(KeyboardInterrupt):
        machine.launch("test")
    machine.pip = lambda: True
    assert machine.launch() == ["venv", "pip"]


def test_a_failed_install_leaves_what_worked(machine):
    machine.launch()
    machine.pip = lambda: False
    with pytest.raises(Refusal, match="install failed"):
        machine.launch("test")
    assert machine.launch() == []


@pytest.mark.parametrize(("failing", "code"), [("", 0), ("mypy", 1)])
def test_check_fails_when_any_check_does(machine, monkeypatch, failing, code):
    monkeypatch.setattr(subprocess, "call", lambda command, cwd: -9 * (Path(command[0]).stem == failing))
    assert run.main(["check"]) == code


def test_the_launcher_needs_only_the_standard_library():
    subprocess.run([sys.executable, "-S", "-c", "import run"], cwd=run.ROOT, check=True)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux installs system packages.")
@pytest.mark.parametrize(
    ("user", "needs_password", "first_words"),
    [(0, True, ["apt-get"] * 2), (1000, False, ["sudo"] * 2), (1000, True, [])],
)
def test_system_packages_are_installed_only_where_no_password_is_needed(monkeypatch, user, needs_password, first_words):
    commands = []
    monkeypatch.setattr(run.shutil, "which", lambda name: name)
    monkeypatch.setattr(run.os, "geteuid", lambda: user)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: subprocess.CompletedProcess(command, needs_password))
    monkeypatch.setattr(run, "succeeds", lambda *command: commands.append(command) or True)
    assert run.apt_install(["libegl1"]) == bool(first_words)
    assert [command[0] for command in commands] == first_words
