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
