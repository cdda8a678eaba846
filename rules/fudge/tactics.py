"""What the threat map, the damage odds and rehearsals need to know."""

from maps.facts import LineOfFire
from rules import ground
from rules.fudge import attack_odds, battles, blasts, grappling, offers, story, weapon_handling
from rules.fudge.attack_plan import cannot_target, cannot_use, out_of_sight, plan
from rules.fudge.defence import ATTACK
from rules.fudge.distance import reach_of
from rules.fudge.fight import Fighter, Fray, grabbing, pacing
from rules.fudge.ladder import FAIR, POOR, TERRIBLE
from rules.fudge.offer_handler import other
from rules.fudge.wielding import UNARMED, in_hand, is_empty, plain_use, to_hand
from rules.odds import Odds, mapped
from rules.orders import Order
from rules.system import Outcome


def _plain(encounter: Fray, who: Fighter, target: int | None = None) -> Order:
    action = battles.BATTLE if who.character.army else story.STORY if pacing(encounter) == "story" else ATTACK
    return Order(actor=who.id, action=action, target=target)


class Tactics:
    def attacks(self, encounter: Fray, who: Fighter, target: Fighter) -> list[tuple[str, Order]]:
        order = _plain(encounter, who, target.id)
        if order.action != ATTACK:
            return [(offers.HANDLERS[order.action].offer.label, order)]
        use = plain_use(encounter, who)
        among = {choice.key: choice.options for choice in use.choices}
        found = [("Single shot" if use.weapon.kind in ("gun", "bow") else "Throw" if use.thrown else "Attack", order)]
        found += [(each.label, order.choosing(mode=each.value)) for each in among.get("mode", ())[1:]]
        if encounter.rules.options.tactics == "all_out" and use.melee and use.tactic != "offence":
            found.append(("All-out offence", order.choosing(tactic="offence")))
        return found

    def hit_chance(self, encounter: Fray, who: Fighter, target: Fighter, line: LineOfFire) -> float:
        order = _plain(encounter, who, target.id)
        if order.action == battles.BATTLE:
            near = line.distance <= battles.contact_range(encounter, who, target) + 1e-6
            return (
                battles.win_chance(encounter, *battles.hosts(encounter, order))
                if near and target.character.army
                else 0.0
            )
        if target.character.army:
            return 0.0
        if order.action == story.STORY:
            return story.win_chance(encounter, who, target, order)
        encounter = offers.hurried(encounter, who, order)
        # Only a line that is the map's own tells where the two stand, and so what the target sees.
        unseen = out_of_sight(encounter, who, target) and line == ground.line(encounter, who, target)
        attack = plan(encounter, order, line, unseen)
        if attack.obstacle or cannot_use(encounter.rules, attack.use):
            return 0.0
        return (
            blasts.plan(encounter, order, target.at, line).chance
            if attack.use.weapon.blast
            else attack_odds.hit_chance(attack)
        )

    def outcomes(self, encounter: Fray, order: Order) -> Odds[Outcome] | None:
        """None for a blast, whose scatter would have to be tried every way."""
        who, target = encounter.combatant(order.actor), other(encounter, order)
        if order.action in (battles.BATTLE, battles.BACKDROP) and not battles.cannot_fight(who, target):
            blows = battles.blows(encounter, *battles.hosts(encounter, order))
            return mapped(blows, lambda level: battles.outcome_of(encounter, level))
        if order.action != ATTACK or cannot_target(who, target):
            return None
        attack = plan(offers.hurried(encounter, who, order), order)
        return None if attack.use.weapon.blast else attack_odds.outcomes(attack)

    def aiming(self, encounter: Fray, who: Fighter) -> tuple[Order, Fray] | None:
        """Fudge has no rule for aiming."""
        return None

    def upkeep(self, encounter: Fray, who: Fighter) -> Order | None:
        rules, character = encounter.rules, who.character
        if character.army:
            return None
        use, slots = plain_use(encounter, who), to_hand(character, rules)
        if pacing(encounter) == "story" and not is_empty(rules, use.carried):
            return None
        if use.span[0] > TERRIBLE and grabbing(encounter, who.id):
            return Order(actor=who.id, action=grappling.BREAK_FREE.offer.key)
        if is_empty(rules, use.carried):
            return Order(actor=who.id, action=weapon_handling.RELOAD.offer.key, choices={"weapon": str(use.slot)})
        if in_hand(character, rules) != UNARMED:
            return None
        if slots:
            return Order(actor=who.id, action=weapon_handling.DRAW.offer.key, choices={"weapon": str(slots[0])})
        near = any(each.near for each in weapon_handling.lying_about(encounter, who))
        return Order(actor=who.id, action=weapon_handling.PICK_UP.offer.key) if near else None

    def useful_range(self, encounter: Fray, who: Fighter) -> float:
        """Across a room for what shoots, unless that is too close for it; an arm's length for the rest."""
        rules = encounter.rules
        if who.character.army:
            foes = (each for each in encounter.combatants if each.character.army and not encounter.allied(who, each))
            return battles.contact_range(encounter, who, min(foes, key=lambda each: each.size, default=who))
        use = plain_use(encounter, who)
        nearest, farthest = use.span
        return reach_of(rules, max(nearest, POOR if use.melee else min(farthest, FAIR)))
