"""Aiming: at a target in sight, or at a door, a window or a corner. `turn.aim` says what ends an aim."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.battlefield import distances, landmarks, perception
from rules.engine.orders import Offer, Preview
from rules.engine.step import Step
from rules.firefight.actions.handler import GET_READY, SharedAction
from rules.firefight.actions.hiding import opponents_of
from rules.firefight.combat.plan import Plan, refused
from rules.firefight.combat.situation import Situation, has_gun_in_hand
from rules.firefight.model.fight import AimMark, SharedState, holder_of, update_shared_state
from rules.firefight.turn import aim as aims
from rules.firefight.turn.pace import was_behind
from rules.model.view import Figure, Line, Ring

_CLICK = "Click a target in sight, or a door, a window or a corner."


def _mark_of(situation: Situation) -> AimMark | None:
    """What the order is aimed at. With nothing picked it is the present mark, or else the nearest foe in sight."""
    encounter, who, point = situation.encounter, situation.who, situation.order.point
    others = [other for other in perception.candidates(encounter, who) if other.id != who.id]
    if target := situation.target or next((other for other in others if other.at == point), None):
        return None if target.id == who.id else AimMark(who=target.id)
    if point:
        landmark = landmarks.near(encounter, who, point)
        spot = AimMark(at=point, floor=who.floor)
        return spot.but(at=landmark.at, name=landmark.name) if landmark else spot
    if is_aiming(situation):
        return situation.state.mark

    foes = distances.nearest_first(opponents_of(encounter, who), who.at)
    marks = (AimMark(who=foe.id) for foe in sorted(foes, key=lambda foe: not distances.in_front(who, foe.at)))
    return next((mark for mark in marks if aims.is_in_sight(encounter, who, mark)), None)


def is_aiming(situation: Situation) -> bool:
    """Whether it has spent a go or more on a mark, and has not lost that aim."""
    return bool(situation.state.aim and situation.state.mark)


def goes_with_another(state: SharedState, mark: AimMark) -> int:
    """The goes in a row that one more on this mark would make."""
    return state.aim + 1 if state.mark in (None, mark) else 1


def aim(situation: Situation, bonus: Callable[[int], int], running: bool, **changes: object) -> Plan:
    """Plans a go of aiming. `bonus` is what so many in a row are worth, and `changes` what else the edition notes."""
    encounter, who, state, table = situation.encounter, situation.who, situation.state, situation.rules.modifiers
    if not has_gun_in_hand(situation):
        return refused("Aim", "That takes a gun in hand.")

    # An aim needs a mark that is in sight.
    if (mark := _mark_of(situation)) is None or (at := aims.place_of(encounter, mark)) is None:
        return refused("Aim", _CLICK)
    name = aims.name_of(encounter, mark)
    if not aims.is_in_sight(encounter, who, mark):
        return refused("Aim", f"{who.name} cannot see {name}. {_CLICK}")

    # A runner cannot aim [house].
    breaches = {
        "A runner cannot aim.": running,
        f"{who.name} is held, and must escape first.": holder_of(encounter, who.id) is not None,
        "There is no target, door, window or corner there.": mark == AimMark(at=at, floor=who.floor) != state.mark,
    }

    # Each go in a row on one mark counts, across turns too.
    goes = goes_with_another(state, mark)
    turned = state.turned or was_behind(encounter, who, at, distances.in_front(who, at))

    def run(step: Step) -> None:
        step.face(who.id, at)
        update_shared_state(step, who.id, action="aim", aim=goes, mark=mark, turned=turned, **changes)
        step.narrate(who.id, "aims", f" at {name}")

    whom = f"whoever appears within {table.aim_margin:g} m of it" if mark.at else "this target"
    notes = [
        f"{bonus(goes):+} to shoot {whom}.",
        "It is lost on moving, on a wound, on losing sight of the mark, and for any other target.",
    ]
    if situation.spot is None:
        notes.append("For another mark, click a target, a door, a window or a corner.")
    if state.aim and state.mark and state.mark != mark:
        notes.append(f"This gives up the aim at {aims.name_of(encounter, state.mark)}.")

    # The table draws a line of fire from the card but not one of aim, which could point to a door in the dark.
    figures: list[Figure] = [Line("aim" if mark.at else "fire", (who.at, at))]
    figures += [Ring("aim", at, table.aim_margin)] if mark.at else []
    broken = tuple(breach for breach, applies in breaches.items() if applies)
    return Plan(
        Preview(f"Aim at {name}", notes=tuple(notes), figures=tuple(figures), breaches=broken, button="Aim"), run
    )


def _offer_to_an_aimer(situation: Situation, offer: Offer) -> Offer:
    """Keeping an aim takes one click."""
    if not (situation.state.aim and (mark := situation.state.mark)):
        return offer
    hint = f"Keep aiming at {aims.name_of(situation.encounter, mark)}."
    return replace(offer, hint=hint, instant=True)


def aiming_actions(plan: Callable[[Any], Plan]) -> tuple[SharedAction, SharedAction]:
    """The actions "Aim" and "Aim elsewhere", with an edition's plan for them."""
    hint = "Shoot better for each go spent on one mark."
    first = Offer("aim", "Aim", "crosshairs", hint, "point", GET_READY, keeps_target=True)
    other = Offer(
        "aim_elsewhere", "Aim elsewhere", "crosshairs-gps", "Start again on another mark.", "point", GET_READY
    )
    return (
        SharedAction(first, plan, available=has_gun_in_hand, reworded=_offer_to_an_aimer),
        SharedAction(other, plan, available=lambda situation: has_gun_in_hand(situation) and is_aiming(situation)),
    )
