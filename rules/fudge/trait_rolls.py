"""Rolls outside the blows of a fight: any trait, hiding and spotting, and forcing an initiative check."""

from dataclasses import dataclass, replace

from rules.asking import Option, options
from rules.fudge.attack_odds import hits_against
from rules.fudge.blanks import Risk
from rules.fudge.defence import Bar
from rules.fudge.fight import Fighter, Fray, Play, footing, pacing, refoot
from rules.fudge.initiative import initiative
from rules.fudge.ladder import FAIR, IMPOSSIBLE, rated, rung, rungs, verdict, word
from rules.fudge.offer_handler import Handler, any_person, free, other
from rules.fudge.traits import HOPELESS, hopeless, rating, roll_for
from rules.fudge.wielding import Card
from rules.modifiers import Check
from rules.odds import chance
from rules.orders import Choice, Offer, Order, Preview, Prospect


@dataclass(frozen=True)
class Trial:
    """A trait against a difficulty, or against someone."""

    who: Fighter
    trait: str
    check: Check
    against: Check
    bar: Bar
    choices: tuple[Choice, ...] = ()
    rival: Fighter | None = None

    def preview(self, title: str, chance_of: str) -> Preview:
        odds = 0.0 if hopeless(self.check) else min(1.0, chance(hits_against(self.check.total, self.bar, Risk()), bool))
        if self.rival is None:
            return Preview(title, self.choices, (self.check, self.against), (), odds, chance_of)
        prospect = Prospect(self.rival.id, self.rival.name, odds, checks=(self.against,))
        return Preview(title, self.choices, (self.check,), (prospect,), odds, chance_of)

    def roll(self, step: Play) -> tuple[int, int, bool]:
        """Its result, what that was up against, and whether it succeeded."""
        step.start_playing()
        theirs = [roll_for(self.rival, self.against.modifiers[0].label)] if self.rival and self.bar.rolled else []
        own, *others = step.roll_together(roll_for(self.who, self.trait), *theirs)
        result, dice = self.check.total + own.total, sum(each.total for each in others)
        return result, self.bar.level + dice, self.bar.degree(result, dice) is not None and not hopeless(self.check)


def _remember(step: Play, who: int, trait: str, result: int) -> None:
    step.revise(who, earlier={**step[who].character.earlier, trait: result})


def _traits(encounter: Fray, who: Fighter) -> tuple[Option, ...]:
    """Its own traits, then those that play a role."""
    character = who.character
    names = [
        *(each.name for each in character.traits),
        *(character.trait(role)[0] for _, role in encounter.rules.roles),
    ]
    return tuple(Option(name, f"{name}: {word(character.trait(name)[1])}") for name in dict.fromkeys(names))


def _own(encounter: Fray, who: Fighter, order: Order, names: str) -> tuple[str, Check]:
    trait = who.character.trait(names)[0]
    return trait, rated("trait", trait, order.overrides, *rating(encounter, who, names))


def _unopposed(encounter: Fray, who: Fighter, order: Order) -> Trial:
    card = Card(order)
    trait, check = _own(encounter, who, order, card.pick("trait", "Trait", _traits(encounter, who)))
    level = int(card.pick("difficulty", "Difficulty", rungs(IMPOSSIBLE), str(FAIR)))
    against = rated("difficulty", "Difficulty", order.overrides, rung("difficulty", "Set at", level), rolled=False)
    return Trial(who, trait, check, against, Bar(against.total, False), tuple(card.choices))


def _resistance(encounter: Fray, rival: Fighter, order: Order, card: Card, names: str) -> tuple[Check, Bar]:
    """The rival rolls, or offers a fixed difficulty: its trait, or its last roll of it."""
    trait = rival.character.trait(names)[0]
    ways = options(roll="Rolls now", level="Their level is the difficulty")
    ways = ways if encounter.rules.options.opposed else ways[::-1]
    if (earlier := rival.character.earlier.get(trait)) is not None:
        ways += (Option("earlier", f"Their earlier roll: {word(earlier)}"),)
    standing = order.action == "spot" or not encounter.rules.options.opposed
    way = card.pick("way", "They", ways, "earlier" if standing else "")
    reasons = [rung("earlier", trait, earlier or 0)] if way == "earlier" else rating(encounter, rival, names)
    check = rated(f"against:{rival.id}", f"{rival.name}'s {trait}", order.overrides, *reasons, rolled=way == "roll")
    if way != "roll":
        return check, Bar(check.total, False)
    floor = encounter.rules.combat.floor
    return check, Bar(floor, False) if hopeless(check) else Bar(check.total, True, floor, False)


def _opposed(encounter: Fray, who: Fighter, rival: Fighter, order: Order) -> Trial:
    card, roles = Card(order), encounter.rules.roles
    if order.action == "spot":
        own, theirs = roles.perception, roles.stealth
    else:
        own = card.pick("trait", "Trait", _traits(encounter, who))
        theirs = card.pick("theirs", "Against", _traits(encounter, rival), own)
    against, bar = _resistance(encounter, rival, order, card, theirs)
    return Trial(who, *_own(encounter, who, order, own), against, bar, tuple(card.choices), rival)


