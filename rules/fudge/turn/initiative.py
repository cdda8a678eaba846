"""Who goes first: by the trait alone or by a roll, with contests for ties, and the pacing that follows."""

from itertools import pairwise

from rules.battlefield import distances
from rules.dice.asking import Choose, Roll, options
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, FudgeStep, combat_state, update_combat_state
from rules.fudge.model.in_hand import weapon_in_hand
from rules.fudge.model.ladder import rung, shift, word
from rules.fudge.model.options import Pacing
from rules.fudge.model.traits import Reasons, gifts, roll_for, total, wounded
from rules.fudge.turn.turn_order import takes_turns

_MOST_CONTESTS = 5


def _quickness(encounter: FudgeEncounter, who: FudgeCombatant) -> Reasons:
    """The trait that gives initiative, with wounds and gifts. Death Munchkin uses Agility, and an army Training."""
    rules, character = encounter.rules, who.character
    if character.army:
        return [rung("trait", "Training", character.army.training)]
    trait = rules.roles.agility if rules.options.agile_initiative else rules.roles.initiative
    return [*wounded(character, rules, trait), *gifts(character, "initiative")]


def _clumsiness(encounter: FudgeEncounter, who: FudgeCombatant) -> Reasons:
    """The penalty to initiative for an improvised weapon against a real one (Wounds and options)."""
    rules = encounter.rules
    if not weapon_in_hand(who.character, rules).improvised:
        return []

    # It is matched against the foes next to it or, with none there, against the nearest (house default).
    people = (other for other in encounter.on_floor(who.floor) if not (other.character.army or other.hiding))
    foes = [other for other in people if not encounter.allied(who, other) and takes_turns(encounter, other)]
    beside = [foe for foe in foes if distances.adjacent(encounter, who, foe)]
    held = (weapon_in_hand(foe.character, rules) for foe in beside or distances.nearest_first(foes, who.at)[:1])
    outclassed = any(not (weapon.improvised or weapon.unarmed) for weapon in held)
    return [shift("improvised", "Improvised weapon", rules.combat.improvised_initiative if outclassed else 0)]


def initiative(encounter: FudgeEncounter, who: FudgeCombatant) -> Reasons:
    """The modifiers of a combatant's initiative, before any dice (Firefight!, Initiative).

    Great Reflexes, a gift and a Very Hurt come to Good:

    >>> from rules.engine.apply import new_encounter
    >>> from rules.fudge.model.character import VERY_HURT, Gift, Wound, person
    >>> fast = Gift(name="Lightning fast", helps="initiative")
    >>> sheet = person("Fair", {"Reflexes": "Great"}, gifts=[fast], wounds=[Wound(level=VERY_HURT)])
    >>> word(total(initiative(new_encounter("fudge"), FudgeCombatant(name="Ann", at=(1, 1), character=sheet))))
    'Good'
    """
    return [*_quickness(encounter, who), *_clumsiness(encounter, who)]


def is_rolled(encounter: FudgeEncounter) -> bool:
    """Whether initiative takes dice under the options in force."""
    options = encounter.rules.options
    return options.pacing == "by_initiative" or (options.pacing == "alternating" and options.initiative != "fixed")


def place_of(encounter: FudgeEncounter, who: FudgeCombatant) -> int:
    """The level of initiative at which a combatant acts this round."""
    state = combat_state(encounter, who.id)

    # Forcing An Initiative Check (Firefight!): its result stands for this round.
    if state.forced is not None:
        return state.forced

    # Initiative without dice (Firefight!) is the trait as it stands.
    if state.rolled is None:
        return total(initiative(encounter, who))
    return state.rolled + total(_clumsiness(encounter, who))


def _roll(encounter: FudgeEncounter, who: FudgeCombatant, what: str) -> Roll:
    return roll_for(who, what, total(initiative(encounter, who)), "initiative")


def _log_ranking(step: FudgeStep, what: str, results: list[tuple[FudgeCombatant, int]]) -> None:
    ranked = sorted(results, key=lambda pair: -pair[1])
    step.log("roll", f"{what}: {', '.join(f'{who.name} {word(result)}' for who, result in ranked)}.")


def take_places(step: FudgeStep) -> None:
    """Rolls initiative for whoever has yet to, and keeps the place of all who have not acted up to date."""
    fighters = [who for who in step.encounter.combatants if takes_turns(step.encounter, who)]

    unrolled = [who for who in fighters if combat_state(step.encounter, who.id).rolled is None]
    if unrolled and is_rolled(step.encounter):
        rolls = step.roll_together(*(_roll(step.encounter, who, "initiative") for who in unrolled))
        for who, dice in zip(unrolled, rolls, strict=True):
            update_combat_state(step, who.id, rolled=total(_quickness(step.encounter, who)) + dice.total)
        _log_ranking(step, "Initiative", [(who, place_of(step.encounter, who)) for who in unrolled])

    for who in fighters:
        state = combat_state(step.encounter, who.id)
        if not state.started and (place := place_of(step.encounter, who)) != state.place:
            update_combat_state(step, who.id, place=place)


def _tied(encounter: FudgeEncounter) -> list[FudgeCombatant]:
    """Those still to act whom nothing yet sets before or after another."""
    states = ((combat_state(encounter, who.id), who) for who in encounter.combatants)
    ranks = sorted(
        ((state.place, *state.contests), who.id)
        for state, who in states
        if not state.started and len(state.contests) < _MOST_CONTESTS and takes_turns(encounter, who)
    )

    # A rank is undecided if the next one up equals it, or differs only by contests that it has not rolled.
    undecided = {rank for (rank, _), (above, _) in pairwise(ranks) if above[: len(rank)] == rank}
    return [encounter.combatant(who) for who in sorted(who for rank, who in ranks if rank in undecided)]


def break_ties(step: FudgeStep) -> None:
    """Rolls contests of initiative among those who are tied, until none is."""
    while tied := _tied(step.encounter):
        rolls = step.roll_together(*(_roll(step.encounter, who, "initiative contest") for who in tied))
        results = [
            (who, total(initiative(step.encounter, who)) + dice.total) for who, dice in zip(tied, rolls, strict=True)
        ]
        for who, result in results:
            update_combat_state(step, who.id, contests=(*combat_state(step.encounter, who.id).contests, result))
        _log_ranking(step, "A contest for tied initiative", results)


def choose_pacing(step: FudgeStep) -> Pacing:
    """Lets each party's best initiative roll decide the pacing (Wounds and options)."""
    encounter = step.encounter
    fighters = [who for who in encounter.combatants if takes_turns(encounter, who)]
    if not fighters:
        return "alternating"
    best = max(fighters, key=lambda who: place_of(encounter, who))
    foes = (who for who in fighters if not encounter.allied(who, best))

    # A tie is fought in simultaneous rounds, unless both prefer story elements.
    if any(place_of(encounter, foe) == place_of(encounter, best) for foe in foes):
        among = options(simultaneous="Simultaneous rounds", story="Story elements, if both agree")
        question = Choose("Initiative is tied. How is it fought?", among)
        return "story" if step.choose(question) == "story" else "simultaneous"

    # A winner strikes first in alternating turns, or chooses story elements.
    among = options(alternating="Alternating turns", story="Story elements")
    question = Choose(f"{best.name} wins the initiative. How is it fought?", among, best.id)
    return "story" if step.choose(question) == "story" else "alternating"
