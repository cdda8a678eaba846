from random import Random

import pytest

from maps.base.errors import Refusal
from maps.model.library import MATERIALS, TERRAINS
from rules.actions.fight import Act, Begin
from rules.engine.apply import play, preview
from rules.fnff import SYSTEM
from rules.fnff.model.gear import Weapon
from rules.fnff.pages import templates
from rules.pages.forms import Group, value_at, without_row
from tests.support.fnff import luger, order, scar, shot, staged
from tests.support.stage import with_value

RULES = SYSTEM.default_rules()


def parts(pages):
    return [part for page in pages for part in page.parts]


def entries(pages):
    rows = [row for part in parts(pages) for row in ([part] if isinstance(part, Group) else part.rows)]
    return [entry for row in rows for entry in row.entries if entry.kind != "note"]


def shortcuts(pages):
    return [
        shortcut
        for part in parts(pages)
        for shortcut in (part.shortcuts if isinstance(part, Group) else part.additions)
    ]


def leaves(data, path=()):
    if not isinstance(data, dict | list):
        return [path]
    items = data.items() if isinstance(data, dict) else enumerate(data)
    return [leaf for key, value in items for leaf in leaves(value, (*path, key))]


def test_every_number_is_on_a_page_with_its_source():
    sources = {entry.path: entry.source for entry in entries(SYSTEM.rules_pages(RULES))}
    missing = set(leaves(RULES.model_dump(mode="json"))) - sources.keys()
    assert {path[1] for path in missing} == {"grenade", "knife", "club", "sword"}, "they have no rate or range"
    assert sources["modifiers", "dodge"] == "Article"
    assert sources["ranges", "burst", 0] == "1988 booklet, as fans report it"
    assert sources["weapons", "shotgun", "damage"] == "2020 stand-in"
    assert sources["stopping", "glass"] == "House default"
    assert (RULES.stopping.keys(), RULES.terrain.keys()) == (MATERIALS.keys() - {"clutter"}, TERRAINS.keys())


def test_a_changed_number_no_longer_passes_for_the_printed_one():
    pages = SYSTEM.rules_pages(with_value(RULES, ("modifiers", "dodge"), "4"))
    assert [entry.source for entry in entries(pages) if entry.path == ("modifiers", "dodge")] == [
        "Your own, in place of: Article"
    ]


@pytest.mark.parametrize(
    ("path", "typed", "reason"),
    [
        (("damage", "bludgeoning_divisor"), "0", "at least 1"),
        (("bands", "close"), "60", "further than the one before"),
        (("builds", "weak", "wounds", 0), "9", "more damage than the one before"),
        (("builds", "very_weak", "least"), "4", "must start at BODY 2"),
        (("weapons", "knife", "damage"), "4dF", "numbered dice"),
        (("weapons", "knife", "name"), " ", "at least 1 character"),
    ],
)
def test_a_bad_value_is_refused_with_the_reason(path, typed, reason):
    with pytest.raises(Refusal, match=reason):
        with_value(RULES, path, typed)


def extremes(entry):
    if entry.kind == "choice":
        return [entry.options[0].value, entry.options[-1].value]
    return (
        [True, False] if entry.kind == "flag" else ["1d1-100", "30d20+100"] if entry.kind == "text" else [-50, 0, 1, 50]
    )


@pytest.mark.parametrize("seed", range(4))
def test_any_rules_that_are_accepted_can_be_played(seed):
    random, rules = Random(seed), RULES
    for entry in entries(SYSTEM.rules_pages(RULES)):
        if entry.path[-1] not in ("name", "kind"):
            try:
                rules = with_value(rules, entry.path, random.choice(extremes(entry)))
            except Refusal:
                continue
    played = 0
    for weapon in rules.weapons:
        encounter = play(staged(scar(weapon, ref=10), luger(at=(6, 10))).but(rules=rules), Begin())
        for offer in SYSTEM.offers(encounter, encounter.combatant(1)):
            if not preview(encounter, asked := order(offer.key, 2, point=(6, 10))).refusal:
                played += len(play(encounter, Act(asked), anyway=True).log.pages)
    assert played > 100
    assert SYSTEM.sheet(templates.random_ganger(rules, random), rules)


def test_a_carried_weapon_follows_the_list_until_it_has_its_own_figures():
    rules = with_value(
        with_value(RULES, ("weapons", "heavy_pistol", "accuracy"), 3), ("weapons", "heavy_pistol", "shots"), 6
    )
    encounter = staged(scar(), luger()).but(rules=rules)
    assert preview(encounter, shot()).checks[0].total == 17
    assert SYSTEM.describe(encounter, encounter.combatant(1)).weapon == "Heavy pistol 6/6"
    assert with_value(scar().character, ("weapons", 0, "listed"), "").weapon(rules).accuracy == 0
    assert scar().character.weapon(without_row(RULES, ("weapons", "heavy_pistol"))).damage == "3d6"


def test_weapons_can_be_struck_from_the_list_put_back_and_added():
    rules = without_row(RULES, ("weapons", "knife"))
    assert SYSTEM.templates(rules)[0].make(Random(0)).weapons[1].name == "Knife"
    for shortcut in shortcuts(SYSTEM.rules_pages(rules)):
        rules = shortcut.apply(rules)
    assert rules.weapons.keys() - RULES.weapons.keys() == {"own_1"}
    assert rules.weapons["knife"] == RULES.weapons["knife"]


def test_a_random_ganger_spends_its_pools():
    for seed in range(30):
        ganger = templates.random_ganger(RULES, Random(seed))
        assert 10 <= ganger.stat_pool == templates.stat_points(ganger)
        assert 10 <= ganger.skill_pool == templates.skill_points(ganger, RULES)


def test_the_sheet_counts_the_pools_with_martial_arts_at_double():
    stats, skills, *_ = SYSTEM.sheet(templates.character(stat_pool=28, skill_pool=10, martial_arts=4, pistol=3), RULES)[
        0
    ].parts
    assert stats.note.startswith("25 of 28 points spent, 3 left. Average body. Acts in 2 of 3 phases.")
    assert skills.note.startswith("11 of 10 points spent, 1 too many.")


def test_every_entry_and_button_of_every_templates_sheet_works():
    for template in SYSTEM.templates(RULES):
        made = template.make(Random(1))
        for shortcut in shortcuts(SYSTEM.sheet(made, RULES)):
            made = shortcut.apply(made)
        for entry in entries(SYSTEM.sheet(made, RULES)):
            value = value_at(made, entry.path)
            assert with_value(made, entry.path, value) == made
            assert entry.kind != "choice" or str(value) in [option.value for option in entry.options]


def test_a_character_is_made_in_a_line():
    made = templates.character(Weapon(name="Zip gun", shots=3), "KNIFE", armour=["Vest", "leather"], ref=8)
    assert [weapon.label for weapon in made.weapons] == ["Zip gun 3/3", "Knife"]
    assert (made.armour.torso.stops, made.armour.left_arm.stops, made.armour.head.stops) == (10, 4, 0)
    with pytest.raises(Refusal, match="no weapon called 'Laser'"):
        templates.character("Laser")


@pytest.mark.parametrize(("removed", "left_in_hand"), [(0, "Knife"), (1, None), (2, "Knife")])
def test_removing_a_weapon_puts_no_other_in_hand(removed, left_in_hand):
    armed = scar("Heavy pistol", "Knife", "Shotgun").character.but(in_hand=1)
    weapon = without_row(armed, ("weapons", removed)).weapon(RULES)
    assert (weapon and weapon.name) == left_in_hand
