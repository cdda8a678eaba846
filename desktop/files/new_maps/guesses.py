"""The guesses that an import made, each with its other answers a click away."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout

from desktop import widgets
from maps.formats.choices import QUESTIONS, Guess, Topic

_TITLE_WIDTH = 92


def guess_rows(guesses: Sequence[Guess], answered: Callable[[Topic, str], object]) -> QLayout:
    """A row for each question that the file raised, always in the same order."""
    taken = {guess.topic: guess.taken for guess in guesses}
    rows = []
    for topic, question in QUESTIONS.items():
        if topic in taken:
            title = widgets.tip(widgets.label(question.title, "muted"), question.help)
            title.setFixedWidth(_TITLE_WIDTH)
            answers = widgets.Segments(list(question.answers.items()), taken[topic], partial(answered, topic))
            rows.append(widgets.grown(widgets.row(title, widgets.tip(answers, question.help), spacing=4), 1))
    return widgets.column(*rows, spacing=6)
