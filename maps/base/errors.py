"""Errors whose text is written for a GM to read."""

from pathlib import Path


class Refusal(Exception):
    """Something cannot be done. The message says why, in one plain line."""


class FileProblem(Refusal):
    """A file cannot be read or written. The message names the file and the cause."""

    def __init__(self, file: Path | str, cause: str) -> None:
        super().__init__(file, cause)
        self.file = file
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}"
