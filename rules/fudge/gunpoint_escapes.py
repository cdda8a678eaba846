"""What one held at gunpoint, or in a standoff, can do about it besides waiting."""

from itertools import groupby

from rules.fudge.attack_odds import wins
from rules.fudge.fight import Fighter, Fray, Play, covered_by, covering, footing, refoot
from rules.fudge.gunpoint import holds, in_standoff, lower, shoot, wants_to_fire
from rules.fudge.initiative import initiative
from rules.fudge.ladder import rated, shift, word
from rules.fudge.offer_handler import Handler, free
from rules.fudge.traits import roll_for
from rules.fudge.turn_order import turns_of
from rules.fudge.wounds import is_out
from rules.modifiers import Check
from rules.orders import Offer, Order, Preview, Prospect


def _involved(encounter: Fray, who: Fighter) -> list[Fighter]:
    """The one held, then all who are tied to it by a levelled weapon."""
    found = [who]
    for each in found:
        for tied in (*covering(encounter, each.id), covered_by(encounter, each.id)):
            if tied and all(tied.id != known.id for known in found):
                found.append(tied)
    return found


def _trick_checks(encounter: Fray, who: Fighter, order: Order) -> list[tuple[Fighter, Check]]:
    found = []
    for each in _involved(encounter, who):
        edge = footing(encounter, each.id).hold is not None and not in_standoff(encounter, each)
        bonus = shift("edge", "Has the drop (off if distracted)", encounter.rules.gunplay.covering_initiative * edge)
        reasons = (*initiative(encounter, each), bonus)
        found.append((each, rated(f"initiative:{each.id}", f"{each.name}'s initiative", order.overrides, *reasons)))
    return found


def _trick_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    (_, own), *others = _trick_checks(encounter, who, order)
    prospects = tuple(
        Prospect(each.id, each.name, wins(own.total, check.total, None), checks=(check,)) for each, check in others
    )
    return Preview(
        "Trick them into hesitating",
        checks=(own,),
        prospects=prospects,
        chance=prospects[0].chance if len(prospects) == 1 else None,
        chance_of="to act first",
        notes=("Win, and their held roll is lost. Otherwise they may fire.",),
    )


def _seize_the_moment(step: Play, who: Fighter) -> None:
    gone = min(footing(step.encounter, who.id).gone, turns_of(step.encounter, who) - 1)
    refoot(step, who.id, seized=gone, gone=gone, used=0, ran=False)
    step.tell("action", f"{who.name} acts first.", actor=who.id, act=f"{who.name} seizes the moment")


def _trick(step: Play, who: Fighter, order: Order) -> None:
    """The quickest go first. Whoever is beaten by the one they hold loses the held roll."""
    checks, armed = _trick_checks(step.encounter, who, order), holds(step.encounter, who)
    rolls = step.roll_together(*(roll_for(each, "initiative") for each, _ in checks))
    results = {each.id: check.total + dice.total for (each, check), dice in zip(checks, rolls, strict=True)}
    ranked = sorted(results, key=lambda each: -results[each])
    step.tell(
        "roll", f"{who.name} tries a trick: {', '.join(f'{step[it].name} {word(results[it])}' for it in ranked)}."
    )
    for each in ranked:
        if (held := covered_by(step.encounter, each)) and results[held.id] > results[each]:
            refoot(step, each, hold=None)
    for _, equals in groupby(ranked, key=results.get):
        shots = [wants_to_fire(step, step[each], f"{who.name}'s trick forces the issue.") for each in equals]
        for shot in filter(None, shots):
            shoot(step, *shot)
    quickest = all(results[who.id] > result for each, result in results.items() if each != who.id)
    if quickest and not armed and not is_out(step[who.id].character, step.encounter.rules):
        _seize_the_moment(step, step[who.id])


def _is_held(encounter: Fray, who: Fighter) -> bool:
    return bool(covering(encounter, who.id))


def _talk_down(step: Play, who: Fighter, order: Order) -> None:
    for holder in covering(step.encounter, who.id):
        lower(step, holder)


HANDLERS = free(
    Handler(
        Offer("trick", "Trick", "drama-masks", "If they hesitate, an initiative contest says who acts first."),
        _trick_preview,
        _trick,
        _is_held,
    ),
    Handler(
        Offer(
            "talk",
            "Talk them down",
            "chat",
            "You judge that the weapon is lowered.",
            group="Gunpoint",
        ),
        lambda encounter, who, order: Preview(
            "Talk them down",
            notes=("No roll: play it out, and press the button if the words work.",),
            button="They lower it",
        ),
        _talk_down,
        _is_held,
    ),
)
