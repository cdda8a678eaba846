"""What the threat map, the damage odds and rehearsals need to know."""

from collections.abc import Iterator
from dataclasses import replace

from maps.model.body import LEGS
from maps.model.facts import LineOfFire
from rules.battlefield import perception
from rules.dice.odds import Odds, mapped
from rules.engine.orders import Order
from rules.engine.protocols.options import WORTH, Armament, Estimate, Ploy, harm_of_hits
from rules.engine.system import Outcome
from rules.fudge.actions import battles, defending, healing, performing, story_elements, weapon_handling
from rules.fudge.actions.attacks import grappling, suppressive_fire
from rules.fudge.actions.handler import FudgeSituation
from rules.fudge.combat import attack_odds, blasts
from rules.fudge.combat.attack_plan import Attack, cannot_target, cannot_use, out_of_sight, plan, reactions
from rules.fudge.combat.damage import severity
from rules.fudge.combat.defence import ATTACK, guarding
from rules.fudge.combat.hit_location import margin_needed, unrolled
from rules.fudge.combat.wielding import plain_use
from rules.fudge.model.character import Character
from rules.fudge.model.distance import melee_reach, reach_of
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, grabbing, pacing
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.in_hand import UNARMED, carried_in, in_hand, is_empty, to_hand
from rules.fudge.model.ladder import FAIR, POOR, TERRIBLE
from rules.fudge.model.traits import rating, total
from rules.fudge.model.wounds import HARM, grade_for, one_shot, wound_state
from rules.fudge.turn.turn_order import actions_choice, actions_left

_NEAR_MISS = 0.3
"""The share of its harm that an explosive is reckoned to do when it scatters."""
_WORTH_HURRYING = 0.55
"""With less chance than this, another action costs more than it gives."""
_OFF_GUARD = 0.75
"""What an attack is worth for each level of defence that is given up for it."""
_FIELD = 2.0
"""Metres each way from a foe that suppression is laid over."""


def _plain_attack(encounter: FudgeEncounter, who: FudgeCombatant, target: FudgeCombatant) -> Order:
    """The order that a click on a target gives: a battle for an army, and otherwise a story element or an attack."""
    if who.character.army:
        return Order(actor=who.id, action=battles.BATTLE, target=target.id)
    action = story_elements.STORY if pacing(encounter) == "story" else ATTACK
    return Order(actor=who.id, action=action, target=target.id)


def _harm_of_wound(rules: Rules, victim: Character, level: int) -> float:
    return 1.0 if one_shot(victim, rules) else WORTH[HARM[level]]


def _estimate(label: str, attack: Attack) -> Estimate:
    """Every hit is taken to land where one does without a roll, and the hits of a volley to be worth the same."""
    rules, victim, use = attack.encounter.rules, attack.target.character, attack.use
    factors = 0 if one_shot(victim, rules) else attack.damage(unrolled(attack.open_to_it)).total
    chance = harm = 0.0
    for hit, likely in attack_odds.hits(attack).items():
        if hit:
            each = _harm_of_wound(rules, victim, severity(rules, factors, hit[0]))
            chance, harm = chance + likely, harm + likely * harm_of_hits(each, use.hits_on_target(hit[1]))

    # Blanks (Firefight!) empty a gun sooner the more dice it throws, much as counted rounds do.
    spends = (1 + use.volley) / use.weapon.magazine if use.weapon.kind == "gun" else 0.0
    return Estimate(
        label, attack.order, chance, harm, min(spends, 1.0), actions_left(attack.encounter, attack.who) <= 1
    )


def _answers(attack: Attack) -> Iterator[Estimate]:
    """The attack against each defence out of turn that is better than standing still (Death Munchkin)."""
    for option in reactions(attack) if attack.reaction == "ask" else ():
        if attack_odds.reaction_check(attack, option.value).total > attack.defence.bar.level:
            order = attack.order.choosing(reaction=option.value)
            yield _estimate(option.label, replace(attack, reaction=option.value, order=order))


def _at_the_body(attack: Attack) -> Attack:
    """Called attacks (Wounds and options): wounds to one place add up soonest, so it calls a free torso."""
    options, rules = attack.encounter.rules.options, attack.encounter.rules
    free = options.locational and options.called == "degree" and margin_needed(rules, "torso") <= 0
    if free and "torso" in attack.open_to_it and any(choice.key == "called" for choice in attack.choices):
        return replace(attack, called="torso", order=attack.order.choosing(called="torso"))
    return attack


