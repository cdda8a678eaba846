"""Who else a spray of automatic fire can catch (Firefight!)."""

from maps.model.facts import FireArea, LineOfFire
from maps.model.shapes import Shape
from rules.battlefield import distances, perception
from rules.battlefield.gunfire import fire_areas
from rules.battlefield.gunfire.locations import without_slivers
from rules.fudge.combat.attack_plan import Attack, out_of_range
from rules.fudge.model.distance import band_of
from rules.fudge.model.fight import FudgeCombatant
from rules.fudge.model.wounds import is_out


def template(attack: Attack) -> Shape:
    """The ground that a spray sweeps, as it is drawn."""
    return _swept(attack).shape


def _swept(attack: Attack) -> FireArea:
    """A wedge from the shooter to just beyond the target."""
    width = attack.encounter.rules.gunplay.spray_width
    return fire_areas.wedge(attack.encounter, attack.who, attack.target.at, width, width / 2, attack.target.floor)


def others_caught(attack: Attack) -> list[tuple[FudgeCombatant, LineOfFire]]:
    """The other minor foes in the spray, nearest the target first: one for each volley die at most."""
    encounter, who, target = attack.encounter, attack.who, attack.target
    if not attack.use.spray:
        return []

    minors = [
        other
        for other in perception.candidates(encounter, who)
        if other.character.minor
        and other.id != target.id
        and not (encounter.allied(who, other) or other.character.army or is_out(other.character, encounter.rules))
    ]
    near = distances.nearest_first(fire_areas.caught(encounter, who, _swept(attack), minors), target.at)

    # Each must be a target that the shooter could have chosen: in sight and in range.
    return [
        (other, without_slivers(encounter, line))
        for other, line in zip(near, perception.perceive(encounter, who, near), strict=True)
        if line.seen and not out_of_range(encounter.rules, attack.use, band_of(encounter.rules, line), line)
    ][: attack.use.volley]