def _roll(step: Play, trial: Trial) -> None:
    result, against, succeeds = trial.roll(step)
    _remember(step, trial.who.id, trial.trait, result)
    rival = f" against {trial.against.label}" if trial.rival else ""
    words = "too many actions" if hopeless(trial.check) else trial.bar.words(result, against - trial.bar.level)
    text = f"{trial.who.name}'s {trial.trait}{rival}: {words}. {'Success' if succeeds else 'Failure'}."
    step.tell("roll", text, detail=trial.check.reasons(), actor=trial.who.id)


def _opposed_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    title, rival = "Spot" if order.action == "spot" else "Opposed roll", other(encounter, order)
    if rival is None or rival.character.army:
        return Preview(title, refusal="Click a target.")
    shown = _opposed(encounter, who, rival, order).preview(title, "to spot" if order.action == "spot" else "to win")
    return (
        replace(shown, refusal=f"{rival.name} is not hiding.") if order.action == "spot" and not rival.hiding else shown
    )


def _spot(step: Play, who: Fighter, order: Order) -> None:
    rival = step.encounter.combatant(order.target)
    result, against, spots = _opposed(step.encounter, who, rival, order).roll(step)
    step.amend(rival.id, hiding=not spots)
    text = f"{who.name} {'spots' if spots else 'does not spot'} {rival.name}: {verdict(result, against)}."
    step.tell("roll", text, actor=who.id, target=rival.id, effect=f"{rival.name} is spotted" if spots else "")


def _hide_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    _, check = _own(encounter, who, order, encounter.rules.roles.stealth)
    notes = ("The result is the difficulty for whoever looks. An attack gives the hider away.",)
    return Preview("Hide", checks=(check,), notes=notes, refusal=HOPELESS if hopeless(check) else "")


def _hide(step: Play, who: Fighter, order: Order) -> None:
    step.start_playing()
    trait, check = _own(step.encounter, who, order, step.encounter.rules.roles.stealth)
    result = check.total + step.roll(roll_for(who, trait)).total
    _remember(step, who.id, trait, result)
    step.amend(who.id, hiding=True)
    step.tell("roll", f"{who.name} hides: {word(result)}.", detail=check.reasons(), actor=who.id)


def _come_out(step: Play, who: Fighter, order: Order) -> None:
    step.amend(who.id, hiding=False)
    step.narrate(who.id, "comes out of hiding")


def _timing(encounter: Fray, who: Fighter, rival: Fighter, order: Order) -> Trial:
    own, theirs = (
        rated(f"initiative:{each.id}", f"{each.name}'s initiative", order.overrides, *initiative(encounter, each))
        for each in (who, rival)
    )
    return Trial(who, "initiative", own, theirs, Bar(theirs.total, True, None, False), rival=rival)


def _force_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    title, rival = "Force an initiative check", other(encounter, order)
    if rival is None:
        return Preview(title, refusal="Click a target.")
    late = [each.name for each in (rival, who) if footing(encounter, each.id).started]
    return replace(
        _timing(encounter, who, rival, order).preview(title, "to go first"),
        notes=("Both use these rolls for this round.",),
        breaches=tuple(f"{name} has already begun to act this round." for name in late),
    )


def _force(step: Play, who: Fighter, order: Order) -> None:
    rival = step.encounter.combatant(order.target)
    result, against, _ = _timing(step.encounter, who, rival, order).roll(step)
    refoot(step, who.id, forced=result, place=result)
    refoot(step, rival.id, forced=against, place=against)
    step.tell("roll", f"{who.name} throws off {rival.name}'s timing: {verdict(result, against)}.", actor=who.id)


HANDLERS = free(
    Handler(
        Offer("roll", "Roll a trait", "dice-multiple", "Any trait against a difficulty.", group="Rolls"),
        lambda encounter, who, order: _unopposed(encounter, who, order).preview("Roll a trait", "to succeed"),
        lambda step, who, order: _roll(step, _unopposed(step.encounter, who, order)),
    ),
    Handler(
        Offer(
            "oppose",
            "Opposed roll",
            "scale-balance",
            "Any trait against another's, or their earlier roll.",
            "combatant",
            "Rolls",
        ),
        _opposed_preview,
        lambda step, who, order: _roll(
            step, _opposed(step.encounter, who, step.encounter.combatant(order.target), order)
        ),
    ),
    Handler(
        Offer("hide", "Hide", "eye-off", "Roll to hide. Attacks from hiding catch foes unaware.", group="Rolls"),
        _hide_preview,
        _hide,
    ),
    Handler(
        Offer("come_out", "Stop hiding", "eye", "Come out into view.", group="Rolls", instant=True),
        lambda encounter, who, order: Preview("Stop hiding", button="Come out"),
        _come_out,
        lambda encounter, who: who.hiding,
    ),
    Handler(
        Offer("spot", "Spot", "eye", "Look for someone who is hiding.", "combatant", "Rolls"), _opposed_preview, _spot
    ),
    Handler(
        Offer(
            "force",
            "Force an initiative check",
            "timer-alert",
            "Throw off a foe's timing before they act.",
            "combatant",
            "Rolls",
        ),
        _force_preview,
        _force,
        lambda encounter, who: (
            any_person(encounter, who) and bool(encounter.fight) and pacing(encounter) == "alternating"
        ),
        "forced_checks",
    ),
)