def _hurried(attack: Attack, single: Estimate) -> Iterator[Estimate]:
    """Multiple actions (Firefight!): two or three such attacks, each the worse for it, as is the defence."""
    encounter, who = attack.encounter, attack.who
    if single.chance < _WORTH_HURRYING or (choice := actions_choice(encounter, who, attack.order)) is None:
        return
    for more in (1, 2):
        order = single.order.choosing(actions=str(int(choice.value) + more))
        each = _estimate(
            single.label, plan(performing.with_actions_declared(encounter, who, order), order, attack.line)
        )

        # Against minor characters each attack can have its own target. Against others the first may be enough.
        minor = one_shot(attack.target.character, encounter.rules)
        harm = (each.harm * (1 + more) if minor else harm_of_hits(each.harm, 1 + more)) * _OFF_GUARD**more
        yield replace(each, label=f"{single.label}, the first of {1 + more}", harm=harm)
        if each.chance < _WORTH_HURRYING:
            return


def _ways(attack: Attack) -> Iterator[Estimate]:
    """The plain attack, its volleys and multiple actions (Firefight!), and all-out offence (SRD)."""
    encounter, use, order = attack.encounter, attack.use, attack.order
    label = "Single shot" if use.weapon.kind in ("gun", "bow") else "Throw" if use.thrown else "Attack"
    plain = _estimate(label, attack)
    ways = [replace(plain, answers=answers) if (answers := tuple(_answers(attack))) else plain]

    # Any hit puts a minor character out, so a volley would be wasted on one.
    modes = next((choice.options for choice in use.choices if choice.key == "mode"), ())
    for mode in () if one_shot(attack.target.character, encounter.rules) else modes[1:]:
        ways.append(_estimate(mode.label, plan(encounter, order.choosing(mode=mode.value), attack.line)))
    yield from ways
    yield from _hurried(attack, max(ways, key=lambda way: way.harm / (1 + way.spends)))

    # All-out offence lays one open, so it is offered only against a foe who has nothing to strike back with.
    all_out = encounter.rules.options.tactics == "all_out" and use.melee and use.tactic != "offence"
    theirs = plain_use(encounter, attack.target)
    if all_out and (theirs.weapon.unarmed or is_empty(encounter.rules, theirs.carried)):
        yield _estimate("All-out offence", plan(encounter, order.choosing(tactic="offence"), attack.line))


def _explosion(attack: Attack) -> Estimate:
    rules, target = attack.encounter.rules, attack.target
    chance = blasts.plan(attack.encounter, attack.order, target.at, attack.line).chance
    each = _harm_of_wound(rules, target.character, grade_for(rules.wounds, attack.damage("torso").total))
    return Estimate(attack.use.weapon.name, attack.order, chance, each * (chance + (1 - chance) * _NEAR_MISS))


def _battle(encounter: FudgeEncounter, order: Order) -> Estimate:
    """Whoever loses the roll checks a box, so a battle is worth what it does less what it costs.

    A side fights until all its armies are broken, so a box is worth the same on a fresh army as on a shaken one.
    """
    rules, (ours, theirs) = encounter.rules, battles.sides(encounter, order)

    def boxes(winner: battles.BattleSide, loser: battles.BattleSide) -> float:
        odds = battles.box_odds(rules, winner, replace(loser, army=loser.army.but(marks=())))
        return sum(likely * level for level, likely in odds.items() if level)

    net = (boxes(ours, theirs) - boxes(theirs, ours)) / sum(grade.boxes for grade in rules.morale)
    return Estimate(battles.GIVE_BATTLE.offer.label, order, battles.win_chance(rules, ours, theirs), net)


def _defending(situation: FudgeSituation, foe: FudgeCombatant) -> Order | None:
    """All-out defence (SRD), or a parry or dodge that is likely to be better than standing (Death Munchkin)."""
    encounter, who = situation.encounter, situation.who
    if defending.DEFEND.available(situation):
        return Order(actor=who.id, action=defending.DEFEND.offer.key)
    if not defending.DODGE.available(situation):
        return None
    levels = {"dodge": total(guarding(encounter, who, "dodge"))}
    if plain_use(encounter, who).melee and plain_use(encounter, foe).melee:
        levels["parry"] = total(guarding(encounter, who, "parry"))
    kind = max(levels, key=levels.__getitem__)
    better = levels[kind] > total(rating(encounter, who, encounter.rules.roles.agility, LEGS))
    return Order(actor=who.id, action=defending.DODGE.offer.key, choices={"kind": kind}) if better else None


