"""What goes into a download. It is worked out from pyproject.toml and the source, so nothing new need be listed."""

import sys
import tomllib
from fnmatch import fnmatch
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path, PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from download import ROOT

_SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
_PACKAGES = _SETTINGS["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]

_UNUSED_PARTS_OF_QT = (
    "*/translations/*",
    "*/opengl32sw.dll",
    "*/plugins/egldeviceintegrations/*",
    "*/plugins/generic/*",
    "*/plugins/*qpdf.*",
    "*/plugins/*virtualkeyboard*",
)
_PARTS_OF_WINDOWS = ("api-ms-win-*", "ucrtbase.dll", "icuuc*", "icudt*", "bcryptprimitives.dll", "mscms.dll")
"""Windows 10 has its own, and those in Wine's prefix are stand-ins."""
LINUX_LIBRARIES = [
    *("libbz2.*", "libcrypto.*", "libffi.*", "liblzma.*", "libmpdec.*", "libsqlite3.*", "libssl.*"),
    *(f"libxcb-{name}.*" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util")),
]
"""The system's libraries that are taken along: those of Python, and those of Qt that a desktop often lacks.

The rest, such as the fonts' and the graphics drivers', must be the user's own to work on a newer system.
"""


def _source_files() -> list[Path]:
    files = (file for package in _PACKAGES for file in sorted((ROOT / package).rglob("*")))
    return [file for file in files if file.is_file() and "__pycache__" not in file.parts]


def modules() -> list[str]:
    """Lists every module of ours. PyInstaller would miss the rule systems and samples, which are imported by name."""
    paths = (file.relative_to(ROOT).with_suffix("") for file in _source_files() if file.suffix == ".py")
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def data_files() -> list[tuple[str, str]]:
    """Lists each file that is not code, with the folder that it goes to."""
    ours = [(str(file), str(file.parent.relative_to(ROOT))) for file in _source_files() if file.suffix != ".py"]
    # The icon font is found through qtawesome's package, which is never imported.
    spec = find_spec("qtawesome")
    assert spec and spec.origin
    fonts = (Path(spec.origin).parent / "fonts").glob("materialdesignicons6-*")
    return [*ours, (spec.origin, "qtawesome"), *((str(font), "qtawesome/fonts") for font in fonts)]


def libraries() -> dict[str, metadata.Distribution]:
    """Finds the project's dependencies on this system, and theirs in turn."""
    found: dict[str, metadata.Distribution] = {}
    seen: set[tuple[str, str]] = set()
    waiting = [(line, "") for line in _SETTINGS["project"]["dependencies"]]
    while waiting:
        line, for_extra = waiting.pop()
        requirement = Requirement(line)
        if requirement.marker and not requirement.marker.evaluate({"extra": for_extra}):
            continue
        name = canonicalize_name(requirement.name)
        found[name] = metadata.distribution(name)
        for extra in ("", *requirement.extras):
            if (name, extra) not in seen:
                seen.add((name, extra))
                waiting += [(needed, extra) for needed in found[name].requires or ()]
    return dict(sorted(found.items()))


def excluded_modules() -> list[str]:
    """Lists what must stay out although some library would import it: above all, the tools of development."""
    wanted = {*libraries(), "enfilade"}
    strangers = [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and module not in sys.stdlib_module_names
        if wanted.isdisjoint(map(canonicalize_name, owners))
    ]
    unused = ["qtawesome", "qtpy", "readline", "tkinter"]
    if not any(b"QtNetwork" in file.read_bytes() for file in _source_files() if file.suffix == ".py"):
        unused.append("PySide6.QtNetwork")
    return strangers + unused


def is_wanted(destination: str) -> bool:
    """Says whether a file that PyInstaller has collected is to be kept."""
    path = PurePath(destination.lower())
    if path.parts[0] == "pyside6" and any(fnmatch(path.as_posix(), part) for part in _UNUSED_PARTS_OF_QT):
        return False
    return not any(fnmatch(path.name, part) for part in _PARTS_OF_WINDOWS)
