"""Which weapon an order uses and how, from the choices on its card."""

from dataclasses import dataclass

from maps.body import ARMS, LEGS, Location
from rules.asking import Option, options
from rules.fudge.character import Character
from rules.fudge.fight import Fighter, Fray, Tactic, footing
from rules.fudge.ladder import POOR, signed
from rules.fudge.settings import Rules
from rules.fudge.weapons import Carried, Weapon
from rules.fudge.wounds import condition
from rules.orders import Choice, Order, pick

UNARMED = -1
_FISTS = {
    trained: Carried(weapon=Weapon(name="Unarmed", size="trained" if trained else "untrained"), own=True)
    for trained in (False, True)
}


@dataclass(frozen=True)
class Use:
    slot: int
    carried: Carried
    weapon: Weapon
    skill: str
    limbs: tuple[Location, ...]
    thrown: bool = False
    volley: int = 0
    """Dice beyond the four."""
    spray: bool = False
    off_hand: bool = False
    tactic: Tactic = 0
    technique: bool = False
    choices: tuple[Choice, ...] = ()

    @property
    def melee(self) -> bool:
        return self.weapon.kind == "melee" and not self.thrown

    @property
    def span(self) -> tuple[int, int]:
        """The nearest and farthest distances at which it works."""
        weapon = self.weapon
        if self.thrown and weapon.kind == "melee":
            return POOR, max(POOR, weapon.thrown_to)
        farthest = min(weapon.farthest, POOR) if self.carried.state == "broken" and self.melee else weapon.farthest
        return weapon.nearest, max(farthest, POOR)


