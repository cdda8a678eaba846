"""Run by test_displays.py, with a 3840 x 2160 TV at each system scaling."""

import numpy as np
import pytest
import shapely

from desktop.table.profile import INCH, Profile, width_of
from maps.model.map import Map
from rules.actions.showing.fog import Brush, SetFog
from rules.engine.apply import new_encounter
from tests.desktop.table_control.looking import pixels
from tests.support.play import as_gm


@pytest.mark.parametrize("scaling", [1, 1.25, 1.5, 2])
def test_twenty_squares_are_right_within_a_millimetre(gm, commands, scaling):
    gm.load(as_gm(new_encounter("fnff", Map()), SetFog("by_hand"), Brush(1, shapely.box(5, 8, 25, 12), reveal=True)))
    display = commands.controller.display
    display.open(f"TV {scaling}")
    display.set_profile(Profile(width=width_of(43, display.display_size)))
    commands.next_step()
    shown = pixels(gm, commands)
    assert display.window.devicePixelRatioF() == scaling
    assert shown.shape == (2160, 3840)
    lit = np.flatnonzero(shown[1100] > shown[1100, 1900] / 2)
    assert (np.ptp(lit) + 1) / 102.46 * INCH == pytest.approx(20 * INCH, abs=1)
