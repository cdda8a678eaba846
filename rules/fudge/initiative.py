"""Who goes first: by the trait alone or by a roll, with contests for ties, and the pacing that follows."""

from itertools import pairwise

from rules.asking import Choose, options
from rules.fudge.fight import Fighter, Fray, Play, footing, refoot
from rules.fudge.ladder import rung, shift, word
from rules.fudge.options import Pacing
from rules.fudge.traits import Reasons, gifts, roll_for, total, wounded
from rules.fudge.turn_order import takes_turns
from rules.fudge.wielding import weapon_in_hand

_MOST_CONTESTS = 5


def _quickness(encounter: Fray, who: Fighter) -> Reasons:
    rules, character = encounter.rules, who.character
    if character.army:
        return [rung("trait", "Training", character.army.training)]
    trait = rules.roles.agility if rules.options.agile_initiative else rules.roles.initiative
    return [*wounded(character, rules, trait), *gifts(character, "initiative")]


def _clumsiness(encounter: Fray, who: Fighter) -> Reasons:
    rules = encounter.rules
    improvised = weapon_in_hand(who.character, rules).improvised
    return [shift("improvised", "Improvised weapon", rules.combat.improvised_initiative * improvised)]


def initiative(encounter: Fray, who: Fighter) -> Reasons:
    return [*_quickness(encounter, who), *_clumsiness(encounter, who)]


def is_rolled(encounter: Fray) -> bool:
    options = encounter.rules.options
    return options.pacing == "by_initiative" or (options.pacing == "alternating" and options.initiative != "fixed")


def place_of(encounter: Fray, who: Fighter) -> int:
    standing = footing(encounter, who.id)
    if standing.forced is not None:
        return standing.forced
    if standing.rolled is None:
        return total(initiative(encounter, who))
    return standing.rolled + total(_clumsiness(encounter, who))


def _tell(step: Play, what: str, results: list[tuple[Fighter, int]]) -> None:
    ranked = sorted(results, key=lambda each: -each[1])
    step.tell("roll", f"{what}: {', '.join(f'{who.name} {word(result)}' for who, result in ranked)}.")


def take_places(step: Play) -> None:
    """Rolls for whoever has yet to, and keeps the place of all who have not acted up to date."""
    fighters = [each for each in step.encounter.combatants if takes_turns(step.encounter, each)]
    late = [each for each in fighters if footing(step.encounter, each.id).rolled is None]
    if late and is_rolled(step.encounter):
        for who, dice in zip(late, step.roll_together(*(roll_for(each, "initiative") for each in late)), strict=True):
            refoot(step, who.id, rolled=total(_quickness(step.encounter, who)) + dice.total)
        _tell(step, "Initiative", [(each, place_of(step.encounter, each)) for each in late])
    for who in fighters:
        standing = footing(step.encounter, who.id)
        if not standing.started and (place := place_of(step.encounter, who)) != standing.place:
            refoot(step, who.id, place=place)


def _tied(encounter: Fray) -> list[Fighter]:
    """Those still to act whom nothing yet sets before or after another."""
    standings = ((footing(encounter, each.id), each) for each in encounter.combatants)
    ranks = sorted(
        ((standing.place, *standing.contests), who.id)
        for standing, who in standings
        if not standing.started and len(standing.contests) < _MOST_CONTESTS and takes_turns(encounter, who)
    )
    level = {rank for (rank, _), (above, _) in pairwise(ranks) if above[: len(rank)] == rank}
    return [encounter.combatant(who) for rank, who in sorted(ranks, key=lambda each: each[1]) if rank in level]


def break_ties(step: Play) -> None:
    while tied := _tied(step.encounter):
        rolls = step.roll_together(*(roll_for(each, "initiative contest") for each in tied))
        results = [
            (who, total(initiative(step.encounter, who)) + dice.total) for who, dice in zip(tied, rolls, strict=True)
        ]
        for who, result in results:
            refoot(step, who.id, contests=(*footing(step.encounter, who.id).contests, result))
        _tell(step, "A contest for tied initiative", results)


def choose_pacing(step: Play) -> Pacing:
    """By each party's best roll: a tie is fought simultaneously and a win in turns, unless they prefer a story."""
    encounter = step.encounter
    fighters = [each for each in encounter.combatants if takes_turns(encounter, each)]
    if not fighters:
        return "alternating"
    best = max(fighters, key=lambda each: place_of(encounter, each))
    foes = (each for each in fighters if not encounter.allied(each, best))
    if any(place_of(encounter, each) == place_of(encounter, best) for each in foes):
        among = options(simultaneous="Simultaneous rounds", story="Story elements, if both agree")
        return (
            "story"
            if step.choose(Choose("Initiative is tied. How is it fought?", among)) == "story"
            else "simultaneous"
        )
    among = options(alternating="Alternating turns", story="Story elements")
    question = Choose(f"{best.name} wins the initiative. How is it fought?", among, best.id)
    return "story" if step.choose(question) == "story" else "alternating"
