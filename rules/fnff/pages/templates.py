"""Making characters: in one line, from the point pools, or from a template."""

from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from typing import Any

from rules.dice.notation import parse
from rules.engine.system import Template
from rules.firefight.pages.gear_lists import look_up
from rules.fnff.model.character import HIGHEST, LEAST_STAT, STATS, Character
from rules.fnff.model.gear import Carried, Suit, Weapon
from rules.fnff.model.house_rules import BOOK, Rules

_GANG_GUNS = ("light_pistol", "medium_pistol", "medium_pistol", "heavy_pistol", "submachine_gun", "shotgun")
_GANG_ARMOUR = ((), ("leather",), ("leather",), ("vest",))


def issue(name: str, rules: Rules = BOOK.defaults) -> Carried:
    """A weapon from the list, fully loaded."""
    key, weapon = look_up(name, rules.weapons, BOOK.defaults.weapons, "weapon")
    return Carried(**dict(weapon), listed=key)


def character(
    *weapons: str | Weapon, armour: Iterable[str] = (), rules: Rules = BOOK.defaults, **figures: Any
) -> Character:
    """A character made in one line. The first weapon is in hand.

    >>> scar = character("Heavy pistol", "Knife", armour=["Vest"], ref=8, pistol=5)
    >>> scar.weapon(BOOK.defaults).label, scar.armour.torso.stops
    ('Heavy pistol 8/8', 10)
    """
    suit = Suit()
    for name in armour:
        suit = suit.wearing(look_up(name, rules.armour, BOOK.defaults.armour, "armour")[1])
    carried = [issue(weapon, rules) if isinstance(weapon, str) else weapon for weapon in weapons]
    return Character.model_validate({"weapons": carried, "armour": suit, **figures})


def roll_pool(rules: Rules, random: Random) -> int:
    """Rolls a pool of 5d10 points for stats or for skills. A pool under 10 is rerolled [house]."""
    dice = parse(rules.creation.pool)
    # The tries are counted because a GM can set a least pool that the dice never reach.
    rolls = (sum(dice.throw(random)) + dice.bonus for _ in range(100))
    return next((pool for pool in rolls if pool >= rules.creation.least_pool), rules.creation.least_pool)


def stat_points(who: Character) -> int:
    """The points that a character's stats cost."""
    return sum(getattr(who, stat) for stat in STATS)


def skill_points(who: Character, rules: Rules) -> int:
    """The points that a character's skills cost. Martial Arts costs double.

    >>> skill_points(Character(pistol=4, martial_arts=3), BOOK.defaults)
    10
    """
    levels: int = sum(map(who.level, who.skill_names))
    return levels + who.martial_arts * (rules.creation.martial_arts_cost - 1)


def _spend(points: int, least: int, wishes: Sequence[str], random: Random) -> dict[str, int]:
    """Spends a pool at random, a point at a time. What is wished for more often gets more."""
    bought = dict.fromkeys(wishes, least)
    for _ in range(points - least * len(bought)):
        if wanted := [wish for wish in wishes if bought[wish] < HIGHEST]:
            bought[random.choice(wanted)] += 1
    return bought


def random_ganger(rules: Rules, random: Random) -> Character:
    """A ganger rolled from the point pools, with a gun, a melee weapon and perhaps some armour."""
    gun = issue(random.choice(_GANG_GUNS), rules)
    stat_pool, skill_pool = roll_pool(rules, random), roll_pool(rules, random)
    wishes = [gun.skill, gun.skill, "athletics", "brawling", "melee", "awareness", "stealth"]
    figures = _spend(stat_pool, LEAST_STAT, [*STATS, "ref"], random) | _spend(skill_pool, 0, wishes, random)
    blade, armour = random.choice(("knife", "club")), random.choice(_GANG_ARMOUR)
    return character(gun, blade, armour=armour, rules=rules, stat_pool=stat_pool, skill_pool=skill_pool, **figures)


def templates(rules: Rules) -> list[Template[Character]]:
    """The ready-made combatants that the GM can place."""

    def stock(name: str, note: str, weapons: str, armour: str, **figures: int) -> Template[Character]:
        return Template(
            name, note, lambda _: character(*weapons.split(), armour=armour.split(), rules=rules, **figures)
        )

    street = {"athletics": 3, "awareness": 3, "brawling": 3, "melee": 3, "stealth": 2}
    trained = {"intelligence": 6, "cool": 8, "ma": 6, "athletics": 5, "awareness": 6, "brawling": 4, "stealth": 5}
    return [
        stock("Ganger", "A pistol, a knife and leathers", "medium_pistol knife", "leather", ref=6, pistol=4, **street),
        Template("Random ganger", "Rolled from the point pools", partial(random_ganger, rules)),
        stock(
            "Solo",
            "A fast professional with a submachine gun",
            "submachine_gun heavy_pistol knife",
            "light_jacket",
            **{"ref": 9, "body": 8, "rifle": 7, "pistol": 6, "melee": 4, "firefights": 12, **trained},
        ),
        stock(
            "Cop",
            "A heavy pistol, a club and a vest",
            "heavy_pistol club",
            "vest",
            **{"ref": 7, "cool": 7, "body": 6, "pistol": 5, "first_aid": 4, "firefights": 4, **street},
        ),
        stock("Shotgunner", "Big, and best up close", "shotgun club", "leather", ref=5, body=8, rifle=5, **street),
        stock(
            "Sniper",
            "A hunting rifle and patience",
            "hunting_rifle light_pistol",
            "",
            **{"ref": 7, "rifle": 8, "pistol": 3, "firefights": 6, **trained},
        ),
        stock(
            "Trooper",
            "An assault rifle, grenades and flak armour",
            "assault_rifle grenade knife",
            "flak_vest helmet",
            **{"ref": 8, "body": 7, "rifle": 6, "melee": 3, "firefights": 8, **trained},
        ),
        stock("Martial artist", "Needs no weapon", "", "", ref=9, body=8, martial_arts=8, **trained),
        stock("Bystander", "Unarmed and in the wrong place", "", "", ref=4, cool=3, athletics=1, awareness=2),
    ]
