"""Suppressive fire (Firefight!): holding an area under automatic fire, and the Grit that it takes to enter."""

from dataclasses import replace

from maps.model.shapes import Shape
from rules.battlefield import perception
from rules.battlefield.destruction import breakage
from rules.battlefield.gunfire import fire_areas, zones
from rules.battlefield.lighting.light import show_muzzle_flash
from rules.dice.modifiers import Check, Overrides
from rules.engine.handlers import Plan
from rules.engine.orders import Offer, Order, Preview, TargetPreview
from rules.engine.system import Crossing
from rules.fudge.actions.handler import FudgeAction, FudgePlan, FudgeSituation, fights_blow_by_blow
from rules.fudge.combat import mishaps
from rules.fudge.combat.attack_odds import wins
from rules.fudge.combat.attack_plan import cannot_fire_again, cannot_use, plan
from rules.fudge.combat.attack_roll import strike
from rules.fudge.combat.defence import ATTACK, Bar
from rules.fudge.combat.wielding import plain_use
from rules.fudge.model.distance import reach_of
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, FudgeStep, combat_state, update_combat_state
from rules.fudge.model.ladder import rated
from rules.fudge.model.traits import HOPELESS, hopeless, rating, roll_for
from rules.fudge.model.wounds import is_out
from rules.model import view
from rules.model.encounter import Zone
from rules.model.events import Strike

_ROUNDS_SHOWN = 9
"""The rules count no rounds for suppression."""


def _plan_suppress(situation: FudgeSituation) -> FudgePlan:
    encounter, who, area = situation.encounter, situation.who, situation.order.area
    title, use = "Suppress an area", plain_use(encounter, who)
    if refusal := cannot_use(situation.rules, use):
        return Plan(Preview(title, refusal=refusal))
    if len(area) < 3:
        return Plan(Preview(title, refusal="Drag over the area."))
    skill = _shooting_skill(encounter, who)
    if hopeless(skill):
        return Plan(Preview(title, refusal=HOPELESS))

    # The area is any that the shooter marks, can see and has in range.
    floor = situation.spot_floor
    shape = fire_areas.marked(encounter, who, area, reach_of(situation.rules, use.span[1]), floor)
    if shape.is_empty:
        return Plan(Preview(title, refusal=f"{who.name} cannot fire into any of that area."))

    def run(step: FudgeStep) -> None:
        if not dares_to_fire(step, who.id):
            return
        step.face(who.id, fire_areas.middle(shape))
        step.update_combatant(who.id, hiding=False)
        show_muzzle_flash(step, who.id)
        zones.lay(step, who.id, shape, floor)
        spot, act = fire_areas.middle(shape), f"{who.name} lays down fire"
        strike = Strike(form="suppression", rounds=_ROUNDS_SHOWN, radius=fire_areas.half_width(shape, who.at, spot))
        step.log(
            "action",
            f"{who.name} lays down suppression fire.",
            actor=who.id,
            act=act,
            path=(who.at, spot),
            floor=floor,
            strike=strike,
        )
        breakage.break_panes(step, who, breakage.panes_under_fire(step.encounter, who, shape, floor))

    shown = Preview(
        title,
        targets=_those_inside(encounter, who, shape, floor, skill) if situation.on_the_card else (),
        chance_of="to stay down",
        notes=("Until your next turn, entering, rising or firing there takes Grit, and draws a free attack.",),
        figures=(view.ShapeFigure("template", shape),),
        breaches=(ended,) if (ended := cannot_fire_again(encounter, who, use)) else (),
        button="Suppress",
    )
    return Plan(with_grit_to_fire(situation, shown), run)


def _can_suppress(situation: FudgeSituation) -> bool:
    allowed = situation.rules.options.suppression and fights_blow_by_blow(situation)
    return allowed and _has_automatic(situation.encounter, situation.who)


SUPPRESS = FudgeAction(
    Offer("suppress", "Suppress", "spray", "Mark an area to hold under fire until your next turn.", "area", "Attack"),
    _plan_suppress,
    _can_suppress,
)


