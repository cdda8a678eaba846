"""Reloading and changing weapons."""

from rules.engine.orders import Offer, Preview
from rules.engine.step import Step
from rules.firefight.actions.handler import GET_READY, SharedAction
from rules.firefight.combat.plan import Plan, refused
from rules.firefight.combat.situation import Situation


def no_spare(situation: Situation) -> tuple[str, ...]:
    """The breach, if any, of loading the gun in hand."""
    gun = situation.weapon
    if gun is None or gun.can_reload(situation.rules.supplies.counted):
        return ()
    return (f"{situation.who.name} has no spare magazine.",)


def reload(situation: Situation) -> Plan:
    """Plans the filling of the magazine. In a fight it is an action."""
    weapon, free = situation.weapon, situation.encounter.fight is None
    if not (weapon and weapon.firearm):
        return refused("Reload", "That takes a gun in hand.", free=free)
    counted = situation.rules.supplies.counted

    def run(step: Step) -> None:
        step.update_combatant(
            situation.who.id,
            character=situation.character.with_weapon(situation.character.in_hand, weapon.refilled(counted)),
        )
        step.narrate(situation.who.id, "reloads")

    return Plan(
        Preview(
            "Reload",
            notes=(weapon.label_with_spares(counted),),
            breaches=no_spare(situation),
            free=free,
            button="Reload",
        ),
        run,
    )


def _can_reload(situation: Situation) -> bool:
    weapon = situation.weapon
    return weapon is not None and weapon.firearm and weapon.loaded < weapon.shots


RELOAD = SharedAction(
    Offer("reload", "Reload", "ammunition", "Fill the magazine.", group=GET_READY, instant=True),
    reload,
    available=_can_reload,
)


def change_weapon(situation: Situation) -> Plan:
    """Plans the drawing or stowing of a weapon. In a fight it is an action."""
    carried, free = situation.character.arsenal(situation.rules), situation.encounter.fight is None
    options = {str(place): weapon.label for place, weapon in carried.items() if place != situation.character.in_hand}
    if situation.weapon:
        options["-1"] = "Empty hands"
    if not options:
        return refused("Change weapon", f"{situation.who.name} carries no weapon.", free=free)
    choice = situation.pick("weapon", "Take", options)
    drawn = carried.get(int(choice.value))

    def run(step: Step) -> None:
        step.update_character(situation.who.id, in_hand=int(choice.value))
        step.narrate(
            situation.who.id, "draws a weapon" if drawn else "puts a weapon away", f": {drawn.name}" if drawn else ""
        )

    return Plan(Preview("Change weapon", (choice,), free=free, button="Change"), run)


CHANGE_WEAPON = SharedAction(
    Offer("change_weapon", "Change weapon", "swap-horizontal", "Draw or stow.", group=GET_READY),
    change_weapon,
    available=lambda situation: bool(situation.character.weapons),
    button_label="Swap",
)
