"""Suppressive fire: one roll against everyone in a zone, and against whoever comes into it later."""

from maps.base.words import plural
from rules.battlefield import perception
from rules.battlefield.destruction.breakage import notes_on_panes, panes_under_fire
from rules.battlefield.gunfire import fire_areas, zones
from rules.dice.modifiers import Check, Modifier
from rules.engine.orders import Offer, Order, Preview, count
from rules.engine.system import Crossing
from rules.firefight.actions.handler import ATTACK
from rules.firefight.combat.ammunition import ammunition_problem, spend_rounds
from rules.firefight.combat.area_fire import aim_problem, leading_target, notes_on_caught
from rules.firefight.combat.hits import Damage
from rules.firefight.combat.plan import offered
from rules.firefight.combat.range_bands import band_of, out_of_range
from rules.fnff.actions.handler import FnffAction
from rules.fnff.combat import facing
from rules.fnff.combat.area_fire import defences_inside, exposed_to
from rules.fnff.combat.attack import Attack, AttackCheck, attack_check
from rules.fnff.combat.exchange import face_and_reveal, hindrances, play_out, target_previews
from rules.fnff.combat.plan import Plan, refused
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import Barrage, FnffStep, combat_state, update_combat_state
from rules.model.encounter import Zone
from rules.model.events import Strike
from rules.model.view import ShapeFigure


def suppress(situation: Situation) -> Plan:
    """Plans suppressive fire at a spot."""
    weapon, title, spot, table = situation.weapon, "Suppressive fire", situation.spot, situation.rules.automatic

    # Only an automatic weapon can suppress.
    if weapon is None or weapon.kind != "automatic":
        return refused(title, "That takes an automatic weapon.")
    if not weapon.loaded:
        return refused(title, ammunition_problem(weapon))

    # The shooter declares the rounds spent, up to the weapon's rate [house].
    spent = count(situation.order, "rounds", "Rounds", (1, min(weapon.rate, weapon.loaded)), table.usual_rounds)
    if (problem := aim_problem(situation, spot)) or spot is None:
        return refused(title, problem, spent)
    line, rounds = (
        perception.line_to_spot(situation.encounter, situation.who, spot, situation.spot_floor),
        int(spent.value),
    )
    if band_of(line, weapon.range, situation.rules) is None:
        return refused(title, out_of_range(situation, "That", weapon.range), spent)

    # The fire fills a wedge from the muzzle to 5 m wide at the aim point, and goes on a little beyond it [house].
    area = fire_areas.wedge(situation.encounter, situation.who, spot, table.width, table.beyond, situation.spot_floor)

    # There is one attack roll. Everyone inside defends, on the single-shot column [house], and each who fails takes
    # one round, nearest first, until the rounds run out.
    to_hit = attack_check(situation, weapon.skill, weapon.accuracy, line.in_front, aimed=True)
    attack = Attack(
        situation.who,
        to_hit,
        defences_inside(situation, area, weapon, "single"),
        Damage.of(weapon),
        rounds=rounds,
        panes=tuple(panes_under_fire(situation.encounter, situation.who, area.shape, area.floor)),
    )

    def run(step: FnffStep) -> None:
        face_and_reveal(step, attack, spot)
        spend_rounds(step, situation.who.id, situation.character.in_hand, rounds)
        look = Strike(form="suppression", rounds=rounds, radius=table.width / 2)
        result = play_out(step, attack, "lays down suppressive fire", area=spot, look=look)

        # The fire goes on, with the rounds that are left, until the shooter's next action [house].
        defended = tuple(exposed.target.id for exposed in attack.defences if exposed.target)
        zones.lay(step, situation.who.id, area.shape, area.floor)
        barrage = Barrage(total=result.totals[0], rounds=rounds - result.hits, weapon=weapon, defended=defended)
        _keep_up(step, situation.who.id, barrage)

    caught = target_previews(situation, attack)
    first = leading_target(situation, caught)
    lasts = f"{attack.damage} damage, one round each. It lasts until {situation.who.name}'s next action."
    preview = Preview(
        title,
        offered(spent, facing.awareness_choice(situation) if caught else None),
        (to_hit.check,),
        caught,
        first.chance if first else None,
        notes=(lasts, *notes_on_caught(caught), *notes_on_panes(attack.panes)),
        figures=(ShapeFigure("template", area.shape),),
        breaches=hindrances(situation, weapon),
    )
    return Plan(preview, run, hostile=True, attack=attack)


SUPPRESS = FnffAction(
    Offer("suppress", "Suppress", "spray", "Hold ground under automatic fire.", "point", ATTACK),
    suppress,
    available=lambda situation: bool(situation.weapon and situation.weapon.kind == "automatic"),
)


def _keep_up(step: FnffStep, who: int, barrage: Barrage) -> None:
    update_combat_state(step, who, barrage=barrage if barrage.rounds else None)
    if not barrage.rounds:
        zones.lift(step, who)
        step.log("action", f"{step[who].name}'s suppressive fire has no rounds left.")


def cross(step: FnffStep, who: int, zone: Zone, rising: bool) -> Crossing:
    """Fires on someone who enters or crosses suppressed ground, or who rises from cover within it [house]."""
    barrage, shooter, target = (
        combat_state(step.encounter, zone.owner).barrage,
        step.encounter.find(zone.owner),
        step[who],
    )
    if barrage is None or shooter is None or (rising and who in barrage.defended):
        return "goes_on"

    # Nobody walks into suppressive fire unaware.
    situation = Situation(
        step.encounter, shooter, Order(actor=shooter.id, action=SUPPRESS.offer.key, choices={"aware": "aware"})
    )
    against = exposed_to(
        situation,
        target,
        perception.line_through_bodies(situation.encounter, shooter, target),
        barrage.weapon,
        "single",
    )
    if against is None:
        return "goes_on"

    # The newcomer defends against the total that was rolled when the fire began, and a hit stops the move.
    rolled = Modifier("rolled", barrage.total, f"With {plural(barrage.rounds, 'round')} left")
    standing = AttackCheck(Check.of("attack", f"{shooter.name}'s suppressive fire", None, rolled))
    attack = Attack(shooter, standing, (against,), Damage.of(barrage.weapon))
    hits = play_out(
        step,
        attack,
        "keeps up suppressive fire at",
        seen=False,
        look=Strike(form="burst", rounds=min(barrage.rounds, 3)),
    ).hits
    _keep_up(step, shooter.id, barrage.but(rounds=barrage.rounds - hits, defended=(*barrage.defended, who)))
    return "stops" if hits else "goes_on"
