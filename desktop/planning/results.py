"""A rehearsal's figures: who wins, how long it takes and what each character risks."""

from PySide6.QtWidgets import QLayout, QWidget

from desktop.planning.bars import HARM_COLOURS, Bar, figure, swatch
from desktop.widgets import Elided, Item, column, frame, grown, label, row, scrolling, tip
from rules.odds import percent
from rules.planning.report import Report, Risk

_COLUMN = 42
_NAME = 120
_RISKS = {"Hurt": HARM_COLOURS["light"], "Out": HARM_COLOURS["out"], "Dead": HARM_COLOURS["dead"]}


def results(report: Report) -> QWidget:
    chances = [_chance(report, camp.name, report.wins[camp.name], camp.colour) for camp in report.camps]
    if report.undecided:
        share = percent(report.undecided / len(report.runs))
        chances.append(row(label(f"Undecided in {share}: nobody left, or no end in sight.", "muted", wrap=True)))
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


def _chance(report: Report, name: str, count: int, colour: str) -> QLayout:
    share, margin = count / len(report.runs), report.margin(count)
    error = tip(label(f"± {percent(margin)}", "muted"), "The true chance is this close, 19 times in 20.")
    words = grown(row(Elided(name, "name"), label(percent(share), "title"), figure(error, _COLUMN), spacing=2), 0)
    return column(words, Bar([(share, colour)], 14, margin), spacing=2)


def _risk(report: Report, risk: Risk) -> QLayout:
    name = tip(Elided(risk.who.name), risk.who.name)
    name.setFixedWidth(_NAME)
    shares = {"Dead": risk.dead, "Out": risk.out - risk.dead, "Hurt": risk.hurt - risk.out}
    bar = Bar([(share, _RISKS[name]) for name, share in shares.items()], 8)
    numbers = (figure(label(percent(share)), _COLUMN) for share in (risk.hurt, risk.out, risk.dead))
    return row(swatch(report.start.side_of(risk.who).colour), name, bar, *numbers, spacing=6)
