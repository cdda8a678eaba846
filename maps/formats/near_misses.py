"""Files that GMs bring in place of a map, each with what to do about it."""

from pathlib import Path

from maps.base import loose

NOT_A_MAP = "it is not a Universal VTT map, a Foundry scene, or a PNG, JPEG or WebP picture."

_EXPORT_A_SCENE = "In Foundry, right-click the scene, choose Export Data, and open that file."
LEVEL_DB = f"it is part of a pack from Foundry 11 or later, which only Foundry reads. {_EXPORT_A_SCENE}"
_DUNGEONDRAFT = "it is Dungeondraft's own working file. In Dungeondraft, export it as Universal VTT and open that."
_VIDEO = "it is a video. Save one frame of it as a PNG or JPEG picture."
_BY_SUFFIX = {
    ".ldb": LEVEL_DB,
    ".dungeondraft_map": _DUNGEONDRAFT,
    ".dungeondraft_pack": "it is a pack of art for Dungeondraft, not a map.",
    ".dam": "it is Dungeon Alchemist's own working file. Export it for Universal VTT or Foundry and open that.",
    ".wonderdraft_map": "it is Wonderdraft's own working file. Export it as a picture and open that.",
    ".webm": _VIDEO,
    ".mp4": _VIDEO,
}
_LEVEL_DB_ENDING = bytes.fromhex("57fb808b247547db")


def of_file(path: Path, data: bytes) -> str:
    """Why a file that is not JSON cannot be imported."""
    if data.endswith(_LEVEL_DB_ENDING) or path.name.startswith("MANIFEST-") or path.name == "CURRENT":
        return LEVEL_DB
    if data.startswith(b"%PDF"):
        return "it is a PDF. Save the page with the map as a PNG or JPEG picture."
    return _BY_SUFFIX.get(path.suffix.lower(), NOT_A_MAP)


def of_document(path: Path, document: object) -> str:
    """Why this JSON cannot be imported."""
    found = loose.mapping(next(iter(loose.items(document)), document))
    has_figures = bool(loose.mapping(found, "system") or loose.mapping(found, "data"))
    if has_figures and "type" in found:
        what = "actor" if "items" in found or found["type"] in ("character", "npc") else "item"
        advice = "Characters of its cyberpunk2020 system are imported as people; bring others as a spreadsheet."
        return f"it is a Foundry {what}, not a map. {advice} {_EXPORT_A_SCENE}"
    if "pages" in found and "name" in found:
        return f"it is a Foundry journal entry, not a map. {_EXPORT_A_SCENE}"
    if "packs" in found and {"id", "name"} & found.keys():
        return "it is the manifest of a Foundry module. Open the module's zip, or a scene pack in its packs folder."
    return _DUNGEONDRAFT if {"header", "world"} <= found.keys() else of_file(path, b"")
