"""The Details column: whatever the plain columns cannot say, such as wounds, as JSON values by dotted path."""

import json
from typing import Any

from maps.base.errors import Refusal
from maps.base.files import parse_json

_ADVICE = "It is written by Enfilade, and no longer fits this row. Empty the cell to do without it."


def differences(plain: Any, whole: Any, path: str = "") -> dict[str, Any]:
    """What must be put into `plain` to make it `whole`. The order of a list that is otherwise the same is let go."""
    if isinstance(plain, dict) and isinstance(whole, dict) and _walkable(plain, whole):
        parts = [(key, plain[key], whole[key]) for key in whole]
    elif isinstance(plain, list) and isinstance(whole, list) and len(plain) == len(whole):
        same = all(plain.count(item) == whole.count(item) for item in whole)
        parts = [] if same else list(zip(range(len(whole)), plain, whole, strict=True))
    else:
        return {} if plain == whole else {path.lstrip("."): whole}
    return {at: value for key, a, b in parts for at, value in differences(a, b, f"{path}.{key}").items()}


def _walkable(plain: dict[str, Any], whole: dict[str, Any]) -> bool:
    return plain.keys() == whole.keys() and all(key and "." not in key for key in whole)


def as_cell(details: dict[str, Any]) -> str:
    return json.dumps(details) if details else ""


def put_in(data: dict[str, Any], cell: str) -> dict[str, Any]:
    """Writes the values of a Details cell into the data."""
    try:
        for path, value in parse_json(cell, "").items():
            holder: Any = data
            *way, last = path.split(".")
            for key in way:
                holder = holder[int(key) if isinstance(holder, list) else key]
            holder[int(last) if isinstance(holder, list) else last] = value
    except (Refusal, AttributeError, LookupError, TypeError, ValueError) as error:
        raise Refusal(_ADVICE) from error
    return data
