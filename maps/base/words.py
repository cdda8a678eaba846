"""The little grammar that messages need."""

from collections.abc import Sequence


def plural(number: int, noun: str) -> str:
    """A number with its noun, such as "1 wall" and "2,000 walls"."""
    ending = "es" if noun.endswith("ch") else "s"
    return f"{number:,} {noun}{'' if number == 1 else ending}"


def sentence(text: str) -> str:
    """The text with a capital first, and the rest as it was."""
    return text[:1].upper() + text[1:]


def listed(words: Sequence[str]) -> str:
    """Joins words as in "a, b and c". No words give an empty text."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def metres(distance: float) -> str:
    """A distance as text: to the tenth, and from 10 m to the metre."""
    return f"{round(distance, 0 if distance >= 10 else 1):g} m"


def in_words(key: str) -> str:
    """A key as a label, such as "Very weak" for "very_weak"."""
    return key.replace("_", " ").capitalize()
