"""An imported map's tokens as combatants, who wait for the GM to give them sheets."""

from collections.abc import Sequence
from random import Random

from maps.formats.imported import ImportedToken
from rules.actions.combatants import Add
from rules.engine.apply import play
from rules.engine.systems import system_of
from rules.model.encounter import BASE, Combatant, Encounter, Side

_NEUTRALS = Side(id=3, name="Neutrals", colour="#ffd166", emblem="square")


def with_placeholders(encounter: Encounter, tokens: Sequence[ImportedToken]) -> Encounter:
    """A new encounter with the tokens in it, each on the rule system's plainest sheet."""
    if not tokens:
        return encounter
    character = system_of(encounter).templates(encounter.rules)[0].make(Random(0))
    players, opposition = encounter.sides[:2]
    sides = {"friendly": players.id, "hostile": opposition.id, "neutral": _NEUTRALS.id}
    combatants = tuple(
        Combatant(
            name=token.name,
            # The table shows what the players' side sees, so nobody who is hidden from them joins it.
            side=_NEUTRALS.id if token.hidden and token.attitude == "friendly" else sides[token.attitude],
            character=character,
            floor=token.floor,
            at=token.at,
            facing=token.facing,
            size=BASE * max(token.squares, 1),
            shown="never" if token.hidden else "when_seen",
            light=token.light,
        )
        for token in tokens
    )
    if any(who.side == _NEUTRALS.id for who in combatants):
        encounter = encounter.but(sides=(*encounter.sides, _NEUTRALS))
    return play(encounter, Add(combatants))
