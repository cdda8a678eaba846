"""Dice: how they are written, thrown and typed in."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from maps.base.limits import DICE, DIE_SIDES
from maps.base.words import plural

Tint: TypeAlias = Literal["plain", "ammo", "volley"]
Purpose: TypeAlias = Literal["attack", "defence", "save", "initiative", "skill", "location", "damage", "other"]
"""The kind of a roll, in terms that fit any rule system. The GM chooses which kinds the players throw."""

FUDGE_FACES = {"+": 1, "0": 0, "-": -1}
_SPELLINGS = str.maketrans({"−": "-", "–": "-", "o": "0", "O": "0", "_": "0", "=": "+"})
_TERM = re.compile(r"([+-])(?:([0-9]{0,9})d([0-9]{1,9}|f|%)|([0-9]{1,9}))")


class Rolled(Frozen):
    """Dice as they fell."""

    label: str
    sides: Annotated[int, Field(ge=1, le=DIE_SIDES)] | Literal["F"]
    faces: tuple[int, ...]
    """Empty when only the total was typed."""
    total: int
    tints: tuple[Tint, ...] = ()
    who: int | None = None
    purpose: Purpose = "other"
    wanted: str = ""
    """What its player was told that it is for, as in `Roll.wanted`."""
    made: bool | None = None
    """Whether it succeeded, where the dice alone decide that."""
    modifier: int = 0
    """What a check added to the total. It is for the GM alone."""
    divisor: Annotated[int, Field(ge=1)] = 1
    """What that sum was then divided by."""
    in_words: str = ""
    """The sum, where a game counts in words: "Great −2 = Fair". It stands in for `working`, for the GM alone."""

    @property
    def working(self) -> str:
        """What follows the dice to make the number that counted, or nothing if one die or `in_words` says it all.

        >>> Rolled(label="Damage", sides=6, faces=(6, 6, 5), total=20).working
        '+ 3 = 20'
        >>> Rolled(label="Called shot", sides=10, faces=(7,), total=7, modifier=14, divisor=2).working
        '+ 14 = 21, ÷ 2 = 10'
        """
        if self.in_words:
            return ""
        added = self.modifier + (self.total - sum(self.faces) if self.faces else 0)
        result = self.total + self.modifier
        steps = [f"= {result}"] if len(self.faces) > 1 and self.sides != "F" else []
        if added:
            steps = [f"{'+' if added > 0 else '-'} {abs(added)} = {result}"]
        if self.divisor > 1:
            steps.append(f"÷ {self.divisor} = {result // self.divisor}")
        return ", ".join(steps).replace("-", "−")


@dataclass(frozen=True)
class Dice:
    """So many dice of one kind, and a bonus."""

    count: int
    sides: int | Literal["F"]
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.sides == "F" else range(1, self.sides + 1)

    @property
    def bare(self) -> "Dice":
        return replace(self, bonus=0)

    def throw(self, random: Random) -> tuple[int, ...]:
        return tuple(random.choices(self.faces, k=self.count))

    def read(self, typed: str, needs_faces: bool = False) -> tuple[tuple[int, ...], int]:
        """The faces, and their sum, of what somebody rolled. It may be given as just that sum.

        `needs_faces` refuses a sum of Fudge dice, for a rule that counts their blanks or their pluses.
        """
        if self.sides == "F":
            return self._read_fudge(re.sub(r"[\s,]", "", typed.translate(_SPELLINGS)), needs_faces)
        words = re.split(r"[\s,+]+", typed.strip())
        numbers = [int(word) for word in words] if all(re.fullmatch("[0-9]{1,9}", word) for word in words) else []
        # A ten-sided die shows its ten as 0.
        faces = tuple(10 if number == 0 and self.sides == 10 else number for number in numbers)
        if len(faces) == self.count and all(face in self.faces for face in faces):
            return faces, sum(faces)
        least, most = self.count, self.count * self.sides
        if len(numbers) == 1 and least <= numbers[0] <= most:
            return (), numbers[0]
        raise Refusal(f"{self.bare} gives {least} to {most}.")

    def _read_fudge(self, marks: str, needs_faces: bool) -> tuple[tuple[int, ...], int]:
        if len(marks) == self.count and set(marks) <= FUDGE_FACES.keys():
            faces = tuple(FUDGE_FACES[mark] for mark in marks)
            return faces, sum(faces)
        each = f"{plural(self.count, 'face')}, each +, 0 or -"
        if needs_faces:
            raise Refusal(f"Every die counts in this roll. Type {each}.")
        # "+0" and "00" are left out, since they are faces with some missing.
        if re.fullmatch("0|[+-]?[1-9][0-9]?", marks) and abs(int(marks)) <= self.count:
            return (), int(marks)
        raise Refusal(f"Type a total from -{self.count} to +{self.count}, or {each}.")


D10 = Dice(1, 10)


def parse_sum(text: str) -> tuple[list[tuple[int, Dice]], int]:
    """Reads the likes of "2d6 + d10 - 3" as signed dice and a constant."""
    compact = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower().replace("−", "-"))
    compact = compact if compact.startswith(("+", "-")) else f"+{compact}"
    if _TERM.sub("", compact):
        raise Refusal(f"{text[:40]!r} is not a dice roll. Write it like 2d6+1 or 4dF.")
    terms, constant = [], 0
    for sign, count, sides, number in _TERM.findall(compact):
        if number:
            constant += int(sign + number)
        else:
            dice = Dice(int(count or 1), "F" if sides == "f" else int(sides.replace("%", "100")))
            terms.append((int(sign + "1"), dice))
    if sum(dice.count for _, dice in terms) > DICE or any(len(dice.faces) > DIE_SIDES for _, dice in terms):
        raise Refusal(f"A roll has at most {DICE:,} dice of {DIE_SIDES:,} sides.")
    if any(not dice.count or not dice.faces for _, dice in terms):
        raise Refusal("A roll needs at least one die with at least one side.")
    return terms, constant


@lru_cache(maxsize=256)
def parse(text: str) -> Dice:
    """Reads one kind of dice and a bonus, such as "2d6+1"."""
    terms, constant = parse_sum(text)
    if len(terms) != 1 or terms[0][0] < 0:
        raise Refusal(f"{text[:40]!r} must be one kind of dice and a bonus, like 2d6+1.")
    return replace(terms[0][1], bonus=constant)


def _tidy(text: str) -> str:
    try:
        return str(parse(text))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from refusal


DiceText: TypeAlias = Annotated[str, AfterValidator(_tidy)]
"""A saved field that `parse` can read."""
