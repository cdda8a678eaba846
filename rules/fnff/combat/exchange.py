"""Playing an attack out, from noticing it to the wounds, and showing it on the card beforehand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from maps.base.words import plural
from maps.model.map import Point
from rules.battlefield import distances
from rules.battlefield.destruction.breakage import break_panes
from rules.battlefield.gunfire.locations import universal_called_shot
from rules.dice.modifiers import Check
from rules.engine.orders import TargetPreview
from rules.firefight.combat.hits import Hit, Landed, roll_hits, seen_as
from rules.firefight.combat.range_bands import band_in_words, range_in_words
from rules.firefight.model.fight import holder_of
from rules.firefight.turn import aim
from rules.fnff.combat import damage
from rules.fnff.combat.attack import Attack, OpposedRoll, roll_attack
from rules.fnff.combat.defence import Defence
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import FnffCombatant, FnffStep, combat_state, update_combat_state
from rules.fnff.model.gear import Weapon
from rules.model.events import Form, Strike


@dataclass(frozen=True)
class Exchange:
    """How an attack went: the total of each roll, and the hits on all its targets."""

    totals: list[int]
    hits: int


def hindrances(situation: Situation, weapon: Weapon) -> tuple[str, ...]:
    """The rules that using this weapon would break."""
    found = []
    if not situation.character.can_wield(weapon):
        found.append(f"{situation.who.name} has no sound arm for that weapon.")
    if not weapon.melee and holder_of(situation.encounter, situation.who.id):
        found.append(f"{situation.who.name} is held, and must escape first.")
    return tuple(found)


def _target_preview(situation: Situation, defence: Defence, chance: float) -> TargetPreview:
    target, approach = defence.target, defence.approach
    note = range_in_words(approach.line, approach.band)
    if defence.notice:
        note += f", from {'behind' if approach.line.from_behind else 'the dark'} (notices on {defence.notice.needs})"
    elif target and not defence.rolled:
        note += ", helpless" if target.character.out else ", unaware"
    if shields := [other.name for other in situation.encounter.combatants if other.id in defence.shielded_by]:
        note += f", safe from a shell that hits {' or '.join(shields)}"
    if target is None:
        return TargetPreview(None, defence.name, chance, None, defence.checks, note)
    friend = situation.encounter.allied(situation.who, target)
    through = defence.among if approach.through else ()
    return TargetPreview(
        target.id,
        target.name,
        chance,
        defence.line,
        defence.checks,
        note,
        friend,
        through,
        band_in_words(approach.band),
    )


def target_previews(situation: Situation, attack: Attack) -> tuple[TargetPreview, ...]:
    """The card's row for each defender, with the chance of a hit."""
    return tuple(
        _target_preview(situation, defence, chance)
        for defence, chance in zip(attack.defences, attack.chances(), strict=True)
    )


def face_and_reveal(step: FnffStep, attack: Attack, towards: Point) -> None:
    """Turns the attacker to the target, and ends any hiding and any aim at something else."""
    who = attack.who
    step.face(who.id, towards)
    step.update_combatant(who.id, hiding=False)
    if not attack.to_hit.check.has("aim"):
        aim.lose(step, who.id)
    if attack.to_hit.check.has("turning"):
        update_combat_state(step, who.id, turned=True)


def _notice(step: FnffStep, attack: Attack) -> list[Check]:
    """Gives those attacked from behind their roll, and returns the check with which each defender meets the attack."""
    rolls = (defence.notice.roll for defence in attack.defences if defence.notice)
    dice = iter(step.roll_together(*(replace(roll, purpose="defence", goal="to see it coming") for roll in rolls)))
    checks = []
    for defence in attack.defences:
        aware, name = defence.rolled is not None, defence.name

        # Whoever notices a threat from behind turns to it, at -2 for the phase.
        if defence.notice and (target := defence.target):
            die = next(dice).total
            aware, detail = defence.notice.met_by(die), defence.notice.working(die)
            if aware and not defence.approach.line.from_behind:
                step.log("save", f"{name} notices the attack from the dark.", detail=detail, target=target.id)
            elif aware:
                step.update_combatant(target.id, facing=distances.heading(target, attack.who.at))
                update_combat_state(step, target.id, turned=True)
                step.log("save", f"{name} notices and turns.", detail=detail, target=target.id, effect=f"{name} turns")
            else:
                step.log("save", f"{name} does not see it coming.", detail=detail, target=target.id)

        # Whoever fails stays unaware of this attacker for the phase.
        if defence.target and not aware:
            unaware_of = combat_state(step.encounter, defence.target.id).unaware_of
            update_combat_state(step, defence.target.id, unaware_of=tuple(dict.fromkeys((*unaware_of, attack.who.id))))
        checks += [check for check in [defence.rolled if aware else defence.fixed] if check]
    return checks


def _hits(step: FnffStep, attack: Attack, opposed: OpposedRoll) -> list[Hit]:
    """The hits that one roll puts on its defender."""
    defence, among = opposed.defence, opposed.defence.among
    if not (opposed.hits and defence.target and attack.damage):
        return []

    # A called shot lands where it was called, unless the Universal Called Shot Table says otherwise.
    if called := attack.called:
        struck = (
            universal_called_shot(step, attack.who.id, defence.target.id, called, among) if attack.by_table else called
        )
        if struck is None:
            return []
        among = (struck,)
    return [Hit(defence.target.id, attack.damage, among, defence.cover, opposed.margin)] * opposed.hits


