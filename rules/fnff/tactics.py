"""What the threat map, the damage odds and rehearsals ask of these rules."""

from collections.abc import Iterator

from maps.model.body import LOCATIONS
from maps.model.facts import LineOfFire
from rules.battlefield import perception
from rules.battlefield.distances import ARMS_LENGTH, adjacent
from rules.battlefield.targets import barrier_problem
from rules.dice.odds import Odds
from rules.engine.orders import Order
from rules.engine.protocols.options import Armament, Estimate, Ploy, harm_of_hits
from rules.engine.system import Outcome
from rules.firefight import tactics
from rules.firefight.actions.aiming import is_aiming
from rules.firefight.actions.attacks.grenades import throwing_range
from rules.firefight.actions.escaping import ESCAPE
from rules.firefight.combat.hits import Damage, Hit
from rules.firefight.combat.range_bands import band_of
from rules.firefight.model.fight import holder_of
from rules.fnff.actions.aiming import AIM, aim
from rules.fnff.actions.attacks import grenades
from rules.fnff.actions.attacks.grenades import THROW_GRENADE, grenade_outcomes
from rules.fnff.actions.attacks.hand_to_hand import HAND_TO_HAND, techniques
from rules.fnff.actions.attacks.shooting import SHOOT
from rules.fnff.actions.attacks.shotguns import choke_choice
from rules.fnff.actions.attacks.suppressive_fire import SUPPRESS
from rules.fnff.actions.dodge_parry_feint import DODGE, PARRY
from rules.fnff.actions.healing import AID
from rules.fnff.actions.offers import plain_attack, plan
from rules.fnff.combat import defence
from rules.fnff.combat.area_fire import exposed_to
from rules.fnff.combat.attack import Attack, attack_check, margins
from rules.fnff.combat.defence import Defence
from rules.fnff.combat.fire_modes import fire_modes
from rules.fnff.combat.outcomes import attack_outcomes, harm_of_hit
from rules.fnff.combat.range_bands import Approach
from rules.fnff.combat.situation import Situation
from rules.fnff.model.character import Character
from rules.fnff.model.fight import FightState, FnffCombatant, FnffEncounter
from rules.fnff.model.gear import Carried
from rules.fnff.model.house_rules import Rules
from rules.fnff.turn.clock import acts_now


def _under_fire(situation: Situation, weapon: Carried, target: FnffCombatant, line: LineOfFire) -> Defence | None:
    mode = next(iter(fire_modes(situation, weapon).values()))
    if weapon.scatters:
        return exposed_to(situation, target, line, weapon, choke_choice(situation, weapon, mode)[1])
    band = band_of(line, weapon.range, situation.rules)
    return (
        defence.of_person(situation, target, Approach(line, band, mode.column))
        if band is not None and line.seen
        else None
    )


def _usual_attack(situation: Situation, target: FnffCombatant, line: LineOfFire) -> Attack | None:
    """The attack that what is in hand would make along this line, or None if it cannot reach."""
    action, weapon = plain_attack(situation), situation.weapon
    if not (line.seen or line.obstacles):
        return None  # Facts that name no obstacle say nothing of what blind fire could reach.
    if action is HAND_TO_HAND or weapon is None:
        if not (line.adjacent and line.seen):
            return None
        if line.obstacles and barrier_problem(situation.encounter, situation.who, target):
            return None
        technique = next(iter(techniques(situation).values()))
        guard = defence.of_person(situation, target, Approach(line, 0, melee=True))
        return Attack(
            situation.who, attack_check(situation, technique.skill, technique.accuracy, line.in_front), (guard,), None
        )
    if action is THROW_GRENADE:
        return grenades.lob(situation, weapon, line) if any(line.unshielded.values()) else None
    against = _under_fire(situation, weapon, target, line) if weapon.loaded else None
    if against is None:
        return None
    return Attack(
        situation.who,
        attack_check(situation, weapon.skill, weapon.accuracy, line.in_front, aimed=True),
        (against,),
        None,
    )


