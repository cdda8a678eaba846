"""Battles between armies (Battles): the opposed roll, the heroes' bonus, and a battle as a backdrop."""

from dataclasses import dataclass, replace

from rules.battlefield import distances
from rules.dice.asking import Roll
from rules.dice.modifiers import Check
from rules.dice.odds import Odds, chance, combined, totals
from rules.engine.handlers import Plan
from rules.engine.orders import Offer, Order, Preview, TargetPreview, count
from rules.engine.system import Outcome
from rules.fudge.actions.handler import FreeAction, FudgeAction, FudgePlan, FudgeSituation, is_army
from rules.fudge.model import morale
from rules.fudge.model.character import Army
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, FudgeStep
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.ladder import FOUR, rated, signed, verdict
from rules.fudge.model.traits import roll_for
from rules.fudge.model.wounds import are_full, grade_for, is_out
from rules.model import view

BATTLE, BACKDROP = "battle", "backdrop"


@dataclass(frozen=True)
class BattleSide:
    """One army's part in a battle roll."""

    who: FudgeCombatant
    army: Army
    roll: Check
    factors: Check
    """What is added to the margin when it wins."""


def sides(encounter: FudgeEncounter, order: Order) -> tuple[BattleSide, BattleSide]:
    """The two sides of the battle that an order starts, the actor's first."""
    who, foe = encounter.combatant(order.actor), encounter.combatant(order.target)
    return _side(encounter.rules, order, who, foe), _side(encounter.rules, order, foe, who)


def _side(rules: Rules, order: Order, who: FudgeCombatant, foe: FudgeCombatant) -> BattleSide:
    army = who.character.army or Army()
    roll = rated(f"battle:{who.id}", who.name, order.overrides, *morale.battle_roll(army, rules))

    # The detailed variant: add the winner's offensive factor and subtract the loser's defensive one.
    defences = filter(None, morale.defensive_factor(foe.character.army or Army(), rules))
    against = [
        replace(factor, value=-factor.value, label=f"Foe's {factor.label.lower()}", shown="") for factor in defences
    ]
    reasons = [*morale.offensive_factor(army), *against] if rules.options.detailed_battles else []
    factors = Check.of(f"factors:{who.id}", f"If {who.name} wins", None, *reasons).overruled(order.overrides)
    return BattleSide(who, army, roll, replace(factors, shown=signed(factors.total)))


def box_checked(rules: Rules, loser: Army, result: int, against: int, factors: int = 0) -> int | None:
    """The level of the morale box that a winning result checks for the loser, or None if it is no win.

    A Superb result against a Mediocre one wins by 4, which leaves a fresh army Rattled:

    >>> from rules.fudge.model.house_rules import preset
    >>> from rules.fudge.model.ladder import MEDIOCRE, SUPERB
    >>> rules = preset()
    >>> rules.morale[box_checked(rules, Army(), SUPERB, MEDIOCRE) - 1].name
    'Rattled'
    """
    if result <= against:
        return None

    # Any win checks a box, even below Poor. The margin says which, and a level that is full spills upward.
    return morale.box_for(loser, rules, max(1, grade_for(rules.morale, result - against + factors)))


def _why_that_box(rules: Rules, margin: int, factors: int, level: int) -> str:
    """What, besides the margin, decided the box. It is empty if nothing did, and otherwise ends in a space."""
    earned = grade_for(rules.morale, margin + factors)
    amount = str(margin + factors).replace("-", "−")
    full = [grade.name for grade in rules.morale[max(earned, 1) - 1 : level - 1]]
    reasons = (
        f"Factors of {signed(factors)} make it {amount}. " if factors else "",
        "" if earned else "Any win checks a box. ",
        f"{are_full(full)}. " if full else "",
    )
    return "".join(reasons)


def box_odds(rules: Rules, ours: BattleSide, theirs: BattleSide) -> Odds[int | None]:
    """The odds of each box that our side may check on theirs, as `box_checked` gives it."""

    def box(our_dice: int, their_dice: int) -> int | None:
        result, against = ours.roll.total + our_dice, theirs.roll.total + their_dice
        return box_checked(rules, theirs.army, result, against, ours.factors.total)

    return combined(totals(FOUR), totals(FOUR), box)


def win_chance(rules: Rules, ours: BattleSide, theirs: BattleSide) -> float:
    """The chance that our side wins the roll."""
    return chance(box_odds(rules, ours, theirs), lambda level: level is not None)


def outcome_of(rules: Rules, level: int | None) -> Outcome:
    """A checked morale box, as the damage odds show it."""
    if not level:
        return Outcome("No effect", "unhurt")
    return Outcome(rules.morale[level - 1].name, morale.harm_of(level))


def contact_range(encounter: FudgeEncounter, who: FudgeCombatant, foe: FudgeCombatant) -> float:
    """The distance in metres, centre to centre, within which two armies are in contact."""
    return (who.size + foe.size) / 2 + encounter.rules.battles.contact * encounter.map.grid.cell


