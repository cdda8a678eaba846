"""Shooting at one target: single shots, bursts and full auto."""

from dataclasses import dataclass

from maps.facts import LineOfFire
from maps.words import metres, plural
from rules import ground
from rules.fnff import defence
from rules.fnff.attack import Attack, effort
from rules.fnff.damage import Damage
from rules.fnff.defence import Approach, band_of
from rules.fnff.exchange import called_choice, hindrances, open_up, play_out, prospects, spend, where
from rules.fnff.fight import Half, Person, Play
from rules.fnff.gear import Carried
from rules.fnff.situation import Plan, Situation, offered, refused
from rules.fnff.tables import Column
from rules.orders import Choice, Preview, Prospect
from rules.view import Line

_BY_TABLE = "After a hit, one Fudge die: + lands as called, 0 where the target says, − misses."


@dataclass(frozen=True)
class Mode:
    """A way to fire a weapon."""

    label: str
    verb: str
    column: Column = "single"
    repeats: int = 1
    most: int = 1
    half: Half = ""
    more: bool = False

    @property
    def rounds(self) -> int:
        return self.repeats * self.most

    @property
    def automatic(self) -> bool:
        return self.column != "single"

    @property
    def chance_of(self) -> str:
        return "to hit, each shot" if self.repeats > 1 else "to hit"


def modes(now: Situation, weapon: Carried) -> dict[str, Mode]:
    """The plain one first."""
    if now.state.half == "shot":
        return {"one": Mode("Second shot", "fires at", half="shot")}
    found = {}
    if weapon.kind == "automatic" and weapon.loaded > 1:
        found["burst"] = Mode("Burst", "fires a burst at", "burst", most=min(now.rules.automatic.burst, weapon.loaded))
        found["auto"] = Mode("Full auto", "fires on full auto at", "full_auto", most=weapon.loaded)
    if weapon.rate > 1 and weapon.loaded > 1:
        found["two"] = Mode("Two shots", "fires twice at", repeats=2)
        found["one"] = Mode("One shot at a time", "fires at", half="shot", more=True)
    else:
        found["one"] = Mode("Single shot", "fires at")
    if weapon.kind == "auto_shotgun" and min(weapon.rate, weapon.loaded) > 1:
        found["auto"] = Mode("Full auto", "fires on full auto at", "auto_shotgun", most=min(weapon.rate, weapon.loaded))
    return found


def mode_choice(now: Situation, weapon: Carried) -> tuple[Choice, Mode]:
    ways = modes(now, weapon)
    choice = now.pick("fire", "Fire", {key: mode.label for key, mode in ways.items()})
    return choice, ways[choice.value]


def empty(weapon: Carried) -> str:
    return "" if weapon.loaded else f"{weapon.name} is empty. Reload first."


def ammunition_note(weapon: Carried, mode: Mode, damage: Damage) -> str:
    note = f"{weapon.name}: {damage} damage. Fires {mode.rounds} of {plural(weapon.loaded, 'round')}"
    return f"{note}; one hits for each point of margin." if mode.most > 1 else f"{note}."


def _through_choice(now: Situation, line: LineOfFire) -> Choice | None:
    if not any(obstacle.hides for obstacle in line.obstacles):
        return None
    return now.pick("cover", "Cover", {"around": "Shoot at what shows", "through": "Fire through it"})


def out_of_range(now: Situation, name: str, reach: float) -> str:
    return f"{name} is out of range: the most is {metres(now.rules.bands.edges(reach)[-1])}."


def shoot(now: Situation, weapon: Carried) -> Plan:
    fire, mode = mode_choice(now, weapon)
    if (problem := now.target_problem()) or (target := now.target) is None:
        return refused("Shoot", empty(weapon) or problem, fire)
    title = f"Shoot {target.name}"
    line = ground.line(now.encounter, now.who, target)
    through, band = _through_choice(now, line), band_of(line, weapon.range, now.rules)
    approach = Approach(line, band or 0, mode.column, through=through is not None and through.value == "through")
    if problem := empty(weapon) or _unreachable(now, target, weapon, approach, band):
        shown = Prospect(target.id, target.name, None, line, note=where(line, band))
        return Plan(Preview(title, offered(fire, through), prospects=(shown,), refusal=problem))
    against, damage = defence.of_person(now, target, approach), Damage.of(weapon)
    call, called = (None, None) if mode.automatic else called_choice(now, against.among)
    by_table = called is not None and now.rules.options.universal_called_shot
    trying = effort(now, weapon.skill, weapon.accuracy, line.in_front, aimed=True, called=called is not None)
    attack = Attack(now.who, trying, (against,), damage, mode.repeats, mode.most, called=called, by_table=by_table)

    def run(step: Play) -> None:
        open_up(step, attack, target.at)
        spend(step, now.who.id, now.character.in_hand, mode.rounds)
        play_out(step, attack, mode.verb)

    notes = [ammunition_note(weapon, mode, damage)]
    if stops := max((against.cover.get(location, 0) for location in against.among), default=0):
        notes.append(f"What is in the way stops up to {stops}, like armour.")
    aimed_at = prospects(now, attack)
    preview = Preview(
        title,
        offered(fire, call, through, defence.awareness_choice(now)),
        (trying.check,),
        aimed_at,
        aimed_at[0].chance,
        mode.chance_of,
        notes=(*notes, _BY_TABLE) if by_table else tuple(notes),
        figures=(Line("fire", (now.who.at, target.at)),),
        breaches=hindrances(now, weapon),
    )
    return Plan(preview, run, hostile=True, half=mode.half, more=mode.more, attack=attack)


def _unreachable(now: Situation, target: Person, weapon: Carried, approach: Approach, band: int | None) -> str:
    if band is None:
        return out_of_range(now, target.name, weapon.range)
    if not (approach.line.seen or approach.through):
        return f"{target.name} is out of sight. You can still fire through the cover."
    return ""
