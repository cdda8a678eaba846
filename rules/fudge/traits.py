"""A trait as it stands in play: its level, less wounds and haste, plus gifts."""

from collections.abc import Iterable

from maps.body import Location
from rules.asking import Roll
from rules.fudge.character import Character, Helps
from rules.fudge.fight import Fighter, Fray, footing
from rules.fudge.ladder import FOUR, TERRIBLE, rung, shift
from rules.fudge.settings import Rules
from rules.fudge.wounds import hindrance
from rules.modifiers import Check, Modifier

Reasons = list[Modifier | None]

HOPELESS = "Too many actions: the skill is below Terrible, so it fails."


def gifts(character: Character, helps: Helps, sign: int = 1) -> Reasons:
    found = enumerate(character.gifts)
    return [shift(f"gift:{number}", gift.name, sign * gift.bonus) for number, gift in found if gift.helps == helps]


def wounded(character: Character, rules: Rules, names: str, using: Iterable[Location] = ()) -> Reasons:
    """The first of these traits, with the worst wound that bears on the limbs in use."""
    penalty, cause = hindrance(character, rules, using)
    return [rung("trait", *character.trait(names)), shift("wounds", cause, penalty)]


def rating(encounter: Fray, who: Fighter, names: str, using: Iterable[Location] = ()) -> Reasons:
    """As `wounded`, and with the price of this round's extra actions."""
    rules = encounter.rules
    actions = footing(encounter, who.id).actions if rules.options.multiple_actions else 1
    haste = shift("actions", f"{actions} actions", (actions - 1) * rules.combat.extra_action)
    return [*wounded(who.character, rules, names, using), haste]


def hopeless(check: Check) -> bool:
    """A skill that extra actions drag below Terrible fails without a roll."""
    skill = sum(each.value for each in check.modifiers if each.on and each.key in ("trait", "wounds", "actions"))
    return check.has("actions") and skill < TERRIBLE


def total(reasons: Reasons) -> int:
    return sum(reason.value for reason in reasons if reason)


def roll_for(who: Fighter, what: str) -> Roll:
    return Roll(f"{who.name}'s {what}", FOUR, who.id)
