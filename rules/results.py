"""Picking out of the log what came of an action."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from rules.events import Event, Log


def is_result(event: Event) -> bool:
    return bool(event.rolls) or event.kind in ("attack", "wound")


def newest_first(log: Log) -> Iterator[Event]:
    return (event for page in reversed(log.pages) for event in reversed(page))


def latest(log: Log) -> list[Event]:
    """The last result, traced back to its cause, since the log does not say where one action ends.

    Nothing until a blow has been struck: the rolls that open a fight are nobody's result.
    """
    found: list[Event] = []
    if any(event.kind in ("attack", "wound") for event in newest_first(log)):
        for event in dropwhile(lambda each: not is_result(each) and each.target is None, newest_first(log)):
            if found and not (is_result(event) or _follows(event)):
                break
            found.append(event)
            if not _follows(event):
                break
    return found[::-1]


def _follows(event: Event) -> bool:
    """Whether it comes of something told before it."""
    return event.kind in ("wound", "save") or (event.actor is None and event.kind in ("attack", "action"))


def parted(events: Sequence[Event]) -> tuple[Sequence[Event], Sequence[Event]]:
    """What led up to the first result, such as a move, and the rest."""
    first = next((index for index, event in enumerate(events) if is_result(event)), 0)
    return events[:first], events[first:]


def in_brief(events: Sequence[Event]) -> str:
    """Who was hurt and who fell, if anyone."""
    told = parted(events)[1]
    last_attack = max((index for index, event in enumerate(told) if event.kind == "attack"), default=-1)
    chief = [
        event
        for index, event in enumerate(told)
        if event.kind == "wound" or (event.kind == "save" and event.effect and index > last_attack)
    ]
    return " ".join(event.text for event in chief or told)
