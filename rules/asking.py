"""Dice and choices are asked for by name. A generator, a GM or a script answers."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Protocol, TypeAlias

from maps.errors import Refusal
from rules.dice import Dice, Rolled, Tint


@dataclass(frozen=True)
class Option:
    value: str
    label: str


def options(**labels: str) -> tuple[Option, ...]:
    return tuple(Option(value, label) for value, label in labels.items())


@dataclass(frozen=True)
class Roll:
    label: str
    """Whose roll it is and what for: "Mad Matt's attack"."""
    dice: Dice
    who: int | None = None
    """The combatant whose player would throw these dice."""
    tints: tuple[Tint, ...] = ()

    def rolled(self, faces: tuple[int, ...], total: int) -> Rolled:
        return Rolled(
            label=self.label, sides=self.dice.sides, faces=faces, total=total + self.dice.bonus, tints=self.tints
        )


@dataclass(frozen=True)
class Choose:
    label: str
    options: tuple[Option, ...]
    """The first is taken when nobody is there to choose."""
    who: int | None = None


Question: TypeAlias = Roll | Choose


class Source(Protocol):
    def answer(self, key: str, question: Question) -> Rolled | str | None:
        """None when it has to be put to the GM."""


@dataclass(frozen=True)
class Seeded:
    """Each roll depends only on the seed and its key, so resolving again with more answers changes no other die."""

    seed: int | str

    def answer(self, key: str, question: Question) -> Rolled | str:
        if isinstance(question, Choose):
            return question.options[0].value
        faces = question.dice.throw(Random(f"{self.seed}/{key}"))
        return question.rolled(faces, sum(faces))


def _read(question: Question, typed: str) -> Rolled | str:
    if isinstance(question, Roll):
        return question.rolled(*question.dice.read(typed))
    if all(option.value != typed for option in question.options):
        raise Refusal(f"{typed!r} is not an answer to {question.label!r}.")
    return typed


class Scripted:
    """Answers in the order given: the dice's sum before any bonus, their faces as text, or an option's value."""

    def __init__(self, *answers: int | str) -> None:
        self.left = list(answers)

    def answer(self, key: str, question: Question) -> Rolled | str | None:
        return _read(question, str(self.left.pop(0))) if self.left else None


@dataclass(frozen=True)
class Typed:
    """Puts every choice, and the rolls of those who throw real dice, to the GM. A blank answer is rolled here."""

    seeded: Seeded
    answers: Mapping[str, str] = field(default_factory=dict)
    throwers: Collection[int | None] = ()

    def answer(self, key: str, question: Question) -> Rolled | str | None:
        if self.answers.get(key, "").strip():
            return _read(question, self.answers[key])
        if key not in self.answers and (isinstance(question, Choose) or question.who in self.throwers):
            return None
        return self.seeded.answer(key, question)


class Unanswered(Exception):
    """Unwinds a resolution, which is run again from its start once these are answered."""

    def __init__(self, questions: dict[str, Question]) -> None:
        self.questions = questions


class Asker:
    """Gives each question of one resolution a key of its own."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._asked: Counter[str] = Counter()

    def ask(self, *questions: Question) -> list[Rolled | str]:
        answers, missing = [], {}
        for question in questions:
            name = f"{question.who}/{question.label}"
            self._asked[name] += 1
            key = f"{name}/{self._asked[name]}"
            if (answer := self._source.answer(key, question)) is None:
                missing[key] = question
            else:
                answers.append(answer)
        if missing:
            raise Unanswered(missing)
        return answers
