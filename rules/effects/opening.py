"""The GM's first frame of an action that is about to be shown happening. It needs no sight, so it is ready at once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from maps.model.grid import bearing
from maps.model.map import Point
from maps.queries.paths import short_of
from rules.model.events import Event
from rules.model.view import Figure, Line, Ring, Scene, Token

_RING = 0.7
"""The radius of the ring round a walker's true place, in bases."""


def opening_scene(result: Scene, shown: Scene, events: Sequence[Event]) -> Scene:
    """The scene of an action's result, but with each walker setting off and with no blow landed yet.

    What has yet to happen is taken from the scene that is `shown` until now.
    """
    paths = _paths(events)
    fighting = any(event.kind in ("wound", "save") or (event.path and event.kind != "move") for event in events)
    attackers = {event.actor for event in events if event.path}
    earlier = {token.id: token for token in (*shown.tokens, *shown.other_tokens)}

    def at_the_start(token: Token) -> Token:
        if (old := earlier.get(token.id)) is None:
            return token
        if fighting:
            facing = token.facing if token.id in attackers else old.facing
            token = replace(token, facing=facing, harm=old.harm, stance=old.stance, gear=old.gear, tags=old.tags)
        path = paths.get(token.id)
        return replace(token, at=path[0], facing=bearing(*path[:2])) if path else token

    # One who walks to the stairs and leaves the floor is still here.
    gone = paths.keys() - {token.id for token in (*result.tokens, *result.other_tokens)}
    tokens = *result.tokens, *(token for token in shown.tokens if token.id in gone)
    opening = replace(
        result, tokens=tuple(map(at_the_start, tokens)), other_tokens=tuple(map(at_the_start, result.other_tokens))
    )
    return replace(opening, floor=shown.floor, marks=shown.marks) if fighting else opening


def destinations(result: Scene, events: Sequence[Event]) -> Iterator[Figure]:
    """A ring round each walker's true place, and the path to it."""
    paths = _paths(events)
    for token in result.tokens:
        if path := paths.get(token.id):
            yield Line("path", short_of(path, _RING * token.size))
            yield Ring("path", token.at, _RING * token.size)


def _paths(events: Sequence[Event]) -> dict[int | None, tuple[Point, ...]]:
    """The whole way that each walker goes."""
    paths: dict[int | None, tuple[Point, ...]] = {}
    for event in events:
        if event.kind == "move" and len(event.path) > 1:
            paths[event.actor] = *paths.get(event.actor, event.path[:1]), *event.path[1:]
    return paths
