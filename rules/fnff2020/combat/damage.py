"""From a hit to a wound. In order: subtract armour, double on the head, and add the body type modifier."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from maps.base.words import listed, plural
from maps.model.body import Location, spoken
from rules.dice.notation import Dice
from rules.dice.odds import totals
from rules.firefight.combat.hits import Damage, Landed
from rules.fnff2020.model import armour, saves, wound_track
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.fight import Fnff2020Step
from rules.fnff2020.model.gear import Carried
from rules.fnff2020.model.house_rules import Rules


def damage_of(weapon: Carried, band: int, rules: Rules) -> Damage:
    """The damage of one round from a gun, in a range band."""
    damage = replace(Damage.of(weapon), split=False, piercing=weapon.pierces)

    # A shotgun's 4d6 falls to 3d6 at medium range and 2d6 beyond.
    if weapon.scatters and damage.dice.count:
        count = max(damage.dice.count + rules.ranges.shotgun_dice[band], 1)
        damage = replace(damage, dice=replace(damage.dice, count=count))

    # At point blank it is the most that the dice can give.
    return damage if band else replace(damage, dice=Dice(0, 1, max(totals(damage.dice))))


def stopping_power(damage: Damage, location: Location, cover: int, victim: Character, rules: Rules) -> int:
    """What armour and cover together stop of this damage. An armour-piercing round halves it."""
    if damage.past_armour:
        return 0
    if damage.bare:
        return cover
    stops = armour.stopping_power(victim, location, rules, damage.kind == "blade", cover)
    return stops // rules.damage.piercing_armour if damage.piercing else stops


def taken(points: int, stops: int, piercing: bool, head: bool, modifier: int, rules: Rules) -> int:
    """The damage that is taken of so many points, which meet this stopping power and this body type modifier.

    An armour-piercing 30 against armour of 10, which it halves, and BODY 6:

    >>> from rules.fnff2020.model.house_rules import BOOK
    >>> taken(30, 5, piercing=True, head=False, modifier=-2, rules=BOOK.defaults)
    10
    """
    if (through := points - stops) <= 0:
        return 0

    # An armour-piercing round halves what gets through, and the head doubles it.
    through = max(through // rules.damage.piercing_damage, 1) if piercing else through
    through *= rules.damage.head if head else 1

    # The body type modifier never takes the last point.
    return max(through + modifier, 1)


@dataclass
class _Victim:
    """Someone who is taking the hits of one attack, one after another."""

    character: Character
    rules: Rules
    lines: list[str] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    stun_saves: list[int] = field(default_factory=list)
    death_saves: list[int] = field(default_factory=list)
    through: int = 0

    def take(self, landing: Landed) -> str:
        """Applies one hit, and gives its working."""
        (location,), hit, who, rules = landing.spot, landing.hit, self.character, self.rules
        place, points = spoken(location).capitalize(), hit.damage.points(landing.rolled)
        if location not in hit.among:
            return f"{place}: the cover takes it all"
        if who.is_gone(location, rules):
            return f"{place}: already lost"

        cover, limb = hit.cover.get(location, 0), who.cyberlimb(location)
        stops = stopping_power(hit.damage, location, cover, who, rules)
        modifier = 0 if limb else who.build(rules).modifier
        head = location == "head"
        wound = taken(points, stops, hit.damage.piercing, head, modifier, rules)
        halved = hit.damage.piercing and rules.damage.piercing_armour == 2
        what = (
            "cover and armour" if cover and armour.layers_at(who, location, rules) else "cover" if cover else "armour"
        )
        steps = [f"{points} − {stops} {what}{' (halved)' * halved}" if stops else str(points)]
        if not wound:
            return f"{place}: {steps[0]}, {'stopped' if stops else 'no harm'}"

        # Armour that is pierced loses a point there.
        self.through += 1
        self.character = who if hit.damage.past_armour or hit.damage.bare else armour.pierced(who, location, rules)
        divisor, times = rules.damage.piercing_damage, rules.damage.head
        steps += ["halved by AP" if divisor == 2 else f"divided by {divisor} for AP"] * hit.damage.piercing
        steps += ["doubled" if times == 2 else f"times {times}"] * head
        steps += [f"body {modifier:+}".replace("-", "−")] * bool(modifier)
        result = self._on_a_cyberlimb(location, wound) if limb else self._on_the_body(location, wound, hit.damage)
        raised = taken(points, stops, hit.damage.piercing, head, 0, rules) + modifier < wound
        return f"{place}: {', '.join(steps)}{', but at least' if raised else ' ='} {wound}. {result}"

    def _on_a_cyberlimb(self, location: Location, wound: int) -> str:
        """A cyberlimb takes damage apart from the body, with no saves. It is useless at 20, and destroyed at 30."""
        who, table = self.character, self.rules.damage
        place = next(place for place, piece in enumerate(who.cyberware) if piece.limb == location)
        before = who.cyberware[place]
        limb = before.but(damage=before.damage + wound)
        self.character = who.but(cyberware=(*who.cyberware[:place], limb, *who.cyberware[place + 1 :]))
        for limit, word in ((table.limb_destroyed, "destroyed"), (table.limb_useless, "useless")):
            if before.damage < limit <= limb.damage:
                self.losses.append(f"the cyberlimb is {word}")
                break
        return f"Cyberlimb at {limb.damage}"

    def _on_the_body(self, location: Location, wound: int, damage: Damage) -> str:
        who, rules = self.character, self.rules
        total, body = who.damage + wound, who.level("body")
        struck = {**who.struck, location: who.struck.get(location, 0) + wound}
        self.character = who = who.but(damage=total, struck=struck, stabilised=False)

        # More than 8 at once to the head kills, and so does filling more than the track.
        maims = wound > rules.damage.maims_over and location != "torso"
        if (maims and location == "head") or total > wound_track.last_box(rules):
            self.character = who.but(state="dead")
            return "Killed"

        # Each wound asks for a stun save. More than 8 at once loses a limb, with a death save as at Mortal 0.
        self.stun_saves.append(wound_track.stun_save(body, total, rules) + damage.stun)
        if maims:
            self.character = who.but(lost=(*who.lost, location))
            self.losses.append(f"the {spoken(location)} is lost")
            self.death_saves.append(body)
        return f"Now {total}, {wound_track.named(total, rules)}{'; the limb is lost' * maims}"


def inflict(step: Fnff2020Step, landed: Sequence[Landed], with_saves: bool = True) -> None:
    """Wounds everyone who was hit, with one entry in the log for each, and then rolls the saves that are due."""
    victims = {}
    for target in dict.fromkeys(landing.hit.target for landing in landed):
        victims[target] = _wound(step, target, [landing for landing in landed if landing.hit.target == target])
    if with_saves:
        saves.death_saves(step, {who: victim.death_saves for who, victim in victims.items()})
        saves.stun_saves(step, {who: victim.stun_saves for who, victim in victims.items()})


def _wound(step: Fnff2020Step, target: int, landed: Sequence[Landed]) -> _Victim:
    before, victim = step[target], _Victim(step[target].character, step.encounter.rules)
    for number, landing in enumerate(landed, 1):
        if victim.character.dead and number > 1:
            victim.lines.append(f"{plural(len(landed) - number + 1, 'more hit')}, of no account")
            break
        victim.lines.append(f"{number}. " * (len(landed) > 1) + victim.take(landing))

    step.update_combatant(target, character=victim.character)
    saves.fall(step, target)
    killed = victim.character.dead and not before.character.dead
    step.log(
        "wound" if victim.through else "action",
        f"{before.name} is killed." if killed else _summary(before.name, before.character, victim, len(landed)),
        detail="\n".join(victim.lines),
        target=target,
        effect=f"{before.name} is killed" if killed else "",
    )
    return victim


def _summary(name: str, before: Character, victim: _Victim, hits: int) -> str:
    """All the hits on one person in a sentence: "Vogel takes 14 from 5 of 12 hits, and is at Mortal 0."."""
    if not victim.through:
        return f"{name} is not hurt."
    after = victim.character
    share = (
        "" if hits == 1 else f" from {victim.through} of {hits} hits" if victim.through < hits else f" from {hits} hits"
    )
    if after.damage > before.damage:
        text = f"{name} takes {after.damage - before.damage}{share}: {wound_track.named(after.damage, victim.rules)}"
    else:
        text = f"{name}'s cyberlimb takes the damage"
    return f"{text}{', and ' if victim.losses else ''}{listed(victim.losses) if victim.losses else ''}."
