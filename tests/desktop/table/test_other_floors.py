"""The floor below and the inset, in the table's own pixels."""

from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QSize

from desktop.canvas.frame import channels
from desktop.canvas.pictures import Pictures
from desktop.table.profile import Profile
from desktop.table.renderer import TableFrame, TableRenderer
from maps.editing import heights
from maps.model.map import Area, Floor, Lamp, Prop, Wall
from rules.actions.combatants import Add
from rules.actions.fight import Begin
from rules.actions.movement import Place
from rules.actions.prep import EditMap
from rules.engine.apply import new_encounter
from rules.engine.system_names import NAMES
from rules.scenes.inset import inset_for
from rules.scenes.table import table_scene
from tests.support.floors.storeys import UPSTAIRS, YARD, box, two_storeys, with_things
from tests.support.play import as_gm
from tests.support.stage import ready_made

pytestmark = pytest.mark.usefixtures("qapp")

SIZE, WHOLE_MAP = QSize(500, 200), Profile(scale_by="fit")
AT_THE_WINDOW, IN_THE_YARD, DOWNSTAIRS = (9.5, 10), (29.5, 10), (6, 10)


def staged(*party, on=None, system="fudge"):
    people = (ready_made(system, f"Hero {floor}", at, 1, floor=floor) for floor, at in party)
    return as_gm(new_encounter(system, on or two_storeys()), Add(tuple(people)))


def picture(encounter, floor, renderer=None):
    scene = table_scene(encounter, floor)
    frame = TableFrame(scene, None, inset=inset_for(encounter, scene))
    image = (renderer or TableRenderer(Pictures())).image(frame, WHOLE_MAP, SIZE)
    return channels(image).copy()


def colour_at(pixels, encounter, at):
    x, y = WHOLE_MAP.camera(SIZE, table_scene(encounter, YARD), None).to_screen(at, SIZE).toTuple()
    return pixels[round(y), round(x), :3].astype(int)


def test_from_upstairs_the_yard_shows_dimmed_and_the_dead_ground_stays_black():
    on = two_storeys()
    encounter = staged((UPSTAIRS, AT_THE_WINDOW), on=on.with_floor(on.floor(YARD).but(ground="grass")))
    above, level = picture(encounter, UPSTAIRS), picture(encounter, YARD)
    blue, green, red = colour_at(above, encounter, (30.5, 10.5))
    assert green > max(blue, red) and green < 0.8 * colour_at(level, encounter, (30.5, 10.5))[1]
    assert colour_at(above, encounter, (11, 3)).max() == 0


def secrets(encounter, floor, rng):
    """Changes in the north end of the house on that floor, into which nobody sees."""
    x, y = rng.uniform(3, 7), rng.uniform(2.5, 3)
    things = (
        Prop(outline=box(x, y, x + 1, y + 1)),
        Wall(a=(x, y + 1.2), b=(x + 1, y + 1.2)),
        Area(kind="smoke", outline=box(x, y, x + 1, y + 1), height=2),
        Lamp(at=(x, y), bright=0.5, dim=1),
    )
    on = with_things(encounter.map, floor, *things)
    on = heights.cut_slab(on, UPSTAIRS, box(x + 1.2, y, x + 2, y + 1)) if floor == UPSTAIRS else on
    on = on.but(floors=(*on.floors, Floor(id=9, name="Cellar", elevation=-3)))
    lurkers = (ready_made(encounter.system, "Lurker", (x, y), 2, floor=where) for where in (floor, 9))
    return EditMap(on), Add(tuple(lurkers))


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("ambient", ["bright", "dim"])
@pytest.mark.parametrize(
    ("party", "unseen"), [((UPSTAIRS, AT_THE_WINDOW), YARD), ((YARD, IN_THE_YARD), UPSTAIRS)], ids=["above", "below"]
)
def test_nothing_on_an_unseen_floor_changes_a_pixel(system, ambient, party, unseen):
    on = two_storeys()
    start = staged(party, on=on.but(floors=tuple(floor.but(ambient=ambient) for floor in on.floors)), system=system)
    twin = as_gm(start, *secrets(start, unseen, Random(f"{system} {ambient}")))
    assert all(np.array_equal(picture(start, floor), picture(twin, floor)) for floor in (YARD, UPSTAIRS))

    # The same picture does show one who steps into view.
    across = (YARD, IN_THE_YARD) if unseen == YARD else (UPSTAIRS, AT_THE_WINDOW)
    seen = as_gm(twin, Place(2, across[1], across[0]))
    assert not np.array_equal(picture(twin, party[0]), picture(seen, party[0]))


def test_the_inset_shows_the_other_floor_unless_they_are_in_the_open_below():
    def inset(*party, floor):
        encounter = staged(*party)
        return inset_for(encounter, table_scene(encounter, floor))

    upper = (UPSTAIRS, AT_THE_WINDOW)
    assert inset(upper, floor=UPSTAIRS) is None and inset(upper, (YARD, IN_THE_YARD), floor=UPSTAIRS) is None
    found = inset(upper, (YARD, DOWNSTAIRS), floor=UPSTAIRS), inset(upper, (YARD, IN_THE_YARD), floor=YARD)
    assert [(each.scene.floor.id, each.places, each.rise) for each in found] == [
        (YARD, (DOWNSTAIRS,), -3),
        (UPSTAIRS, (AT_THE_WINDOW,), 3),
    ]


def test_the_inset_keeps_secrets_and_tells_nothing_of_one_who_is_kept_off_the_table():
    start = staged((YARD, IN_THE_YARD), (UPSTAIRS, AT_THE_WINDOW))
    twin = as_gm(start, *secrets(start, YARD, Random(1)))
    assert np.array_equal(picture(start, YARD), picture(twin, YARD))
    kept_off = start.with_combatants(start.combatant(2).but(shown="never"))
    assert inset_for(kept_off, table_scene(kept_off, YARD)) is None


def test_a_renderer_that_has_drawn_other_moments_gives_the_same_pixels():
    start = as_gm(staged((UPSTAIRS, AT_THE_WINDOW), (YARD, DOWNSTAIRS)), Begin())
    moments = [start, as_gm(start, Place(1, (7, 9))), as_gm(start, Place(2, (4, 4))), as_gm(start, Place(2, (20, 4)))]
    renderer = TableRenderer(Pictures())
    for moment in (*moments, start):
        assert np.array_equal(picture(moment, UPSTAIRS, renderer), picture(moment, UPSTAIRS))
