"""Runs Enfilade from this folder, in an environment of its own that it makes when needed.

python run.py [ARGS]                  the app, or one of its commands
python run.py test [ARGS]             the tests; ARGS go to pytest
python run.py test --windows [ARGS]   the tests on a Windows Python, under Wine
python run.py check                   style, types and the direction of imports
python run.py package SYSTEM          the download for windows, macos or linux, in dist
python run.py benchmarks              speed, beside its baselines
python run.py pictures                remakes the manual's pictures
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can say so.
    sys.exit("Enfilade needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

from desktop.app import startup
from maps.base.errors import Refusal

ROOT = Path(__file__).resolve().parent
RECIPES = ROOT / ".ci"
EXTRAS = {"test": "test", "check": "lint", "benchmarks": "test", "pictures": "test"}
MODULES = {"test": ["pytest", "-n", "2"], "benchmarks": ["tests.benchmarks"], "pictures": ["tests.pictures"]}
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def program(name: str) -> str:
    return str(ROOT / ".venv" / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}"))


def succeeds(*command: str) -> bool:
    """Runs a step of the set-up. It reports on standard error, to keep a command's own output clean."""
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=2, env=environment) == 0


def apt_install(packages: list[str]) -> bool:
    """Installs system packages where that needs no password."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return False
    sudo = ["sudo", "-n"] if os.geteuid() else []
    if sudo and not (shutil.which("sudo") and subprocess.run([*sudo, "true"], capture_output=True).returncode == 0):
        return False
    print("Installing " + " ".join(packages), file=sys.stderr)
    succeeds(*sudo, "apt-get", "update", "-qq")
    return succeeds(*sudo, "apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages)


def make_environment() -> None:
    command = (sys.executable, "-m", "venv", "--clear", str(ROOT / ".venv"))
    package = f"python3.{sys.version_info.minor}-venv"
    if not os.access(ROOT, os.W_OK):
        raise Refusal(f"{ROOT} cannot be written. Copy it to a folder of your own and run it there.")
    if not (succeeds(*command) or (apt_install([package]) and succeeds(*command))):
        raise Refusal(f"Python could not make .venv. On Debian or Ubuntu, first run: sudo apt-get install -y {package}")


def make_link_relative() -> None:
    """Rewrites the file that leads .venv to this folder, so that it holds no folder's name.

    pip writes it as UTF-8, and Python 3.11 reads it in Windows' code page. A name such as Jürgen is then not found,
    and one such as Łukasz stops Python from starting.
    """
    for pattern in ("Lib/site-packages", "lib/python*/site-packages"):
        for link in (ROOT / ".venv").glob(f"{pattern}/*enfilade*.pth"):
            link.write_text(os.path.relpath(ROOT, link.parent) + "\n", encoding="ascii")


def install(extra: str | None) -> None:
    """The stamp says what is installed. It is away during an install, so an interrupted one starts afresh."""
    stamp = ROOT / ".venv" / "installed.txt"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    before = stamp.read_text().split() if stamp.exists() and Path(program("python")).exists() else []
    extras = sorted({*before[1:], extra or ""} - {""})
    if before == [wanted, *extras]:
        return
    print("Installing into .venv. The first time takes a minute or two.", file=sys.stderr)
    if not before:
        make_environment()
    stamp.unlink(missing_ok=True)
    target = f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)
    make_link_relative()  # pip itself could not start beside a link that an earlier release left.
    installed = succeeds(program("python"), "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target)
    make_link_relative()
    if not installed:
        stamp.write_text(" ".join(before))  # What worked before still works, for a laptop that is offline.
        raise Refusal("The install failed, for the reason above. It needs the internet; run this again to retry.")
    if not succeeds(program("python"), "-I", "-c", "import desktop.app"):
        raise Refusal("Enfilade was installed but does not load, for the reason above. Run this again to start afresh.")
    stamp.write_text(" ".join([wanted, *extras]))


def hand_over(command: list[str]) -> int:
    if os.name != "nt":
        os.execv(command[0], command)  # So that signals reach the program itself.
    return subprocess.call(command)


def package(arguments: list[str]) -> int:
    """Builds the download for one system, after checking that this machine can."""
    sys.path.insert(0, str(RECIPES))
    from download import build, needs

    if len(arguments) != 1 or arguments[0] not in needs.SYSTEMS:
        raise Refusal(f"Name one system to package for: python run.py package {' | '.join(needs.SYSTEMS)}")
    system = arguments[0]
    needs.require_for_package(system)
    install("package" if system == needs.this_system() else "wine")
    download = build.package(system, Path(program("python")))
    print(f"{download} ({download.stat().st_size / 1e6:.0f} MB)")
    return 0


def run_tests_under_wine(arguments: list[str]) -> int:
    sys.path.insert(0, str(RECIPES))
    from download import needs, wine

    needs.require_for_wine()
    install("wine")
    wine.prepare(Path(program("python")))
    return wine.python("-m", *MODULES["test"], *arguments)


def main(arguments: list[str]) -> int:
    task = arguments[0] if arguments else ""
    if task == "package":
        return package(arguments[1:])
    if task == "test" and "--windows" in arguments:
        arguments = [argument for argument in arguments if argument != "--windows"]
        if sys.platform != "win32":
            return run_tests_under_wine(arguments[1:])
    install(EXTRAS.get(task))
    if task == "check":
        return max(subprocess.call([program(name), *options], cwd=ROOT) != 0 for name, *options in CHECKS)
    if packages := [*startup.missing_libraries().values(), *[startup.FONT_PACKAGE] * startup.lacks_fonts()]:
        apt_install(packages)  # Where it may not, whatever needs Qt prints the line that does.
    if task not in MODULES:
        return hand_over([program("enfilade"), *arguments])
    startup.require_qt(window=False)
    os.chdir(ROOT)
    return hand_over([program("python"), "-m", *MODULES[task], *arguments[1:]])


if __name__ == "__main__":
    try:
        sys.exit(int(main(sys.argv[1:])))
    except (Refusal, OSError) as problem:
        print(problem, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
