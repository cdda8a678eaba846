"""Playing an attack out, from noticing it to the wounds, and showing it on the card beforehand."""

from collections.abc import Sequence
from dataclasses import dataclass

from maps.body import Location
from maps.facts import LineOfFire
from maps.model import Point
from maps.words import metres, plural
from rules import ground
from rules.fnff import damage
from rules.fnff.attack import Attack, Bout, contest
from rules.fnff.damage import Hit, Landed
from rules.fnff.defence import Defence
from rules.fnff.fight import Person, Play, footing, holder_of, refoot
from rules.fnff.gear import Weapon
from rules.fnff.situation import Situation
from rules.fnff.tables import BANDS
from rules.locations import as_location, location_options, universal_called_shot
from rules.modifiers import Check
from rules.orders import Choice, Prospect


@dataclass(frozen=True)
class Exchange:
    totals: list[int]
    hits: int


def called_choice(now: Situation, among: Sequence[Location]) -> tuple[Choice, Location | None]:
    options = {"any": "Anywhere"} | {each.value: each.label for each in location_options(among)}
    choice = now.pick("called", "Called shot", options)
    return choice, as_location(choice.value)


def hindrances(now: Situation, weapon: Weapon) -> tuple[str, ...]:
    """The rules that using this weapon would break."""
    found = []
    if not now.character.can_wield(weapon):
        found.append(f"{now.who.name} has no sound arm for that weapon.")
    if not weapon.melee and holder_of(now.encounter, now.who.id):
        found.append(f"{now.who.name} is held, and must escape first.")
    return tuple(found)


def where(line: LineOfFire, band: int | None) -> str:
    reach = "out of range" if band is None else BANDS[band] + (" range" if band else "")
    return ", ".join(filter(None, (metres(line.distance), reach, ground.behind_what(line))))


def _prospect(now: Situation, defence: Defence, chance: float) -> Prospect:
    target, approach = defence.target, defence.approach
    note = where(approach.line, approach.band)
    if defence.notice:
        note += f", from behind (notices on {defence.notice.needs})"
    elif target and not defence.rolled:
        note += ", helpless" if target.character.out else ", unaware"
    if target is None:
        return Prospect(None, defence.name, chance, None, defence.checks, note)
    friend = now.encounter.allied(now.who, target)
    return Prospect(target.id, target.name, chance, defence.line, defence.checks, note, friend)


def prospects(now: Situation, attack: Attack) -> tuple[Prospect, ...]:
    return tuple(_prospect(now, *each) for each in zip(attack.defences, attack.chances(), strict=True))


def open_up(step: Play, attack: Attack, towards: Point) -> None:
    """The attacker turns to the target, and is given away."""
    who = attack.who
    step.face(who.id, towards)
    step.amend(who.id, hiding=False)
    if attack.effort.check.has("turning"):
        refoot(step, who.id, turned=True)


def spend(step: Play, who: int, place: int, rounds: int) -> None:
    character = step[who].character
    if weapon := character.weapon(step.encounter.rules, place):
        step.amend(who, character=character.with_weapon(place, weapon.but(loaded=max(weapon.loaded - rounds, 0))))


def _notice(step: Play, attack: Attack) -> list[Check]:
    """Gives those attacked from behind their roll, and returns the check with which each defender meets the attack."""
    dice = iter(step.roll_together(*(each.notice.roll for each in attack.defences if each.notice)))
    checks = []
    for defence in attack.defences:
        aware, name = defence.rolled is not None, defence.name
        if defence.notice and (target := defence.target):
            die = next(dice).total
            aware, detail = defence.notice.met_by(die), defence.notice.working(die)
            if aware:
                step.amend(target.id, facing=ground.heading(target, attack.who.at))
                refoot(step, target.id, turned=True)
                step.tell("save", f"{name} notices and turns.", detail=detail, target=target.id, effect=f"{name} turns")
            else:
                step.tell("save", f"{name} does not see it coming.", detail=detail, target=target.id)
        if defence.target and not aware:
            unaware_of = footing(step.encounter, defence.target.id).unaware_of
            refoot(step, defence.target.id, unaware_of=tuple(dict.fromkeys((*unaware_of, attack.who.id))))
        checks += [check for check in [defence.rolled if aware else defence.fixed] if check]
    return checks


def _hits(step: Play, attack: Attack, bout: Bout) -> list[Hit]:
    defence, among = bout.defence, bout.defence.among
    if not (bout.hits and defence.target and attack.damage):
        return []
    if called := attack.called:
        struck = (
            universal_called_shot(step, attack.who.id, defence.target.id, called, among) if attack.by_table else called
        )
        if struck is None:
            return []
        among = (struck,)
    return [Hit(defence.target.id, attack.damage, among, defence.cover, bout.margin)] * bout.hits


def score(bouts: Sequence[Bout], hits: int) -> str:
    rolls = ", then ".join(f"{bout.attack} against {bout.against}" for bout in bouts)
    if hits:
        return f"{'a hit' if hits == 1 else plural(hits, 'hit')} ({rolls})"
    if any(bout.hits for bout in bouts):
        return f"the called shot goes wide ({rolls})"
    return f"{'no rounds left' if any(bout.margin > 0 for bout in bouts) else 'a miss'} ({rolls})"


def workings(bouts: Sequence[Bout]) -> str:
    return "\n".join(bout.working for bout in bouts)


def seen_doing(who: Person, verb: str) -> str:
    return f"{who.name} {verb.removesuffix(' at')}"


def play_out(step: Play, attack: Attack, verb: str, area: Point | None = None, seen: bool = True) -> Exchange:
    """`verb` follows the attacker's name, and its last word leads to the target's: "fires a burst at".

    An attack on an `area` is told first and then each defender apart. `seen` is off when onlookers have nothing new
    to see the attacker do.
    """
    who = attack.who
    step.aside(f"{seen_doing(who, verb)}." if area else f"{who.name} {verb} {attack.defences[0].name}.")
    totals, bouts = contest(step, attack, _notice(step, attack))
    for defence in attack.defences:
        own = [bout for bout in bouts if bout.defence is defence]
        step.aside(f"{who.name} against {defence.name}: {score(own, sum(bout.hits for bout in own))}.")
    landed = damage.roll_hits(step, who.id, [hit for bout in bouts for hit in _hits(step, attack, bout)])
    act = seen_doing(who, verb) if seen else ""
    if area:
        text = f"{act}: {' and '.join(map(str, totals))}{'' if bouts else ', with nobody in the way'}."
        step.tell("attack", text, detail=attack.effort.check.reasons(), actor=who.id, act=act, path=(who.at, area))
    for defence in attack.defences:
        if target := defence.target:
            own = [bout for bout in bouts if bout.defence is defence]
            struck = [each for each in landed if each.hit.target == target.id]
            hits = len(struck) if attack.damage else sum(bout.hits for bout in own)
            lead = target.name if area else f"{who.name} {verb} {target.name}"
            step.tell(
                "attack",
                f"{lead}: {score(own, hits)}.",
                detail=workings(own),
                actor=None if area else who.id,
                target=target.id,
                act="" if area else act,
                effect=_effect(target.name, struck, hits),
                path=() if area else (who.at, target.at),
            )
    damage.inflict(step, landed)
    return Exchange(totals, len(landed) if attack.damage else sum(bout.hits for bout in bouts))


def _effect(name: str, struck: Sequence[Landed], hits: int) -> str:
    if struck:
        return damage.seen_as(name, struck)
    return f"{name} is grabbed" if hits else f"The attack misses {name}"
