"""Bodies, barriers and aims, met with the real mouse and keys."""

import pytest

from rules.engine.system_names import NAMES
from rules.fnff.model.fight import combat_state
from tests.support.floors.floor_plans import wall
from tests.support.fnff import fight, log, luger, scar
from tests.support.fudge import next_go
from tests.support.stage import staged


@pytest.mark.parametrize("system", NAMES)
def test_a_drag_past_a_guard_waits_for_the_gm_to_overrule(gm, system):
    start = next_go(staged(system, wall(8, 0, 8, 5), wall(8, 6, 8, 20), theirs=((7.5, 5.5),), begun=True))
    gm.load(start)
    gm.drag((5.5, 5.5), (7, 5.5), (9.5, 5.5))
    assert gm.encounter == start
    assert "There is no way past Theirs 1." in gm.reads()
    gm.key("Return")
    assert gm.named("Ours 1").at == (9.5, 5.5)


@pytest.mark.parametrize("system", NAMES)
def test_a_drag_into_a_hider_stops_and_can_be_undone(gm, system):
    begun = next_go(staged(system, theirs=((7.5, 5.5),), begun=True))
    gm.load(start := begun.with_combatants(begun.combatant(2).but(hiding=True)))
    gm.drag((5.5, 5.5), (7, 5.5), (9.5, 5.5))
    assert "Ours 1 runs into Theirs 1, and stops." in log(gm.encounter)
    gm.key("Ctrl+Z")
    assert gm.encounter == start


def test_an_aim_takes_a_click_and_enter_and_is_kept_with_one_click(gm):
    gm.load(fight(scar(), luger(), side=24))
    gm.push("Aim")
    assert "Aim at Luger" in gm.reads() and "+2 to shoot this target." in gm.reads()
    gm.key("Return")
    gm.key("N")
    gm.push("Aim")
    assert combat_state(gm.encounter, 1).aim == 2


def test_aim_takes_the_target_that_is_on_the_card(gm):
    gm.load(fight(scar(), luger(), luger(at=(18, 14)).but(name="Koch"), side=24))
    gm.click((18, 14))
    gm.push("Aim")
    assert gm.preview.title == "Aim at Koch"
