"""Saves of which one failure is enough: a d10 at or under a number."""

from collections.abc import Mapping, Sequence

from rules.dice.asking import Roll
from rules.dice.notation import D10
from rules.engine.step import Step

Needs = Mapping[int, Sequence[int]]
"""For each combatant, the highest d10 that makes each of its saves."""


def roll_until_one_fails(step: Step, needs: Needs, name: str, goal: str) -> dict[int, list[tuple[int, int]]]:
    """For each combatant, what each die showed and what it needed.

    The hardest come first, and alike ones together, so that a player who has failed is asked for no more.
    """
    dice: dict[int, list[tuple[int, int]]] = {who: [] for who in needs}
    left = {who: own for who, own in needs.items() if own}
    while left:
        asked = [(who, need) for who, own in left.items() for need in own if need == min(own)]
        rolls = step.roll_together(
            *(
                Roll(f"{step[who].name}'s {name} ({need} or less)", D10, who, purpose="save", goal=goal, at_most=need)
                for who, need in asked
            )
        )
        for (who, need), rolled in zip(asked, rolls, strict=True):
            dice[who].append((rolled.total, need))
        easier = {who: [need for need in own if need > min(own)] for who, own in left.items()}
        left = {who: own for who, own in easier.items() if own and all(total <= need for total, need in dice[who])}
    return dice