def cross(step: FudgeStep, who: int, zone: Zone) -> Crossing:
    """Settles what happens to someone who enters a suppressed area, or stands up or fires inside it."""
    encounter, mover, shooter = step.encounter, step[who], step.encounter.find(zone.owner)
    if shooter is None or not can_keep_up(encounter, shooter) or mover.character.army:
        return "goes_on"

    # One Grit check a round against each shooter settles it, either way.
    state = combat_state(encounter, who)
    if shooter.id in state.braved:
        return _free_attack(step, who, shooter) if shooter.id in state.unseen_by else "goes_on"
    if shooter.id in state.cowed:
        step.narrate(who, "stays put", " for the rest of this round", kind="save")
        return "stays_put"

    # Whoever fails the check stays put.
    if not _passes_grit_check(step, mover, shooter):
        update_combat_state(step, who, cowed=(*state.cowed, shooter.id))
        return "stays_put"
    update_combat_state(step, who, braved=(*state.braved, shooter.id), unseen_by=(*state.unseen_by, shooter.id))

    # Whoever passes goes in, and the shooter attacks them for free.
    crossing = _free_attack(step, who, shooter)
    if shooter.id in combat_state(step.encounter, who).unseen_by:
        step.log("save", f"{shooter.name} cannot see {mover.name}: the free attack comes when {mover.name} shows.")
    return crossing


def _free_attack(step: FudgeStep, who: int, shooter: FudgeCombatant) -> Crossing:
    """Makes the attack that is due on someone who braved the fire. It waits for as long as they do not show."""
    before = step[who]
    if not perception.may_perceive(step.encounter, shooter, before):
        return "goes_on"
    order = Order(actor=shooter.id, action=ATTACK, target=who, choices={"alertness": "aware", "reaction": "none"})
    if (attack := plan(step.encounter, order)).obstacle:
        return "goes_on"

    unseen_by = combat_state(step.encounter, who).unseen_by
    update_combat_state(step, who, unseen_by=tuple(other for other in unseen_by if other != shooter.id))
    strike(step, attack)
    falls = is_out(step[who].character, step.encounter.rules) or step[who].stance != before.stance
    return "stops" if falls else "goes_on"


def fire_on_those_who_show(step: FudgeStep) -> None:
    """Makes the free attacks that fall due without a move: a door opens, say, or a lamp is lit."""
    for who in step.encounter.combatants if step.encounter.zones else ():
        unseen_by = combat_state(step.encounter, who.id).unseen_by
        for zone in zones.around(step.encounter, step[who.id]) if unseen_by else ():
            if zone.owner in unseen_by and not is_out(step[who.id].character, step.encounter.rules):
                cross(step, who.id, zone)


def dares_to_fire(step: FudgeStep, who: int) -> bool:
    """Whether a combatant gets to fire. Firing from inside a suppressed area counts as entering it.

    One who has already failed the Grit check gets this far only if the GM has overruled the card.
    """
    failed = combat_state(step.encounter, who).cowed
    around = (zone for zone in zones.around(step.encounter, step[who]) if zone.owner not in failed)
    return all(cross(step, who, zone) == "goes_on" for zone in around)


def with_grit_to_fire(situation: FudgeSituation, shown: Preview) -> Preview:
    """A card for firing from inside a suppressed area, which says what Grit has to do with it."""
    encounter, who, state = situation.encounter, situation.who, combat_state(situation.encounter, situation.who.id)
    owners = {zone.owner for zone in zones.around(encounter, who)}
    if owners.intersection(state.cowed):
        return replace(shown, breaches=(*shown.breaches, f"{who.name} failed a Grit check, and stays down this round."))
    if owners.difference(state.braved):
        grit = "takes a Grit check first, and " if _grit(encounter, who) else ""
        return replace(shown, notes=(*shown.notes, f"Firing under suppression {grit}draws a free attack."))
    return shown


