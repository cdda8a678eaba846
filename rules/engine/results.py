"""Picks out of the log what came of an action."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from rules.model.events import Event, Log


def is_blow(event: Event) -> bool:
    """Whether the event is an attack or a wound."""
    return event.kind in ("attack", "wound")


def is_result(event: Event) -> bool:
    """Whether the event is a blow or the outcome of a roll."""
    return bool(event.rolls) or event.kind == "roll" or is_blow(event)


def latest(log: Log) -> tuple[Event, ...]:
    """All the events of the last action that had a result, in order."""
    for _, action in groupby(log.newest_first(), lambda event: event.action):
        events = tuple(action)
        if any(map(is_result, events)):
            return events[::-1]
    return ()


def parted(events: Sequence[Event]) -> tuple[Sequence[Event], Sequence[Event]]:
    """Splits events into what led up to the first result, such as a move, and the rest."""
    first = next((index for index, event in enumerate(events) if is_result(event)), 0)
    return events[:first], events[first:]


def in_brief(events: Sequence[Event]) -> str:
    """One line that says who was hurt and who fell, or else what was done."""
    told = parted(events)[1]
    last_attack = max((index for index, event in enumerate(told) if event.kind == "attack"), default=-1)
    chief = [
        event
        for index, event in enumerate(told)
        if event.kind == "wound" or (event.kind == "save" and event.effect and index > last_attack)
    ]
    return " ".join(event.text for event in chief or told)


def by_attacker(events: Sequence[Event]) -> list[list[Event]]:
    """Each attacker's blows and the saves that followed its wounds, in turn. What only led up to them is left out."""
    turns: list[list[Event]] = []
    for event, following in zip_longest(events, events[1:]):
        if is_blow(event) and (not turns or (event.act and event.actor != turns[-1][0].actor)):
            turns.append([event])
        elif turns and (is_blow(event) or _causes_a_wound(event, following) or _follows_a_wound(event, turns[-1])):
            turns[-1].append(event)
    return turns


def _causes_a_wound(event: Event, following: Event | None) -> bool:
    """As a fumble does."""
    return following is not None and following.kind == "wound" and bool(event.act)


def _follows_a_wound(event: Event, earlier: Sequence[Event]) -> bool:
    return event.target is not None and any(each.kind == "wound" and each.target == event.target for each in earlier)
