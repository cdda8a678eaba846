"""Combines two sets of changes that were made to one sheet. It works on JSON, and so under every rule system.

Rex began the first fight with 10 rounds and left it with 4. He then fired 3 in the second. Restarting the first
gives back what it cost, and no more:

>>> merged({"loaded": 4, "wounds": ["arm"]}, {"loaded": 10, "wounds": []}, {"loaded": 1, "wounds": ["arm", "leg"]})
{'loaded': 7, 'wounds': ['leg']}
"""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeAlias

_ABSENT: Any = object()
HasMended: TypeAlias = Callable[[Any, Any], bool]
"""Whether the second of two wounds could be what the first has healed to."""


def merged(base: Any, here: Any, later: Any, has_mended: HasMended | None = None) -> Any:
    """`base` with the changes that made it `here` and those that made it `later`. Where they clash, `later` holds."""
    if later == base:
        return here
    if here == base:
        return later
    kinds = {type(base), type(here), type(later)}
    if kinds == {dict}:
        return _merged_fields(base, here, later, has_mended)
    if kinds == {list}:
        return _merged_items(base, here, later, has_mended)
    if kinds == {int}:
        # A gun that was reloaded later cannot be given back more than it holds.
        return min(max(here + later - base, min(base, here, later)), max(base, here, later))
    return later


def _merged_fields(
    base: dict[Any, Any], here: dict[Any, Any], later: dict[Any, Any], has_mended: HasMended | None = None
) -> dict[Any, Any]:
    fields = {
        key: merged(
            base.get(key, _ABSENT),
            here.get(key, _ABSENT),
            later.get(key, _ABSENT),
            has_mended if key in ("character", "wounds") else None,
        )
        for key in {**here, **later}
    }
    return {key: value for key, value in fields.items() if value is not _ABSENT}


def _merged_items(base: list[Any], here: list[Any], later: list[Any], has_mended: HasMended | None) -> list[Any]:
    """Gear is matched by its name. Wounds have none, and two that are alike are still two, so they are counted."""
    if all(map(_name_of, (*base, *here, *later))):
        return list(_merged_fields(_by_name(base), _by_name(here), _by_name(later)).values())
    before, ours, theirs = (Counter(json.dumps(one, sort_keys=True) for one in items) for items in (base, here, later))

    # A wound that is taken back takes with it whatever it has healed to since.
    for wound in ((before - ours) & (before - theirs)).elements() if has_mended else ():
        healed = (one for one in theirs - before if has_mended and has_mended(json.loads(wound), json.loads(one)))
        theirs.subtract(list(healed)[:1])
    return [json.loads(item) for item in (ours + theirs - before).elements()]


def _by_name(items: list[Any]) -> dict[tuple[str, int], Any]:
    """A count tells two of one name apart."""
    met: Counter[str] = Counter()
    named = {}
    for item in items:
        met[name := _name_of(item)] += 1
        named[name, met[name]] = item
    return named


def _name_of(item: object) -> str:
    if not isinstance(item, dict):
        return item if isinstance(item, str) else ""
    parts = (part for part in item.values() if isinstance(part, dict))
    return str(item.get("name") or next(filter(None, map(_name_of, parts)), ""))
