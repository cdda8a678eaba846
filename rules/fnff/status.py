"""How a combatant is faring, and what is drawn round it."""

from collections import Counter

from maps.body import Location, spoken
from rules.fnff import wounds
from rules.fnff.actions import plain_attack
from rules.fnff.character import LEVELS, Character
from rules.fnff.clock import is_waiting
from rules.fnff.fight import Firefight, Person, footing, has_declared, holder_of
from rules.fnff.grenades import throwing_range
from rules.fnff.situation import Situation
from rules.fnff.tables import BANDS
from rules.ground import ARMS_LENGTH
from rules.turns import Status
from rules.view import Figure, Harm, Line, Ring


def _tags(encounter: Firefight, who: Person) -> tuple[str, ...]:
    state, character = footing(encounter, who.id), who.character
    if character.dead:
        return ()
    applies = {
        "dying": character.dying,
        "stunned": state.stunned,
        "held": holder_of(encounter, who.id),
        "attacking": has_declared(encounter, who.id),
        "aiming": state.aim and (state.half or state.action in ("", "aim")),
        "dodging": state.guard == "dodge",
        "parrying": state.guard == "parry",
        "feinting": state.feint and state.action in ("", "feint"),
        "suppressing": state.barrage,
        "running": state.gait == "running" and who.riding is None,
        "waiting": is_waiting(encounter, who.id),
    }
    return tuple(tag for tag, value in applies.items() if value)


def _in_words(character: Character) -> tuple[str, ...]:
    lines = []
    for wound, number in Counter(sorted(character.wounds, key=lambda each: -LEVELS.index(each.level))).items():
        effect, times = wounds.effect(wound, character), f" ×{number}" if number > 1 else ""
        lines.append(
            f"{spoken(wound.location).capitalize()}: {wound.level.capitalize()}{times}{effect and f', {effect}'}"
        )
    return (*lines, *character.injuries)


def status(encounter: Firefight, who: Person) -> Status:
    character = who.character
    weapon = character.weapon(encounter.rules)
    body: dict[Location, Harm] = {}
    harm: Harm = "unhurt"
    for wound in sorted(character.wounds, key=lambda each: LEVELS.index(each.level)):
        harm = body[wound.location] = wounds.HARM[wound.level]
    if character.out:
        harm = "dead" if character.dead else "out"
    said = _in_words(character) if body or character.injuries else ()
    return Status(
        f"REF {character.ref}", weapon.label if weapon else "Unarmed", harm, body, said, (), _tags(encounter, who)
    )


def rings(encounter: Firefight, who: Person) -> list[Ring]:
    now = Situation.idle(encounter, who)
    attack = plain_attack(now)
    if attack == "hand_to_hand" or now.weapon is None:
        return [Ring("range", who.at, ARMS_LENGTH, "reach")]
    edges = encounter.rules.bands.edges(now.weapon.range if attack == "shoot" else throwing_range(now))
    further = [
        Ring("range", who.at, edge, band) for edge, band in zip(edges, BANDS[1:], strict=True) if edge > ARMS_LENGTH
    ]
    return [Ring("range", who.at, ARMS_LENGTH, BANDS[0]), *further]


def figures(encounter: Firefight, floor: int) -> list[Figure]:
    holds = ((holder_of(encounter, each.id), each) for each in encounter.on_floor(floor))
    return [Line("hold", (holder.at, held.at), "grapple") for holder, held in holds if holder]
