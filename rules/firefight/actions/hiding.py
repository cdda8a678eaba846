"""Hiding and spotting: Stealth against Awareness."""

from dataclasses import replace
from typing import Any

from rules.battlefield import perception
from rules.dice.modifiers import Check, Modifier, Overrides
from rules.engine.orders import Offer, Preview, TargetPreview
from rules.engine.protocols.stealth import Contest
from rules.engine.step import Step
from rules.firefight.actions.handler import GM, SharedAction
from rules.firefight.combat.darkness import shadow
from rules.firefight.combat.plan import Plan
from rules.firefight.combat.situation import Situation
from rules.firefight.combat.tasks import chance_to_beat, check_of, roll_checks
from rules.model.encounter import Combatant, Encounter

_PLAIN = Overrides()


def stealth_check(rules: Any, who: Combatant, overrides: Overrides = _PLAIN, light: Modifier | None = None) -> Check:
    """The hider's roll: d10 + Stealth, and INT in the first edition or REF in the second."""
    bare = check_of(rules, who, f"stealth:{who.id}", "Stealth", _PLAIN, who.character.STEALTH_STAT, "stealth")
    return Check.of(bare.key, bare.label, bare.dice, *bare.modifiers, light).overruled(overrides)


def awareness_check(rules: Any, who: Combatant, overrides: Overrides = _PLAIN) -> Check:
    """The watcher's roll: d10 + INT + Awareness."""
    return check_of(rules, who, "awareness", "Awareness", overrides, "intelligence", "awareness")


def stealth_against(stealth: int, awareness: int) -> Contest:
    """The contest of these two totals."""
    return Contest(stealth - awareness, f"Stealth {stealth}", f"Awareness {awareness}")


def opponents_of(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """Those whom no whole slab shuts off, who are up, and are not allies."""
    return [
        other
        for other in perception.candidates(encounter, who)
        if not (other.character.out or encounter.allied(who, other))
    ]


def reveal(step: Step, hider: Combatant, text: str) -> None:
    """Ends someone's hiding, and logs who saw them."""
    step.update_combatant(hider.id, hiding=False)
    step.log("action", text, target=hider.id, effect=f"{hider.name} is spotted")


def hide(situation: Situation) -> Plan:
    """Plans hiding, or coming out of hiding. It takes no action."""
    who, title = situation.who, "Stop hiding" if situation.who.hiding else "Hide"

    def run(step: Step) -> None:
        step.update_combatant(who.id, hiding=not who.hiding)
        step.log("gm", f"{who.name} {'comes out of hiding' if who.hiding else 'hides'}.")

    return Plan(Preview(title, free=True, button=title), run)


def _offer_to_a_hider(situation: Situation, offer: Offer) -> Offer:
    if situation.who.hiding:
        return replace(offer, label="Stop hiding", icon="eye", hint="Come out into view.")
    return offer


HIDE = SharedAction(
    Offer("hide", "Hide", "eye-off", "Unseen until spotted or attacking.", group=GM, instant=True),
    hide,
    reworded=_offer_to_a_hider,
)


def look_for_hiders(situation: Situation) -> Plan:
    """Plans one Awareness roll against the Stealth of each hider in sight. The looker wins a tie."""
    who, overrides = situation.who, situation.order.overrides
    hiders = [
        other
        for other in opponents_of(situation.encounter, who)
        if other.hiding and perception.line_to(situation.encounter, who, other).seen
    ]
    own = awareness_check(situation.rules, who, overrides)
    theirs = [
        (hider, stealth_check(situation.rules, hider, overrides, shadow(situation.encounter, who, hider)))
        for hider in hiders
    ]

    def run(step: Step) -> None:
        total, *against = roll_checks(step, [(who, own), *theirs])
        found = [(hider, stealth) for hider, stealth in zip(hiders, against, strict=True) if total >= stealth]
        for hider, stealth in found:
            reveal(step, hider, f"{who.name} spots {hider.name} ({total} against {stealth}).")
        if not found:
            step.log("action", f"{who.name} spots nobody, with {total}.")

    hidden = tuple(
        TargetPreview(
            hider.id, hider.name, 1 - chance_to_beat(check, own, situation.rules.die), checks=(check,), note="hiding"
        )
        for hider, check in theirs
    )
    notes = () if hidden else ("Nobody is hiding in sight.",)
    return Plan(Preview("Look for hiders", checks=(own,), targets=hidden, notes=notes, free=True), run)


LOOK_FOR_HIDERS = SharedAction(
    Offer("spot", "Look for hiders", "eye", "Awareness against their Stealth.", group=GM), look_for_hiders
)
