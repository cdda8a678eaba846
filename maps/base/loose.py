"""Values out of JSON that other programs wrote, where anything may be missing, null or of another type."""

import math
from typing import Any, overload


def mapping(value: object, *keys: str) -> dict[str, Any]:
    """The object found by following the keys, or an empty one."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[Any]:
    """The value if it is a list, and otherwise an empty one."""
    return value if isinstance(value, list) else []


@overload
def number(value: object) -> float | None: ...
@overload
def number(value: object, default: float) -> float: ...
def number(value: object, default: float | None = None) -> float | None:
    """A finite number, also when it is written as text."""
    if not isinstance(value, int | float | str):
        return default
    try:
        found = float(value.replace(",", ".") if isinstance(value, str) else value)
    except (ValueError, OverflowError):
        return default
    return found if math.isfinite(found) else default


def positive(value: object) -> float | None:
    """The number if it is above 0, and otherwise None."""
    found = number(value, 0.0)
    return found if found > 0 else None


def text(value: object) -> str:
    """Text or a whole number as trimmed text. Anything else is empty."""
    return str(value).strip() if isinstance(value, str | int) else ""


def is_false(value: object) -> bool:
    return number(value) == 0 or text(value).lower() == "false"


def is_true(value: object) -> bool:
    return bool(number(value)) or text(value).lower() == "true"
