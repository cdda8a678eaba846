"""Runs Enfilade from this folder, in an environment of its own that it makes when needed.

python run.py [ARGS]        the app, or one of its commands
python run.py test [ARGS]   the tests; ARGS go to pytest
python run.py check         style, types and the direction of imports
python run.py benchmarks    speed, beside its baselines
python run.py pictures      remakes the manual's pictures
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can say so.
    sys.exit("Enfilade needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

from desktop import startup
from maps.errors import Refusal

ROOT = Path(__file__).resolve().parent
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
    if not succeeds(program("python"), "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target):
        stamp.write_text(" ".join(before))  # What worked before still works, for a laptop that is offline.
        raise Refusal("The install failed, for the reason above. It needs the internet; run this again to retry.")
    stamp.write_text(" ".join([wanted, *extras]))


def hand_over(command: list[str]) -> int:
    if os.name != "nt":
        os.execv(command[0], command)  # So that signals reach the program itself.
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    task = arguments[0] if arguments else ""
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
