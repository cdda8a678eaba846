"""A trait as it stands in play: its level, less wounds and haste, plus gifts."""

from collections.abc import Iterable

from maps.model.body import Location
from rules.dice.asking import Roll
from rules.dice.modifiers import Check, Modifier
from rules.dice.notation import Purpose
from rules.fudge.model.character import Character, Helps
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, combat_state
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.ladder import FOUR, TERRIBLE, rung, shift, sum_in_words
from rules.fudge.model.wounds import hindrance

Reasons = list[Modifier | None]
"""The modifiers that make up a roll. None stands for a rule that does not apply."""

HOPELESS = "Too many actions: the skill is below Terrible, so it fails."


def gifts(character: Character, helps: Helps, sign: int = 1) -> Reasons:
    """A modifier for each gift or fault that bears on this."""
    found = enumerate(character.gifts)
    return [shift(f"gift:{number}", gift.name, sign * gift.bonus) for number, gift in found if gift.helps == helps]


def wounded(character: Character, rules: Rules, names: str, using: Iterable[Location] = ()) -> Reasons:
    """The first of these traits, with the worst wound that bears on the limbs in use."""
    penalty, cause = hindrance(character, rules, using)
    return [rung("trait", *character.trait(names)), shift("wounds", cause, penalty)]


def rating(encounter: FudgeEncounter, who: FudgeCombatant, names: str, using: Iterable[Location] = ()) -> Reasons:
    """A trait as it is rolled in a fight: its level, less wounds and the price of this round's extra actions."""
    rules = encounter.rules

    # Multiple Actions (Firefight!): each action after the first is a level off them all.
    state = combat_state(encounter, who.id)
    actions = state.actions if rules.options.multiple_actions else 1
    label = f"{actions} actions, with the run" if state.ran else f"{actions} actions"
    haste = shift("actions", label, (actions - 1) * rules.combat.extra_action)
    return [*wounded(who.character, rules, names, using), haste]


def hopeless(check: Check) -> bool:
    """Whether extra actions drag the skill below Terrible, so that it fails unrolled (Firefight!, Multiple Actions).

    Three actions cost two levels, which a Mediocre skill can just afford:

    >>> from rules.fudge.model.ladder import MEDIOCRE, POOR
    >>> haste = shift("actions", "3 actions", -2)
    >>> [hopeless(Check.of("shot", "Shot", FOUR, rung("trait", "Guns", level), haste)) for level in (MEDIOCRE, POOR)]
    [False, True]
    """
    counted = ("trait", "wounds", "actions")
    skill = sum(modifier.value for modifier in check.modifiers if modifier.on and modifier.key in counted)
    return check.has("actions") and skill < TERRIBLE


def total(reasons: Reasons) -> int:
    """The sum of the modifiers that apply."""
    return sum(reason.value for reason in reasons if reason)


def roll_for(who: FudgeCombatant, what: str, level: int, purpose: Purpose = "skill", goal: str = "") -> Roll:
    """A request for this combatant's four Fudge dice, which the caller will add to `level`."""
    goal = goal or (f"for {what}" if purpose == "skill" else "")
    return Roll(
        f"{who.name}'s {what}", FOUR, who.id, purpose=purpose, goal=goal, modifier=level, sum_in_words=sum_in_words
    )
