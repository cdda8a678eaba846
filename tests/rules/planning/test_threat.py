from random import Random

import numpy as np
import pytest

from maps.model.grid import bearing
from maps.model.map import Window
from rules.actions.prep import SetRules
from rules.engine.apply import play, preview
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.fudge.model.house_rules import preset
from rules.model.encounter import SIDES
from rules.model.view import Heat
from rules.party.reach import reach_of
from rules.planning.threat import Threat, threat_map
from rules.scenes.table import table_scene
from tests.support.floors.floor_plans import prop, wall, walls_round
from tests.support.ready.planning import EAST, WEST, duel, fight, gunman
from tests.support.stage import staged

CLUTTER = [
    *(wall(11, 4, 11, 9, top=1), wall(12, 12, 12, 16), wall(13, 2, 17, 6, window=Window())),
    *(prop(7, 9, 8, 11, height=1.4), prop(15, 14, 18, 15, height=0.7)),
]


def on_the_card(encounter, at, stance):
    """East's chance to hit West there, the two facing each other."""
    target = encounter.combatant(1).but(at=at, stance=stance, facing=bearing(at, EAST))
    shooter = encounter.combatant(2).but(facing=bearing(EAST, at))
    posed = encounter.with_combatants(target, shooter)
    if posed.system != "fudge":
        posed = type(posed.fight).STATES.changed(posed, shooter.id, began=None)
    order = system_of(posed).tactics.attacks(posed, shooter, target)[0][1]
    return preview(posed, order).chance or 0


@pytest.mark.parametrize("stance", ["standing", "crouching", "prone"])
@pytest.mark.parametrize(("system", "rules"), [*((name, None) for name in NAMES), ("fudge", preset("Death Munchkin"))])
def test_the_threat_map_agrees_with_the_attack_card(system, rules, stance):
    encounter, random = duel(system, things=CLUTTER, begun=True), Random(1)
    encounter = play(encounter, SetRules(rules)) if rules else encounter
    found = threat_map(encounter, 1, Threat(1, stance))
    spots = [tuple((random.randrange(80) + 0.5) * found.step for _ in "xy") for _ in range(120)]
    card = [on_the_card(encounter, at, stance) for at in spots]
    assert [found.chance_at(at) for at in spots] == pytest.approx(card)
    assert len(set(card)) >= 3


def test_it_is_the_chance_of_at_least_one_hit_from_the_chosen_side():
    sheet = gunman("fnff")
    people = ("A", 1, WEST, sheet), ("B", 2, EAST, sheet), ("C", 3, (5.0, 16.0), sheet)
    encounter = fight("fnff", *people, sides=(*SIDES, SIDES[1].but(id=3)))
    one, other, both = (threat_map(encounter, 1, Threat(1, side=side)).chance_at(WEST) for side in (2, 3, None))
    assert 0 < one < both == pytest.approx(1 - (1 - one) * (1 - other))


def test_the_safest_spot_is_in_reach_and_out_of_sight():
    encounter = duel("fnff", things=[wall(7, 12, 7, 16)], begun=True)
    found = threat_map(encounter, 1, Threat(1))
    assert reach_of(encounter, encounter.combatant(1)).route(found.safest)
    assert on_the_card(encounter, found.safest, "standing") == 0 < found.chance_at(WEST)


def test_the_table_is_shaded_only_by_enemies_that_the_party_sees():
    sheet, room = gunman("fnff"), walls_round(14, 1, 18, 5)
    alone = duel("fnff", things=room)
    lurking = fight(
        "fnff", ("West", 1, WEST, sheet), ("East", 2, EAST, sheet), ("L", 2, (5.0, 3.0), sheet), things=room
    )
    lurking = lurking.with_combatants(lurking.combatant(3).but(hiding=True))

    def shading(encounter):
        figures = table_scene(encounter, 1, threat=Threat(1)).figures
        return next(each.values for each in figures if isinstance(each, Heat))

    assert np.nanmax(shading(alone)) > 0
    assert np.array_equal(shading(lurking), shading(alone), equal_nan=True)
    assert np.isnan(shading(alone)[12, 64]), "the shut room has never been seen"
    assert threat_map(lurking, 1, Threat(1)).chance_at(WEST) > threat_map(alone, 1, Threat(1)).chance_at(WEST)


@pytest.mark.parametrize("system", NAMES)
def test_a_blow_threatens_nobody_beyond_a_pane(system):
    encounter = staged(system, wall(15, 2, 15, 9, window=Window()), theirs=((15.5, 5.5),))
    foe = encounter.combatant(2)
    found = threat_map(encounter.with_combatants(foe.but(character=foe.character.but(weapons=()))), 1, Threat(1))
    assert found.chance_at((14.6, 5.5)) == 0 < found.chance_at((16.4, 5.5))
