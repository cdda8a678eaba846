"""Clearing a jam, and changing between ordinary and armour-piercing rounds."""

from maps.base.words import plural
from rules.engine.orders import Offer, Preview
from rules.firefight.actions.handler import GET_READY
from rules.firefight.actions.weapon_handling import no_spare
from rules.fnff2020.actions.handler import Fnff2020Action
from rules.fnff2020.combat.plan import Plan, refused, taking_the_round
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import Fnff2020Step


def clear_jam(situation: Situation) -> Plan:
    """Plans a round of work on a jammed gun. Outside a fight it is cleared at once."""
    gun, who, free = situation.weapon, situation.who, situation.encounter.fight is None
    if not (gun and gun.jammed):
        return refused("Clear the jam", "No gun in hand is jammed.", free=free)
    left = 0 if free else gun.jammed - 1

    def run(step: Fnff2020Step) -> None:
        step.update_combatant(who.id, character=who.character.with_weapon(who.character.in_hand, gun.but(jammed=left)))
        step.narrate(
            who.id, "works at a jam" if left else "clears a jam", f": {plural(left, 'round')} to go" * bool(left)
        )

    preview = Preview(
        "Clear the jam", notes=(f"It takes {plural(gun.jammed, 'more round')}.",), free=free, button="Clear"
    )
    return taking_the_round(situation, Plan(preview, run), "Clearing a jam")


CLEAR_JAM = Fnff2020Action(
    Offer("clear_jam", "Clear the jam", "wrench", "Work at it for a round.", group=GET_READY, instant=True),
    clear_jam,
    available=lambda situation: bool(situation.weapon and situation.weapon.jammed),
    button_label="Unjam",
)


def swap_rounds(situation: Situation) -> Plan:
    """Plans a reload with the other kind of ammunition."""
    gun, who, free = situation.weapon, situation.who, situation.encounter.fight is None
    if not (gun and gun.firearm):
        return refused("Change rounds", "That takes a gun in hand.", free=free)
    kind = "ordinary" if gun.piercing_rounds else "armour-piercing"
    loaded = gun.refilled(situation.rules.supplies.counted).but(piercing_rounds=not gun.piercing_rounds)

    def run(step: Fnff2020Step) -> None:
        step.update_combatant(who.id, character=who.character.with_weapon(who.character.in_hand, loaded))
        step.narrate(who.id, "reloads", f" with {kind} rounds")

    note = "Armour-piercing rounds halve the armour, and then halve what gets through."
    return Plan(
        Preview(f"Load {kind} rounds", notes=(note,), breaches=no_spare(situation), free=free, button="Load"), run
    )


CHANGE_ROUNDS = Fnff2020Action(
    Offer("change_rounds", "Change rounds", "bullet", "Reload with or without armour-piercing.", group=GET_READY),
    swap_rounds,
    available=lambda situation: bool(situation.weapon and situation.weapon.firearm and not situation.weapon.piercing),
)
