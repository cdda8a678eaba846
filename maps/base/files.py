"""Reading and writing a user's files, with plain words for whatever goes wrong."""

import codecs
import errno
import glob
import json
import os
import re
import secrets
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias, TypeVar

from maps.base import limits
from maps.base.errors import FileProblem

T = TypeVar("T")

FileSignature: TypeAlias = tuple[int, int]
"""When a file was last written, and its size."""

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_OTHER_SCRIPTS = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gb18030", "big5", "cp949"]
_SAMPLE = 100_000
_LONGEST_SAVE = 600
"""Seconds. An older temporary file was left by a save that was cut short."""
_PAUSES = (0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.3)
"""Seconds between tries at a file that is held: a second in all."""
_NOT_ALLOWED = "the file or its folder cannot be written, or another program has the file open"
_WRITE_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EACCES: _NOT_ALLOWED,
    errno.EPERM: _NOT_ALLOWED,
    errno.EROFS: "the disk is read-only",
    errno.ENOENT: "its folder does not exist",
    errno.ENOTDIR: "its folder does not exist",
}


def retry_while_held(use: Callable[[], T]) -> T:
    """Uses a file, trying for about a second while another program, such as a virus scanner, holds it."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return use()
        time.sleep(pause)
    return use()


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    with reading(path, limit) as file:
        return file.read()


@contextmanager
def reading(path: Path, limit: int = limits.FILE_BYTES) -> Iterator[BinaryIO]:
    """Opens a file of at most so many bytes. Whatever goes wrong in reading it is raised as a `FileProblem`."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileProblem(path, "it is a folder, not a file." if path.is_dir() else "it is not an ordinary file.")
        limits.check_size(path, status.st_size, limit)
        with retry_while_held(lambda: path.open("rb")) as file:
            yield file
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise FileProblem(path, "there is no such file.") from None
    except OSError as error:
        raise FileProblem(path, f"it cannot be read: {_in_words(error)}.") from None


def signature_of(path: Path) -> FileSignature | None:
    """When a file was last written and its size, or None if it cannot be found."""
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def decode_text(data: bytes) -> str:
    """The text in a file of unknown encoding. Bytes that make no sense become the replacement character."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace").lstrip("\ufeff")
    head = data[:200]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) / 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode(_other_script(data[:_SAMPLE]) or "cp1252", "replace")


def _other_script(sample: bytes) -> str | None:
    """Western text has an accent here and there; other scripts have whole words outside ASCII."""
    # In Japanese and Chinese encodings, the second byte of a character may be an ASCII one.
    runs = [len(run) for run in re.findall(rb"(?:[\x80-\xff][\x40-\x7e]?)+", sample)]
    words = re.findall(rb"[\x80-\xff]{4,}|(?:[\x80-\xff][\x40-\xff]){4,}", sample)
    if 2 * sum(map(len, words)) <= sum(runs):
        return None
    import charset_normalizer  # Slow to import, and seldom needed.

    best = charset_normalizer.from_bytes(
        sample[: sample.rfind(b"\n") + 1] or sample, cp_isolation=_OTHER_SCRIPTS
    ).best()
    return best.encoding if best else None


def parse_json(data: bytes | str, file: Path | str) -> Any:
    text = (data if isinstance(data, str) else decode_text(data)).rstrip("\0\x1a \t\r\n")
    if not text:
        raise FileProblem(file, "it is empty.")
    check_values(text, file)
    too_deep = FileProblem(
        file, f"it is nested more than {limits.NESTING} deep, which is the most that Enfilade takes."
    )
    try:
        document = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated"):
            raise FileProblem(file, f"it is cut off: the JSON ends early, on line {error.lineno}.") from None
        raise FileProblem(file, f"it is not valid JSON at line {error.lineno}, column {error.colno}.") from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise FileProblem(file, "it holds a number too long to read.") from None
    if _depth(document) > limits.NESTING:
        raise too_deep
    if re.search(r"\\u[dD][89a-fA-F]", text):  # JSON may hold half of a surrogate pair, which could not be saved.
        return json.loads(json.dumps(document, ensure_ascii=False).encode("utf-8", "replace"))
    return document


def check_values(text: str, file: Path | str) -> None:
    """Refuses JSON with too many values.

    Parsed JSON can take thirty times the room of its text, so its values are counted first.
    """
    limits.check(file, sum(map(text.count, ",[{")), limits.JSON_VALUES, "values")


def _depth(document: Any) -> int:
    depth, level = 0, [document]
    while level := [value for value in level if isinstance(value, dict | list)]:
        depth += 1
        level = [child for value in level for child in (value.values() if isinstance(value, dict) else value)]
    return depth


def write_safely(path: Path, data: bytes | Callable[[BinaryIO], object]) -> None:
    """Writes a file in one step. What is too large to hold in memory is given as a function that writes it.

    Whatever happens meanwhile, the file holds either all that it held or all of the new data.
    """
    with _writing(path):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise FileProblem(path, "it cannot be saved: a folder or a device has that name.")
        if target.exists() and not os.access(target, os.W_OK):
            raise FileProblem(path, "it cannot be saved: the file is read-only.")
        _replace(target, data if callable(data) else lambda file: file.write(data))
    _sweep(target)


def make_folder(path: Path) -> None:
    with _writing(path):
        path.mkdir(parents=True, exist_ok=True)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = _WRITE_CAUSES.get(error.errno or 0) or _in_words(error)
        raise FileProblem(path, f"it cannot be saved: {cause}.") from None


def _replace(target: Path, write: Callable[[BinaryIO], object]) -> None:
    temporary = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    try:
        with temporary.open("xb") as file:
            with suppress(OSError):  # A new file has no permissions to keep, and some disks keep none.
                shutil.copymode(target, temporary)
            write(file)
            file.flush()
            os.fsync(file.fileno())
        retry_while_held(lambda: temporary.replace(target))
    finally:
        with suppress(OSError):
            temporary.unlink()
    with suppress(OSError):  # Windows cannot sync a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _sweep(target: Path) -> None:
    with suppress(OSError):
        for left in target.parent.glob(f".{glob.escape(target.name[:40])}.{'[0-9a-f]' * 8}.tmp"):
            if time.time() - left.stat().st_mtime > _LONGEST_SAVE:
                left.unlink()


def _in_words(error: OSError) -> str:
    return (error.strerror or str(error)).lower().rstrip(".")
