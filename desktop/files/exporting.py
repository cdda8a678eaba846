"""The File menu's exports: a few choices, a file name, and the work on a thread."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale

from desktop import export, widgets
from desktop.context.feature import Command
from desktop.context.gm_context import GmContext
from desktop.export.pictures import checked_size
from desktop.export.tiling import tiling
from desktop.widgets import background
from desktop.widgets.choosers import choose_to_save, file_name
from desktop.widgets.panel import Panel, Value
from maps.base.errors import Refusal
from maps.base.words import plural, sentence
from rules.scenes.report import report_of

_VIEWS = {"table": "The players", "gm": "The GM"}
_PAPERS = {"a4": "A4", "letter": "Letter"}
_KINDS = {".png": "PNG pictures", ".pdf": "PDF documents", ".dd2vtt": "Universal VTT maps", ".html": "Web pages"}


def _size(text: str) -> tuple[int, int] | None:
    if not text.strip():
        return None
    if not (found := re.fullmatch(r"\s*(\d{1,9})\s*[x×*]\s*(\d{1,9})\s*", text, re.IGNORECASE)):
        raise Refusal("Give a width and a height in pixels, such as 1920x1080, or leave it empty.")
    try:
        size = checked_size(int(found[1]), int(found[2]))
    except Refusal as refusal:
        raise Refusal(sentence(str(refusal))) from refusal
    return size.width(), size.height()


class Exporting:
    """The File menu's commands to export a floor."""

    def __init__(self, context: GmContext) -> None:
        self._context = context
        american = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
        self._options = export.ExportOptions(paper="letter" if american else "a4")

    def commands(self) -> list[Command]:
        return [
            Command("File", "Export a picture…", self._picture, icon="image-outline", group="export"),
            Command("File", "Export for printing…", self._print, icon="printer-outline", group="export"),
            Command("File", "Export as Universal VTT…", partial(self._name, ".dd2vtt"), icon="export", group="export"),
            Command("File", "Report for the players…", self.report, icon="script-text-outline", group="export"),
        ]

    def report(self) -> None:
        """Asks where to save the players' report, which takes its title from the file's name."""
        context = self._context
        with context.warning_of_refusal():
            report_of(context.document.game.caught_up())
            named = file_name(context.encounter.name, ".html")
            choose_to_save(context.window, "Report for the players", "exports", _KINDS[".html"], named, self._write)

    def _option(self, name: str) -> Value:
        def put(value: Any) -> None:
            self._options = replace(self._options, **{name: value})

        return Value(lambda: getattr(self._options, name), put)

    def _panel(self) -> Panel:
        """It always starts as the players' copy, so that a habit cannot hand them the GM's."""
        self._options = replace(self._options, view="table")
        panel = Panel()
        panel.setMinimumSize(460, 170)  # With room for a refusal beneath a value.
        panel.segments("For", _VIEWS, self._option("view"))
        return panel

    def _picture(self) -> None:
        panel, size = self._panel(), self._option("size")
        # With nobody to see by, the fog would leave a black picture.
        self._options = replace(self._options, fog=bool(self._context.encounter.combatants))
        panel.flag("With the fog", self._option("fog"))
        typed = Value(lambda: "x".join(map(str, size.get() or ())), lambda text: size.put(_size(text)))
        panel.text("Size", typed, "pixels", blank="The whole map, sharp")
        panel.note(self._what_shows)
        self._ask("Export a picture", panel, ".png")

    def _what_shows(self) -> str:
        if self._options.view == "gm":
            return "Everything shows: secret doors, notes and hidden combatants."
        if self._options.fog:
            return "Only what the party sees and has seen, as on the table."
        return "The whole floor and all on it who are not hiding. No secret doors or notes."

    def _print(self) -> None:
        panel = self._panel()
        panel.segments("Paper", _PAPERS, self._option("paper"))
        panel.note(self._sheets, "body")
        panel.note("The bare map at an inch a square, with no fog and nobody on it. Print it at 100%.")
        self._ask("Export for printing", panel, ".pdf")

    def _sheets(self) -> str:
        try:
            tiles = tiling(self._context.encounter.map, self._options.paper)
        except Refusal as refusal:
            return sentence(str(refusal))
        return f"{plural(tiles.sheets, 'sheet')}: {tiles.columns} across and {tiles.rows} down."

    def _ask(self, title: str, panel: Panel, suffix: str) -> None:
        def go() -> None:
            if panel.take_typed():
                box.accept()
                self._name(suffix)

        cancel = widgets.button("Cancel", lambda: box.reject())
        onward = widgets.button("Export…", go, role="primary")
        box = widgets.dialog(self._context.window, title, panel, cancel, onward)
        onward.setDefault(True)
        onward.setFocus()
        box.open()

    def _name(self, suffix: str) -> None:
        document = self._context.document
        words = [document.title]
        if len(document.encounter.map.floors) > 1:
            words.append(self._context.floor.name)
        if self._options.view == "gm" and suffix != ".dd2vtt":
            words.append("GM")
        named = file_name(" - ".join(words), suffix)
        choose_to_save(self._context.window, "Export", "exports", _KINDS[suffix], named, self._write)

    def _write(self, out: Path) -> None:
        context = self._context
        work = partial(export.write, context.document.snapshot(), out, replace(self._options, floor=context.floor.id))
        background.run(context.window, "Exporting", work, lambda _: context.say(f"Exported {out.name}."))
