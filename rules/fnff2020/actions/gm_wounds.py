"""The GM's own say over who is hurt: setting damage, knocking out and waking."""

from maps.model.body import LOCATIONS, Location, spoken
from rules.battlefield.gunfire.locations import as_location, location_options
from rules.engine.orders import SET_WOUND, Offer, Preview, count, pick
from rules.firefight.actions.handler import GM
from rules.firefight.actions.knocking_out import knocking_out
from rules.firefight.turn import aim
from rules.fnff2020.actions.handler import Fnff2020Action
from rules.fnff2020.combat.plan import Plan
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model import saves, wound_track
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.fight import Fnff2020Step
from rules.fnff2020.model.house_rules import Rules


def _with_damage(who: Character, location: Location, points: int, rules: Rules) -> Character:
    """The character with this much more damage, or less. A cyberlimb keeps its own."""
    if limb := who.cyberlimb(location):
        changed = limb.but(damage=min(max(limb.damage + points, 0), rules.damage.limb_destroyed))
        return who.but(cyberware=tuple(changed if piece is limb else piece for piece in who.cyberware))
    damage = max(who.damage + points, 0)
    struck = {**who.struck, location: who.struck.get(location, 0) + points}
    return who.but(
        damage=damage,
        struck={place: min(taken, damage) for place, taken in struck.items() if min(taken, damage) > 0},
        stabilised=who.stabilised and points <= 0,
        state="dead" if damage > wound_track.last_box(rules) else who.state,
    )


def set_wound(situation: Situation) -> Plan:
    """Plans the GM's adding or clearing of boxes. Armour and the body type are not counted."""
    who, rules = situation.who, situation.rules
    place = pick(situation.order, "location", "Location", location_options(LOCATIONS), "torso")
    points = count(situation.order, "points", "Points", (1, 99), rules.wounds.boxes)
    how = situation.pick(
        "how", "Then", {"add": "Add them", "save": "Add them, and roll the save", "clear": "Clear them"}
    )
    location = as_location(place.value) or "torso"
    after = _with_damage(who.character, location, int(points.value) * (-1 if how.value == "clear" else 1), rules)
    limb = after.cyberlimb(location)
    result = (
        f"{limb.name} at {limb.damage}" if limb else f"{after.damage} in all, {wound_track.named(after.damage, rules)}"
    )

    def run(step: Fnff2020Step) -> None:
        step.update_combatant(who.id, character=after)
        saves.fall(step, who.id)
        if how.value != "clear":
            aim.lose(step, who.id)
        step.log("gm", f"The GM sets {who.name}'s {spoken(location)}: {result}.")
        if how.value == "save" and not limb:
            saves.stun_saves(step, {who.id: [wound_track.stun_save(after.level("body"), after.damage, rules)]})

    note = f"That leaves {result}. Armour and the body type are not counted."
    return Plan(Preview("Set a wound", (place, points, how), notes=(note,), free=True, button="Set"), run)


SET_A_WOUND = Fnff2020Action(
    Offer(SET_WOUND, "Set a wound", "bandage", "Fill or clear boxes.", group=GM), set_wound, button_label="Wound"
)

KNOCK_OUT = knocking_out(saves.fall)


def wake(situation: Situation) -> Plan:
    """Plans the GM's waking of someone. The dead come back at the end of the track, at worst."""
    who = situation.who

    def run(step: Fnff2020Step) -> None:
        damage = min(who.character.damage, wound_track.last_box(situation.rules))
        step.update_character(who.id, state="awake", damage=damage)
        step.log("gm", f"The GM wakes {who.name}.", target=who.id, effect=f"{who.name} comes round")

    return Plan(Preview("Wake", free=True, button="Wake"), run)


WAKE = Fnff2020Action(
    Offer("wake", "Wake", "sleep-off", "Back in the fight, wounds and all.", group=GM, instant=True),
    wake,
    available=lambda situation: situation.character.out,
)