class Tactics:
    """Fudge's answers to the questions in `rules.engine.system.Tactics`. Nothing here rolls."""

    suppression_pins = True

    def attacks(
        self, encounter: FudgeEncounter, who: FudgeCombatant, target: FudgeCombatant
    ) -> list[tuple[str, Order]]:
        """Each way to attack with what is in hand, with its label. The plain one comes first."""
        order = _plain_attack(encounter, who, target)
        if order.action != ATTACK:
            handler = battles.GIVE_BATTLE if who.character.army else story_elements.STORY_ELEMENT
            return [(handler.offer.label, order)]

        use = plain_use(encounter, who)
        found = [("Single shot" if use.weapon.kind in ("gun", "bow") else "Throw" if use.thrown else "Attack", order)]

        # Bursts, full auto and thrown volleys (Firefight!).
        modes = next((choice.options for choice in use.choices if choice.key == "mode"), ())
        found += [(mode.label, order.choosing(mode=mode.value)) for mode in modes[1:]]

        # All-out offence (SRD).
        if encounter.rules.options.tactics == "all_out" and use.melee and use.tactic != "offence":
            found.append(("All-out offence", order.choosing(tactic="offence")))
        return found

    def hit_chance(
        self, encounter: FudgeEncounter, who: FudgeCombatant, target: FudgeCombatant, line: LineOfFire
    ) -> float:
        """The chance that the card would give for the plain attack, along this line of fire."""
        order = _plain_attack(encounter, who, target)

        # An army fights only another army, in contact, and one person cannot fight an army.
        if order.action == battles.BATTLE:
            if target.character.army and line.distance <= battles.contact_range(encounter, who, target) + 1e-6:
                return battles.win_chance(encounter.rules, *battles.sides(encounter, order))
            return 0.0
        if target.character.army:
            return 0.0
        if order.action == story_elements.STORY:
            return story_elements.win_chance(encounter, who, target, order)

        encounter = performing.with_actions_declared(encounter, who, order)
        # Only a line that is the map's own tells where the two stand, and so what the target sees.
        unseen = out_of_sight(encounter, who, target) and line == perception.line_to(encounter, who, target)
        attack = plan(encounter, order, line, unseen)
        if attack.obstacle or cannot_use(encounter.rules, attack.use):
            return 0.0
        if attack.use.weapon.blast:
            return blasts.plan(encounter, order, target.at, line).chance
        return attack_odds.hit_chance(attack)

    def outcomes(self, encounter: FudgeEncounter, order: Order) -> Odds[Outcome] | None:
        """The odds of each result for the target. A blast has none, as its scatter would have to be tried every way."""
        situation = FudgeSituation.of(encounter, order)
        who, target = situation.who, situation.other
        if order.action in (battles.BATTLE, battles.BACKDROP) and target and target.character.army:
            boxes = battles.box_odds(encounter.rules, *battles.sides(encounter, order))
            return mapped(boxes, lambda level: battles.outcome_of(encounter.rules, level))

        if order.action != ATTACK or cannot_target(encounter, who, target):
            return None
        attack = plan(performing.with_actions_declared(encounter, who, order), order)
        return None if attack.use.weapon.blast else attack_odds.outcomes(attack)

    def aiming(
        self, encounter: FudgeEncounter, who: FudgeCombatant, target: FudgeCombatant
    ) -> tuple[Order, FudgeEncounter] | None:
        """The order to aim, which is always None: Fudge has no rule for aiming."""
        return None

    def is_aiming(self, encounter: FudgeEncounter, who: FudgeCombatant) -> bool:
        """Nobody holds an aim."""
        return False

    def upkeep(self, encounter: FudgeEncounter, who: FudgeCombatant) -> Order | None:
        """What a combatant must do before it can attack again, if anything."""
        rules, character = encounter.rules, who.character
        if character.army:
            return None
        use, slots = plain_use(encounter, who), to_hand(character, rules)
        if pacing(encounter) == "story" and not is_empty(rules, use.carried):
            return None

        # Break free of a grab, unless the weapon works at grappling distance.
        if use.span[0] > TERRIBLE and grabbing(encounter, who.id):
            return Order(actor=who.id, action=grappling.BREAK_FREE.offer.key)

        if is_empty(rules, use.carried):
            return Order(actor=who.id, action=weapon_handling.RELOAD.offer.key, choices={"weapon": str(use.slot)})

        # With empty hands, take up another weapon, or one that lies within reach.
        if in_hand(character, rules) != UNARMED:
            return None
        if slots:
            return Order(
                actor=who.id, action=weapon_handling.CHANGE_WEAPON.offer.key, choices={"weapon": str(slots[0])}
            )
        near = any(dropped.near for dropped in weapon_handling.lying_about(encounter, who))
        return Order(actor=who.id, action=weapon_handling.PICK_UP.offer.key) if near else None

    def useful_range(self, encounter: FudgeEncounter, who: FudgeCombatant) -> float:
        """How near a combatant wants to be to its foe, in metres."""
        if who.character.army:
            foes = (army for army in encounter.combatants if army.character.army and not encounter.allied(who, army))
            return battles.contact_range(encounter, who, min(foes, key=lambda foe: foe.size, default=who))

        # Across a room for what shoots, unless that is too close for it, and an arm's length for the rest.
        use = plain_use(encounter, who)
        nearest, farthest = use.span
        if use.melee:
            return melee_reach(encounter.rules, max(nearest, POOR))
        return reach_of(encounter.rules, max(nearest, min(farthest, FAIR)))

    def has_action(self, encounter: FudgeEncounter, who: FudgeCombatant) -> bool:
        """Whether any action of this go is left. After a run, one who may hurry can still declare a second."""
        idle = Order(actor=who.id, action=ATTACK)
        return actions_left(encounter, who) > 0 or actions_choice(encounter, who, idle) is not None

    def armaments(self, who: FudgeCombatant, rules: Rules) -> list[Armament[Character]]:
        """Each weapon that it has to hand. Changing takes no action, but reloading does."""
        character = who.character
        if character.army:
            return [Armament("", character)]
        held, found = in_hand(character, rules), []
        rested = character.but(wounds=(), wielding=0, treated=False, earlier={})
        for slot in dict.fromkeys((held, *to_hand(character, rules))):
            carried = carried_in(character, rules, slot)
            weapon, empty = rules.weapon_of(carried), is_empty(rules, carried)
            loaded = carried.but(state="ready" if empty else carried.state, spent=0, shots=0, reloads=1, count=1)
            drawing = Order(actor=who.id, action=weapon_handling.CHANGE_WEAPON.offer.key, choices={"weapon": str(slot)})
            sheet = rested.but(weapons=() if slot == UNARMED else (loaded,))
            uses = carried.count if weapon.kind == "thrown" else None
            order = None if slot == held else drawing
            found.append(Armament(weapon.name, sheet, order, empty, uses, weapon.blast, unarmed=slot == UNARMED))
        return found

    def estimates(
        self, encounter: FudgeEncounter, who: FudgeCombatant, target: FudgeCombatant, line: LineOfFire
    ) -> list[Estimate]:
        """A battle, a story element, an explosion, or each way to strike or shoot."""
        order = _plain_attack(encounter, who, target)
        if order.action != ATTACK or target.character.army:
            if not (chance := self.hit_chance(encounter, who, target, line)):
                return []
            story = Estimate(story_elements.STORY_ELEMENT.offer.label, order, chance, chance * WORTH["serious"])
            return [_battle(encounter, order) if who.character.army else story]

        # Nobody throws away the only weapon that they have in hand.
        attack = plan(performing.with_actions_declared(encounter, who, order), order, line)
        if attack.use.thrown and attack.use.weapon.kind == "melee" and attack.use.carried.count < 2:
            return []
        if attack.obstacle or cannot_use(encounter.rules, attack.use):
            return []
        return [_explosion(attack)] if attack.use.weapon.blast else list(_ways(_at_the_body(attack)))

    def ploy(self, encounter: FudgeEncounter, who: FudgeCombatant, kind: Ploy, other: FudgeCombatant) -> Order | None:
        """A defence, suppression of the ground round a foe (Firefight!), or a healing roll for a friend who is down."""
        situation = FudgeSituation.idle(encounter, who)
        if kind == "defend":
            return _defending(situation, other)
        if kind == "aid":
            down = HARM[wound_state(other.character, encounter.rules).vital] == "out"
            wanted = down and not (other.character.treated or other.character.minor or who.character.army)
            return Order(actor=who.id, action=healing.HEAL.offer.key, target=other.id) if wanted else None
        if not suppressive_fire.SUPPRESS.available(situation):
            return None
        x, y = other.at
        area = tuple((x + across * _FIELD, y + down * _FIELD) for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
        return Order(actor=who.id, action=suppressive_fire.SUPPRESS.offer.key, area=area, floor=other.floor)
