"""What the threat map, the damage odds and rehearsals ask of these rules. A good shot fires twice a round."""

from collections.abc import Iterator
from dataclasses import replace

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
from rules.fnff2020.actions.aiming import AIM, aim
from rules.fnff2020.actions.attacks import grenades
from rules.fnff2020.actions.attacks.grenades import THROW_GRENADE
from rules.fnff2020.actions.attacks.gun_choices import band_to_target, grip_of, gun_problem
from rules.fnff2020.actions.attacks.hand_to_hand import HAND_TO_HAND, style_choice
from rules.fnff2020.actions.attacks.shooting import SHOOT
from rules.fnff2020.actions.attacks.suppressive_fire import SUPPRESS
from rules.fnff2020.actions.dodging import DODGE
from rules.fnff2020.actions.healing import AID
from rules.fnff2020.actions.jams_and_rounds import CLEAR_JAM
from rules.fnff2020.actions.offers import plain_attack, plan
from rules.fnff2020.combat.attack import Attack, shot_at
from rules.fnff2020.combat.fire_modes import fire_modes
from rules.fnff2020.combat.melee import Technique, swing_at, techniques
from rules.fnff2020.combat.outcomes import harm_of
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.character import Character
from rules.fnff2020.model.fight import FightState, Fnff2020Combatant, Fnff2020Encounter
from rules.fnff2020.model.gear import Carried
from rules.fnff2020.model.house_rules import Rules

_MOST_ACTIONS = 2
_WORTH_ANOTHER = 0.25
"""With less chance than this, a further attack is hardly likelier to hit than to fumble."""


def _blows(situation: Situation) -> dict[str, Technique]:
    known = techniques(situation, style_choice(situation).value)
    return {key: way for key, way in known.items() if way.damage and key != "throw"}


def _swings(situation: Situation, target: Fnff2020Combatant, line: LineOfFire, with_harm: bool) -> Iterator[Estimate]:
    encounter, rules = situation.encounter, situation.rules
    if not (line.adjacent and line.seen) or (line.obstacles and barrier_problem(encounter, situation.who, target)):
        return
    order = situation.order.but(action=HAND_TO_HAND.offer.key)
    for key, technique in _blows(situation).items():
        chance, harm = swing_at(situation, technique, target, line).chance(rules.die), 0.0
        if with_harm and technique.damage:
            harm = harm_of(Hit(target.id, technique.damage, LOCATIONS), {1: chance}, target.character, rules)
        yield Estimate(technique.label, order.choosing(technique=key), chance, harm)


def _throws(
    situation: Situation, grenade: Carried, target: Fnff2020Combatant, line: LineOfFire, with_harm: bool
) -> Iterator[Estimate]:
    if any(line.unshielded.values()) and (toss := grenades.toss(situation, grenade, line, target.at)):
        hits = {1: toss.chance + (1 - toss.chance) * tactics.NEAR_MISS}
        hit = Hit(target.id, Damage.of(grenade), LOCATIONS)
        harm = harm_of(hit, hits, target.character, situation.rules) if with_harm else 0.0
        yield Estimate(
            "Grenade", situation.order.but(action=THROW_GRENADE.offer.key, point=target.at), toss.chance, harm
        )


def _shots(
    situation: Situation, gun: Carried, target: Fnff2020Combatant, line: LineOfFire, with_harm: bool
) -> Iterator[Estimate]:
    rules, in_line = situation.rules, any(line.unshielded.values()) if gun.scatters else line.seen
    if gun_problem(gun) or not in_line or (band := band_of(line, gun.range, rules)) is None:
        return
    order = situation.order.but(action=SHOOT.offer.key, point=target.at if gun.scatters else None)
    grip = grip_of(situation, gun).modifier
    for key, mode in fire_modes(gun, rules, band).items():
        shot = shot_at(situation, gun, mode, target, line, band, grip)
        attack = Attack(situation.who, gun, mode, (shot,))
        harm = harm_of(shot.exposed[0].hit, attack.hits(rules), target.character, rules) if with_harm else 0.0
        again = with_harm and _goes_on(situation, attack)
        if again and attack.rounds < gun.loaded:
            harm = harm_of_hits(harm, 1 + shot.chance(rules, rules.round.further_action) / shot.chance(rules))
        chosen = order.choosing(fire=key).but(then_move=again)
        yield Estimate(mode.label, chosen, shot.chance(rules), harm, attack.rounds / gun.shots, last=not again)


