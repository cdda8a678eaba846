"""Getting into and out of vehicles. Each edition's `turn.movement` gives a driver's speed."""

from maps.model.library import PROPS
from maps.queries import pieces
from rules.battlefield import bodies, vehicles
from rules.engine.orders import Offer, Preview
from rules.engine.step import Step
from rules.firefight.actions.handler import MOVE, SharedAction
from rules.firefight.combat.plan import Plan, refused
from rules.firefight.combat.situation import Situation
from rules.firefight.model.fight import shared_state, update_shared_state


def mount(situation: Situation) -> Plan:
    """Plans getting into the vehicle alongside. In a fight it is an action."""
    who, encounter, free = situation.who, situation.encounter, situation.encounter.fight is None
    if who.riding is not None or (vehicle := vehicles.beside(encounter, who)) is None:
        return refused("Get in", f"{who.name} is not beside a vehicle.", free=free)

    # The driver's seat is offered first, unless someone is already at the wheel.
    riders = [rider for rider in encounter.on_floor(who.floor) if rider.riding == vehicle.id]
    roles = {"driver": "The driver", "passenger": "A passenger"}
    driven = any(not (rider.character.out or shared_state(encounter, rider.id).passenger) for rider in riders)
    role = situation.pick("seat", "As", dict(reversed(roles.items())) if driven else roles)
    seats = pieces.seats(vehicle)

    def run(step: Step) -> None:
        seat = pieces.roomiest(seats, [rider.at for rider in riders])
        step.update_combatant(who.id, riding=vehicle.id, at=seat, facing=vehicle.facing)
        update_shared_state(step, who.id, passenger=role.value == "passenger")
        step.narrate(situation.who.id, f"gets into the {PROPS[vehicle.kind].label.lower()}")

    full = ("Every seat is taken.",) if len(riders) >= len(seats) else ()
    note = (
        f"A driver moves it up to {situation.rules.movement.vehicle} m a {situation.rules.GO}, with all who are inside."
    )
    return Plan(
        Preview("Get in", () if free else (role,), notes=(note,), breaches=full, free=free, button="Get in"), run
    )


def _can_mount(situation: Situation) -> bool:
    return situation.who.riding is None and vehicles.beside(situation.encounter, situation.who) is not None


MOUNT = SharedAction(
    Offer("mount", "Get in", "car", "Board the vehicle alongside.", group=MOVE), mount, available=_can_mount
)


def dismount(situation: Situation) -> Plan:
    """Plans getting out of a vehicle. In a fight it is an action."""
    free = situation.encounter.fight is None
    if (vehicle := vehicles.ridden_by(situation.encounter, situation.who)) is None:
        return refused("Get out", f"{situation.who.name} is not in a vehicle.", free=free)

    def run(step: Step) -> None:
        step.update_combatant(situation.who.id, riding=None, at=pieces.outside(vehicle, situation.who.at))
        step.update_combatant(situation.who.id, at=bodies.free_spot(step.encounter, step[situation.who.id]))
        update_shared_state(step, situation.who.id, passenger=False)
        step.narrate(situation.who.id, f"gets out of the {PROPS[vehicle.kind].label.lower()}")

    return Plan(Preview("Get out", free=free, button="Get out"), run)


DISMOUNT = SharedAction(
    Offer("dismount", "Get out", "car-door", "Leave the vehicle.", group=MOVE, instant=True),
    dismount,
    available=lambda situation: situation.who.riding is not None,
)
