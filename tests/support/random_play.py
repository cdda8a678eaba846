"""Plays any rule system at random, through the engine, checking what must hold of every state."""

import json
import math
import re
from random import Random

from maps.base.errors import Refusal
from maps.model.body import STANCES
from rules.actions.fight import Act, Begin, Finish, Pass
from rules.actions.movement import Face, Move, TakeStance
from rules.dice.asking import Choose, Seeded
from rules.engine.apply import Applied, apply, preview, turn_of
from rules.engine.orders import Order
from rules.engine.step import Breach
from rules.engine.systems import system_of
from rules.model.encounter import Encounter
from rules.planning.patrols import LetTimePass


class Whim:
    """Seeded dice, and any answer to a choice."""

    def __init__(self, random):
        self.random, self.dice = random, Seeded(random.getrandbits(32))

    def answer(self, key, question):
        if isinstance(question, Choose):
            return self.random.choice(question.options).value
        return self.dice.answer(key, question)


def standing(encounter):
    system = system_of(encounter)
    return [each for each in encounter.combatants if not system.condition(encounter, each).out]


def is_over(encounter):
    left = standing(encounter)
    return all(encounter.allied(left[0], each) for each in left)


def _near(encounter, random, at, spread):
    limits = (encounter.map.width, encounter.map.height)
    return tuple(
        min(max(value + random.uniform(-spread, spread), 0.1), limit - 0.1)
        for value, limit in zip(at, limits, strict=True)
    )


def _aimed(encounter, random, who, offer):
    order, someone = Order(actor=who.id, action=offer.key), random.choice(encounter.combatants)
    things = [thing.id for thing in encounter.map.floor(who.floor).things()]
    aims = {
        "combatant": {"target": someone.id},
        "point": {"point": _near(encounter, random, someone.at, 2)},
        "thing": {"thing": random.choice(things) if things else None},
        "area": {"area": tuple(_near(encounter, random, someone.at, 5) for _ in range(4))},
    }
    assert preview(encounter, order).title, f"{offer.key} has no card before it is aimed"
    return order.but(**aims.get(offer.aims, {}))


def _with_choices(encounter, random, order):
    # Twice, since one choice can bring up others.
    for _ in range(2):
        for choice in preview(encounter, order).choices:
            if random.random() < 0.3 and choice.options:
                order = order.choosing(**{choice.key: random.choice(choice.options).value})
            elif random.random() < 0.3 and choice.span:
                number = random.randint(choice.span[0], min(choice.span[1], choice.span[0] + 3))
                order = order.choosing(**{choice.key: str(number)})
    return order.but(then_move=random.random() < 0.15)


def _allowed(encounter, random, order):
    """An action that carries the order out, if its card has nothing against it."""
    order = _with_choices(encounter, random, order)
    shown = preview(encounter, order)
    for share in (shown.chance, *(each.chance for each in shown.targets), *(risk for _, risk in shown.risks)):
        assert share is None or -1e-9 <= share <= 1 + 1e-9, shown
    return None if shown.refusal or shown.breaches else Act(order)


def _approach(encounter, random, who, foe):
    reach, apart = system_of(encounter).allowance(encounter, who), math.dist(who.at, foe.at)
    metres = min(random.choice([reach.free, reach.free, reach.left]), apart - (who.size + foe.size) / 2 - 0.1)
    if metres < 0.2:
        return None
    return Move(who.id, (tuple(a + (b - a) * metres / apart for a, b in zip(who.at, foe.at, strict=True)),))


def random_action(encounter, random):
    """Mostly attacks and closing in, so that fights end."""
    if encounter.fight is None:
        return random.choice([LetTimePass(), Begin()])
    system, acting = system_of(encounter), turn_of(encounter).acting
    if not acting:
        return None
    who = encounter.combatant(random.choice(acting))
    foes = [each for each in standing(encounter) if not encounter.allied(who, each)] or [who]
    foe, kind = min(foes, key=lambda each: math.dist(each.at, who.at) * random.uniform(1, 2)), random.random()
    if kind < 0.55:
        order = system.tactics.upkeep(encounter, who) or random.choice(system.tactics.attacks(encounter, who, foe))[1]
        action = _allowed(encounter, random, order) or _approach(encounter, random, who, foe)
    elif kind < 0.8:
        action = _allowed(
            encounter, random, _aimed(encounter, random, who, random.choice(system.offers(encounter, who)))
        )
    elif kind < 0.88:
        action = Move(who.id, (_near(encounter, random, who.at, 3),))
    elif kind < 0.93:
        action = TakeStance(who.id, random.choice((*STANCES, "standing", "standing")))
    else:
        action = Face(who.id, random.uniform(0, 360)) if kind < 0.96 else None
    return action or Pass((who.id,))


def check_state(encounter):
    """It survives saving, and answers all that the window asks. Gives what was saved."""
    system = system_of(encounter)
    # The log only grows, and is checked once at the end.
    bare = encounter.but(log=type(encounter.log)())
    saved = bare.model_dump_json()
    loaded = Encounter.model_validate(json.loads(saved), context=system)
    assert loaded.model_dump_json() == saved
    assert (loaded.fight, loaded.rules) == (encounter.fight, encounter.rules)
    assert [each.character for each in loaded.combatants] == [each.character for each in encounter.combatants]
    for who in encounter.combatants:
        assert system.describe(loaded, who) == system.describe(encounter, who)
        assert system.allowance(encounter, who).left >= 0
        system.rings(encounter, who)
    system.figures(encounter, encounter.map.floors[0].id)
    assert turn_of(loaded) == turn_of(encounter)
    return saved


def play_at_random(encounter, seed, most=400, meddle=None):
    """Begins a fight and plays until one side is left, or for `most` actions. Gives the last state in the fight.

    `meddle(encounter, random)` may give an action of the GM's to apply in place of a combatant's.
    """
    random, history = Random(seed), []
    action = Begin()
    for _ in range(most):
        try:
            result = apply(encounter, action, Whim(random))
        except Breach:
            assert isinstance(action, Move), action
            result = apply(encounter, Pass((action.who,)), Whim(random))
        except Refusal as refusal:
            raise AssertionError(f"{action} was offered and then refused: {refusal}") from refusal
        assert isinstance(result, Applied)
        encounter = result.encounter
        history.append((encounter, check_state(encounter)))
        if is_over(encounter):
            break
        action = (meddle and meddle(encounter, random)) or random_action(encounter, random)
        assert action, "nobody has a go, though two sides still stand"
    check_state(apply(encounter, Finish(), Whim(random)).encounter)
    assert type(encounter.log).model_validate_json(encounter.log.model_dump_json()) == encounter.log
    for snapshot, saved in history:
        assert snapshot.but(log=type(snapshot.log)()).model_dump_json() == saved, "an earlier snapshot has changed"
    return encounter


def check_what_onlookers_hear(end, cast):
    """Each line that onlookers get from the log holds no number, and of the cast's names only its own subject's."""
    told = [(words, who) for e in end.log.events() for words, who in ((e.act, e.actor), (e.effect, e.target)) if words]
    assert told
    names = {who.id: who.name for state in end.states for who in state.combatants}
    for words, who in told:
        assert [name for name in cast if name in words] == ([names[who]] if who else [])
        assert not re.search(r"\d", words)
