"""Rolls that one player throws together, and that are typed into one box."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from maps.base.errors import Refusal
from maps.base.words import listed, plural
from rules.dice.asking import Question, Roll

_WHICH_ONE = re.compile(r", (?:hit \d+|second)")
"""How a label tells one roll of a handful from the others."""


@dataclass(frozen=True)
class Handful:
    """One or more rolls of the same dice, by the same thrower, for the same thing."""

    keys: tuple[str, ...]
    rolls: tuple[Roll, ...]

    @property
    def label(self) -> str:
        """For the GM, in the order in which they are typed: "Location on Koch ×3"."""
        if len(self.rolls) == 1:
            return self.rolls[0].label
        counted = Counter(_WHICH_ONE.sub("", roll.label) for roll in self.rolls)
        return listed([label if times == 1 else f"{label} ×{times}" for label, times in counted.items()])

    @property
    def dice(self) -> str:
        """What to pick up: "1d10", or "3 × 2d6"."""
        one = self.rolls[0].dice.bare
        return str(one) if len(self.rolls) == 1 else f"{len(self.rolls)} × {one}"

    @property
    def example(self) -> str:
        """What the empty box shows."""
        dice = self.rolls[0].dice
        if dice.sides == "F":
            faces = " ".join(("+0-" * dice.count)[: dice.count])
            return faces if self.rolls[0].needs_faces else f"+1 or {faces}"
        return f"{dice.count}–{dice.count * dice.sides}" if len(self.rolls) == 1 else plural(len(self.rolls), "number")

    def read(self, typed: str) -> dict[str, str]:
        """The answer to each roll by its key, from a total for each or from every face. Nothing leaves all to the app.

        Raises a `Refusal` for dice that cannot have fallen.
        """
        if not typed.strip():
            return dict.fromkeys(self.keys, "")
        dice, times = self.rolls[0].dice, len(self.rolls)
        parts = [typed]
        if times > 1:
            words = re.split(r"[\s,+]+", typed.strip())
            if len(words) not in (times, times * dice.count):
                faces = f", or all {times * dice.count} faces" if dice.count > 1 else ""
                raise Refusal(f"Type {times} numbers with spaces between them{faces}.")
            each = len(words) // times
            parts = [" ".join(words[start : start + each]) for start in range(0, len(words), each)]
        for part in parts:
            dice.read(part, self.rolls[0].needs_faces)
        return dict(zip(self.keys, parts, strict=True))


def handfuls(questions: Mapping[str, Question]) -> list[Handful]:
    """The rolls among these questions, gathered into handfuls. Fudge dice come four to a player, so each is apart."""
    gathered: dict[object, dict[str, Roll]] = {}
    for key, roll in questions.items():
        if isinstance(roll, Roll):
            apart = roll.who is None or roll.dice.sides == "F"
            gathered.setdefault(key if apart else replace(roll, label="", repeats="", modifier=0), {})[key] = roll
    return [_in_order(rolls) for rolls in gathered.values()]


def _in_order(rolls: Mapping[str, Roll]) -> Handful:
    """All the rolls against one target come together, as the label lists them."""
    labels = {key: _WHICH_ONE.sub("", roll.label) for key, roll in rolls.items()}
    order = list(labels.values())
    keys = sorted(rolls, key=lambda key: order.index(labels[key]))
    return Handful(tuple(keys), tuple(rolls[key] for key in keys))
