"""Getting out of gunpoint or a standoff (Firefight!): by a trick, or by talking."""

from itertools import groupby

from rules.dice.modifiers import Check
from rules.engine.handlers import Plan
from rules.engine.orders import Offer, Preview, TargetPreview
from rules.fudge.actions.attacks.gunpoint import ask_to_fire, holds_someone, in_standoff, lower_weapon
from rules.fudge.actions.handler import FreeAction, FudgePlan, FudgeSituation
from rules.fudge.combat.attack_odds import wins
from rules.fudge.model.fight import (
    FudgeCombatant,
    FudgeEncounter,
    FudgeStep,
    combat_state,
    covered_by,
    covering,
    update_combat_state,
)
from rules.fudge.model.ladder import rated, shift, word
from rules.fudge.model.traits import roll_for
from rules.fudge.model.wounds import is_out
from rules.fudge.turn.initiative import initiative
from rules.fudge.turn.turn_order import turns_of


def _involved(encounter: FudgeEncounter, who: FudgeCombatant) -> list[FudgeCombatant]:
    """The one held, then all who are tied to it by a levelled weapon."""
    found = [who]
    for person in found:
        for tied in (*covering(encounter, person.id), covered_by(encounter, person.id)):
            if tied and all(tied.id != known.id for known in found):
                found.append(tied)
    return found


def _initiative_check(situation: FudgeSituation, who: FudgeCombatant) -> Check:
    # Having the drop on someone is a bonus, except in a standoff.
    encounter = situation.encounter
    has_the_drop = combat_state(encounter, who.id).hold is not None and not in_standoff(encounter, who)
    bonus = situation.rules.gunplay.covering_initiative if has_the_drop else 0
    reasons = (*initiative(encounter, who), shift("edge", "Has the drop (off if distracted)", bonus))
    return rated(f"initiative:{who.id}", f"{who.name}'s initiative", situation.order.overrides, *reasons)


def _plan_trick(situation: FudgeSituation) -> FudgePlan:
    """A trick that makes the holders hesitate forces an initiative contest among all who are involved."""
    who = situation.who
    checks = [(person, _initiative_check(situation, person)) for person in _involved(situation.encounter, who)]

    def run(step: FudgeStep) -> None:
        asked = (roll_for(person, "initiative", check.total, "save", "to move first") for person, check in checks)
        rolls = step.roll_together(*asked)
        results = {person.id: check.total + dice.total for (person, check), dice in zip(checks, rolls, strict=True)}
        _settle_contest(step, who, results)

        # Someone with no held roll to fire, who beats them all, acts at once instead.
        quickest = all(results[who.id] > result for rival, result in results.items() if rival != who.id)
        if quickest and not holds_someone(situation) and not is_out(step[who.id].character, situation.rules):
            _act_first(step, step[who.id])

    (_, own), *rivals = checks
    rows = tuple(
        TargetPreview(rival.id, rival.name, wins(own.total, check.total, None), checks=(check,))
        for rival, check in rivals
    )
    shown = Preview(
        "Trick them into hesitating",
        checks=(own,),
        targets=rows,
        chance=rows[0].chance if len(rows) == 1 else None,
        chance_of="to act first",
        notes=("Win, and their held roll is lost. Otherwise they may fire.",),
    )
    return Plan(shown, run)


def _settle_contest(step: FudgeStep, trickster: FudgeCombatant, results: dict[int, int]) -> None:
    ranked = sorted(results, key=lambda who: -results[who])
    told = ", ".join(f"{step[who].name} {word(results[who])}" for who in ranked)
    step.log("roll", f"{trickster.name} tries a trick: {told}.")

    # Whoever is beaten by the one they hold loses the held roll.
    for holder in ranked:
        if (held := covered_by(step.encounter, holder)) and results[held.id] > results[holder]:
            update_combat_state(step, holder, hold=None)

    # The rest may fire, the quickest first. Those who tie fire at the same moment.
    for _, tied in groupby(ranked, key=results.get):
        shots = [ask_to_fire(step, step[holder], f"{trickster.name}'s trick forces the issue.") for holder in tied]
        for shot in filter(None, shots):
            shot.fire(step)


def _act_first(step: FudgeStep, who: FudgeCombatant) -> None:
    gone = min(combat_state(step.encounter, who.id).gone, turns_of(step.encounter, who) - 1)
    update_combat_state(step, who.id, seized=gone, gone=gone, used=0, ran=False)
    step.log("action", f"{who.name} acts first.", actor=who.id, act=f"{who.name} seizes the moment")


def _plan_talk_down(situation: FudgeSituation) -> FudgePlan:
    def run(step: FudgeStep) -> None:
        for holder in covering(step.encounter, situation.who.id):
            lower_weapon(step, holder)

    notes = ("No roll: play it out, and press the button if the words work.",)
    return Plan(Preview("Talk them down", notes=notes, button="They lower it"), run)


def _is_held(situation: FudgeSituation) -> bool:
    return bool(covering(situation.encounter, situation.who.id))


TRICK = FreeAction(
    Offer("trick", "Trick", "drama-masks", "If they hesitate, an initiative contest says who acts first."),
    _plan_trick,
    _is_held,
)
TALK_DOWN = FreeAction(
    Offer("talk", "Talk them down", "chat", "You judge that the weapon is lowered.", group="Gunpoint", gm_only=True),
    _plan_talk_down,
    _is_held,
)
