from random import Random

import pytest

from maps.model.map import Floor, Prop, Wall
from rules.actions.combatants import Add, Remove
from rules.actions.prep import SetRules
from rules.fudge import SYSTEM
from rules.fudge.model.character import army, carry, person
from rules.fudge.model.options import PRESETS, Options
from rules.pages.fields import entry
from tests.support.fudge import ann, arena, foe
from tests.support.random_play import is_over, play_at_random

FLOOR = Floor(
    walls=(Wall(id=1, a=(14, 14), b=(14, 18)),),
    props=(Prop(id=2, outline=((15, 5), (16, 5), (16, 7), (15, 7))),),
)
PACINGS = ("alternating", "simultaneous", "story", "by_initiative")


def cast():
    made = {template.name: template.make(Random(0)) for template in SYSTEM.templates(SYSTEM.default_rules())}
    brawler = person("Good", {}, ["Whip", "Bottle", carry("Shuriken", count=6), "Spear"], ["Helmet"], turns=2)
    return (
        ann(made["Action hero"]),
        ann(made["Swordsman"], (11, 12), name="Cat"),
        foe(made["Gunman"], 7, 8),
        foe(made["Orc"], 4, 12, name="Grak"),
        foe(brawler, 6, 11, name="Lash"),
    )


@pytest.mark.parametrize("pacing", PACINGS)
@pytest.mark.parametrize("rules", PRESETS)
def test_random_play_ends_and_every_state_can_be_saved_and_undone(rules, pacing):
    as_preset = {key: PRESETS[rules][key] for key in ("initiative", "ties")}
    encounter = arena(*cast(), rules=rules, floor=FLOOR, pacing=pacing, locational=rules == "Firefight!", **as_preset)
    assert is_over(play_at_random(encounter, f"{rules}/{pacing}", most=600))


def meddle(encounter, random):
    """The GM flips an option, or brings someone in or takes them off."""
    kind = random.random()
    if kind < 0.25:
        field = entry(Options, (), random.choice(list(Options.model_fields)))
        values = [option.value for option in field.options] or ([True, False] if field.kind == "flag" else [0])
        return SetRules(encounter.rules.with_options(**{field.path[0]: random.choice(values)}))
    if kind < 0.28:
        return Add((random.choice(cast()),))
    return Remove((random.choice(encounter.combatants).id,)) if kind < 0.29 else None


@pytest.mark.parametrize("seed", range(3))
def test_any_option_can_change_in_mid_fight(seed):
    last = play_at_random(arena(*cast(), rules="Firefight!", floor=FLOOR), seed, most=100, meddle=meddle)
    assert "The GM changes the rules." in [event.text for event in last.log.events()]


@pytest.mark.parametrize("detailed", [False, True])
def test_armies_fight_until_one_breaks(detailed):
    encounter = arena(
        ann(army("Great"), size=2), foe(army("Fair", ferocity="Good"), 12, size=2), detailed_battles=detailed
    )
    assert is_over(play_at_random(encounter, 1))
