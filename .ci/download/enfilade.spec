# PyInstaller's recipe for every system. freeze.py runs it, once the icons are in the work folder.
import sys
from pathlib import Path

from desktop import __version__
from download import RECIPES, ROOT, contents, notices

work = Path(DISTPATH)
analysis = Analysis(
    [str(RECIPES / "program.py")],
    pathex=[str(ROOT)],
    datas=contents.data_files(),
    hiddenimports=contents.modules(),
    excludes=contents.excluded_modules(),
)
if sys.platform == "linux":
    analysis.exclude_system_libraries(contents.LINUX_LIBRARIES)
binaries = [entry for entry in analysis.binaries if contents.is_wanted(entry[0])]
datas = [entry for entry in analysis.datas if contents.is_wanted(entry[0])]
(work / "Licences.txt").write_text(notices.text(source for _, source, _ in binaries), encoding="utf-8")
code = PYZ(analysis.pure)


def program(name, **options):
    return EXE(code, analysis.scripts, exclude_binaries=True, name=name, upx=False, **options)


def windows_details():
    """What Explorer and the Task Manager say of the program."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")), 0)
    words = {"ProductName": "Enfilade", "FileDescription": "Enfilade", "ProductVersion": __version__}
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 1200])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language])


if sys.platform == "win32":
    # A Windows program either has a console or has none, so there are two. Their names must differ in more than case.
    looks = {"icon": str(work / "icon.ico"), "version": windows_details()}
    programs = [program("Enfilade", console=False, **looks), program("enfilade-cli", console=True, **looks)]
else:
    programs = [program("enfilade", console=sys.platform != "darwin")]
folder = COLLECT(*programs, binaries, datas, name="Enfilade", upx=False)

if sys.platform == "darwin":
    encounter = "app.enfilade.encounter"
    BUNDLE(
        folder,
        [("Licences.txt", str(work / "Licences.txt"), "DATA")],
        name="Enfilade.app",
        icon=str(work / "icon.icns"),
        bundle_identifier="app.enfilade",
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Enfilade encounter",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [encounter],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": encounter,
                    "UTTypeDescription": "Enfilade encounter",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["enfilade"]},
                }
            ],
        },
    )
