import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import run
from maps.base.errors import Refusal


class Machine:
    """Takes the place of venv and pip, and notes what they were asked for."""

    def __init__(self):
        self.steps = []
        self.pip = lambda: True
        self.loads = True

    def succeeds(self, *command):
        if "venv" in command:
            self.steps.append("venv")
            Path(run.program("python")).parent.mkdir(parents=True, exist_ok=True)
            Path(run.program("python")).touch()
            return True
        if "pip" not in command:
            return self.loads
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


def test_an_install_that_does_not_load_is_made_afresh(machine):
    machine.loads = False
    with pytest.raises(Refusal, match="does not load"):
        machine.launch()
    machine.loads = True
    assert machine.launch() == ["venv", "pip"]


@pytest.mark.parametrize("name", ["Jürgen (x) repo", "Łukasz"])
def test_the_project_is_found_whatever_its_folder_is_called(machine, tmp_path, monkeypatch, name):
    root = tmp_path / name
    site_packages = Path(sysconfig.get_path("purelib", "venv", {"base": root / ".venv"}))
    site_packages.mkdir(parents=True)
    (root / "pyproject.toml").write_text("one")
    (root / "only_here.py").touch()
    link = site_packages / "_editable_impl_enfilade.pth"
    machine.pip = lambda: link.write_text(str(root), encoding="utf-8")
    monkeypatch.setattr(run, "ROOT", root)
    machine.launch()
    assert link.read_bytes().isascii()
    script = "import site, sys; site.addsitedir(sys.argv[1]); import only_here"
    subprocess.run([sys.executable, "-I", "-c", script, site_packages], check=True)


@pytest.mark.parametrize("arguments", [[], ["amiga"], ["linux", "windows"]])
def test_package_wants_one_system(machine, arguments):
    with pytest.raises(Refusal, match=r"windows \| macos \| linux"):
        machine.launch("package", *arguments)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["package", "windows"], ["wine wine64", "binutils-mingw-w64-x86-64", "nsis", "micromamba"]),
        (["test", "-q", "--windows"], ["wine wine64", "micromamba"]),
        (["package", "linux"], ["objdump", "apt-get install", "binutils"]),
        (["package", "macos"], ["only on macOS"]),
    ],
)
@pytest.mark.skipif((sys.platform, platform.machine()) != ("linux", "x86_64"), reason="The needs are those of Linux.")
def test_all_that_is_missing_is_named_before_anything_is_installed(machine, monkeypatch, arguments, words):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Refusal) as refusal:
        machine.launch(*arguments)
    assert [word for word in words if word not in str(refusal.value)] == []
    assert machine.steps == []


@pytest.mark.parametrize(("failing", "code"), [("", 0), ("mypy", 1)])
def test_check_fails_when_any_check_does(machine, monkeypatch, failing, code):
    monkeypatch.setattr(subprocess, "call", lambda command, cwd: -9 * (Path(command[0]).stem == failing))
    assert run.main(["check"]) == code


def test_the_launcher_needs_only_the_standard_library():
    script = "import run, sys; sys.path.append(str(run.RECIPES)); import download.build"
    subprocess.run([sys.executable, "-S", "-c", script], cwd=run.ROOT, check=True)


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
