"""Armies: the opposed roll, the heroes' bonus, and a battle as a backdrop."""

from dataclasses import dataclass, replace

from rules import ground, view
from rules.fudge import morale
from rules.fudge.character import Army
from rules.fudge.fight import Fighter, Fray, Play
from rules.fudge.ladder import FOUR, rated, signed, verdict
from rules.fudge.offer_handler import Handler, any_army, free, other
from rules.fudge.traits import roll_for
from rules.fudge.wounds import grade_for, is_out
from rules.modifiers import Check
from rules.odds import Odds, chance, combined, totals
from rules.orders import Offer, Order, Preview, Prospect, count
from rules.system import Outcome

BATTLE, BACKDROP = "battle", "backdrop"


@dataclass(frozen=True)
class Host:
    """One side of a battle roll."""

    who: Fighter
    army: Army
    roll: Check
    factors: Check
    """What is added to the margin when it wins."""


def _host(encounter: Fray, order: Order, who: Fighter, foe: Fighter) -> Host:
    rules, army = encounter.rules, who.character.army or Army()
    roll = rated(f"battle:{who.id}", who.name, order.overrides, *morale.battle_roll(army, rules))
    resisting = filter(None, morale.defensive_factor(foe.character.army or Army(), rules))
    theirs = [replace(each, value=-each.value, label=f"Foe's: {each.label}", shown="") for each in resisting]
    reasons = [*morale.offensive_factor(army), *theirs] if rules.options.detailed_battles else []
    factors = Check.of(f"factors:{who.id}", f"If {who.name} wins", None, *reasons).overruled(order.overrides)
    return Host(who, army, roll, replace(factors, shown=signed(factors.total)))


def hosts(encounter: Fray, order: Order) -> tuple[Host, Host]:
    who, foe = encounter.combatant(order.actor), encounter.combatant(order.target)
    return _host(encounter, order, who, foe), _host(encounter, order, foe, who)


def _blow(encounter: Fray, winner: Host, loser: Host, own: int, theirs: int) -> int | None:
    """The level of the box that these dice check for the loser; 0 for none, and None if it has not lost."""
    rules, result = encounter.rules, winner.roll.total + own
    margin = result - loser.roll.total - theirs
    if margin <= 0 or result < rules.combat.floor:
        return None
    level = grade_for(rules.morale, margin + winner.factors.total)
    return level and morale.box_for(loser.army, rules, level)


def blows(encounter: Fray, winner: Host, loser: Host) -> Odds[int | None]:
    return combined(totals(FOUR), totals(FOUR), lambda own, theirs: _blow(encounter, winner, loser, own, theirs))


def win_chance(encounter: Fray, winner: Host, loser: Host) -> float:
    return chance(blows(encounter, winner, loser), lambda level: level is not None)


def outcome_of(encounter: Fray, level: int | None) -> Outcome:
    if not level:
        return Outcome("No effect", "unhurt")
    return Outcome(encounter.rules.morale[level - 1].name, morale.harm_of(level))


def contact_range(encounter: Fray, who: Fighter, foe: Fighter) -> float:
    return (who.size + foe.size) / 2 + encounter.rules.battles.contact * encounter.map.grid.cell


def cannot_fight(who: Fighter, foe: Fighter | None) -> str:
    return "" if foe and foe.character.army else "Click an army."


def _preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    foe, backdrop = other(encounter, order), order.action == BACKDROP
    title = "Battle round" if backdrop else "Give battle"
    if foe is None or cannot_fight(who, foe):
        return Preview(title, refusal=cannot_fight(who, foe))
    ours, theirs = hosts(encounter, order)
    metres, detailed = ground.apart(who, foe.at), encounter.rules.options.detailed_battles
    apart = not backdrop and (who.floor != foe.floor or metres > contact_range(encounter, who, foe) + 1e-6)
    odds = None if apart else win_chance(encounter, ours, theirs)
    checks = (theirs.roll, theirs.factors) if detailed else (theirs.roll,)
    return Preview(
        f"{title}: {foe.name}",
        checks=(ours.roll, ours.factors) if detailed else (ours.roll,),
        prospects=(Prospect(foe.id, foe.name, odds, None, checks, f"{metres:,.0f} m", encounter.allied(who, foe)),),
        chance=odds,
        chance_of="to win the roll",
        risks=() if apart else (("The foe wins it", win_chance(encounter, theirs, ours)),),
        figures=(view.Line("fire", (who.at, foe.at)),) if who.floor == foe.floor else (),
        breaches=(f"Not in contact: march to within {contact_range(encounter, who, foe):,.0f} m.",) if apart else (),
    )


