"""How the panel shows someone faring."""

from desktop.canvas.art.wounds import WOUND_LOOKS
from desktop.gm.panel.combatant_panel import CombatantPanel
from desktop.gm.panel.track import Track
from rules.fudge.model.character import Wound, army, person
from tests.support import fnff
from tests.support.fudge import ann, fight, foe


def track_of(gm, character, **options):
    gm.load(fight(ann(character), foe(person()), **options))
    gm.select(1)
    return next(track for track in gm.window.findChildren(Track) if track.isVisible())


def painted(track, cell, harm):
    picture = track.grab(cell.toRect()).toImage()
    pixels = (picture.pixelColor(x, y).name() for x in range(picture.width()) for y in range(picture.height()))
    return WOUND_LOOKS[harm][0] in pixels


def test_only_the_boxes_that_are_taken_are_filled_in(gm):
    track = track_of(gm, person(wounds=[Wound(level=1), Wound(level=3)]))
    assert track.accessibleName().startswith("Scratch 1 of 3, Hurt 0 of 1, Very Hurt 1 of 1")
    harms = ("light", "serious", "grave", "out", "out")
    filled = [painted(track, cell, harm) for cell, harm in zip(track.cells(), harms, strict=True)]
    assert filled == [True, False, True, False, False]
    assert track.cells()[-1].right() <= track.width() + 1e-6


def test_one_of_six_tracks_is_named_and_an_army_has_its_morale(gm):
    track = track_of(gm, person(wounds=[Wound(level=2, location="left_arm")]), locational=True)
    assert "Left arm" in gm.reads(track.parent()).splitlines()
    assert track_of(gm, army()).accessibleName().startswith("Standoff 0 of 3")


def test_someone_who_has_passed_out_is_said_to_be_out(gm):
    gm.load(fnff.fight(fnff.scar(), fnff.luger(state="unconscious")))
    gm.select(2)
    assert "Out" in "\n".join(map(gm.reads, gm.window.findChildren(CombatantPanel))).splitlines()
