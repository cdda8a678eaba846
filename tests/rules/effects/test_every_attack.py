"""Each rule system says what its attacks look like."""

import pytest

from rules.actions.fight import Act, Begin, Pass
from rules.engine.apply import play, preview, turn_of
from rules.engine.orders import Order
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.model.encounter import Encounter
from tests.support.floors.floor_plans import map_of, rectangle
from tests.support.play import as_gm
from tests.support.stage import encounter_on, modern_rules, ready_made


def strikes_of(start: Encounter, order):
    state = play(start, Act(order), anyway=True)
    state = play(state, Pass(turn_of(state).acting), anyway=True)
    return [event.strike for event in state.log.events() if event.strike and event.path and event.actor == 1]


def every_strike(system):
    """What comes of each attack and offer of every ready-made character, with each weapon, near and far."""
    empty = encounter_on(map_of(), system, [], rules=modern_rules(system))
    rules = system_of(empty)
    for template in range(len(rules.templates(empty.rules))):
        who = ready_made(system, "Ada", (5.5, 5.5), 1, template)
        for at in (6.5, 5.5), (13.5, 5.5):
            cast = [who, ready_made(system, "Thug", at, 2, facing=180)]
            start = as_gm(encounter_on(map_of(), system, cast, rules=empty.rules), Begin())
            ada, thug = start.combatants
            area = rectangle(at[0] - 1, 4, at[0] + 1, 7)
            orders = [order for _, order in rules.tactics.attacks(start, ada, thug)]
            pointed = (offer for offer in rules.offers(start, ada) if offer.aims in ("point", "area"))
            orders += [Order(actor=1, action=offer.key, point=at, area=area) for offer in pointed]
            for order in orders:
                if not preview(start, order).refusal:
                    yield from strikes_of(start, order)


@pytest.mark.parametrize("system", NAMES)
def test_guns_say_how_they_fire(system):
    by_form = {}
    for strike in every_strike(system):
        by_form.setdefault(strike.form, []).append(strike)
    assert {"shot", "burst", "suppression", "blast"} <= by_form.keys()
    assert all(strike.radius > 0 for strike in by_form.get("shotgun", ()))
    assert all(strike.rounds >= 3 for strike in by_form["burst"])
    assert all(1 <= strike.radius <= 3 for strike in by_form["suppression"])
    assert all(strike.hits <= strike.rounds for strikes in by_form.values() for strike in strikes)
    assert any(strike.hits for strike in by_form["shot"])