def _clash(step: Play, who: Fighter, order: Order) -> None:
    step.start_playing()
    encounter, both = step.encounter, hosts(step.encounter, order)
    rolls = step.roll_together(*(roll_for(each.who, "battle roll") for each in both))
    ranked = sorted(zip(both, rolls, strict=True), key=lambda each: -each[0].roll.total - each[1].total)
    (winner, own), (loser, theirs) = ranked
    level = _blow(encounter, winner, loser, own.total, theirs.total)
    step.revise(winner.who.id, army=winner.army.but(bonus=0))
    step.revise(loser.who.id, army=loser.army.but(bonus=0, marks=loser.army.marks + ((level,) if level else ())))
    for each in both:
        step.amend(each.who.id, hiding=False)
    if order.action == BATTLE:
        step.face(who.id, both[1].who.at)
    words = verdict(winner.roll.total + own.total, loser.roll.total + theirs.total)
    effect = f"{loser.who.name}: {encounter.rules.morale[level - 1].name if level else 'holding firm'}"
    step.tell(
        "attack",
        f"{winner.who.name} against {loser.who.name}: {words}. {effect}.",
        detail=" ".join(f"{each.who.name}: {each.roll.reasons()}." for each in both),
        actor=winner.who.id,
        target=loser.who.id,
        act=f"{winner.who.name}: pressing the attack",
        effect=effect,
        path=(winner.who.at, loser.who.at) if winner.who.floor == loser.who.floor else (),
    )


def roll_backdrop(step: Play) -> None:
    """Each backdrop army meets the nearest unbroken foe, once."""
    encounter, met = step.encounter, set[int]()
    for who in encounter.combatants:
        standing = [
            each
            for each in step.encounter.combatants
            if each.character.army and not is_out(each.character, encounter.rules)
        ]
        foes = [each for each in standing if not encounter.allied(who, each)]
        ready = who.character.army and who.character.army.backdrop and any(each.id == who.id for each in standing)
        if ready and foes and who.id not in met:
            foe = ground.nearest_first(foes, who.at)[0]
            met |= {who.id, foe.id}
            _clash(step, step[who.id], Order(actor=who.id, action=BACKDROP, target=foe.id))


def _bonus_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    choice = count(order, "bonus", "Bonus", (-10, 10), 1)
    notes = ("For what the heroes did. It counts on this army's next roll only.",)
    return Preview("Heroes' bonus", (choice,), notes=notes, button="Give")


def _give_bonus(step: Play, who: Fighter, order: Order) -> None:
    bonus = int(_bonus_preview(step.encounter, who, order).choices[0].value)
    step.revise(who.id, army=(who.character.army or Army()).but(bonus=bonus))
    step.tell("gm", f"{who.name} will make the next roll at {signed(bonus)}.")


HANDLERS = (
    Handler(
        Offer(BATTLE, "Battle", "sword-cross", "An opposed roll against an army in contact.", "combatant"),
        _preview,
        _clash,
        any_army,
    ),
    *free(
        Handler(
            Offer("heroes", "Heroes", "star", "A bonus on the next roll, for what the heroes did."),
            _bonus_preview,
            _give_bonus,
            any_army,
        ),
        Handler(
            Offer(
                BACKDROP,
                "Battle round",
                "flag",
                "Roll against an army at any time or distance, as a backdrop.",
                "combatant",
                "Backdrop",
            ),
            _preview,
            _clash,
            any_army,
        ),
    ),
)
