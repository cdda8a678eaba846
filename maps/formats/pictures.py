"""PNG, JPEG and WebP, known by their headers. Nothing here decodes a pixel."""

import base64
import hashlib
import re
import struct
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from maps.base import limits
from maps.base.errors import FileProblem
from maps.base.files import read_bytes

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")

_JPEG_MARKER = re.compile(rb"\xff([^\x00\x01\xd0-\xd8\xff])")
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_SEGMENTS = 10_000
_EXIF_ORIENTATION = 0x0112


def suffix_of(data: bytes) -> str | None:
    """What the bytes are, whatever their file is called. None if they are not a picture."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return ".png"
    if data.startswith(b"\xff\xd8\xff"):
        return ".jpg"
    return ".webp" if data.startswith(b"RIFF") and data[8:12] == b"WEBP" else None


def is_picture(data: bytes) -> bool:
    return _header_size(data) is not None


def name_for(data: bytes) -> str:
    """The name under which a picture is stored. The same picture always gets the same name, so it is kept once."""
    return hashlib.sha256(data).hexdigest()[:20] + (suffix_of(data) or "")


def size_of(data: bytes, file: Path | str) -> tuple[int, int]:
    """Width and height in pixels, the right way up. Refuses a picture that is too large to hold."""
    if suffix_of(data) is None:
        raise FileProblem(file, "it is not a PNG, JPEG or WebP picture.")
    if not (size := _header_size(data)):
        raise FileProblem(file, "the picture is damaged: its header gives no size.")
    width, height = size
    if width * height > limits.PIXELS:
        most = f"{limits.PIXELS // 1_000_000} million"
        raise FileProblem(file, f"the picture is {width:,} × {height:,} pixels, and Enfilade takes {most} at most.")
    return size


def _header_size(data: bytes) -> tuple[int, int] | None:
    readers = {".png": _png_size, ".jpg": _jpeg_size, ".webp": _webp_size}
    with suppress(struct.error, KeyError):
        size = readers[suffix_of(data) or ""](data)
        return size if all(size) else None
    return None


def _png_size(data: bytes) -> tuple[int, int]:
    chunk, width, height = struct.unpack_from(">4sII", data, 12)
    return (width, height) if chunk == b"IHDR" else (0, 0)


def _webp_size(data: bytes) -> tuple[int, int]:
    match data[12:16]:
        case b"VP8 ":
            width, height = struct.unpack_from("<HH", data, 26)
            return width & 0x3FFF, height & 0x3FFF
        case b"VP8L":
            (bits,) = struct.unpack_from("<I", data, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"VP8X":
            width, height = (int.from_bytes(field, "little") + 1 for field in struct.unpack_from("3s3s", data, 24))
            return width, height
    return 0, 0


def _jpeg_size(data: bytes) -> tuple[int, int]:
    at, sideways = 2, False
    for _ in range(_JPEG_SEGMENTS):
        if not (marker := _JPEG_MARKER.search(data, at)):
            break
        at = marker.end()
        if marker[1][0] in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 3)
            return (height, width) if sideways else (width, height)
        (length,) = struct.unpack_from(">H", data, at)
        if marker[1] == b"\xe1" and data.startswith(b"Exif\0\0", at + 2):
            sideways = _lies_sideways(data[at + 8 : at + length])
        at += length
    return 0, 0


def _lies_sideways(exif: bytes) -> bool:
    order = "<" if exif.startswith(b"II") else ">"
    with suppress(struct.error):
        (start,) = struct.unpack_from(order + "I", exif, 4)
        (count,) = struct.unpack_from(order + "H", exif, start)
        for entry in range(count):
            tag, value = struct.unpack_from(order + "H6xH", exif, start + 2 + 12 * entry)
            if tag == _EXIF_ORIENTATION:
                return value in (5, 6, 7, 8)
    return False


def embedded(text: str) -> bytes | None:
    """The picture in base64 text, which may be a data URL, broken into lines or short of its padding."""
    if text[:5].lower() == "data:":
        text = text.partition(",")[2]
    with suppress(ValueError):
        data = base64.b64decode(text + "==", altchars=b"-_")
        return data if _header_size(data) else None
    return None


def file_name(reference: str) -> str:
    """The last part of a path or a URL, as a person would write it."""
    return parts_of(unquote(reference.partition("?")[0]))[-1]


def parts_of(reference: str) -> list[str]:
    return re.split(r"[/\\]", reference)


def beside(file: Path, reference: str, *, by_stem: bool = True) -> bytes | None:
    """The picture that a map's file refers to, or else one named like that file. It never looks outside the folder."""
    folder = file.absolute().parent
    names = [file_name(reference), parts_of(reference)[-1]] if reference else []
    stems = [name.rpartition(".")[0] for name in names] + ([file.stem] if by_stem else [])
    names += [stem + suffix for stem in stems for suffix in SUFFIXES]
    present: dict[str, Path] = {}
    with suppress(OSError):
        present = {entry.name.casefold(): entry for entry in sorted(folder.iterdir())}
    found = (inside(folder, [present[name.casefold()].name]) for name in names if name.casefold() in present)
    return next(filter(None, found), None)


def inside(folder: Path, parts: list[str]) -> bytes | None:
    """The picture at a path under a folder, unless the path or a link on it leads out of the folder."""
    if any(part in ("", "..") or ":" in part for part in parts[:-1]):
        return None
    with suppress(OSError, ValueError, RuntimeError):
        file = folder.joinpath(*parts)
        if file.resolve().is_relative_to(folder.resolve()) and file.is_file() and is_picture(data := read_bytes(file)):
            return data
    return None
