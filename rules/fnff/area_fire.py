"""Fire that fills an area: a shotgun's pattern, and suppression."""

from dataclasses import replace

from maps.facts import LineOfFire
from maps.model import Point
from maps.shapes import Shape as Outline
from maps.words import plural
from rules import fire_areas, ground, zones
from rules.encounter import Zone
from rules.fnff import defence
from rules.fnff.attack import Attack, Effort, effort
from rules.fnff.damage import Damage
from rules.fnff.defence import Approach, Defence, band_of
from rules.fnff.exchange import hindrances, open_up, play_out, prospects, spend
from rules.fnff.fight import Barrage, Person, Play, footing, refoot
from rules.fnff.gear import Carried
from rules.fnff.shooting import Mode, ammunition_note, empty, mode_choice, out_of_range
from rules.fnff.situation import Plan, Situation, offered, refused
from rules.fnff.tables import Column
from rules.modifiers import Check, Modifier
from rules.orders import Choice, Order, Preview, Prospect, count
from rules.system import Crossing
from rules.view import Shape


def exposed_to(now: Situation, target: Person, line: LineOfFire, weapon: Carried, column: Column) -> Defence | None:
    """None for someone whom the fire cannot reach."""
    band = band_of(line, weapon.range, now.rules)
    if band is None or not any(line.unshielded.values()):
        return None
    return defence.of_person(now, target, Approach(line, band, column, blind=True))


def _inside(now: Situation, shape: Outline, weapon: Carried, column: Column) -> tuple[Defence, ...]:
    encounter, who = now.encounter, now.who
    living = (each for each in encounter.on_floor(who.floor) if not each.character.dead and each.id != who.id)
    found = (
        exposed_to(now, each, ground.line_through_bodies(encounter, who, each), weapon, column)
        for each in fire_areas.caught(shape, living)
    )
    return tuple(sorted(filter(None, found), key=lambda each: each.approach.line.distance))


def _aim_problem(now: Situation, spot: Point | None) -> str:
    if now.order.point is None and now.target and (problem := now.target_problem()):
        return problem
    return "Click where to fire." if spot is None or spot == now.who.at else ""


def _headline(now: Situation, caught: tuple[Prospect, ...]) -> Prospect | None:
    """The one whose odds the card leads with: the target, or else the nearest enemy."""
    return min(caught, key=lambda each: (each.target != now.order.target, each.friend), default=None)


def _notes(caught: tuple[Prospect, ...]) -> tuple[str, ...]:
    if not caught:
        return ("Nobody is in the way.",)
    friends = [each.name for each in caught if each.friend]
    return (f"Friends in the way: {', '.join(friends)}.",) if friends else ()


def choked(now: Situation, weapon: Carried, mode: Mode) -> tuple[Choice | None, Column, Damage]:
    damage = Damage.of(weapon)
    if mode.automatic:
        return None, mode.column, damage
    choice = now.pick("choke", "Choke", {"closed": "Closed", "open": "Open: wider, weaker"})
    if choice.value == "closed":
        return choice, "closed_choke", damage
    fewer = replace(damage.dice, count=max(damage.dice.count - now.rules.damage.open_choke_dice, 1))
    return choice, "open_choke", replace(damage, dice=fewer)


def _pattern(now: Situation, weapon: Carried, column: Column, spot: Point) -> Outline:
    patterns, edges = now.rules.patterns, now.rules.bands.edges(weapon.range)
    widths = patterns.open_choke if column == "open_choke" else patterns.closed_choke
    ends = (ground.ARMS_LENGTH, *(max(edge, ground.ARMS_LENGTH) for edge in edges))
    return fire_areas.spread(now.encounter, now.who, spot, list(zip(ends, widths, strict=True)))


def shotgun(now: Situation, weapon: Carried) -> Plan:
    (fire, mode), title, spot = mode_choice(now, weapon), "Shoot", now.spot
    choke, column, damage = choked(now, weapon, mode)
    if (problem := empty(weapon) or _aim_problem(now, spot)) or spot is None:
        return refused(title, problem, fire, choke)
    shape = _pattern(now, weapon, column, spot)
    trying = effort(now, weapon.skill, weapon.accuracy, ground.in_front(now.who, spot), aimed=True)
    rounds = mode.most if mode.automatic else None
    attack = Attack(now.who, trying, _inside(now, shape, weapon, column), damage, mode.repeats, mode.most, rounds)

    def run(step: Play) -> None:
        open_up(step, attack, spot)
        spend(step, now.who.id, now.character.in_hand, mode.rounds)
        play_out(step, attack, mode.verb, area=spot)

    caught, target = prospects(now, attack), now.target
    first = _headline(now, caught)
    missing = target and target.at == spot and all(each.target != target.id for each in caught)
    preview = Preview(
        f"{title} {first.name}" if first and not first.friend else title,
        offered(fire, choke, defence.awareness_choice(now) if caught else None),
        (trying.check,),
        caught,
        first.chance if first else None,
        mode.chance_of,
        notes=(ammunition_note(weapon, mode, damage), *_notes(caught)),
        figures=(Shape("template", shape),),
        breaches=hindrances(now, weapon),
        refusal=_out_of_the_pattern(now, target) if missing and target and not target.character.dead else "",
    )
    return Plan(preview, run, hostile=True, half=mode.half, more=mode.more, attack=attack)