def _stray_hits(attack: Attack, opposed_rolls: Sequence[OpposedRoll]) -> list[Hit]:
    """The hits on those in the way of the shot [house]."""
    return [
        Hit(person.id, attack.damage, bystander.defence.among, bystander.defence.cover)
        for bystander in attack.bystanders
        if (person := bystander.defence.target) and attack.damage
        for opposed in opposed_rolls
        for _ in range(bystander.hits(opposed.check, opposed.margin, attack.most))
    ]


def _log_strays(step: FnffStep, attack: Attack, landed: Sequence[Landed]) -> None:
    for bystander in attack.bystanders:
        person = bystander.defence.target
        if person and (struck := [landing for landing in landed if landing.hit.target == person.id]):
            text = f"{person.name} is in the way, and takes {plural(len(struck), 'round')}."
            step.log("attack", text, target=person.id, effect=seen_as(person.name, struck))


def score_in_words(opposed_rolls: Sequence[OpposedRoll], hits: int) -> str:
    """How the rolls against one defender went, for the log: "a hit (18 against 15)"."""
    rolls = ", then ".join(f"{opposed.attack} against {opposed.against}" for opposed in opposed_rolls)
    if hits:
        return f"{'a hit' if hits == 1 else plural(hits, 'hit')} ({rolls})"
    if shield := next((opposed.shield for opposed in opposed_rolls if opposed.shield and opposed.margin > 0), ""):
        return f"shielded by {shield} ({rolls})"
    if any(opposed.hits for opposed in opposed_rolls):
        return f"the called shot goes wide ({rolls})"
    return f"{'no rounds left' if any(opposed.margin > 0 for opposed in opposed_rolls) else 'a miss'} ({rolls})"


def workings(opposed_rolls: Sequence[OpposedRoll]) -> str:
    """The dice and modifiers behind these rolls, for the log."""
    return "\n".join(opposed.working for opposed in opposed_rolls)


def seen_doing(who: FnffCombatant, verb: str) -> str:
    """What onlookers see the attacker do, without the target: "Scar fires a burst"."""
    return f"{who.name} {verb.removesuffix(' at')}"


def strike_of(attack: Attack, form: Form = "shot", hits: int = 0) -> Strike:
    """What an attack looks like. Shots that share a roll are a burst."""
    return Strike(
        form="burst" if form == "shot" and attack.most > 1 else form, rounds=attack.repeats * attack.most, hits=hits
    )


def play_out(
    step: FnffStep, attack: Attack, verb: str, area: Point | None = None, seen: bool = True, look: Strike | None = None
) -> Exchange:
    """Rolls an attack from start to finish, and logs it.

    `verb` follows the attacker's name, and its last word leads to the target's: "fires a burst at".
    An attack on an `area` is told first and then each defender apart. `seen` is off when onlookers have nothing new
    to see the attacker do. `look` is for whatever does not look like plain gunfire.
    """
    who = attack.who
    step.aside(f"{seen_doing(who, verb)}." if area else f"{who.name} {verb} {attack.defences[0].name}.")

    # Those attacked from behind may notice. Then attack and defences are rolled together.
    totals, opposed_rolls = roll_attack(step, attack, _notice(step, attack))
    for defence in attack.defences:
        own = [opposed for opposed in opposed_rolls if opposed.defence is defence]
        step.aside(f"{who.name} against {defence.name}: {score_in_words(own, sum(opposed.hits for opposed in own))}.")

    # Each hit rolls its location and its damage.
    aimed = [hit for opposed in opposed_rolls for hit in _hits(step, attack, opposed)]
    landed = roll_hits(step, who.id, [*_stray_hits(attack, opposed_rolls), *aimed])

    # The log tells of the attack before the wounds that it causes.
    act, look = seen_doing(who, verb) if seen else "", look or strike_of(attack)
    if area:
        text = f"{act}: {' and '.join(map(str, totals))}{'' if opposed_rolls else ', with nobody in the way'}."
        step.log(
            "attack",
            text,
            detail=attack.to_hit.check.reasons(),
            actor=who.id,
            act=act,
            path=(who.at, area),
            strike=look,
        )
    for defence in attack.defences:
        if target := defence.target:
            own = [opposed for opposed in opposed_rolls if opposed.defence is defence]
            struck = [landing for landing in landed if landing.hit.target == target.id]
            hits = len(struck) if attack.damage else sum(opposed.hits for opposed in own)
            lead = target.name if area else f"{who.name} {verb} {target.name}"
            step.log(
                "attack",
                f"{lead}: {score_in_words(own, hits)}.",
                detail=workings(own),
                actor=None if area else who.id,
                target=target.id,
                act="" if area else act,
                effect=_effect(target.name, struck, hits),
                path=() if area else (who.at, target.at),
                strike=look.but(hits=hits),
            )

    _log_strays(step, attack, landed)
    break_panes(step, who, attack.panes)
    damage.inflict(step, landed)
    return Exchange(totals, len(aimed) if attack.damage else sum(opposed.hits for opposed in opposed_rolls))


def _effect(name: str, struck: Sequence[Landed], hits: int) -> str:
    if struck:
        return seen_as(name, struck)
    return f"{name} is grabbed" if hits else f"The attack misses {name}"
