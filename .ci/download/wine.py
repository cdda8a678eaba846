"""A Python for Windows that runs under Wine, with Enfilade's libraries. It is kept in the cache for later runs."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path

from download import RECIPES, ROOT, cache, step
from download.needs import MINGW, wine_fonts
from maps.base.errors import Refusal

_PYTHON = "3.11"
_RECIPE = f"Python {_PYTHON}, recipe 1"
"""Raise the number when the making of the Python or the prefix changes, so that the cached ones are made again."""
_EXTRAS = ("test", "package")
_COLOUR_FUNCTIONS = ("GetColorProfileFromHandle", "CloseColorProfile", "WcsCreateIccProfile", "OpenColorProfileW")


def prepare(host_python: Path) -> None:
    """Makes whatever is missing or out of date. `host_python` is the Python of this machine that has uv."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    libraries = project["dependencies"] + [
        library for extra in _EXTRAS for library in project["optional-dependencies"][extra]
    ]
    _make(_folder("python"), _RECIPE, _fetch_python)
    _make(_folder("prefix"), _RECIPE, _make_prefix)
    site_packages = _folder("python") / "Lib" / "site-packages"
    _make(site_packages, "\n".join(libraries), lambda folder: _install(host_python, libraries, folder))


def python(*arguments: str) -> int:
    """Runs the Python for Windows in the project's folder, and returns its exit status."""
    # Wine's server and services would inherit the command's pipe and hold it open, so they are started first.
    _quietly("wineserver", "-p5")
    _quietly("wine", "wineboot")
    command = ["wine", str(_folder("python") / "python.exe"), *arguments]
    # Python under Wine cannot write to every kind of terminal or file, but it can to a pipe.
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=_environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        while output := os.read(process.stdout.fileno(), 4096):
            sys.stdout.buffer.write(output)
            sys.stdout.buffer.flush()
    return process.returncode


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def _folder(name: str) -> Path:
    return cache() / "windows" / name


def _environment() -> dict[str, str]:
    home = _folder("python")
    # With no display, Wine opens no window of its own. Without its debugger, a crash ends instead of waiting.
    inherited = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
    return inherited | {
        "WINEPREFIX": str(_folder("prefix")),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d",
        "WINEPATH": f"{windows_path(home)};{windows_path(home / 'Library' / 'bin')}",
        "LC_ALL": "C.UTF-8",
        "PYTHONPATH": windows_path(RECIPES.parent),
        "PYTHONPYCACHEPREFIX": windows_path(_folder("bytecode")),
    }


def _quietly(*command: str) -> bool:
    nowhere = subprocess.DEVNULL
    return subprocess.call(command, env=_environment(), stdin=nowhere, stdout=nowhere, stderr=nowhere) == 0


def _make(folder: Path, wanted: str, fill: Callable[[Path], None]) -> None:
    """Fills the folder afresh unless its stamp says `wanted`. The stamp comes last, so half a folder is never used."""
    stamp = folder / "made-from.txt"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    print(f"Making {folder}", file=sys.stderr)
    if folder.exists():
        shutil.rmtree(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    fill(folder)
    stamp.write_text(wanted, encoding="utf-8")


def _fetch(folder: Path, *packages: str) -> None:
    source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    variables = {"CONDA_SUBDIR": "win-64", "MAMBA_ADD_PIP_AS_PYTHON_DEPENDENCY": "false"}
    step("micromamba", "create", "--quiet", "--yes", "--prefix", folder, *source, *packages, variables=variables)


def _fetch_python(folder: Path) -> None:
    """Fetches Python, and keeps the licences of the libraries that come with it for `notices`."""
    _fetch(folder, f"python={_PYTHON}")
    for file in (folder / "conda-meta").glob("*.json"):
        record = json.loads(file.read_bytes())
        licences = Path(record["extracted_package_dir"], "info", "licenses")
        if record["name"].startswith(("lib", "bzip2", "openssl", "vc14")) and licences.exists():
            shutil.copytree(licences, folder / "licences" / record["name"])


def _install(host_python: Path, libraries: list[str], folder: Path) -> None:
    system = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", _PYTHON)
    step(host_python, "-m", "uv", "pip", "install", "--quiet", *system, "--target", folder, *libraries)


def _make_prefix(folder: Path) -> None:
    """Makes Wine's stand-in for a Windows disk, and adds what Wine 8 lacks and Windows 10 has."""
    registry = [("Wine", "Version", "win10"), *((r"Wine\DllOverrides", dll, "native") for dll in ("ucrtbase", "mscms"))]
    if not _quietly("wine", "wineboot", "--init"):
        raise Refusal(f"Wine could not make {folder}. To see why, run: WINEPREFIX={folder} wine wineboot --init")
    windows = folder / "drive_c" / "windows"
    for font in wine_fonts():
        shutil.copy(font, windows / "Fonts")
    with tempfile.TemporaryDirectory() as scratch:
        # numpy needs functions that only Microsoft's own C library has.
        for library in (_folder("python") / "ucrtbase.dll", *_make_missing_libraries(Path(scratch))):
            (windows / "system32" / library.name).unlink(missing_ok=True)
            shutil.copy(library, windows / "system32")
    for key, name, value in registry:
        if not _quietly("wine", "reg", "add", rf"HKCU\Software\{key}", "/v", name, "/d", value, "/f"):
            raise Refusal(f"Wine could not change the registry in {folder}.")
    _quietly("wineserver", "--wait")


def _make_missing_libraries(scratch: Path) -> list[Path]:
    """Builds three small libraries for the prefix. None of them goes into a download."""
    # Qt wants ICU's functions under their plain names, and ICU's own build puts its version on each.
    _fetch(scratch / "icu", "--no-deps", "icu")
    icu, icu_data = (next((scratch / "icu").rglob(f"icu{part}[0-9]*.dll")) for part in ("uc", "dt"))
    version = icu.stem.removeprefix("icuuc")
    listing = subprocess.check_output([MINGW + "objdump", "-p", icu], text=True)
    converters = sorted(set(re.findall(rf"\b((?:ucnv|UCNV)_\w+)_{version}\b", listing)))
    (scratch / "zero.s").write_text(".globl zero\nzero: xor %eax,%eax\nret\n", encoding="ascii")
    step(MINGW + "as", "-o", "zero.o", "zero.s", folder=scratch)
    exports = {
        "icuuc": [f"{name}={icu.stem}.{name}_{version}" for name in converters],
        # pydantic asks for random numbers by a newer name.
        "bcryptprimitives": ["ProcessPrng=advapi32.SystemFunction036"],
        # Qt asks for the display's colour profile, and is told that there is none.
        "mscms": [f"{name}=zero" for name in _COLOUR_FUNCTIONS],
    }
    for name, lines in exports.items():
        (scratch / f"{name}.def").write_text("\n".join([f"LIBRARY {name}", "EXPORTS", *lines, ""]), encoding="ascii")
        step(MINGW + "ld", "--shared", "-e", "0", "-o", f"{name}.dll", "zero.o", f"{name}.def", folder=scratch)
    return [icu, icu_data, *(scratch / f"{name}.dll" for name in exports)]