def _estimate(situation: Situation, label: str, order: Order, attack: Attack, spends: float = 0.0) -> Estimate:
    """Each point of margin is a hit, up to the rounds fired, and every hit is taken to be worth the same."""
    (against,), each = attack.defences, 0.0
    if against.target and attack.damage and against.among:
        hit = Hit(against.target.id, attack.damage, against.among, against.cover)
        each = harm_of_hit(hit, against.target.character, situation.rules)
    chance = harm = 0.0
    for check, share in against.cases:
        for margin, likely in margins(attack.to_hit.totals, check).items():
            if margin:
                chance += share * likely
                harm += share * likely * harm_of_hits(each, min(margin, attack.most))
    return Estimate(label, order, chance, harm_of_hits(harm, attack.repeats), spends, moves_after_landing=True)


def _blows(situation: Situation, target: FnffCombatant, line: LineOfFire) -> Iterator[Estimate]:
    if (usual := _usual_attack(situation, target, line)) is None:
        return
    order = situation.order.but(action=HAND_TO_HAND.offer.key)
    for key, technique in techniques(situation).items():
        if key in ("weapon", "kick", "strike"):
            to_hit = attack_check(situation, technique.skill, technique.accuracy, line.in_front)
            attack = Attack(situation.who, to_hit, usual.defences, technique.damage)
            yield _estimate(situation, technique.label, order.choosing(technique=key), attack)


def _throws(situation: Situation, grenade: Carried, target: FnffCombatant, line: LineOfFire) -> Iterator[Estimate]:
    if lob := _usual_attack(situation, target, line):
        order, chance = situation.order.but(action=THROW_GRENADE.offer.key, point=target.at), lob.chances()[0]
        each = harm_of_hit(Hit(target.id, Damage.of(grenade), LOCATIONS), target.character, situation.rules)
        yield Estimate("Grenade", order, chance, each * (chance + (1 - chance) * tactics.NEAR_MISS))


def _shots(situation: Situation, gun: Carried, target: FnffCombatant, line: LineOfFire) -> Iterator[Estimate]:
    if not (gun.loaded and line.seen) or (band := band_of(line, gun.range, situation.rules)) is None:
        return
    order = situation.order.but(action=SHOOT.offer.key, point=target.at if gun.scatters else None)
    to_hit = attack_check(situation, gun.skill, gun.accuracy, line.in_front, aimed=True)
    for key, mode in fire_modes(situation, gun).items():
        # A single shot from an automatic weapon is never better than a burst.
        if mode.more or (gun.kind == "automatic" and gun.loaded > 1 and not mode.automatic):
            continue
        if gun.scatters:
            _, column, damage = choke_choice(situation, gun, mode)
            against = exposed_to(situation, target, line, gun, column)
        else:
            against, damage = defence.of_person(situation, target, Approach(line, band, mode.column)), Damage.of(gun)
        if against:
            attack = Attack(situation.who, to_hit, (against,), damage, mode.repeats, mode.most)
            yield _estimate(situation, mode.label, order.choosing(fire=key), attack, mode.rounds / gun.shots)


def _wieldable(character: Character, rules: Rules) -> dict[int, Carried]:
    return {place: weapon for place, weapon in character.serviceable(rules).items() if character.can_wield(weapon)}


