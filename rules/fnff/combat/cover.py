"""Cover and position: what they add to the defence."""

from maps.model.facts import Obstacle, share_of_body
from rules.battlefield import distances
from rules.battlefield.gunfire.in_the_way import is_upright
from rules.battlefield.gunfire.locations import without_slivers
from rules.dice.modifiers import Modifier
from rules.firefight.combat.range_bands import ROUNDING_SLACK
from rules.firefight.model.fight import gait_of
from rules.firefight.turn.pace import fast_pace
from rules.fnff.combat.range_bands import Approach
from rules.fnff.model.fight import FnffCombatant, FnffEncounter


def _is_hostage(encounter: FnffEncounter, target: FnffCombatant, obstacle: Obstacle) -> bool:
    """Whether an obstacle is someone alive and upright, not of the target's side, and close enough to be held."""
    other = encounter.find(obstacle.id) if obstacle.kind == "body" else None
    if other is None or share_of_body(obstacle.covers) * 100 < encounter.rules.position.least_hidden:
        return False
    return (
        is_upright(encounter, other)
        and not encounter.allied(other, target)
        and distances.adjacent(encounter, other, target)
    )


def position_modifier(encounter: FnffEncounter, target: FnffCombatant, approach: Approach) -> Modifier | None:
    """What the target's position adds to the defence [1988]. The map picks it, and only the best applies [house]."""
    table, line, found = encounter.rules.position, approach.line, []

    # Cover counts from a quarter of the body hidden [house]. A hostage is +3, and a corner or low cover +2. With the
    # torso hidden it is +6 [house], since every hit is then rerolled towards the head.
    if line.hidden * 100 >= table.least_hidden - ROUNDING_SLACK:
        if any(_is_hostage(encounter, target, obstacle) for obstacle in line.obstacles):
            found.append(Modifier("cover", table.hostage, "Behind a hostage"))
        elif not without_slivers(encounter, line).exposed["torso"] and not (approach.through and line.seen):
            found.append(Modifier("cover", table.torso_hidden, "Torso hidden"))
        elif line.around_corner:
            found.append(Modifier("cover", table.corner, "Behind a corner"))
        else:
            found.append(Modifier("cover", table.cover, "Over cover"))

    # Running is +2, and lying prone +1, though not hand to hand [house].
    if gait_of(encounter, target) == "running":
        found.append(Modifier("running", table.running, fast_pace(target)))
    if target.stance == "prone" and not approach.melee:
        found.append(Modifier("prone", table.prone, "Prone"))
    return max(found, key=lambda modifier: modifier.value, default=None)