def _goes_on(situation: Situation, attack: Attack) -> bool:
    """Whether to keep the go, to reload or for another attack like this one at the penalty for a further action."""
    rules, (shot,) = situation.rules, attack.shots
    if situation.state.actions + 1 >= _MOST_ACTIONS:
        return False
    return attack.rounds >= attack.gun.loaded or shot.chance(rules, rules.round.further_action) >= _WORTH_ANOTHER


def _estimates(
    encounter: Fnff2020Encounter, who: Fnff2020Combatant, target: Fnff2020Combatant, line: LineOfFire, with_harm: bool
) -> Iterator[Estimate]:
    """Each way to attack with what is in hand, the usual one first."""
    situation = Situation(encounter, who, Order(actor=who.id, action="", target=target.id))
    action, weapon = plain_attack(situation), situation.weapon
    if not (line.seen or line.obstacles):
        return iter(())  # Facts that name no obstacle say nothing of what blind fire could reach.
    if action is HAND_TO_HAND or weapon is None:
        return _swings(situation, target, line, with_harm)
    return (_throws if action is THROW_GRENADE else _shots)(situation, weapon, target, line, with_harm)


class Tactics:
    """These rules' answers to the planning tools. `rules.engine.system` says what each must do."""

    suppression_pins = False

    def attacks(
        self, encounter: Fnff2020Encounter, who: Fnff2020Combatant, target: Fnff2020Combatant
    ) -> list[tuple[str, Order]]:
        """Each way to attack this target with what is in hand, with its label."""
        situation = Situation.idle(encounter, who)
        action, weapon = plain_attack(situation), situation.weapon
        order = Order(actor=who.id, action=action.offer.key, target=target.id)
        if action is HAND_TO_HAND or weapon is None:
            blows = [(way.label, order.choosing(technique=key)) for key, way in _blows(situation).items()]
            return blows if adjacent(encounter, who, target) else blows[:1]
        if perception.may_perceive(encounter, who, target) and (weapon.scatters or not weapon.firearm):
            order = order.but(point=target.at)
        if action is THROW_GRENADE:
            return [("Grenade", order)]
        ways = fire_modes(weapon, encounter.rules, band_to_target(Situation(encounter, who, order), weapon))
        return [(mode.label, order.choosing(fire=key)) for key, mode in ways.items()]

    def hit_chance(
        self, encounter: Fnff2020Encounter, who: Fnff2020Combatant, target: Fnff2020Combatant, line: LineOfFire
    ) -> float:
        """The chance that the usual attack hits along this line."""
        return next((way.chance for way in _estimates(encounter, who, target, line, with_harm=False)), 0.0)

    def estimates(
        self, encounter: Fnff2020Encounter, who: Fnff2020Combatant, target: Fnff2020Combatant, line: LineOfFire
    ) -> list[Estimate]:
        """The blows, the throw or the ways of firing that could reach the target."""
        return list(_estimates(encounter, who, target, line, with_harm=True))

    def outcomes(self, encounter: Fnff2020Encounter, order: Order) -> Odds[Outcome] | None:
        """The odds of how an order leaves its target. None if it is no attack, or cannot be counted."""
        planned = plan(Situation.of(encounter, order))
        if planned.preview.refusal or not planned.preview.targets or planned.outcomes is None:
            return None
        return planned.outcomes()

    def aiming(
        self, encounter: Fnff2020Encounter, who: Fnff2020Combatant, target: Fnff2020Combatant
    ) -> tuple[Order, Fnff2020Encounter] | None:
        """The order to aim, and the encounter as it would be a round later. None if aiming is not possible."""
        situation = Situation(encounter, who, Order(actor=who.id, action=AIM.offer.key, target=target.id))
        if situation.state.aim >= encounter.rules.modifiers.aim_limit:
            return None
        return tactics.after_aiming(situation, aim(situation).preview, FightState(), actions=0, fast_draw=False)

    def is_aiming(self, encounter: Fnff2020Encounter, who: Fnff2020Combatant) -> bool:
        """Whether it holds an aim."""
        return is_aiming(Situation.idle(encounter, who))

    def upkeep(self, encounter: Fnff2020Encounter, who: Fnff2020Combatant) -> Order | None:
        """What must be done before attacking: escape a hold, clear a jam, reload, or draw a weapon that works."""
        if holder_of(encounter, who.id):
            return Order(actor=who.id, action=ESCAPE.offer.key)
        usable, held = _usable(who.character, encounter.rules), who.character.weapon(encounter.rules)
        if held and held.jammed and (held.jammed == 1 or not any(spare.firearm for spare in usable.values())):
            return Order(actor=who.id, action=CLEAR_JAM.offer.key)
        order = tactics.readying(who, usable)
        return order and order.but(then_move=Situation.idle(encounter, who).state.actions + 1 < _MOST_ACTIONS)

    def useful_range(self, encounter: Fnff2020Encounter, who: Fnff2020Combatant) -> float:
        """The distance to fight at: close range, where the number is 15, but outside a grenade's blast."""
        situation = Situation.idle(encounter, who)
        action, weapon, rules = plain_attack(situation), situation.weapon, encounter.rules
        if action is HAND_TO_HAND or weapon is None:
            return ARMS_LENGTH
        close = rules.bands.edges(throwing_range(situation) if action is THROW_GRENADE else weapon.range)[0]
        return max(close, 2 * rules.grenades.radius if action is THROW_GRENADE else ARMS_LENGTH)

    def has_action(self, encounter: Fnff2020Encounter, who: Fnff2020Combatant) -> bool:
        """Whether it has yet to act in this round, or has kept its go for a second action."""
        state = Situation.idle(encounter, who).state
        return not state.action or (state.actions < _MOST_ACTIONS and not state.done)

    def armaments(self, who: Fnff2020Combatant, rules: Rules) -> list[Armament[Character]]:
        """Each weapon that it has the arms for, and that is not jammed. It can be drawn and used in one go."""
        rested = who.character.but(damage=0, struck={}, stabilised=False, luck_spent=0)
        found = tactics.armaments(who, _usable(who.character, rules), rested, rules.grenades.radius)
        return [replace(each, drawing=each.drawing and each.drawing.but(then_move=True)) for each in found]

    def ploy(
        self, encounter: Fnff2020Encounter, who: Fnff2020Combatant, kind: Ploy, other: Fnff2020Combatant
    ) -> Order | None:
        """A dodge against someone adjacent with no gun; suppressive fire; aid for the dying."""
        if kind == "aid":
            dying = other.character.is_dying(encounter.rules)
            return Order(actor=who.id, action=AID.offer.key, target=other.id) if dying else None
        if kind == "suppress":
            able = SUPPRESS.available(Situation.idle(encounter, who))
            return Order(actor=who.id, action=SUPPRESS.offer.key, point=other.at, floor=other.floor) if able else None
        blows = adjacent(encounter, who, other) and plain_attack(Situation.idle(encounter, other)) is HAND_TO_HAND
        return Order(actor=who.id, action=DODGE.offer.key) if blows else None


def _usable(character: Character, rules: Rules) -> dict[int, Carried]:
    carried = character.serviceable(rules).items()
    return {place: one for place, one in carried if character.can_wield(one, rules) and not one.jammed}
