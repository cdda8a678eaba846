"""The card in a window of 1280 by 720."""

import pytest
from PySide6.QtWidgets import QCheckBox, QLabel, QScrollArea

from desktop.gm.panel.card import Card
from desktop.planning.damage_odds import DamageOdds
from rules.dice.modifiers import Extra, Overrides
from rules.fudge.model.character import Wound, army, person
from tests.support import fnff, fnff2020, fudge
from tests.support.floors.floor_plans import wall


def card_for(gm, encounter, order):
    gm.load(encounter)
    gm.context.set_draft(order)
    gm.finish_idle_work()
    return gm.window.findChild(Card)


def whole(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def crowded():
    """Four choices, cover, armour and a tie make this about the longest card of a plain shot."""
    target = fnff.luger(ref=9, armour=["Light jacket"])
    return fnff.fight(fnff.scar("Heavy pistol"), target, things=[wall(14.5, 5, 14.5, 15, top=1.0)], side=24)


def test_every_outcome_and_every_modifier_of_a_shot_is_in_view(gm):
    card = card_for(gm, crowded(), fnff.order("shoot", 2))
    legend = gm.window.findChild(DamageOdds).legend.findChildren(QLabel)
    assert {"Miss", "No harm", "Flesh wound", "Dead"} <= {label.text() for label in legend}
    assert all(map(whole, (*legend, *card.findChildren(QCheckBox))))
    swatches = [label.styleSheet() for label in legend if label.styleSheet()]
    assert len(set(swatches)) == len(swatches) > 4


def scrolls(card):
    return card.findChild(QScrollArea).verticalScrollBar().maximum() > 0


@pytest.mark.parametrize(
    "build",
    [
        crowded,
        lambda: fnff.fight(fnff.scar("Submachine gun"), fnff.luger()),
        lambda: fnff2020.fight(fnff2020.ash("Heavy submachine gun"), fnff2020.vogel()),
    ],
)
def test_the_card_does_not_scroll_and_compare_shows_the_choices_that_it_had_no_room_for(gm, build):
    card = card_for(gm, build(), fnff.order("shoot", 2))
    choices = gm.window.findChild(DamageOdds)
    assert not scrolls(card)
    assert not choices.isVisible()
    gm.push("Compare")
    assert whole(choices)
    assert not scrolls(card)
    gm.key("Esc")
    gm.context.set_draft(fnff.order("shoot", 2))
    gm.finish_idle_work()
    assert all(map(whole, card.findChildren(QCheckBox)))


def test_a_card_too_long_for_the_window_gives_the_targets_totals_until_the_gm_asks_for_more(gm):
    extras = tuple(Extra(check="attack", value=1, label=f"Reason {number}") for number in range(9))
    card = card_for(gm, crowded(), fnff.order("shoot", 2).but(overrides=Overrides(extra=extras)))
    assert not scrolls(card)
    assert gm.preview.targets[0].checks[0].total_shown in gm.reads(card)
    gm.push("Show every modifier")
    assert gm.find("Athletics", QCheckBox)


def test_a_tall_window_shows_the_choices_unasked(gm):
    card = card_for(gm, crowded(), fnff.order("shoot", 2))
    gm.window.resize(1280, 1000)
    gm.settle()
    assert whole(gm.window.findChild(DamageOdds))
    assert all(map(whole, card.findChildren(QCheckBox)))


def test_the_other_actions_are_still_at_hand_above_the_card(gm):
    card_for(gm, crowded(), fnff.order("shoot", 2))
    gm.push("Aim")
    gm.key("Return")
    assert "Scar aims" in fnff.log(gm.encounter)


@pytest.mark.parametrize(("sheet", "action", "options"), [(army, "battle", {}), (person, "story", {"pacing": "story"})])
def test_whoever_acts_is_listed_before_the_foe(gm, sheet, action, options):
    card = card_for(gm, fudge.fight(fudge.ann(sheet()), fudge.foe(sheet()), **options), fudge.order(action))
    headings = [
        label for label in card.findChildren(QLabel) if label.isVisible() and label.property("role") == "heading"
    ]
    ours, theirs = (
        min(label.mapTo(card, label.rect().topLeft()).y() for label in headings if label.text().endswith(name))
        for name in ("Ann", "Bob")
    )
    assert ours < theirs


def test_a_blast_in_a_crowd_gives_each_target_a_line_and_does_not_scroll(gm):
    down = person(wounds=[Wound(level=4)])
    crowd = [fudge.foe(person() if place else down, 9 + place % 3, 9 + place // 3) for place in range(9)]
    encounter = fudge.fight(fudge.shooter(gun="Grenade"), *crowd, rules="Firefight!")
    card = card_for(gm, encounter, fudge.order(target=6))
    assert len(gm.preview.targets) == 9
    assert not scrolls(card)
    assert {"already out", "Incapacitated"} <= {label.text() for label in card.findChildren(QLabel)}
