"""A rehearsal's figures: who wins, how long it takes and what each character risks."""

from PySide6.QtWidgets import QLayout, QWidget

from desktop.planning.bars import HARM_COLOURS, Bar, figure, swatch
from desktop.widgets import Elided, Item, column, frame, grown, label, row, scrolling, tip
from rules.dice.odds import percent, percents
from rules.planning.report import Report, Risk

_COLUMN = 42
_NAME = 120
_RISKS = {"Hurt": HARM_COLOURS["light"], "Out": HARM_COLOURS["out"], "Dead": HARM_COLOURS["dead"]}


def results(report: Report) -> QWidget:
    """Builds the column of a report's figures: each alliance's chance to win, and each character's risk."""
    counts = (*(report.wins[alliance.name] for alliance in report.alliances), report.undecided)
    *shares, undecided = percents([count / len(report.runs) for count in counts])
    chances = [
        _chance(report, alliance.name, share, alliance.colour)
        for alliance, share in zip(report.alliances, shares, strict=True)
    ]
    if report.undecided:
        chances.append(row(label(f"Undecided in {undecided}: nobody left, or no end in sight.", "muted", wrap=True)))
    wins = column(label("Who wins", "heading"), *chances, label(report.length, wrap=True), spacing=6, margin=12)
    heads: list[Item] = []
    for text, colour in _RISKS.items():
        head = frame(row(None, swatch(colour), label(text, "muted"), spacing=3))
        head.setFixedWidth(_COLUMN)
        heads.append(head)
    heading = row(tip(label("Risk", "heading"), "Hurt includes out, and out includes dead."), None, *heads, spacing=6)
    in_order = sorted(report.risks, key=lambda risk: risk.who.side)
    risks = column(heading, *(_risk(report, risk) for risk in in_order), None, spacing=5, margin=12)
    return scrolling(frame(grown(column(frame(wins, "card"), frame(risks, "card")), 1)))


def _chance(report: Report, name: str, shown: str, colour: str) -> QLayout:
    count = report.wins[name]
    share, margin = count / len(report.runs), report.margin(count)
    error = tip(label(f"± {percent(margin)}", "muted"), "The true chance is this close, 19 times in 20.")
    words = grown(row(Elided(name, "name"), label(shown, "title"), figure(error, _COLUMN), spacing=2), 0)
    return column(words, Bar([(share, colour)], 14, margin), spacing=2)


def _risk(report: Report, risk: Risk) -> QLayout:
    name = tip(Elided(risk.who.name), risk.who.name)
    name.setFixedWidth(_NAME)
    shares = {"Dead": risk.dead, "Out": risk.out - risk.dead, "Hurt": risk.hurt - risk.out}
    bar = Bar([(share, _RISKS[name]) for name, share in shares.items()], 8)
    numbers = (figure(label(percent(share)), _COLUMN) for share in (risk.hurt, risk.out, risk.dead))
    return row(swatch(report.start.side_of(risk.who).colour), name, bar, *numbers, spacing=6)
