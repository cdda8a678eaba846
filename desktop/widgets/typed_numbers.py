"""Reading a number as people type it: with a point or a comma, either minus sign, and any unit of length."""

import re
import unicodedata

from maps.base.errors import Refusal

_UNITS = (
    (0.001, "mm millimetre millimetres millimeter millimeters"),
    (0.01, "cm centimetre centimetres centimeter centimeters"),
    (1.0, "m metre metres meter meters"),
    (1000.0, "km kilometre kilometres kilometer kilometers"),
    (0.0254, 'in inch inches "'),
    (0.3048, "ft foot feet '"),
    (0.9144, "yd yds yard yards"),
    (1609.344, "mi mile miles"),
)
METRES = {name: metres for metres, names in _UNITS for name in names.split()}
"""The length of each unit, under each of its names."""

_MARKS = str.maketrans("−–’\u2018\u2032”“″", "--'''\"\"\"")
_FIGURE = r"(?:[0-9]{1,15}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})"
_QUANTITY = re.compile(rf"([+-]?) ?({_FIGURE}) ?([^0-9.,]*)\.?")
_FEET_AND_INCHES = re.compile(rf"([0-9]{{1,9}}) ?(?:'|ft|foot|feet) ?({_FIGURE}) ?(?:\"|in|inch|inches)?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


def read_number(typed: str, unit: str = "", whole: bool = False) -> float:
    """Returns what was typed as a number of `unit`. It raises a `Refusal` for whatever it could misread."""
    text = " ".join(typed.translate(_MARKS).replace("''", '"').casefold().split())
    text = re.sub(r"[\uff01-\uff5e]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    if unit in METRES and (both := _FEET_AND_INCHES.fullmatch(text)):
        return _converted(12 * int(both[1]) + float(both[2].replace(",", ".")), "in", unit, whole)
    if not (found := _QUANTITY.fullmatch(text)):
        raise Refusal("It must be a whole number." if whole else "It must be a number.")
    sign, figure, typed_unit = found.groups()
    plain = figure.replace(",", ".")
    if _THOUSANDS.fullmatch(figure) and (whole or "," in figure):
        raise Refusal(f"{figure} can be read in two ways. Type {plain.replace('.', '')} or {float(plain):g}.")
    number = float(sign + plain)
    if typed_unit not in ("", unit.casefold()):
        return _converted(number, typed_unit, unit, whole)
    if whole and not number.is_integer():
        raise Refusal("It must be a whole number.")
    return number


def number_within(typed: str, low: float, high: float, unit: str = "", whole: bool = False) -> float:
    """Reads a number as `read_number` does, and refuses one that is out of range."""
    number = read_number(typed, unit, whole)
    if not low <= number <= high:
        raise Refusal(f"It must be a number from {low:,.10g} to {high:,.10g}{f' {unit}' if unit in METRES else ''}.")
    return number


def _converted(number: float, typed_unit: str, unit: str, whole: bool) -> float:
    if unit not in METRES:
        raise Refusal(f"It must be a number, without “{typed_unit[:20]}”.")
    if typed_unit not in METRES:
        raise Refusal(f"“{typed_unit[:20]}” is not a unit of length. Use mm, cm, m, km, in, ft or yd.")
    return round(number * METRES[typed_unit] / METRES[unit], 0 if whole else 9)
