"""Fills in each player's seat from what the rule system says of their character."""

from dataclasses import asdict
from typing import Literal

from rules.engine.turns import Status
from rules.model.seats import Seat, Throw, TrackLevel
from rules.party.told.public_facts import SeenCombatant, SeenTurn


def seat_of(who: SeenCombatant, status: Status, turn: SeenTurn | None, throws: tuple[Throw, ...]) -> Seat:
    """The seat of one of the party, while no dice are wanted."""
    go: Literal["", "now", "next"] = ""
    if turn:
        go = "now" if who.number in turn.acting else "next" if who.number in turn.following else ""
    loaded = status.loaded
    return Seat(
        number=who.number,
        name=who.name,
        colour=who.colour,
        go=go,
        harm=status.condition.harm,
        body=status.body,
        track=tuple(TrackLevel(**asdict(level)) for level in status.track),
        wounds=status.wounds,
        weapon=loaded.weapon if loaded else status.weapon,
        rounds=(loaded.left, loaded.holds) if loaded else None,
        throws=throws,
    )
