"""Brings the JSON of an older format up to date, one version at a time.

A migration works on plain JSON and uses none of today's models, so that it means the same whatever they become.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from maps.base import loose

Json: TypeAlias = dict[str, Any]


def number_the_actions(data: Json) -> Json:
    """Gives each event the number of its action, which format 1 did not record.

    Wounds and saves are traced back to the attack or roll that caused them, so that the last result is shown whole.
    Any other event counts as an action by itself.
    """
    pages = loose.items(loose.mapping(data, "encounter", "log").get("pages"))
    events = [event for page in pages for event in loose.items(page) if isinstance(event, dict)]

    actions: list[list[Json]] = []
    seeking_cause = False
    for event in reversed(events):
        if seeking_cause and (_is_result(event) or _is_consequence(event)):
            actions[-1].append(event)
            seeking_cause = _is_consequence(event)
        else:
            actions.append([event])
            seeking_cause = _is_consequence(event) and (_is_result(event) or event.get("target") is not None)

    for number, action in enumerate(reversed(actions), start=1):
        for event in action:
            event["action"] = number
    return data


def _is_result(event: Json) -> bool:
    return bool(event.get("rolls")) or event.get("kind") in ("attack", "wound")


def _is_consequence(event: Json) -> bool:
    """Whether it comes of something that was logged before it."""
    kind = event.get("kind")
    return kind in ("wound", "save") or (event.get("actor") is None and kind in ("attack", "action"))


MIGRATIONS: dict[int, Callable[[Json], Json]] = {1: number_the_actions}
"""For each older version, what turns its JSON into that of the next."""