def _out_of_the_pattern(now: Situation, target: Person) -> str:
    why = ground.behind_what(ground.line_through_bodies(now.encounter, now.who, target)) or "too far"
    return f"The shot cannot reach {target.name}: {why}. Click the ground to fire there anyway."


def suppress(now: Situation) -> Plan:
    weapon, title, spot, table = now.weapon, "Suppressive fire", now.spot, now.rules.automatic
    if weapon is None or weapon.kind != "automatic":
        return refused(title, "That takes an automatic weapon.")
    if not weapon.loaded:
        return refused(title, empty(weapon))
    spent = count(now.order, "rounds", "Rounds", (1, min(weapon.rate, weapon.loaded)), table.usual_rounds)
    if (problem := _aim_problem(now, spot)) or spot is None:
        return refused(title, problem, spent)
    line, rounds = ground.line_to_spot(now.encounter, now.who, spot), int(spent.value)
    if band_of(line, weapon.range, now.rules) is None:
        return refused(title, out_of_range(now, "That", weapon.range), spent)
    shape = fire_areas.wedge(now.encounter, now.who, spot, table.width, table.beyond)
    trying = effort(now, weapon.skill, weapon.accuracy, line.in_front, aimed=True)
    attack = Attack(now.who, trying, _inside(now, shape, weapon, "single"), Damage.of(weapon), rounds=rounds)

    def run(step: Play) -> None:
        open_up(step, attack, spot)
        spend(step, now.who.id, now.character.in_hand, rounds)
        result = play_out(step, attack, "lays down suppressive fire", area=spot)
        defended = tuple(each.target.id for each in attack.defences if each.target)
        zones.lay(step, now.who.id, shape)
        barrage = Barrage(total=result.totals[0], rounds=rounds - result.hits, weapon=weapon, defended=defended)
        _keep_up(step, now.who.id, barrage)

    caught = prospects(now, attack)
    first = _headline(now, caught)
    lasts = f"{attack.damage} damage, one round each. It lasts until {now.who.name}'s next action."
    preview = Preview(
        title,
        offered(spent, defence.awareness_choice(now) if caught else None),
        (trying.check,),
        caught,
        first.chance if first else None,
        notes=(lasts, *_notes(caught)),
        figures=(Shape("template", shape),),
        breaches=hindrances(now, weapon),
    )
    return Plan(preview, run, hostile=True, attack=attack)


def _keep_up(step: Play, who: int, barrage: Barrage) -> None:
    refoot(step, who, barrage=barrage if barrage.rounds else None)
    if not barrage.rounds:
        zones.lift(step, who)
        step.tell("action", f"{step[who].name}'s suppressive fire has no rounds left.")


def cross(step: Play, who: int, zone: Zone, rising: bool) -> Crossing:
    """Whoever comes into the fire defends against the total that was rolled for it, and is stopped by a hit."""
    barrage, shooter, target = footing(step.encounter, zone.owner).barrage, step.encounter.find(zone.owner), step[who]
    if barrage is None or shooter is None or (rising and who in barrage.defended):
        return "goes_on"
    now = Situation(step.encounter, shooter, Order(actor=shooter.id, action="suppress", choices={"aware": "aware"}))
    against = exposed_to(
        now, target, ground.line_through_bodies(now.encounter, shooter, target), barrage.weapon, "single"
    )
    if against is None:
        return "goes_on"
    rolled = Modifier("rolled", barrage.total, f"With {plural(barrage.rounds, 'round')} left")
    standing = Effort(Check.of("attack", f"{shooter.name}'s suppressive fire", None, rolled))
    attack = Attack(shooter, standing, (against,), Damage.of(barrage.weapon))
    hits = play_out(step, attack, "keeps up suppressive fire at", seen=False).hits
    _keep_up(step, shooter.id, barrage.but(rounds=barrage.rounds - hits, defended=(*barrage.defended, who)))
    return "stops" if hits else "goes_on"
