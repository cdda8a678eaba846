"""Which weapon an order uses and how, from the choices on its card."""

from dataclasses import dataclass, replace

from maps.base.caching import by_identity
from maps.model.body import ARMS, LEGS, Location
from maps.model.facts import LineOfFire
from rules.dice.asking import Option, options
from rules.engine.orders import Choice, Order, pick
from rules.fudge.model.character import Character
from rules.fudge.model.distance import melee_reach, reach_of, within
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, Tactic, combat_state
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.in_hand import UNARMED, carried_in, in_hand, is_martial_art, martial_arts, rounds_left, to_hand
from rules.fudge.model.ladder import POOR, signed
from rules.fudge.model.weapons import Carried, Weapon
from rules.fudge.model.wounds import wound_state


@dataclass(frozen=True)
class Use:
    """A weapon as one attack uses it: in which hand, thrown or not, and with what volley or tactic."""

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
        """Whether the attack is made hand to hand."""
        return self.weapon.kind == "melee" and not self.thrown

    def hits_on_target(self, pluses: int) -> int:
        """How many hits the target takes. Each plus on the volley dice is one more, unless they are sprayed."""
        return 1 if self.spray else 1 + pluses

    @property
    def span(self) -> tuple[int, int]:
        """The nearest and farthest distances at which it works."""
        weapon = self.weapon
        if self.thrown and weapon.kind == "melee":
            return POOR, max(POOR, weapon.thrown_to)

        return weapon.nearest, _farthest_in_hand(self.carried, weapon) if self.melee else max(weapon.farthest, POOR)

    def reach(self, rules: Rules) -> float:
        """The most metres at which it works."""
        return (melee_reach if self.melee else reach_of)(rules, self.span[1])

    def reaches(self, rules: Rules, line: LineOfFire) -> bool:
        """Whether the far end of a line is near enough."""
        return within(line, self.reach(rules))


def _farthest_in_hand(carried: Carried, weapon: Weapon) -> int:
    """The distance to which a melee weapon is listed. A broken one loses any long reach."""
    return POOR if carried.broken else max(weapon.farthest, POOR)


