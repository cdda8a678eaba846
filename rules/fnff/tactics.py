"""What the threat map, the damage odds and rehearsals ask of these rules."""

from maps.facts import LineOfFire
from rules.fnff import area_fire, defence, grenades, manoeuvres, melee, shooting
from rules.fnff.actions import plain_attack, plan
from rules.fnff.attack import Attack, effort
from rules.fnff.defence import Approach, Defence, band_of
from rules.fnff.fight import Firefight, Person, holder_of, refooted
from rules.fnff.gear import Carried
from rules.fnff.outcomes import outcomes
from rules.fnff.situation import Situation
from rules.ground import ARMS_LENGTH
from rules.odds import Odds
from rules.orders import Order
from rules.system import Outcome


def _under_fire(now: Situation, weapon: Carried, target: Person, line: LineOfFire) -> Defence | None:
    mode = next(iter(shooting.modes(now, weapon).values()))
    if weapon.scatters:
        return area_fire.exposed_to(now, target, line, weapon, area_fire.choked(now, weapon, mode)[1])
    band = band_of(line, weapon.range, now.rules)
    return defence.of_person(now, target, Approach(line, band, mode.column)) if band is not None and line.seen else None


def _plain(now: Situation, target: Person, line: LineOfFire) -> Attack | None:
    action, weapon = plain_attack(now), now.weapon
    if not (line.seen or line.obstacles):
        return None  # Facts that name no obstacle say nothing of what blind fire could reach.
    if action == "hand_to_hand" or weapon is None:
        if not (line.adjacent and line.seen):
            return None
        technique = next(iter(melee.techniques(now).values()))
        guard = defence.of_person(now, target, Approach(line, 0, melee=True))
        return Attack(now.who, effort(now, technique.skill, technique.accuracy, line.in_front), (guard,), None)
    if action == "throw_grenade":
        return grenades.lob(now, weapon, line) if any(line.unshielded.values()) else None
    against = _under_fire(now, weapon, target, line) if weapon.loaded else None
    if against is None:
        return None
    return Attack(now.who, effort(now, weapon.skill, weapon.accuracy, line.in_front, aimed=True), (against,), None)


class Tactics:
    def attacks(self, encounter: Firefight, who: Person, target: Person) -> list[tuple[str, Order]]:
        now = Situation.idle(encounter, who)
        order, weapon = Order(actor=who.id, action=plain_attack(now), target=target.id), now.weapon
        if order.action == "hand_to_hand" or weapon is None:
            known = melee.techniques(now).items()
            return [(each.label, order.choosing(technique=key)) for key, each in known if key != "grapple"]
        if target.floor == who.floor and (weapon.scatters or not weapon.firearm):
            order = order.but(point=target.at)
        if order.action == "throw_grenade":
            return [("Grenade", order)]
        found = [(mode.label, order.choosing(fire=key)) for key, mode in shooting.modes(now, weapon).items()]
        return [*found, ("Open choke", found[0][1].choosing(choke="open"))] if weapon.scatters else found

    def hit_chance(self, encounter: Firefight, who: Person, target: Person, line: LineOfFire) -> float:
        attack = _plain(Situation.idle(encounter, who), target, line)
        return attack.chances()[0] if attack else 0.0

    def outcomes(self, encounter: Firefight, order: Order) -> Odds[Outcome] | None:
        now = Situation.of(encounter, order)
        return outcomes(now, plan(now))

    def aiming(self, encounter: Firefight, who: Person) -> tuple[Order, Firefight] | None:
        now = Situation.idle(encounter, who)
        shown = manoeuvres.aim(now).preview
        if shown.refusal or shown.breaches or now.state.action:
            return None
        aimed = refooted(encounter, who.id, aim=now.state.aim + 1, moved=0.0, turned=False)
        return now.order.but(action="aim"), aimed

    def upkeep(self, encounter: Firefight, who: Person) -> Order | None:
        character, weapon = who.character, who.character.weapon(encounter.rules)
        if holder_of(encounter, who.id):
            return Order(actor=who.id, action="escape")
        if weapon and character.can_wield(weapon) and (weapon.ready or weapon.firearm):
            return None if weapon.ready else Order(actor=who.id, action="reload")
        carried = character.arsenal(encounter.rules)
        usable = [
            place for place, each in carried.items() if character.can_wield(each) and (each.ready or each.firearm)
        ]
        if not usable:
            return None
        best = min(usable, key=lambda place: not carried[place].firearm)
        return Order(actor=who.id, action="change_weapon", choices={"weapon": str(best)})

    def useful_range(self, encounter: Firefight, who: Person) -> float:
        """Medium range for a gun, and close range for a shotgun or a grenade, but outside its blast."""
        now = Situation.idle(encounter, who)
        action, weapon, rules = plain_attack(now), now.weapon, encounter.rules
        if action == "hand_to_hand" or weapon is None:
            return ARMS_LENGTH
        if action == "throw_grenade":
            return max(rules.bands.edges(grenades.throwing_range(now))[0], 2 * rules.grenades.radius)
        return max(rules.bands.edges(weapon.range)[0 if weapon.scatters else 1], ARMS_LENGTH)
