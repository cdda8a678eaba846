"""The text of Licences.txt: our licence and notices, then the licence of everything else in a download."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from desktop.gm.menus.about import licence_texts
from download import ROOT, contents

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def text(binaries: Iterable[str] = ()) -> str:
    """Gathers the text. `binaries` are the places from which PyInstaller took compiled libraries."""
    sections = [_section("Enfilade", [ROOT / "LICENSE"]), licence_texts(), *_python()]
    # PyInstaller's small starter is the first part of the program itself.
    starters = list(metadata.distributions(name="pyinstaller"))[:1]
    sections += [_library(library) for library in (*contents.libraries().values(), *starters)]
    return "\n\n".join([*sections, *_system_libraries(binaries)])


def _section(title: str, files: Iterable[Path]) -> str:
    return "\n\n".join([f"===== {title} =====", *(file.read_text("utf-8", "replace") for file in files)])


def _library(library: metadata.Distribution) -> str:
    title = f"{library.name} {library.version}"
    if library.name.lower().startswith(("pyside6", "shiboken6")):
        return f"===== {title} =====\n\nIt is used under LGPL-3.0, above."
    files = [file for file in library.files or () if file.parts[0].endswith(".dist-info")]
    if licences := [Path(file.locate()) for file in files if _LICENCE_FILE.search(str(file))]:
        return _section(title, licences)
    # Some libraries ship no file, and only name their licence.
    fields = ("Author", "License", "License-Expression")
    stated = [f"{field}: {value}" for field in fields for value in library.metadata.get_all(field, [])]
    return "\n\n".join([f"===== {title} =====", *stated])


def _python() -> Iterator[str]:
    home = Path(sys.base_prefix)
    places = (home / "LICENSE.txt", home / "LICENSE_PYTHON.txt", Path(sysconfig.get_path("stdlib"), "LICENSE.txt"))
    yield _section(f"Python {sys.version.split()[0]}", [next(place for place in places if place.exists())])
    # `wine` keeps these for the libraries that come with its Python.
    for folder in sorted((home / "licences").glob("*")):
        files = [file for file in sorted(folder.rglob("*")) if file.is_file() and file.suffix.lower() != ".rtf"]
        yield _section(folder.name, files)


def _system_libraries(binaries: Iterable[str]) -> Iterator[str]:
    """Gives the licences of the libraries taken from Debian or Ubuntu, where that is the system."""
    patterns = [f"*/{Path(binary).name}" for binary in binaries if binary.startswith(("/lib", "/usr/lib"))]
    if not (patterns and shutil.which("dpkg-query")):
        return
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        if (file := Path("/usr/share/doc", package, "copyright")).exists():
            yield _section(package, [file])