class OrderChoices:
    """Reads an order's choices, and gathers those for which there is anything to choose."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self.choices: list[Choice] = []

    def pick(self, key: str, label: str, among: tuple[Option, ...], default: str = "") -> str:
        """The value that the order gives this choice, or else the default."""
        choice = pick(self._order, key, label, among, default)
        if len(among) > 1:
            self.choices.append(choice)
        return choice.value

    def ruling(self, key: str, label: str, among: tuple[Option, ...], default: str = "", preset: str = "") -> str:
        """As `pick`, for a choice that is the GM's and never a player's."""
        value = self.pick(key, label, among, default)
        self.choices = [replace(each.for_the_gm(), preset=preset) if each.key == key else each for each in self.choices]
        return value


def skill_for(character: Character, rules: Rules, weapon: Weapon) -> str:
    """The traits that use a weapon. Improvised weapons take the unarmed skill (Wounds and options)."""
    if not (weapon.unarmed or weapon.improvised):
        return weapon.skill

    # One with no martial art brawls, and must not be shown as using one. One who has any uses the best skill.
    others = ",".join(name for name in rules.roles.unarmed.split(",") if not is_martial_art(rules, name))
    brawling = others or rules.roles.unarmed
    if not (arts := martial_arts(character, rules)):
        return brawling
    name, _ = character.trait(brawling)
    known = [*arts, *(trait for trait in character.traits if trait.name == name)]
    return max(known, key=lambda trait: trait.level).name


def weapon_options(character: Character, rules: Rules) -> tuple[Option, ...]:
    """The weapons that a character could fight with, and bare hands, as options to choose from."""
    named = (Option(str(slot), character.weapons[slot].weapon.name) for slot in to_hand(character, rules))
    return (*named, Option(str(UNARMED), "Unarmed"))


def _limbs(card: OrderChoices, character: Character, rules: Rules, weapon: Weapon) -> tuple[tuple[Location, ...], bool]:
    """The limbs that do the work, and whether that is the off hand."""
    if weapon.two_handed:
        return ARMS, False
    main, off = ARMS[::-1] if character.left_handed else ARMS
    state = wound_state(character, rules)

    # With the main arm useless there is the other, and with both there are the feet.
    if state.useless(main):
        return (LEGS, False) if state.useless(off) else ((off,), True)

    # The hand is a choice only with locational wounds or the Difficulty To Be Hit.
    matters = (rules.options.locational or not rules.options.opposed) and not state.useless(off)
    if matters and card.pick("hand", "Hand", options(main="Main hand", off="Off hand")) == "off":
        return (off,), True
    return (main,), False


def _volley(card: OrderChoices, rules: Rules, carried: Carried, weapon: Weapon, thrown: bool) -> tuple[int, bool]:
    """The volley dice of a burst, full auto or a thrown volley, and whether they are sprayed (Firefight!)."""
    if not (weapon.automatic and rules.options.volleys) or weapon.blast:
        return 0, False

    left = carried.count if thrown else rounds_left(rules, carried)
    dice = {"single": 0, "burst": rules.gunplay.burst, "full": rules.gunplay.full_auto}
    labels = (
        options(single="One", burst=f"{dice['burst'] + 1} at once", full=f"{dice['full'] + 1} at once")
        if thrown
        else options(single="Single", burst="Burst", full="Full auto")
    )

    # A volley takes one round more than it has dice, and is offered only if so many are left.
    among = tuple(option for option in labels if left is None or dice[option.value] < max(left, 1))
    volley = dice[card.pick("mode", "Throw" if thrown else "Fire", among)]
    spread = options(one="One target", spray="Spray")
    return volley, bool(volley) and card.pick("spread", "At", spread) == "spray"


def _tactic(card: OrderChoices, rules: Rules, current: Tactic) -> Tactic:
    """All-out offence or a stance, whichever the rules offer (Fudge SRD)."""
    if rules.options.tactics == "all_out":
        among = options(normal="Normal", offence="All-out")
        return "offence" if card.pick("tactic", "Tactic", among, str(current)) == "offence" else 0
    if rules.options.tactics == "stances":
        leans = range(rules.combat.widest_stance, -rules.combat.widest_stance - 1, -1)
        among = tuple(Option(str(by), f"{signed(by)} attack, {signed(-by)} defence" if by else "Even") for by in leans)
        return int(card.pick("tactic", "Stance", among, str(current) if current in leans else "0"))
    return 0


def _is_thrown(card: OrderChoices, rules: Rules, carried: Carried, weapon: Weapon, line: LineOfFire | None) -> bool:
    """Whether the weapon is thrown. One that serves either way is thrown, by default, at what it cannot reach."""
    if weapon.kind == "melee" and weapon.throwable and not weapon.unarmed:
        reach = melee_reach(rules, _farthest_in_hand(carried, weapon))
        usual = "throw" if line and not within(line, reach) else "strike"
        return card.pick("way", "Use", options(strike="In hand", throw="Thrown"), usual) == "throw"
    return weapon.kind == "thrown"


def _is_technique(card: OrderChoices, rules: Rules, weapon: Weapon) -> bool:
    """Whether a trained unarmed fighter uses a special technique (Wounds and options)."""
    if weapon.size != "trained" or not rules.options.techniques:
        return False
    return card.pick("blow", "Blow", options(plain="Plain", special="Technique")) == "special"


def use_for(encounter: FudgeEncounter, who: FudgeCombatant, order: Order, line: LineOfFire | None = None) -> Use:
    """Reads from an order which weapon it uses and how. `line` runs to the target, if that is known."""
    if not order.choices and (use := plain_use(encounter, who)).weapon.kind != "melee":
        return use
    return _use(who.character, encounter.rules, combat_state(encounter, who.id).tactic, order, line)


def _use(character: Character, rules: Rules, current: Tactic, order: Order, line: LineOfFire | None) -> Use:
    card = OrderChoices(order)
    slot = int(card.pick("weapon", "Weapon", weapon_options(character, rules), str(in_hand(character, rules))))
    carried = carried_in(character, rules, slot)
    weapon = rules.weapon_of(carried)

    # Tactics are for melee, and volleys for all else.
    thrown = _is_thrown(card, rules, carried, weapon, line)
    melee = weapon.kind == "melee" and not thrown
    volley, spray = (0, False) if melee else _volley(card, rules, carried, weapon, thrown)
    tactic = _tactic(card, rules, current) if melee else 0

    technique = _is_technique(card, rules, weapon)
    limbs, off_hand = _limbs(card, character, rules, weapon)
    skill = skill_for(character, rules, weapon)
    return Use(
        slot, carried, weapon, skill, limbs, thrown, volley, spray, off_hand, tactic, technique, tuple(card.choices)
    )


def plain_use(encounter: FudgeEncounter, who: FudgeCombatant) -> Use:
    """The weapon in hand, used with nothing chosen."""
    return _plain_use(who.character, encounter.rules, combat_state(encounter, who.id).tactic)


@by_identity(64)
def _plain_use(character: Character, rules: Rules, tactic: Tactic) -> Use:
    return _use(character, rules, tactic, Order(actor=1, action=""), None)


def pinned(order: Order, use: Use) -> Order:
    """The order with every default written in, so that it means the same when it is carried out later."""
    return order.choosing(**{choice.key: choice.value for choice in use.choices} | {"weapon": str(use.slot)})
