"""Sheets, rules pages and what the table may hear."""

from random import Random

import pytest

from maps.base.errors import Refusal
from rules.actions.combatants import Remove
from rules.dice.asking import Seeded
from rules.engine.apply import turn_of
from rules.engine.step import Step
from rules.fudge import SYSTEM
from rules.fudge.model.character import Character, Gift, Wound, army, carry, person
from rules.fudge.model.house_rules import preset
from rules.fudge.model.ladder import WORDS
from rules.fudge.model.options import PRESETS, Options
from rules.fudge.model.weapons import Weapon
from rules.pages.forms import Table, value_at, without_row
from tests.support.fudge import LEVEL, PLUS, allowance, ann, arena, card, fight, foe, order, shooter, status, target
from tests.support.play import do
from tests.support.random_play import play_at_random
from tests.support.stage import with_value

RULES = SYSTEM.default_rules()
LOADED = person(
    "Good",
    {"Guns": 2},
    ["Rifle", Weapon(name="Spade", size="large")],
    ["Helmet"],
    gifts=[Gift(name="Lucky")],
    wounds=[Wound(level=1)],
)


def parts(pages):
    return [part for page in pages for part in page.parts]


def entries(pages):
    for part in parts(pages):
        for holder in part.rows if isinstance(part, Table) else [part]:
            yield from (entry for entry in holder.entries if entry.kind != "note")


def shortcuts(pages):
    return [
        shortcut
        for part in parts(pages)
        for shortcut in (part.additions if isinstance(part, Table) else part.shortcuts)
    ]


def test_every_option_is_on_the_rules_page_and_every_entry_has_a_value_and_a_source():
    found = list(entries(SYSTEM.rules_pages(RULES)))
    assert {entry.path[1] for entry in found if entry.path[0] == "options"} == set(Options.model_fields)
    assert {entry.path[0] for entry in found} == set(type(RULES).model_fields)
    for entry in found:
        assert entry.source, entry.path
        value = value_at(RULES, entry.path)
        assert value is not None
        assert entry.kind != "choice" or str(value) in [option.value for option in entry.options]


def test_a_source_can_differ_by_column():
    sources = {entry.path: entry.source for entry in entries(SYSTEM.rules_pages(RULES))}
    paths = ("guns", 0, "damage"), ("guns", 0, "magazine"), ("factor_lists", "author", "sharp")
    assert [sources[path] for path in paths] == ["Firefight!", "House default", "Wounds and options"]


def test_presets_are_buttons_that_leave_other_options_alone():
    buttons = {shortcut.label: shortcut.apply for shortcut in shortcuts(SYSTEM.rules_pages(RULES))}
    assert RULES.preset == "Core"
    for name in PRESETS:
        changed = buttons[name](preset("Firefight!", locational=True, ammo_dice=True))
        assert (changed.preset, changed.options.locational) == (name, True)
    assert preset(graze="never").preset is None


@pytest.mark.parametrize("character", [LOADED, army(marks=[2])], ids=["person", "army"])
def test_every_choice_button_and_row_of_a_sheet_gives_a_sound_character(character):
    pages = SYSTEM.sheet(character, RULES)
    for entry in entries(pages):
        for option in entry.options if entry.path[-1] not in ("nearest", "farthest") else ():
            assert str(value_at(with_value(character, entry.path, option.value), entry.path)) == option.value
    removed = [
        without_row(character, row.removable) for part in parts(pages) if isinstance(part, Table) for row in part.rows
    ]
    for changed in (*removed, *(shortcut.apply(character) for shortcut in shortcuts(pages))):
        assert changed != character
        assert Character.model_validate_json(changed.model_dump_json()) == changed
        assert SYSTEM.sheet(changed, RULES)


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        (("wounds", 1, "least"), "1"),
        (("wounds", 0, "boxes"), "0"),
        (("bands", 3, "metres"), "2"),
        (("movement", "run"), "nan"),
        (("to_be_hit", "far_from"), "0"),
        (("gunplay", "full_auto"), "400"),
        (("guns", 0, "nearest"), "Legendary"),
        (("roles", "grit"), " "),
        (("terrain", "road", "cost"), "0"),
    ],
)
def test_unplayable_house_rules_are_refused(path, typed):
    with pytest.raises(Refusal):
        with_value(RULES, path, typed)


