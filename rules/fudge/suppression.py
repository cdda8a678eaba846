"""Holding an area under automatic fire, and the Grit that it takes to enter."""

from maps.shapes import Shape
from rules import fire_areas, view, zones
from rules.encounter import Zone
from rules.fudge import mishaps
from rules.fudge.attack_odds import wins
from rules.fudge.attack_plan import cannot_use, plan
from rules.fudge.attack_roll import strike
from rules.fudge.defence import ATTACK, Bar
from rules.fudge.distance import reach_of
from rules.fudge.fight import Fighter, Fray, Play, footing, pacing, refoot
from rules.fudge.ladder import rated
from rules.fudge.offer_handler import Handler
from rules.fudge.traits import HOPELESS, hopeless, rating, roll_for
from rules.fudge.wielding import plain_use
from rules.fudge.wounds import is_out
from rules.modifiers import Check, Overrides
from rules.orders import Offer, Order, Preview, Prospect
from rules.system import Crossing


def _has_automatic(encounter: Fray, who: Fighter) -> bool:
    weapon = plain_use(encounter, who).weapon
    return not who.character.army and weapon.kind == "gun" and weapon.automatic and not weapon.blast


def can_keep_up(encounter: Fray, who: Fighter) -> bool:
    rules = encounter.rules
    able = rules.options.suppression and not is_out(who.character, rules)
    return able and _has_automatic(encounter, who) and not cannot_use(rules, plain_use(encounter, who))


def _marksmanship(encounter: Fray, who: Fighter) -> Check:
    use = plain_use(encounter, who)
    return rated("suppression", "Suppression", Overrides(), *rating(encounter, who, use.skill, use.limbs))


def _grit(encounter: Fray, who: Fighter) -> Check | None:
    """None for one who needs no check."""
    if encounter.side_of(who).players and not encounter.rules.options.players_need_grit:
        return None
    return rated("grit", "Grit", Overrides(), *rating(encounter, who, encounter.rules.roles.grit))


def _stays_down(encounter: Fray, who: Fighter, skill: Check) -> float:
    if (grit := _grit(encounter, who)) is None:
        return 0.0
    return 1.0 if hopeless(grit) else 1 - wins(grit.total, skill.total, encounter.rules.combat.floor)


def _area(encounter: Fray, who: Fighter, order: Order) -> Shape:
    return fire_areas.marked(encounter, who, order.area, reach_of(encounter.rules, plain_use(encounter, who).span[1]))


def _preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    title, use = "Suppress an area", plain_use(encounter, who)
    if refusal := cannot_use(encounter.rules, use) or ("" if len(order.area) > 2 else "Drag over the area."):
        return Preview(title, refusal=refusal)
    shape, skill = _area(encounter, who, order), _marksmanship(encounter, who)
    if hopeless(skill):
        return Preview(title, refusal=HOPELESS)
    if shape.is_empty:
        return Preview(title, refusal=f"{who.name} cannot fire into any of that area.")
    others = [each for each in encounter.on_floor(who.floor) if each.id != who.id and not each.character.army]
    prospects = []
    for each in fire_areas.caught(shape, others):
        if not is_out(each.character, encounter.rules):
            cowed, note = _stays_down(encounter, each, skill), "The chance of staying down"
            prospects.append(Prospect(each.id, each.name, cowed, note=note, friend=encounter.allied(who, each)))
    return Preview(
        title,
        prospects=tuple(prospects),
        chance_of="to stay down",
        notes=("Until your next turn, entering, rising or firing there takes Grit, and draws a free attack.",),
        figures=(view.Shape("template", shape),),
        button="Suppress",
    )


def _perform(step: Play, who: Fighter, order: Order) -> None:
    shape = _area(step.encounter, who, order)
    if not dares_to_fire(step, who.id):
        return
    step.face(who.id, fire_areas.middle(shape))
    step.amend(who.id, hiding=False)
    zones.lay(step, who.id, shape)
    step.tell("action", f"{who.name} lays down suppression fire.", actor=who.id, act=f"{who.name} lays down fire")


def cease(step: Play, owner: int) -> None:
    """Lifts a zone. Its rounds are counted now, so that the last of a magazine can still hold it."""
    if any(zone.owner == owner for zone in step.encounter.zones):
        zones.lift(step, owner)
        if (who := step.encounter.find(owner)) and _has_automatic(step.encounter, who):
            mishaps.expend(
                step, owner, plain_use(step.encounter, who), who.at, step.encounter.rules.gunplay.suppression_rounds
            )


def _has_grit(step: Play, who: Fighter, shooter: Fighter) -> bool:
    encounter = step.encounter
    if (grit := _grit(encounter, who)) is None:
        return True
    if hopeless(grit):
        step.narrate(who.id, "stays put", ": too many actions for a Grit check", kind="save")
        return False
    own, theirs = step.roll_together(roll_for(who, "Grit"), roll_for(shooter, "suppression"))
    bar = Bar(_marksmanship(encounter, shooter).total, True, encounter.rules.combat.floor, ties=False)
    dares = bar.degree(grit.total + own.total, theirs.total) is not None
    step.narrate(
        who.id,
        "braves the fire" if dares else "stays put",
        f": {bar.words(grit.total + own.total, theirs.total)}",
        kind="save",
    )
    return dares


def cross(step: Play, who: int, zone: Zone) -> Crossing:
    """One check a round settles it, either way."""
    encounter, mover, shooter = step.encounter, step[who], step.encounter.find(zone.owner)
    standing = footing(encounter, who)
    if shooter is None or not can_keep_up(encounter, shooter) or mover.character.army or shooter.id in standing.braved:
        return "goes_on"
    if shooter.id in standing.cowed:
        step.narrate(who, "stays put", " for the rest of this round", kind="save")
        return "stays_put"
    if not _has_grit(step, mover, shooter):
        refoot(step, who, cowed=(*standing.cowed, shooter.id))
        return "stays_put"
    refoot(step, who, braved=(*standing.braved, shooter.id))
    if shooter.floor == mover.floor:
        free = Order(actor=shooter.id, action=ATTACK, target=who, choices={"alertness": "aware", "reaction": "none"})
        if not (attack := plan(step.encounter, free)).obstacle:
            strike(step, attack)
    return "stops" if is_out(step[who].character, encounter.rules) or step[who].stance != mover.stance else "goes_on"


def dares_to_fire(step: Play, who: int) -> bool:
    """Firing from inside a suppressed area counts as entering it."""
    return all(cross(step, who, zone) == "goes_on" for zone in zones.around(step.encounter, step[who]))


SUPPRESS = Handler(
    Offer("suppress", "Suppress", "spray", "Mark an area to hold under fire until your next turn.", "area", "Attack"),
    _preview,
    _perform,
    lambda encounter, who: _has_automatic(encounter, who) and pacing(encounter) != "story",
    "suppression",
)
