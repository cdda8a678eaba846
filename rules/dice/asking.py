"""Dice and choices are asked for by name. A generator, a GM or a script answers."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Protocol, TypeAlias

from maps.base.errors import Refusal
from rules.dice.notation import Dice, Purpose, Rolled, Tint

_PLAINLY: dict[Purpose, str] = {
    "attack": "to attack",
    "defence": "to defend",
    "save": "to save",
    "initiative": "for initiative",
    "skill": "for a skill",
    "location": "for where it hits",
    "damage": "for damage",
    "other": "",
}


@dataclass(frozen=True)
class Option:
    """One answer to a choice."""

    value: str
    label: str


def options(**labels: str) -> tuple[Option, ...]:
    """Options from keywords, each a value and its label."""
    return tuple(Option(value, label) for value, label in labels.items())


@dataclass(frozen=True)
class Roll:
    """A question that dice answer."""

    label: str
    """Whose roll it is and what for: "Mad Matt's attack"."""
    dice: Dice
    who: int | None = None
    """The combatant whose player would throw these dice."""
    tints: tuple[Tint, ...] = ()
    repeats: str = ""
    """The label of the first roll, if this is a reroll of it."""
    purpose: Purpose = "other"
    goal: str = ""
    """What it is for, where its purpose says too little: "to stay conscious". Players see it, so it names nobody."""
    at_most: int | None = None
    """The highest total that succeeds, for a roll that is made against the thrower's own sheet."""
    modifier: int = 0
    """What the caller will add to the total. It and the `divisor` are only recorded, to show the GM the sum."""
    divisor: int = 1
    sum_in_words: Callable[[int, int], str] | None = None
    """Writes the sum of the modifier and the total, where a game counts in words or the sum does not count."""
    needs_faces: bool = False
    """A rule looks at each Fudge die, so their total will not do."""

    @property
    def wanted(self) -> str:
        """What its player is told that it is for.

        >>> Roll("Scar's save", Dice(1, 10), purpose="save", goal="to stay conscious", at_most=3).wanted
        '3 or less to stay conscious'
        """
        goal = self.goal or _PLAINLY[self.purpose]
        return goal if self.at_most is None else f"{self.at_most} or less {goal}"

    def rolled(self, faces: tuple[int, ...], total: int) -> Rolled:
        total += self.dice.bonus
        return Rolled(
            label=self.label,
            sides=self.dice.sides,
            faces=faces,
            total=total,
            tints=self.tints,
            who=self.who,
            purpose=self.purpose,
            wanted=self.wanted,
            made=None if self.at_most is None else total <= self.at_most,
            modifier=self.modifier,
            divisor=self.divisor,
            in_words=self.sum_in_words(self.modifier, total) if self.sum_in_words else "",
        )


@dataclass(frozen=True)
class Choose:
    """A question that a person answers by picking an option."""

    label: str
    options: tuple[Option, ...]
    """The first is taken when nobody is there to choose."""
    who: int | None = None


Question: TypeAlias = Roll | Choose


class Source(Protocol):
    """Whatever answers the questions of a resolution."""

    def answer(self, key: str, question: Question) -> Rolled | str | None:
        """The answer, or None when the question has to be put to the GM."""


@dataclass(frozen=True)
class Seeded:
    """Answers with dice from a seed.

    Each roll depends only on the seed and its key, so resolving again with more answers changes no other die.
    """

    seed: int | str

    def answer(self, key: str, question: Question) -> Rolled | str:
        if isinstance(question, Choose):
            return question.options[0].value
        faces = question.dice.throw(Random(f"{self.seed}/{key}"))
        return question.rolled(faces, sum(faces))


def _read(question: Question, typed: str) -> Rolled | str:
    if isinstance(question, Roll):
        return question.rolled(*question.dice.read(typed, question.needs_faces))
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
class TypedDice:
    """Puts every choice, and the rolls of those who throw real dice, to the GM.

    A blank answer is rolled here, and so is every reroll of it.
    """

    seeded: Seeded
    answers: Mapping[str, str] = field(default_factory=dict)
    throwers: Collection[int | None] = ()
    only: Mapping[int | None, Collection[Purpose]] = field(default_factory=dict)
    """The kinds of roll that a thrower throws, for those who do not throw them all."""
    _left_blank: dict[tuple[int | None, str], bool] = field(default_factory=dict, init=False, compare=False)

    def answer(self, key: str, question: Question) -> Rolled | str | None:
        if isinstance(question, Roll):
            first = question.who, question.repeats or question.label
            if key in self.answers:
                self._left_blank[first] = not self.answers[key].strip()
            elif question.repeats and self._left_blank.get(first):
                return self.seeded.answer(key, question)
        if self.answers.get(key, "").strip():
            return _read(question, self.answers[key])
        if key not in self.answers and (isinstance(question, Choose) or self._is_thrown(question)):
            return None
        return self.seeded.answer(key, question)

    def _is_thrown(self, roll: Roll) -> bool:
        return roll.who in self.throwers and (roll.who not in self.only or roll.purpose in self.only[roll.who])


class Unanswered(Exception):
    """Unwinds a resolution, which is run again from its start once these are answered."""

    def __init__(self, questions: dict[str, Question]) -> None:
        self.questions = questions


class Asker:
    """Gives each question of one resolution a key of its own."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._asked: Counter[str] = Counter()
        self.involved: set[int | None] = set()
        """Everyone of whom something has been asked."""

    def ask(self, *questions: Question) -> list[Rolled | str]:
        answers: list[Rolled | str] = []
        missing = {}
        for question in questions:
            name = f"{question.who}/{question.label}"
            self._asked[name] += 1
            self.involved.add(question.who)
            key = f"{name}/{self._asked[name]}"
            if isinstance(question, Roll) and not question.dice.count:
                answers.append(question.rolled((), 0))  # A weapon that does no damage has no dice to throw.
            elif (answer := self._source.answer(key, question)) is None:
                missing[key] = question
            else:
                answers.append(answer)
        if missing:
            raise Unanswered(missing)
        return answers