class Tactics:
    """These rules' answers to the planning tools. `rules.engine.system` says what each must do."""

    suppression_pins = False

    def attacks(self, encounter: FnffEncounter, who: FnffCombatant, target: FnffCombatant) -> list[tuple[str, Order]]:
        """Each way to attack this target with what is in hand, with its label."""
        situation = Situation.idle(encounter, who)
        action, weapon = plain_attack(situation), situation.weapon
        order = Order(actor=who.id, action=action.offer.key, target=target.id)
        if action is HAND_TO_HAND or weapon is None:
            known = techniques(situation).items()
            blows = [(technique.label, order.choosing(technique=key)) for key, technique in known if key != "grapple"]
            return blows if adjacent(encounter, who, target) else blows[:1]
        if perception.may_perceive(encounter, who, target) and (weapon.scatters or not weapon.firearm):
            order = order.but(point=target.at)
        if action is THROW_GRENADE:
            return [("Grenade", order)]
        found = [(mode.label, order.choosing(fire=key)) for key, mode in fire_modes(situation, weapon).items()]
        return [*found, ("Open choke", found[0][1].choosing(choke="open"))] if weapon.scatters else found

    def hit_chance(
        self, encounter: FnffEncounter, who: FnffCombatant, target: FnffCombatant, line: LineOfFire
    ) -> float:
        """The chance that the usual attack hits along this line."""
        attack = _usual_attack(
            Situation(encounter, who, Order(actor=who.id, action="", target=target.id)), target, line
        )
        return attack.chances()[0] if attack else 0.0

    def outcomes(self, encounter: FnffEncounter, order: Order) -> Odds[Outcome] | None:
        """The odds of how an order leaves its target. None if it is no attack, or cannot be counted."""
        situation = Situation.of(encounter, order)
        planned = plan(situation)
        if planned.preview.refusal or not planned.preview.targets:
            return None
        if order.action == HAND_TO_HAND.offer.key and planned.preview.chance is None:
            return None
        if order.action == THROW_GRENADE.offer.key:
            return grenade_outcomes(situation, planned.preview)
        return attack_outcomes(planned.attack, situation.rules) if planned.attack else None

    def aiming(
        self, encounter: FnffEncounter, who: FnffCombatant, target: FnffCombatant
    ) -> tuple[Order, FnffEncounter] | None:
        """The order to aim, and the encounter as it would be a phase later. None if aiming is not possible."""
        situation = Situation(encounter, who, Order(actor=who.id, action=AIM.offer.key, target=target.id))
        return tactics.after_aiming(situation, aim(situation).preview, FightState())

    def is_aiming(self, encounter: FnffEncounter, who: FnffCombatant) -> bool:
        """Whether it holds an aim."""
        return is_aiming(Situation.idle(encounter, who))

    def upkeep(self, encounter: FnffEncounter, who: FnffCombatant) -> Order | None:
        """What must be done before attacking: escape a hold, reload, or draw a weapon that works."""
        if holder_of(encounter, who.id):
            return Order(actor=who.id, action=ESCAPE.offer.key)
        return tactics.readying(who, _wieldable(who.character, encounter.rules))

    def useful_range(self, encounter: FnffEncounter, who: FnffCombatant) -> float:
        """The distance to fight at: medium range for a gun; close for a shotgun or a grenade, but outside its blast."""
        situation = Situation.idle(encounter, who)
        action, weapon, rules = plain_attack(situation), situation.weapon, encounter.rules
        if action is HAND_TO_HAND or weapon is None:
            return ARMS_LENGTH
        if action is THROW_GRENADE:
            return max(rules.bands.edges(throwing_range(situation))[0], 2 * rules.grenades.radius)
        return max(rules.bands.edges(weapon.range)[0 if weapon.scatters else 1], ARMS_LENGTH)

    def has_action(self, encounter: FnffEncounter, who: FnffCombatant) -> bool:
        """Whether this is a phase in which it acts, and it has not yet done so."""
        state = Situation.idle(encounter, who).state
        return acts_now(encounter, who) and (not state.action or bool(state.half))

    def armaments(self, who: FnffCombatant, rules: Rules) -> list[Armament[Character]]:
        """Each weapon that it has the arms for. Drawing one is an action, and so is loading it."""
        rested = who.character.but(wounds=())
        return tactics.armaments(who, _wieldable(who.character, rules), rested, rules.grenades.radius)

    def estimates(
        self, encounter: FnffEncounter, who: FnffCombatant, target: FnffCombatant, line: LineOfFire
    ) -> list[Estimate]:
        """The blows, the throw or the ways of firing that could reach the target."""
        situation = Situation(encounter, who, Order(actor=who.id, action="", target=target.id))
        action, weapon = plain_attack(situation), situation.weapon
        if action is HAND_TO_HAND or weapon is None:
            return list(_blows(situation, target, line))
        return list((_throws if action is THROW_GRENADE else _shots)(situation, weapon, target, line))

    def ploy(self, encounter: FnffEncounter, who: FnffCombatant, kind: Ploy, other: FnffCombatant) -> Order | None:
        """A parry against someone adjacent with no gun, or else a dodge; suppressive fire; aid for the dying."""
        if kind == "aid":
            return Order(actor=who.id, action=AID.offer.key, target=other.id) if other.character.dying else None
        if kind == "suppress":
            able = SUPPRESS.available(Situation.idle(encounter, who))
            return Order(actor=who.id, action=SUPPRESS.offer.key, point=other.at, floor=other.floor) if able else None
        blows = adjacent(encounter, who, other) and plain_attack(Situation.idle(encounter, other)) is HAND_TO_HAND
        return Order(actor=who.id, action=(PARRY if blows else DODGE).offer.key)
