"""Shotguns: one roll, and everyone in the pattern is hit. `combat.damage` lessens the dice with range."""

from collections.abc import Iterator
from dataclasses import replace

from maps.model.facts import FireArea, LineOfFire
from maps.model.map import Point
from rules.battlefield import distances, perception
from rules.battlefield.destruction.breakage import notes_on_panes, panes_under_fire
from rules.battlefield.gunfire import fire_areas
from rules.engine.orders import Preview
from rules.firefight.combat.area_fire import aim_problem, leading_target, notes_on_caught, out_of_the_pattern
from rules.firefight.combat.plan import offered
from rules.firefight.combat.range_bands import band_of, out_of_range
from rules.fnff2020.actions.attacks.gun_choices import Grip, ammunition_note, gun_problem, mode_choices
from rules.fnff2020.combat import fumbles, modifiers
from rules.fnff2020.combat.attack import Attack, Exposed, Shot, exposed_to, shot_at
from rules.fnff2020.combat.damage import damage_of
from rules.fnff2020.combat.exchange import hindrances, play_out, target_preview
from rules.fnff2020.combat.fire_modes import FireMode
from rules.fnff2020.combat.outcomes import outcomes
from rules.fnff2020.combat.plan import Plan, refused
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.gear import Carried
from rules.model.view import ShapeFigure


def _pattern(situation: Situation, gun: Carried, spot: Point) -> FireArea:
    """The ground that the shot covers: 1 m wide to close range, 2 m at medium and 3 m beyond. Walls cut it."""
    edges = (max(edge, distances.ARMS_LENGTH) for edge in situation.rules.bands.edges(gun.range))
    widths = list(zip((distances.ARMS_LENGTH, *edges), situation.rules.patterns.shotgun, strict=True))
    return fire_areas.spread(situation.encounter, situation.who, spot, widths, situation.spot_floor)


def people_under_fire(situation: Situation, gun: Carried, area: FireArea, shielding: bool) -> Iterator[Exposed]:
    """Everyone whom fire in an area reaches, nearest first. With `shielding`, one body is cover for another [house]."""
    encounter, who = situation.encounter, situation.who
    living = (one for one in perception.candidates(encounter, who) if not one.character.dead and one.id != who.id)
    for person in distances.nearest_first(fire_areas.caught(encounter, who, area, living), who.at):
        line = perception.line_through_bodies(encounter, who, person)
        if (band := band_of(line, gun.range, situation.rules)) is not None and any(line.unshielded.values()):
            line = perception.line_to(encounter, who, person) if shielding else line
            yield exposed_to(situation, gun, person, line, band)


def _shot_at_the_ground(
    situation: Situation, gun: Carried, mode: FireMode, line: LineOfFire, band: int, grip: Grip
) -> Shot:
    fittings = modifiers.for_the_gun(situation, gun, band)
    more = (mode.modifier(band, situation.rules), *fittings, grip.modifier)
    check = modifiers.attack_check(situation, gun.skill, gun.accuracy, line.in_front, *more)
    return Shot(check, modifiers.number_to_meet(situation, band))


def fire_shotgun(situation: Situation, gun: Carried, grip: Grip) -> Plan:
    """Plans a shotgun blast at a target or a spot."""
    encounter, who, rules, spot = situation.encounter, situation.who, situation.rules, situation.spot
    mode, choices = mode_choices(situation, gun)
    if (problem := gun_problem(gun) or aim_problem(situation, spot)) or spot is None:
        return refused("Shoot", problem, *choices)

    area = _pattern(situation, gun, spot)
    caught = list(people_under_fire(situation, gun, area, rules.fire.bodies_stop_shells))
    first = leading_target(situation, tuple(target_preview(situation, exposed, 0.0) for exposed in caught))
    lead = next((exposed for exposed in caught if first and exposed.target.id == first.target), None)

    # The roll is against the target, or else the nearest enemy in the pattern, or else the spot.
    if lead:
        line = (perception.line_to if rules.fire.bodies_stop_shells else perception.line_through_bodies)(
            encounter, who, lead.target
        )
        shot, band = shot_at(situation, gun, mode, lead.target, line, lead.band, grip.modifier), lead.band
        caught = [shot.exposed[0] if exposed is lead else exposed for exposed in caught]
        (lead,) = shot.exposed
    else:
        line = perception.line_to_spot(encounter, who, spot, situation.spot_floor)
        if (reached := band_of(line, gun.range, rules)) is None:
            return refused("Shoot", out_of_range(situation, "That", gun.range), *choices)
        shot, band = _shot_at_the_ground(situation, gun, mode, line, reached, grip), reached

    shot, chance = replace(shot, exposed=tuple(caught)), shot.chance(rules)
    attack = Attack(who, gun, mode, (shot,), tuple(panes_under_fire(encounter, who, area.shape, area.floor)))
    rows = tuple(target_preview(situation, exposed, chance) for exposed in caught)
    preview = Preview(
        f"Shoot {first.name}" if first and not first.friend else "Shoot",
        offered(*choices, grip.choice),
        (shot.check, shot.needs),
        rows,
        chance if rows else None,
        "to hit, each shot" if mode.repeats > 1 else "to hit",
        risks=(fumbles.risk(gun, rules),),
        notes=(
            ammunition_note(attack, damage_of(gun, band, rules)),
            *notes_on_caught(rows),
            *notes_on_panes(attack.panes),
        ),
        figures=(ShapeFigure("template", area.shape),),
        breaches=hindrances(situation, gun),
        refusal=out_of_the_pattern(situation, rows),
    )
    return Plan(
        preview,
        lambda step: play_out(step, attack, spot, rules.patterns.shotgun[band]),
        hostile=True,
        rolls=mode.repeats,
        outcomes=lambda: outcomes(caught[0].hit, attack.hits(rules), caught[0].target.character, rules),
    )
