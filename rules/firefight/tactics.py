"""What both editions tell the tactics alike: the weapons to choose from, readying one, and aiming."""

from collections.abc import Mapping
from typing import Any

from maps.base.frozen import Frozen
from rules.battlefield.distances import heading
from rules.engine.orders import Order, Preview
from rules.engine.protocols.options import Armament
from rules.firefight.actions.aiming import goes_with_another
from rules.firefight.actions.weapon_handling import CHANGE_WEAPON, RELOAD
from rules.firefight.combat.situation import Situation
from rules.firefight.model.fight import AimMark
from rules.firefight.model.gear import Carried
from rules.model.encounter import Combatant, Encounter

NEAR_MISS = 0.3
"""The share of its harm that a grenade is reckoned to do when it scatters."""


def _drawing(who: Combatant, place: int) -> Order:
    return Order(actor=who.id, action=CHANGE_WEAPON.offer.key, choices={"weapon": str(place)})


def readying(who: Combatant, usable: Mapping[int, Carried]) -> Order | None:
    """The order to reload, or to draw one of these weapons by its place. None if what is in hand will do."""
    if held := usable.get(who.character.in_hand):
        return None if held.ready else Order(actor=who.id, action=RELOAD.offer.key)
    return _drawing(who, min(usable, key=lambda place: not usable[place].firearm)) if usable else None


def armaments(who: Combatant, wieldable: Mapping[int, Carried], rested: Any, blast: float) -> list[Armament[Any]]:
    """Each of these weapons in the hands of the `rested` character. Drawing one is an action, and so is loading it."""
    found = []
    for place, weapon in wieldable.items():
        held, thrown = place == who.character.in_hand, weapon.kind == "grenade"
        found.append(
            Armament(
                weapon.name,
                rested.but(weapons=(weapon.but(loaded=weapon.shots),), in_hand=0),
                None if held else _drawing(who, place),
                (not held) + (not weapon.ready),
                weapon.loaded if thrown else None,
                blast if thrown else 0.0,
            )
        )
    if all(armament.drawing for armament in found):
        found.append(Armament("Bare hands", rested.but(weapons=(), in_hand=0), unarmed=True))
    return sorted(found, key=lambda armament: armament.drawing is not None)


def after_aiming(
    situation: Situation, shown: Preview, new_fight: Frozen, **fresh: object
) -> tuple[Order, Encounter] | None:
    """An order to aim, whose card is `shown`, and the encounter as it would be at the next go. None if it is barred."""
    encounter, who, target = situation.encounter, situation.who, situation.target
    if shown.refusal or shown.breaches or situation.state.action or target is None:
        return None
    mark, fight = AimMark(who=target.id), encounter.fight or new_fight
    begun = encounter.but(fight=fight).with_combatants(who.but(facing=heading(who, target.at)))
    states: Any = type(fight)
    goes = goes_with_another(situation.state, mark)
    return situation.order, states.STATES.changed(
        begun, who.id, aim=goes, mark=mark, moved=0.0, turned=False, began=None, **fresh
    )