@pytest.mark.parametrize("seed", range(2))
def test_whatever_numbers_are_accepted_can_be_played(seed):
    random, rules = Random(seed), preset("Firefight!", locational=True, opposed=bool(seed))
    for entry in random.sample(
        [entry for entry in entries(SYSTEM.rules_pages(rules)) if entry.kind == "number" and len(entry.path) == 2], 40
    ):
        for typed in random.sample(["0", "1", "-10", "8", "0.1", "1000", "50"], 7):
            try:
                rules = with_value(rules, entry.path, typed)
                break
            except Refusal:
                continue
    cast = shooter(gun="Assault rifle"), ann(person(weapons=[carry("Grenade", count=5)]), (9, 12)), foe(LOADED, 6)
    assert play_at_random(arena(*cast).but(rules=rules), seed, most=40).fight.round > 0


def test_a_change_to_the_weapon_table_reaches_listed_weapons_only():
    deadly = with_value(RULES, ("guns", 1, "damage"), "9")
    own = carry("Medium handgun", own=True)
    damage = [
        card(arena(shooter(gun=gun), target()).but(rules=deadly)).targets[0].checks[-1].total
        for gun in ("Medium handgun", own)
    ]
    assert damage == [9, 4]


def test_both_weapon_tables_are_whole():
    assert [weapon.damage for weapon in RULES.guns] == [3, 4, 5, 5, 7, 9, 7, 8, 8, 4, 5, 5, 6, 10, 12, 8]
    assert [RULES.factors.blunt(weapon) for weapon in RULES.hand_weapons] == [
        -1,
        0,
        1,
        1,
        2,
        2,
        2,
        3,
        4,
        0,
        0,
        1,
        2,
        2,
        1,
        2,
        3,
        2,
        2,
        3,
        2,
    ]


def test_a_level_is_a_word_or_a_number_but_never_impossible():
    assert person(" great ").level == person("+2").level == 2
    with pytest.raises(Refusal, match="at most 4"):
        with_value(person(), ("level",), "Impossible")
    with pytest.raises(Refusal, match="not a level"):
        with_value(person(), ("level",), "Grate")


@pytest.mark.parametrize("rules", PRESETS)
def test_what_onlookers_hear_names_no_other_party_and_no_trait(rules):
    hero = person("Good", {}, ["Assault rifle", "Medium sword", carry("Grenade", count=2)], ["Plate"])
    last = play_at_random(arena(ann(hero), foe(hero, 6), foe(hero, 5, 13, name="Cy"), rules=rules), 4, most=60)
    heard = [
        (words, who)
        for event in last.log.events()
        for words, who in ((event.act, event.actor), (event.effect, event.target))
        if words
    ]
    assert len(heard) > 3
    for words, who in heard:
        others = [other.name for other in last.combatants if other.id != who]
        assert not any(secret in words for secret in (*others, *WORDS)), words


def test_without_an_unseen_holder_things_are_as_if_it_had_never_been():
    cast = shooter(), target(), foe(person("Poor"), 9, name="Cy")
    held = do(fight(*cast, rules="Firefight!"), order("gunpoint"), PLUS, LEVEL).without([1])
    never = do(fight(*cast, rules="Firefight!"), Remove((1,)))
    step = Step(held, Seeded(0))
    SYSTEM.settle(step)
    for known in (held, step.encounter):
        assert (turn_of(known), status(known), allowance(known, 2)) == (
            turn_of(never),
            status(never),
            allowance(never, 2),
        )
        assert SYSTEM.figures(known, 1) == []


def test_the_weapon_in_hand_stays_there_when_another_is_taken_off_the_sheet():
    fewer = without_row(person("Fair", {}, ["Rifle", "Axe", "Bow"], wielding=1), ("weapons", 0))
    assert fewer.weapons[fewer.wielding].weapon.name == "Axe"
