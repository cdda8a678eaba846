"""Cells as rule books print them, such as "4D6 AP", "1D6/2", "3/20" and "9 (11)".

Where a cell says more than one figure can hold, the reader gives a `Taken`, so that the GM is told.
"""

import re
from dataclasses import dataclass

from maps.base.errors import Refusal
from rules.dice.notation import Dice, parse_sum
from rules.pages.columns import Taken, bare, metres

_WHOLE = r"[+-]?[0-9]{1,9}"
_FURTHER_FIGURES = rf"(?:\s*/\s*{_WHOLE})+|\s*[(\[]\s*{_WHOLE}\s*[)\]]|\s*\*+"
_TERM = r"(?:[0-9]{0,9}d[0-9]{1,9}|[0-9]{1,9})"
_DAMAGE = re.compile(
    rf"(?:[0-9]{{1,2}}-(?=[0-9]+d))?(?P<sum>[0-9]{{0,9}}d[0-9]{{1,9}}(?: ?[+-] ?{_TERM}(?![0-9]|\.[0-9]| ?mm))*)"
    r"(?: ?(?P<scale>[/x×*]) ?(?P<by>[1-9])(?![0-9d]))?(?P<rest>.*)"
)
_PIERCING = re.compile(r"(?<![a-z])(ap|api|heat|heap|armou?r[ -]piercing)(?![a-z])")
_EFFECTS = re.compile(
    r"\b(none|no damage|stun|shock|drugs?|sleep|poison|toxin|acid|gas|smoke|flash|blind|deaf|emp|entangle|tangle|net"
    r"|paint|special|spec|varies|variable|var|by (ammo|type|round|grenade)|see (text|notes?|below))\b|^0$"
)
_THROWN = ("throw", "thrown", "thr")
_TOUCH = ("touch", "melee", "contact", "reach")


@dataclass(frozen=True)
class BookDamage:
    """What a damage cell says."""

    dice: Dice | None
    """None for a weapon that does no damage, such as a stun gun."""
    piercing: bool = False
    remark: str = ""
    """How the dice differ from the cell, if they do. It says nothing of piercing."""


def damage(text: str) -> BookDamage:
    """Reads a damage cell. Dice of several kinds, or divided ones, become plain dice with much the same average.

    >>> [str(damage(cell).dice) for cell in ("2D6+1 (9mm)", "4D6 AP", "2D6+1D3+1", "1D6/2", "Stun")]
    ['2d6+1', '4d6', '2d6+3', '1d3', 'None']
    """
    lower = " ".join(text.casefold().split())
    piercing = bool(_PIERCING.search(lower))
    plain = re.sub(r"(?<=[0-9]) ?d ?(?=[0-9])", "d", re.sub(r"\([^d()]*\)|\[.*\]", "", lower)).strip()
    if not (found := _DAMAGE.fullmatch(plain)):
        if _EFFECTS.search(lower) and not re.search("[0-9]d[0-9]", lower):
            return BookDamage(None, remark="no damage, and its effect is for you to rule")
        raise Refusal("It must be dice, such as 2D6+1, or an effect, such as Stun.")
    rest = _PIERCING.sub("", found["rest"]).strip(" ,")
    if re.match(r"[0-9d]|[.,][0-9]|[/-] ?[0-9]*$", rest):
        raise Refusal("It must be dice, such as 2D6+1, or an effect, such as Stun.")
    terms, bonus = parse_sum(found["sum"])
    dice = _one_kind(terms, bonus)
    if found["scale"]:
        dice = _divided(dice, int(found["by"])) if found["scale"] == "/" else _times(dice, int(found["by"]))
    exact = len({kind.sides for _, kind in terms}) == 1 and not (rest or found["scale"] or found.start("sum"))
    return BookDamage(dice, piercing, "" if exact else str(dice))


def _average(dice: Dice) -> float:
    return dice.count * sum(dice.faces) / len(dice.faces) + dice.bonus


def _one_kind(terms: list[tuple[int, Dice]], bonus: int) -> Dice:
    """Keeps the kind of dice that counts for most, and puts the average of the others in the bonus."""
    sides = max((dice for sign, dice in terms if sign > 0), key=_average).sides
    kept = Dice(sum(dice.count for sign, dice in terms if sign > 0 and dice.sides == sides), sides)
    whole = sum(sign * _average(dice) for sign, dice in terms) + bonus
    return Dice(kept.count, sides, round(whole - _average(kept)))


def _divided(dice: Dice, by: int) -> Dice:
    if dice.count % by == 0:
        return Dice(dice.count // by, dice.sides, round(dice.bonus / by))
    return Dice(dice.count, max(round(len(dice.faces) / by), 1), round(dice.bonus / by))


def _times(dice: Dice, by: int) -> Dice:
    return Dice(dice.count * by, dice.sides, dice.bonus * by)


def first_figure(text: str) -> str | Taken:
    """A number that may have others after it, as REF "8/7" has with armour on, or "9 (11)" when boosted."""
    found = re.fullmatch(rf"({_WHOLE})(?:{_FURTHER_FIGURES})", text)
    return Taken(found[1], f"{found[1]}, the first figure") if found else text


def best_figure(text: str) -> str | Taken:
    """The greatest of the numbers in a cell that joins several columns, as Rifle and Submachinegun are joined."""
    parts = [first_figure(part) for part in text.split("; ")]
    figures = [str(part.value) if isinstance(part, Taken) else part for part in parts]
    if len(parts) == 1 or not all(re.fullmatch(_WHOLE, figure) for figure in figures):
        return first_figure(text)
    best = max(figures, key=int)
    return Taken(best, f"{best}, the best of its columns")


def shots(text: str) -> str | Taken:
    """What a magazine holds. "8+1" has a round in the chamber, and "30/50" is a choice of magazines."""
    if found := re.fullmatch(r"([0-9]{1,9}) ?(?:\+ ?1|(?:or|-) ?[0-9]+|\(?[a-z ]{3,20}\)?)", text.casefold()):
        return Taken(found[1], found[1])
    return first_figure(text)


def rate_of_fire(text: str) -> str | Taken:
    """The fastest of a weapon's rates, as in "3/20". The books' "1/2" is a shot every second turn."""
    if not re.fullmatch(r"[0-9]{1,9}(?: ?(?:/|,|-|or) ?[0-9]{1,9})+", text.casefold()) or re.search(r"\d,\d", text):
        return first_figure(text)
    rates = re.findall("[0-9]+", text)
    if rates == ["1", "2"] and "/" in text:
        return Taken("1", "1, as it means a shot every second turn")
    fastest = max(rates, key=int)
    return Taken(fastest, f"{fastest}, the fastest")


def is_thrown(text: str) -> bool:
    """Whether a range cell says that the weapon is thrown."""
    return bare(text) in _THROWN


def weapon_range(text: str) -> int | Taken | None:
    """A range in whole metres, or None for "Thrown", where the thrower's arm decides."""
    if is_thrown(text):
        return None
    if bare(text) in _TOUCH:
        return 1
    first, slash, _ = text.partition("/")
    if slash:
        unit = "" if re.search("[a-z']", first.casefold()) else re.split(r"[0-9]", text)[-1]
        distance = round(metres(first.strip() + unit))
        return Taken(distance, f"{distance} m, the first figure")
    return round(metres(text.rstrip("*")))
