"""Hiding, spotting and ambush: Stealth against Awareness."""

from rules import ground
from rules.fnff.fight import Fight, Firefight, Person, Play, refoot
from rules.fnff.situation import Plan, Situation
from rules.fnff.tasks import chance_to_beat, check_of, roll_checks
from rules.modifiers import Check, Overrides
from rules.orders import Preview, Prospect

_PLAIN = Overrides()


def _stealth(who: Person, overrides: Overrides = _PLAIN) -> Check:
    return check_of(who, f"stealth:{who.id}", "Stealth", overrides, "intelligence", "stealth")


def _awareness(who: Person, overrides: Overrides = _PLAIN) -> Check:
    return check_of(who, "awareness", "Awareness", overrides, "intelligence", "awareness")


def _opponents(encounter: Firefight, who: Person) -> list[Person]:
    return [each for each in encounter.on_floor(who.floor) if not (each.character.out or encounter.allied(who, each))]


def _reveal(step: Play, hider: Person, text: str) -> None:
    step.amend(hider.id, hiding=False)
    step.tell("action", text, target=hider.id, effect=f"{hider.name} is spotted")


def begin(step: Play) -> None:
    """A hider who beats any opponent has a free phase, in which those beaten are unaware of it."""
    now = step.encounter
    hiders = [each for each in now.combatants if each.hiding and not each.character.out and _opponents(now, each)]
    watchers = list({each.id: each for hider in hiders for each in _opponents(now, hider)}.values())
    totals = roll_checks(
        step, [*((each, _stealth(each)) for each in hiders), *((each, _awareness(each)) for each in watchers)]
    )
    alertness = {each.id: total for each, total in zip(watchers, totals[len(hiders) :], strict=True)}
    fooled_by: dict[int, list[int]] = {}
    for hider, total in zip(hiders, totals, strict=False):
        against = _opponents(now, hider)
        fooled = [each for each in against if total > alertness[each.id]]
        for each in fooled:
            fooled_by.setdefault(each.id, []).append(hider.id)
        text = f"{hider.name} surprises {', '.join(each.name for each in fooled) or 'nobody'}."
        step.tell(
            "save", text, detail=f"Stealth {total} against " + ", ".join(f"{e.name} {alertness[e.id]}" for e in against)
        )
        if spotter := next((e for e in against if e not in fooled and ground.line(now, e, hider).seen), None):
            _reveal(step, hider, f"{spotter.name} spots {hider.name}.")
    ambushers = tuple(each.id for each in hiders if any(each.id in ids for ids in fooled_by.values()))
    step.change(fight=Fight(turn=0 if ambushers else 1, ambushers=ambushers))
    for who, ids in fooled_by.items():
        refoot(step, who, unaware_of=tuple(ids))
    step.tell("clock", "Ambush: a free phase before turn 1." if ambushers else "Turn 1, phase 1.")


def hide(now: Situation) -> Plan:
    """Hides, or stops hiding."""
    who, title = now.who, "Stop hiding" if now.who.hiding else "Hide"

    def run(step: Play) -> None:
        step.amend(who.id, hiding=not who.hiding)
        step.tell("gm", f"{who.name} {'comes out of hiding' if who.hiding else 'hides'}.")

    return Plan(Preview(title, free=True, button=title), run)


def spot(now: Situation) -> Plan:
    who, overrides = now.who, now.order.overrides
    hiders = [
        each for each in _opponents(now.encounter, who) if each.hiding and ground.line(now.encounter, who, each).seen
    ]
    own, theirs = _awareness(who, overrides), [(each, _stealth(each, overrides)) for each in hiders]

    def run(step: Play) -> None:
        total, *against = roll_checks(step, [(who, own), *theirs])
        found = [(each, stealth) for each, stealth in zip(hiders, against, strict=True) if total >= stealth]
        for each, stealth in found:
            _reveal(step, each, f"{who.name} spots {each.name} ({total} against {stealth}).")
        if not found:
            step.tell("action", f"{who.name} spots nobody, with {total}.")

    hidden = tuple(
        Prospect(e.id, e.name, 1 - chance_to_beat(check, own), checks=(check,), note="hiding") for e, check in theirs
    )
    notes = () if hidden else ("Nobody is hiding in sight.",)
    return Plan(Preview("Look for hiders", checks=(own,), prospects=hidden, notes=notes, free=True), run)
