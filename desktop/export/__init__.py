"""Takes a map away: as a PNG, a Universal VTT file, a PDF to print or the report of a fight.

- options, exported_floor: what is exported
- pictures, thumbnail: PNG and Universal VTT, and a small picture for lists
- pdf, tiling: printing at true scale
- report: the fight as the party saw it, in HTML
"""

from pathlib import Path

from desktop.export.exported_floor import ExportedFloor
from desktop.export.options import ExportOptions
from desktop.export.pdf import tiled_pdf
from desktop.export.pictures import png, uvtt
from desktop.export.report import html
from maps.base.errors import FileProblem, Refusal
from maps.base.files import write_safely
from rules.engine.progress import Progress
from rules.saving.saves import Saved

__all__ = ["ExportOptions", "write"]

_MAKERS = {".png": png, ".pdf": tiled_pdf, ".dd2vtt": uvtt, ".uvtt": uvtt, ".df2vtt": uvtt}


def write(saved: Saved, out: Path, options: ExportOptions, progress: Progress = lambda done, total: None) -> None:
    """Exports a floor, or the report of the fight, to a file.

    The suffix chooses the format. It needs a QGuiApplication, but may run on any thread.
    """
    make = _MAKERS.get(out.suffix.lower())
    if make is None and out.suffix.lower() != ".html":
        raise FileProblem(out, "an export's name must end in .png, .pdf, .dd2vtt or .html.")
    try:
        content = make(ExportedFloor(saved, options), progress) if make else html(saved, out.stem, progress)
    except Refusal as refusal:
        raise FileProblem(out, str(refusal)) from refusal
    write_safely(out, content)