class Card:
    """Reads an order's choices, and gathers those for which there is anything to choose."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self.choices: list[Choice] = []

    def pick(self, key: str, label: str, among: tuple[Option, ...], default: str = "") -> str:
        choice = pick(self._order, key, label, among, default)
        if len(among) > 1:
            self.choices.append(choice)
        return choice.value


def carried_in(character: Character, slot: int) -> Carried:
    return _FISTS[character.trained] if slot == UNARMED else character.weapons[slot]


def rounds_left(rules: Rules, carried: Carried) -> int | None:
    """None unless rounds are counted."""
    weapon = rules.weapon_of(carried)
    counted = rules.options.ammunition == "rounds" and weapon.kind == "gun"
    return max(0, weapon.magazine - carried.spent) if counted else None


def is_empty(rules: Rules, carried: Carried) -> bool:
    return carried.state == "empty" or (carried.state == "ready" and rounds_left(rules, carried) == 0)


def can_reload(rules: Rules, carried: Carried) -> bool:
    return carried.reloads > 0 or not rules.options.counts_reloads


def to_hand(character: Character, rules: Rules) -> list[int]:
    """The slots of the weapons that it could fight with now, or after reloading."""
    arms = len(ARMS) - sum(map(condition(character, rules).useless, ARMS))
    return [
        slot
        for slot, carried in enumerate(character.weapons)
        if (can_reload(rules, carried) if is_empty(rules, carried) else carried.usable)
        and (arms == 2 or (arms == 1 and not rules.weapon_of(carried).two_handed))
    ]


def in_hand(character: Character, rules: Rules) -> int:
    """When the chosen weapon is of no more use, the next one that is; failing that, bare hands."""
    if character.wielding == UNARMED:
        return UNARMED
    slots = to_hand(character, rules)
    return character.wielding if character.wielding in slots else next(iter(slots), UNARMED)


def weapon_in_hand(character: Character, rules: Rules) -> Weapon:
    return rules.weapon_of(carried_in(character, in_hand(character, rules)))


def skill_for(rules: Rules, weapon: Weapon) -> str:
    return rules.roles.unarmed if weapon.unarmed or weapon.improvised else weapon.skill


def weapon_options(character: Character, rules: Rules) -> tuple[Option, ...]:
    named = (Option(str(slot), character.weapons[slot].weapon.name) for slot in to_hand(character, rules))
    return (*named, Option(str(UNARMED), "Unarmed"))


def _limbs(card: Card, character: Character, rules: Rules, weapon: Weapon) -> tuple[tuple[Location, ...], bool]:
    """The limbs that do the work, and whether that is the off hand."""
    if weapon.two_handed:
        return ARMS, False
    main, off = ARMS[::-1] if character.left_handed else ARMS
    state = condition(character, rules)
    if state.useless(main):
        return (LEGS, False) if state.useless(off) else ((off,), True)
    matters = (rules.options.locational or not rules.options.opposed) and not state.useless(off)
    if matters and card.pick("hand", "Hand", options(main="Main hand", off="Off hand")) == "off":
        return (off,), True
    return (main,), False


def _volley(card: Card, rules: Rules, carried: Carried, weapon: Weapon, thrown: bool) -> tuple[int, bool]:
    if not (weapon.automatic and rules.options.volleys) or weapon.blast:
        return 0, False
    left = carried.count if thrown else rounds_left(rules, carried)
    dice = {"single": 0, "burst": rules.gunplay.burst, "full": rules.gunplay.full_auto}
    labels = (
        options(single="One", burst=f"{dice['burst'] + 1} at once", full=f"{dice['full'] + 1} at once")
        if thrown
        else options(single="Single", burst="Burst", full="Full auto")
    )
    among = tuple(each for each in labels if left is None or dice[each.value] < max(left, 1))
    volley = dice[card.pick("mode", "Throw" if thrown else "Fire", among)]
    spread = options(one="One target", spray="Spray")
    return volley, bool(volley) and card.pick("spread", "At", spread) == "spray"


def _tactic(card: Card, rules: Rules, standing: Tactic) -> Tactic:
    if rules.options.tactics == "all_out":
        among = options(normal="Normal", offence="All-out")
        return "offence" if card.pick("tactic", "Tactic", among, str(standing)) == "offence" else 0
    if rules.options.tactics == "stances":
        leans = range(rules.combat.widest_stance, -rules.combat.widest_stance - 1, -1)
        among = tuple(Option(str(by), f"{signed(by)} attack, {signed(-by)} defence" if by else "Even") for by in leans)
        return int(card.pick("tactic", "Stance", among, str(standing) if standing in leans else "0"))
    return 0


def use_for(encounter: Fray, who: Fighter, order: Order, band: int | None = None) -> Use:
    """`band` is the distance to the target, which decides whether what can be thrown is."""
    rules, character, card = encounter.rules, who.character, Card(order)
    slot = int(card.pick("weapon", "Weapon", weapon_options(character, rules), str(in_hand(character, rules))))
    carried = carried_in(character, slot)
    weapon = rules.weapon_of(carried)
    thrown = weapon.kind == "thrown"
    if weapon.kind == "melee" and weapon.throwable and not weapon.unarmed:
        usual = "throw" if band is not None and band > max(weapon.farthest, POOR) else "strike"
        thrown = card.pick("way", "Use", options(strike="In hand", throw="Thrown"), usual) == "throw"
    melee = weapon.kind == "melee" and not thrown
    volley, spray = (0, False) if melee else _volley(card, rules, carried, weapon, thrown)
    tactic = _tactic(card, rules, footing(encounter, who.id).tactic) if melee else 0
    technique = (
        weapon.size == "trained"
        and rules.options.techniques
        and card.pick("blow", "Blow", options(plain="Plain", special="Technique")) == "special"
    )
    limbs, off_hand = _limbs(card, character, rules, weapon)
    skill = skill_for(rules, weapon)
    return Use(
        slot, carried, weapon, skill, limbs, thrown, volley, spray, off_hand, tactic, technique, tuple(card.choices)
    )


def plain_use(encounter: Fray, who: Fighter) -> Use:
    """What is in hand, with nothing chosen."""
    return use_for(encounter, who, Order(actor=who.id, action=""))


def pinned(order: Order, use: Use) -> Order:
    """The order with every default written in, so that it means the same when it is carried out later."""
    return order.choosing(**{choice.key: choice.value for choice in use.choices} | {"weapon": str(use.slot)})
