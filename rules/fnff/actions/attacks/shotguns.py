"""Shotguns: the choke and the pattern. `combat.damage` splits a hit over two locations."""

from dataclasses import replace

from maps.model.facts import FireArea
from maps.model.map import Point
from rules.battlefield import distances
from rules.battlefield.destruction.breakage import notes_on_panes, panes_under_fire
from rules.battlefield.gunfire import fire_areas
from rules.engine.orders import Choice, Preview
from rules.firefight.combat.ammunition import ammunition_problem, spend_rounds
from rules.firefight.combat.area_fire import aim_problem, leading_target, notes_on_caught, out_of_the_pattern
from rules.firefight.combat.hits import Damage
from rules.firefight.combat.plan import offered
from rules.fnff.combat import facing
from rules.fnff.combat.area_fire import defences_inside, in_each_others_way
from rules.fnff.combat.attack import Attack, attack_check
from rules.fnff.combat.exchange import face_and_reveal, hindrances, play_out, target_previews
from rules.fnff.combat.fire_modes import FireMode, ammunition_note, mode_choice
from rules.fnff.combat.plan import Plan, refused
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import FnffStep
from rules.fnff.model.gear import Carried
from rules.fnff.model.house_rules import Column
from rules.model.events import Strike
from rules.model.view import ShapeFigure


def choke_choice(situation: Situation, weapon: Carried, mode: FireMode) -> tuple[Choice | None, Column, Damage]:
    """The choice of choke, with the column of the range table and the damage that follow from it."""
    damage = Damage.of(weapon)

    # An auto shotgun on full auto has a column of its own, and no choke to choose [1988].
    if mode.automatic:
        return None, mode.column, damage

    # Each choke has its own column [1988].
    choice = situation.pick("choke", "Choke", {"closed": "Closed", "open": "Open: wider, weaker"})
    if choice.value == "closed":
        return choice, "closed_choke", damage

    # An open choke rolls one die fewer [house].
    fewer = replace(damage.dice, count=max(damage.dice.count - situation.rules.damage.open_choke_dice, 1))
    return choice, "open_choke", replace(damage, dice=fewer)


def _pattern(situation: Situation, weapon: Carried, column: Column, spot: Point) -> FireArea:
    """The ground that the shot covers. It widens band by band, and walls cut it [house]."""
    patterns, edges = situation.rules.patterns, situation.rules.bands.edges(weapon.range)
    widths = patterns.open_choke if column == "open_choke" else patterns.closed_choke
    ends = (distances.ARMS_LENGTH, *(max(edge, distances.ARMS_LENGTH) for edge in edges))
    return fire_areas.spread(
        situation.encounter, situation.who, spot, list(zip(ends, widths, strict=True)), situation.spot_floor
    )


def fire_shotgun(situation: Situation, weapon: Carried) -> Plan:
    """Plans a shotgun blast at a target or a spot."""
    (fire, mode), title, spot = mode_choice(situation, weapon), "Shoot", situation.spot
    choke, column, damage = choke_choice(situation, weapon, mode)
    if (problem := ammunition_problem(weapon) or aim_problem(situation, spot)) or spot is None:
        return refused(title, problem, fire, choke)

    # One shell, one attack roll: everyone in the pattern defends, and all who fail are hit.
    area = _pattern(situation, weapon, column, spot)
    defences = defences_inside(situation, area, weapon, column)
    to_hit = attack_check(situation, weapon.skill, weapon.accuracy, distances.in_front(situation.who, spot), aimed=True)
    rounds = mode.most if mode.automatic else None
    attack = Attack(
        situation.who,
        to_hit,
        # On full auto each shell hits one person at most, so nobody needs shielding from it.
        defences if mode.automatic else in_each_others_way(situation, defences),
        damage,
        mode.repeats,
        mode.most,
        rounds,
        panes=tuple(panes_under_fire(situation.encounter, situation.who, area.shape, area.floor)),
    )

    def run(step: FnffStep) -> None:
        face_and_reveal(step, attack, spot)
        spend_rounds(step, situation.who.id, situation.character.in_hand, mode.rounds)
        look = Strike(
            form="shotgun", rounds=mode.rounds, radius=fire_areas.half_width(area.shape, situation.who.at, spot)
        )
        play_out(step, attack, mode.verb, area=spot, look=look)

    caught = target_previews(situation, attack)
    first = leading_target(situation, caught)
    preview = Preview(
        f"{title} {first.name}" if first and not first.friend else title,
        offered(fire, choke, facing.awareness_choice(situation) if caught else None),
        (to_hit.check,),
        caught,
        first.chance if first else None,
        mode.chance_of,
        notes=(ammunition_note(weapon, mode, damage), *notes_on_caught(caught), *notes_on_panes(attack.panes)),
        figures=(ShapeFigure("template", area.shape),),
        breaches=hindrances(situation, weapon),
        refusal=out_of_the_pattern(situation, caught),
    )
    return Plan(preview, run, hostile=True, half=mode.half, more=mode.more, attack=attack)
