"""Builds a download: PyInstaller freezes the program into a folder, which is then wrapped as its system expects."""

import platform
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from desktop import __version__
from download import RECIPES, ROOT, needs, step, wine
from maps.base.errors import Refusal


def package(system: str, python: Path) -> Path:
    """Builds the download for a system with the Python of .venv, and returns its place in dist."""
    wrap = {"windows": _installer, "macos": _disk_image, "linux": _archive}[system]
    with tempfile.TemporaryDirectory(prefix="enfilade-") as scratch:
        work = Path(scratch)
        _freeze(system, python, work)
        print("Compressing the program.", file=sys.stderr)
        download = wrap(work)
        (ROOT / "dist").mkdir(exist_ok=True)
        return Path(shutil.move(download, ROOT / "dist" / download.name))


def _freeze(system: str, python: Path, work: Path) -> None:
    if system != needs.this_system():
        wine.prepare(python)
    print("Freezing the program. This takes a few minutes.", file=sys.stderr)
    if system == needs.this_system():
        step(python, "-m", "download.freeze", work, variables={"PYTHONPATH": str(RECIPES.parent)})
    elif wine.python("-m", "download.freeze", wine.windows_path(work)) != 0:
        raise Refusal("PyInstaller failed under Wine, for the reason above.")


def _installer(work: Path) -> Path:
    installer = work / f"Enfilade-{__version__}-windows-setup.exe"
    values = {"VERSION": __version__, "WORK": work, "OUTPUT": installer}
    options = [f"-D{name}={value}" for name, value in values.items()]
    if needs.this_system() != "windows":
        # A 64-bit Wine cannot run the usual 32-bit installer. NSIS for Windows comes with no other kind.
        options.append("-XTarget amd64-unicode")
    step(needs.makensis() or "makensis", "-V2", *options, RECIPES / "enfilade.nsi")
    return installer


def _disk_image(work: Path) -> Path:
    image, contents = work / f"Enfilade-{__version__}-macos-{platform.machine()}.dmg", work / "image"
    contents.mkdir()
    shutil.move(work / "Enfilade.app", contents)
    shutil.copy(work / "Licences.txt", contents)
    (contents / "Applications").symlink_to("/Applications")
    step("hdiutil", "create", "-volname", "Enfilade", "-srcfolder", contents, "-format", "UDZO", image)
    return image


def _archive(work: Path) -> Path:
    def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    path = work / f"Enfilade-{__version__}-linux.tar.gz"
    shutil.copy(work / "icon.png", work / "Enfilade" / "enfilade.png")
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(work / "Enfilade", "Enfilade", filter=without_owner)
    return path
