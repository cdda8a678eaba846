"""Takes a map away: as a PNG, a Universal VTT file or a PDF to print."""

from pathlib import Path

from desktop.export.options import ExportOptions
from desktop.export.pdf import tiled_pdf
from desktop.export.pictures import png, uvtt
from desktop.export.subject import Subject
from maps.errors import FileProblem, Refusal
from maps.formats.files import write_safely
from rules.progress import Progress
from rules.saving.saves import Saved

__all__ = ["ExportOptions", "write"]

_MAKERS = {".png": png, ".pdf": tiled_pdf, ".dd2vtt": uvtt, ".uvtt": uvtt, ".df2vtt": uvtt}


def write(saved: Saved, out: Path, options: ExportOptions, progress: Progress = lambda done, total: None) -> None:
    """The suffix chooses the format. It needs a QGuiApplication, but may run on any thread."""
    if (make := _MAKERS.get(out.suffix.lower())) is None:
        raise FileProblem(out, "an export's name must end in .png, .pdf or .dd2vtt.")
    try:
        content = make(Subject(saved, options), progress)
    except Refusal as refusal:
        raise FileProblem(out, str(refusal)) from refusal
    write_safely(out, content)