def _plan_battle(situation: FudgeSituation) -> FudgePlan:
    encounter, rules, who, foe = situation.encounter, situation.rules, situation.who, situation.other
    backdrop = situation.order.action == BACKDROP
    title = "Battle round" if backdrop else "Give battle"
    if foe is None or not foe.character.army:
        return Plan(Preview(title, refusal="Click an army."))

    # Armies fight in contact, except in a backdrop, which need not be to the map's scale.
    metres, contact = distances.apart(who, foe.at), contact_range(encounter, who, foe)
    apart = not backdrop and (who.floor != foe.floor or metres > contact + 1e-6)

    ours, theirs = sides(encounter, situation.order)
    with_odds, detailed = situation.on_the_card and not apart, rules.options.detailed_battles
    odds = win_chance(rules, ours, theirs) if with_odds else None
    checks = (theirs.roll, theirs.factors) if detailed else (theirs.roll,)
    aside = ("It takes no go, and the armies need not be in contact.",) if backdrop else ()
    shown = Preview(
        f"{title}: {foe.name}",
        checks=(ours.roll, ours.factors) if detailed else (ours.roll,),
        targets=(TargetPreview(foe.id, foe.name, odds, None, checks, f"{metres:,.0f} m", encounter.allied(who, foe)),),
        chance=odds,
        chance_of="to win the roll",
        risks=(("The foe wins it", win_chance(rules, theirs, ours)),) if with_odds else (),
        notes=(
            *aside,
            "Any win checks a box on the loser's morale track. A tie does nothing.",
        ),
        figures=(view.Line("fire", (who.at, foe.at)),) if who.floor == foe.floor else (),
        breaches=(f"Not in contact: march to within {contact:,.0f} m.",) if apart else (),
    )
    return Plan(shown, lambda step: _roll_battle(step, ours, theirs, turn_to_foe=not backdrop))


def _dice_of(side: BattleSide) -> Roll:
    """An army's name is often a plural, which would make "Levies's battle roll"."""
    asked = roll_for(side.who, "battle roll", side.roll.total, "attack")
    return replace(asked, label=f"Battle roll of {side.who.name}")


def _roll_battle(step: FudgeStep, ours: BattleSide, theirs: BattleSide, turn_to_foe: bool) -> None:
    step.start_playing()
    rules, both = step.encounter.rules, (ours, theirs)
    rolls = step.roll_together(*map(_dice_of, both))
    results = [(side.roll.total + dice.total, side) for side, dice in zip(both, rolls, strict=True)]
    (best, winner), (worst, loser) = sorted(results, key=lambda result: -result[0])

    # The loser checks a box, and both heroes' bonuses are used up.
    level = box_checked(rules, loser.army, best, worst, winner.factors.total)
    marks = (*loser.army.marks, level) if level else loser.army.marks
    step.update_character(winner.who.id, army=winner.army.but(bonus=0))
    step.update_character(loser.who.id, army=loser.army.but(bonus=0, marks=marks))

    for side in both:
        step.update_combatant(side.who.id, hiding=False)
    if turn_to_foe:
        step.face(ours.who.id, theirs.who.at)
    effect = f"{loser.who.name}: {rules.morale[level - 1].name if level else 'holding firm'}"
    outcome = (
        _why_that_box(rules, best - worst, winner.factors.total, level) + effect if level else "A tie checks no box"
    )
    step.log(
        "attack",
        f"{winner.who.name} against {loser.who.name}: {verdict(best, worst)}. {outcome}.",
        detail=" ".join(f"{side.who.name}: {side.roll.reasons()}." for side in both),
        actor=winner.who.id,
        target=loser.who.id,
        act=f"{winner.who.name}: {'pressing' if winner is ours else 'beating off'} the attack",
        effect=effect,
        path=(winner.who.at, loser.who.at) if winner.who.floor == loser.who.floor else (),
    )


def roll_backdrop(step: FudgeStep) -> None:
    """Rolls a round of the battle in the background: each backdrop army meets the nearest unbroken foe, once."""
    encounter, met = step.encounter, set[int]()
    for who in encounter.combatants:
        if not (who.character.army and who.character.army.backdrop) or who.id in met:
            continue
        armies = (army for army in step.encounter.combatants if army.character.army)
        unbroken = [army for army in armies if not is_out(army.character, encounter.rules)]
        foes = [army for army in unbroken if not encounter.allied(who, army)]
        if foes and any(army.id == who.id for army in unbroken):
            foe = distances.nearest_first(foes, who.at)[0]
            met |= {who.id, foe.id}
            order = Order(actor=who.id, action=BACKDROP, target=foe.id)
            _roll_battle(step, *sides(step.encounter, order), turn_to_foe=False)


def _plan_heroes_bonus(situation: FudgeSituation) -> FudgePlan:
    """What the heroes did is a bonus on the army's next roll."""
    who, choice = situation.who, count(situation.order, "bonus", "Bonus", (-10, 10), 1)
    bonus = int(choice.value)

    def run(step: FudgeStep) -> None:
        step.update_character(who.id, army=(who.character.army or Army()).but(bonus=bonus))
        step.log("gm", f"{who.name} will make the next roll at {signed(bonus)}.")

    notes = ("For what the heroes did. It counts on this army's next roll only.",)
    return Plan(Preview("Heroes' bonus", (choice,), notes=notes, button="Give"), run)


GIVE_BATTLE = FudgeAction(
    Offer(BATTLE, "Battle", "sword-cross", "An opposed roll against an army in contact.", "combatant"),
    _plan_battle,
    is_army,
)
HEROES_BONUS = FreeAction(
    Offer("heroes", "Heroes", "star", "A bonus on the next roll, for what the heroes did.", gm_only=True),
    _plan_heroes_bonus,
    is_army,
)
BACKDROP_ROUND = FreeAction(
    Offer(
        BACKDROP,
        "Battle round",
        "flag",
        "Roll against an army at any time or distance, as a backdrop.",
        "combatant",
        "Backdrop",
        gm_only=True,
    ),
    _plan_battle,
    is_army,
)