def can_keep_up(encounter: FudgeEncounter, who: FudgeCombatant) -> bool:
    """Whether a shooter can go on suppressing: still in the fight, with a loaded automatic weapon in hand."""
    rules = encounter.rules
    able = rules.options.suppression and not is_out(who.character, rules)
    return able and _has_automatic(encounter, who) and not cannot_use(rules, plain_use(encounter, who))


def cease(step: FudgeStep, owner: int) -> None:
    """Ends a shooter's suppression. Its rounds are counted only at the end, so the last of a magazine can hold it."""
    if not any(zone.owner == owner for zone in step.encounter.zones):
        return
    zones.lift(step, owner)
    if (shooter := step.encounter.find(owner)) and _has_automatic(step.encounter, shooter):
        rounds = step.encounter.rules.gunplay.suppression_rounds
        mishaps.expend(step, owner, plain_use(step.encounter, shooter), shooter.at, rounds)


def chance_to_stay_down(grit: int, skill: int, floor: int) -> float:
    """The chance that Grit fails to beat the shooter's skill. A tie stays put, and so does a result under `floor`.

    Fair Grit against a Good shooter stays down three times in four:

    >>> from rules.fudge.model.ladder import FAIR, GOOD, POOR
    >>> round(chance_to_stay_down(FAIR, GOOD, floor=POOR), 2)
    0.74
    """
    return 1 - wins(grit, skill, floor)


def _passes_grit_check(step: FudgeStep, who: FudgeCombatant, shooter: FudgeCombatant) -> bool:
    encounter = step.encounter
    if (grit := _grit(encounter, who)) is None:
        return True
    if hopeless(grit):
        step.narrate(who.id, "stays put", ": too many actions for a Grit check", kind="save")
        return False

    # The Grit check is an opposed roll against the shooter's skill, and a tie stays put.
    bar = Bar(_shooting_skill(encounter, shooter).total, True, encounter.rules.combat.floor, ties=False)
    own, theirs = step.roll_together(
        roll_for(who, "Grit", grit.total, "save", "to brave the fire"),
        roll_for(shooter, "suppression", bar.level, "attack"),
    )
    result = grit.total + own.total
    passes = bar.degree(result, theirs.total) is not None
    outcome = "braves the fire" if passes else "stays put"
    step.narrate(who.id, outcome, f": {bar.words(result, theirs.total)}", kind="save")
    return passes


def _grit(encounter: FudgeEncounter, who: FudgeCombatant) -> Check | None:
    """A combatant's Grit check. It is None for a player character, unless an option makes them check too."""
    if encounter.side_of(who).players and not encounter.rules.options.players_need_grit:
        return None
    return rated("grit", "Grit", Overrides(), *rating(encounter, who, encounter.rules.roles.grit))


def _shooting_skill(encounter: FudgeEncounter, who: FudgeCombatant) -> Check:
    use = plain_use(encounter, who)
    return rated("suppression", "Suppression", Overrides(), *rating(encounter, who, use.skill, use.limbs))


def _has_automatic(encounter: FudgeEncounter, who: FudgeCombatant) -> bool:
    weapon = plain_use(encounter, who).weapon
    return not who.character.army and weapon.kind == "gun" and weapon.automatic and not weapon.blast


def _those_inside(
    encounter: FudgeEncounter, shooter: FudgeCombatant, shape: Shape, floor: int, skill: Check
) -> tuple[TargetPreview, ...]:
    """The card's rows for the people in the area, with the chance that each stays down."""
    people = [who for who in encounter.on_floor(floor) if who.id != shooter.id and not who.character.army]
    rows = []
    for person in fire_areas.standing_in(encounter, shape, people):
        if is_out(person.character, encounter.rules):
            continue
        if (grit := _grit(encounter, person)) is None:
            odds, note = 0.0, "Needs no Grit check"
        else:
            note = f"Stays down unless Grit ({grit.shown}) beats the shooter ({skill.shown})"
            odds = 1.0 if hopeless(grit) else chance_to_stay_down(grit.total, skill.total, encounter.rules.combat.floor)
        friend = encounter.allied(shooter, person)
        rows.append(TargetPreview(person.id, person.name, odds, note=note, friend=friend))
    return tuple(rows)
