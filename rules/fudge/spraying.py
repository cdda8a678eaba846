"""Who else a spray of automatic fire can catch."""

from maps.facts import LineOfFire
from maps.shapes import Shape
from rules import fire_areas, ground
from rules.fudge.attack_plan import Attack, out_of_range
from rules.fudge.distance import band_of
from rules.fudge.fight import Fighter
from rules.fudge.wounds import is_out


def template(attack: Attack) -> Shape:
    width = attack.encounter.rules.gunplay.spray_width
    return fire_areas.wedge(attack.encounter, attack.who, attack.target.at, width, width / 2)


def others_caught(attack: Attack) -> list[tuple[Fighter, LineOfFire]]:
    """Minor foes in the spray, nearest the target first: one for each volley die at most."""
    encounter, who, target = attack.encounter, attack.who, attack.target
    if not attack.use.spray:
        return []
    minors = [
        each
        for each in encounter.on_floor(who.floor)
        if each.character.minor
        and each.id != target.id
        and not (encounter.allied(who, each) or each.character.army or is_out(each.character, encounter.rules))
    ]
    near = ground.nearest_first(fire_areas.caught(template(attack), minors), target.at)
    return [
        (each, line)
        for each, line in zip(near, ground.lines(encounter, who, near), strict=True)
        if line.seen and not out_of_range(encounter.rules, attack.use, band_of(encounter.rules, line))
    ][: attack.use.volley]
