"""The little grammar that messages need."""

from collections.abc import Sequence


def plural(number: int, noun: str) -> str:
    """Such as "1 wall" and "2,000 walls"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    """With a capital first, and the rest as it was."""
    return text[:1].upper() + text[1:]


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def metres(distance: float) -> str:
    """To the tenth, and from 10 m to the metre."""
    return f"{round(distance, 0 if distance >= 10 else 1):g} m"


def in_words(key: str) -> str:
    """Such as "Very weak" for "very_weak"."""
    return key.replace("_", " ").capitalize()
