"""Finding the listed weapon or armour that a sheet calls by another name."""

import re
from collections.abc import Iterable

_SPELT_OUT = {
    "smg": "submachine gun",
    "submachinegun": "submachine gun",
    "lt": "light",
    "med": "medium",
    "hvy": "heavy",
    "v": "very",
    "autopistol": "pistol",
    "handgun": "pistol",
    "pants": "trousers",
    "flack": "flak",
    "knives": "knife",
    "armor": "armour",
    "armorjack": "jacket",
    "katana": "sword",
}


def _words(name: str) -> list[str]:
    plain = re.sub(r"\(.*\)|['’]", "", name.casefold()).replace("leather jacket", "leather")
    spelt = " ".join(_SPELT_OUT.get(word, word) for word in re.findall(r"[^\W_]+", plain))
    return [word.removesuffix("s") for word in spelt.split()]


def nearest_name(name: str, listed: Iterable[str]) -> str | None:
    """The one listed name that says the most of this one and nothing else, and ends in the same word.

    >>> [nearest_name(name, ["Light jacket", "Grenade"]) for name in ("Lt. armor jacket", "Grenade launcher")]
    ['Light jacket', None]
    """
    said = _words(name)
    fits = {
        other: len(words)
        for other in listed
        if (words := _words(other)) and words[-1:] == said[-1:] and set(words) <= set(said)
    }
    best = [other for other, count in fits.items() if count == max(fits.values())]
    return best[0] if len(best) == 1 else None
