"""Rolling any trait (SRD): unopposed against a difficulty, or opposed by someone else's trait."""

from dataclasses import dataclass

from rules.battlefield.rulings import standing_rulings
from rules.dice.asking import Option, options
from rules.dice.modifiers import Check, Modifier
from rules.dice.odds import chance
from rules.engine.handlers import Plan
from rules.engine.orders import Choice, Offer, Preview, TargetPreview
from rules.fudge.actions.handler import FreeAction, FudgePlan, FudgeSituation
from rules.fudge.combat.attack_odds import hits_against
from rules.fudge.combat.blanks import Risk
from rules.fudge.combat.defence import Bar
from rules.fudge.combat.wielding import OrderChoices
from rules.fudge.model.fight import FudgeCombatant, FudgeStep
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.ladder import FAIR, IMPOSSIBLE, rated, rung, rungs, word
from rules.fudge.model.traits import hopeless, rating, roll_for


@dataclass(frozen=True)
class TraitRoll:
    """A roll of one trait, against a difficulty or against a rival.

    A Good climber on a Great cliff needs +1 or better on the dice, which comes up 31 times in 81.
    """

    who: FudgeCombatant
    trait: str
    check: Check
    against: Check
    bar: Bar
    choices: tuple[Choice, ...] = ()
    rival: FudgeCombatant | None = None

    def preview(self, title: str, chance_of: str) -> Preview:
        """The card for this roll."""
        odds = 0.0 if hopeless(self.check) else min(1.0, chance(hits_against(self.check.total, self.bar, Risk()), bool))
        if self.rival is None:
            return Preview(title, self.choices, (self.check, self.against), (), odds, chance_of)
        row = TargetPreview(self.rival.id, self.rival.name, odds, checks=(self.against,))
        return Preview(title, self.choices, (self.check,), (row,), odds, chance_of)

    def roll(self, step: FudgeStep) -> tuple[int, int, bool]:
        """Rolls the dice. Returns the result, what it was up against, and whether it succeeded."""
        step.start_playing()
        rival = self.rival if self.bar.rolled else None
        opposing = [roll_for(rival, self.against.modifiers[0].label, self.bar.level)] if rival else []
        own, *theirs = step.roll_together(roll_for(self.who, self.trait, self.check.total), *opposing)
        result, their_dice = self.check.total + own.total, sum(dice.total for dice in theirs)
        succeeds = self.bar.degree(result, their_dice) is not None and not hopeless(self.check)
        return result, self.bar.level + their_dice, succeeds

    def roll_and_log(self, step: FudgeStep) -> None:
        """Rolls the dice, remembers the result and logs success or failure."""
        result, against, succeeds = self.roll(step)
        remember_result(step, self.who.id, self.trait, result)
        rival = f" against {self.against.label}" if self.rival else ""
        words = "too many actions" if hopeless(self.check) else self.bar.words(result, against - self.bar.level)
        text = f"{self.who.name}'s {self.trait}{rival}: {words}. {'Success' if succeeds else 'Failure'}."
        step.log("roll", text, detail=self.check.reasons(), actor=self.who.id)


def remember_result(step: FudgeStep, who: int, trait: str, result: int) -> None:
    """Keeps a result. An earlier roll is the difficulty for whoever opposes it later (Death Munchkin)."""
    step.update_character(who, earlier={**step[who].character.earlier, trait: result})


def own_check(situation: FudgeSituation, names: str) -> tuple[str, Check]:
    """The name and check of the actor's trait. `names` is one trait's name, or those that may play a role."""
    trait = situation.character.trait(names)[0]
    encounter, who = situation.encounter, situation.who
    reasons = [*rating(encounter, who, names), *standing_rulings(encounter, who, "tasks")]
    return trait, rated("trait", trait, situation.order.overrides, *reasons)


def opposed_roll(
    situation: FudgeSituation,
    card: OrderChoices,
    own: str,
    rival: FudgeCombatant,
    theirs: str,
    prefer_earlier: bool,
    helped_by: Modifier | None = None,
) -> TraitRoll:
    """The actor's trait `own` against the rival's trait `theirs`.

    The card asks how the rival resists. `prefer_earlier` makes its earlier roll the default, if it has one.
    """
    rules, trait = situation.rules, rival.character.trait(theirs)[0]

    # The rival rolls too (SRD), or its level or its earlier roll is a plain difficulty (Death Munchkin).
    ways = options(roll="Rolls now", level="Their level is the difficulty")
    if not rules.options.opposed:
        ways = ways[::-1]
    if (earlier := rival.character.earlier.get(trait)) is not None:
        ways += (Option("earlier", f"Their earlier roll: {word(earlier)}"),)
    way = card.ruling("way", "They", ways, "earlier" if prefer_earlier else "")
    reasons = [rung("earlier", trait, earlier or 0)] if way == "earlier" else rating(situation.encounter, rival, theirs)
    label = f"{rival.name}'s {trait}"
    against = rated(f"against:{rival.id}", label, situation.order.overrides, *reasons, helped_by, rolled=way == "roll")

    # A difficulty need only be met. An opposed roll must be beaten, with a result of Poor or better.
    if way != "roll":
        bar = Bar(against.total, False)
    elif hopeless(against):
        bar = Bar(rules.combat.floor, False)
    else:
        bar = Bar(against.total, True, rules.combat.floor, ties=False)
    return TraitRoll(situation.who, *own_check(situation, own), against, bar, tuple(card.choices), rival)


def _trait_options(rules: Rules, who: FudgeCombatant) -> tuple[Option, ...]:
    """The traits on a combatant's sheet, then those that play a role in the rules."""
    character = who.character
    names = [*(trait.name for trait in character.traits), *(character.trait(role)[0] for _, role in rules.roles)]
    return tuple(Option(name, f"{name}: {word(character.trait(name)[1])}") for name in dict.fromkeys(names))


def _plan_unopposed(situation: FudgeSituation) -> FudgePlan:
    who, order, card = situation.who, situation.order, OrderChoices(situation.order)
    trait, check = own_check(situation, card.pick("trait", "Trait", _trait_options(situation.rules, who)))

    # An unopposed roll must meet its difficulty.
    level = int(card.ruling("difficulty", "Difficulty", rungs(IMPOSSIBLE), str(FAIR)))
    against = rated("difficulty", "Difficulty", order.overrides, rung("difficulty", "Set at", level), rolled=False)
    roll = TraitRoll(who, trait, check, against, Bar(against.total, False), tuple(card.choices))
    return Plan(roll.preview("Roll a trait", "to succeed"), roll.roll_and_log)


def _plan_opposed(situation: FudgeSituation) -> FudgePlan:
    rules, rival, card = situation.rules, situation.other, OrderChoices(situation.order)
    if rival is None or rival.character.army:
        return Plan(Preview("Opposed roll", refusal="Click a target."))

    own = card.pick("trait", "Trait", _trait_options(rules, situation.who))
    theirs = card.ruling("theirs", "Against", _trait_options(rules, rival), own)
    roll = opposed_roll(situation, card, own, rival, theirs, prefer_earlier=not rules.options.opposed)
    return Plan(roll.preview("Opposed roll", "to win"), roll.roll_and_log)


UNOPPOSED_ROLL = FreeAction(
    Offer("roll", "Roll a trait", "dice-multiple", "Any trait against a difficulty.", group="Rolls"), _plan_unopposed
)
OPPOSED_ROLL = FreeAction(
    Offer(
        "oppose",
        "Opposed roll",
        "scale-balance",
        "Any trait against another's, or their earlier roll.",
        "combatant",
        "Rolls",
    ),
    _plan_opposed,
)
