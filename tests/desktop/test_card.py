"""The card in a window of 1280 by 720."""

import pytest
from PySide6.QtWidgets import QCheckBox, QLabel

from desktop.gm.card import Card
from desktop.planning.damage_odds import DamageOdds
from desktop.planning.slices import Slices
from rules.fudge.character import army, person
from tests.maps.plans import wall
from tests.rules.fnff import arena as fnff
from tests.rules.fudge import arena as fudge


def card_for(gm, encounter, order):
    gm.load(encounter)
    gm.desk.set_draft(order)
    while gm.window.findChild(DamageOdds).findChild(Slices).isActive():
        gm.settle()
    gm.settle()
    return gm.window.findChild(Card)


def whole(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def crowded():
    """Four choices, cover, armour and a tie make this about the longest card of a plain shot."""
    target = fnff.luger(ref=9, armour=["Light jacket"])
    return fnff.fight(fnff.scar("Heavy pistol"), target, things=[wall(14.5, 5, 14.5, 15, top=1.0)], side=24)


def test_every_outcome_and_every_modifier_of_a_shot_is_in_view(gm):
    card = card_for(gm, crowded(), fnff.order("shoot", 2))
    legend = gm.window.findChild(DamageOdds).outcomes.findChildren(QLabel)
    assert {"Miss", "No harm", "Flesh wound", "Dead"} <= {each.text() for each in legend}
    assert all(map(whole, (*legend, *card.findChildren(QCheckBox))))
    swatches = [each.styleSheet() for each in legend if each.styleSheet()]
    assert len(set(swatches)) == len(swatches) > 4


def test_the_other_actions_are_still_at_hand_above_the_card(gm):
    card_for(gm, crowded(), fnff.order("shoot", 2))
    gm.push("Aim")
    assert "Scar aims" in fnff.log(gm.encounter)


@pytest.mark.parametrize(("sheet", "action", "options"), [(army, "battle", {}), (person, "story", {"pacing": "story"})])
def test_whoever_acts_is_listed_before_the_foe(gm, sheet, action, options):
    card = card_for(gm, fudge.fight(fudge.ann(sheet()), fudge.foe(sheet()), **options), fudge.order(action))
    headings = [each for each in card.findChildren(QLabel) if each.isVisible() and each.property("role") == "heading"]
    ours, theirs = (
        min(each.mapTo(card, each.rect().topLeft()).y() for each in headings if each.text().endswith(name))
        for name in ("Ann", "Bob")
    )
    assert ours < theirs
