"""Making characters: in one line, from the point pools, or from a template."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, TypeVar

from maps.errors import Refusal
from rules.dice import parse
from rules.fnff.character import HIGHEST, LEAST_STAT, SKILLS, STATS, Character
from rules.fnff.gear import Armour, Carried, Suit, Weapon
from rules.fnff.tables import BOOK, Rules
from rules.system import Template

T = TypeVar("T", bound=Weapon | Armour)

_GANG_GUNS = ("light_pistol", "medium_pistol", "medium_pistol", "heavy_pistol", "submachine_gun", "shotgun")
_GANG_ARMOUR = ((), ("leather",), ("leather",), ("vest",))


def _look_up(name: str, listed: Mapping[str, T], stock: Mapping[str, T], what: str) -> tuple[str, T]:
    """By key or by name. What a GM has struck from the list still has its stock figures."""
    for key, thing in (*listed.items(), *stock.items()):
        if name.strip().casefold() in (key, thing.name.casefold()):
            return key, thing
    raise Refusal(f"There is no {what} called {name!r}.")


def issue(name: str, rules: Rules = BOOK.defaults) -> Carried:
    """A weapon from the list, fully loaded."""
    key, weapon = _look_up(name, rules.weapons, BOOK.defaults.weapons, "weapon")
    return Carried(**dict(weapon), listed=key)


def character(
    *weapons: str | Weapon, armour: Iterable[str] = (), rules: Rules = BOOK.defaults, **figures: Any
) -> Character:
    """`character("Heavy pistol", "Knife", armour=["Vest"], ref=8, pistol=5)`. The first weapon is in hand."""
    suit = Suit()
    for name in armour:
        suit = suit.wearing(_look_up(name, rules.armour, BOOK.defaults.armour, "armour")[1])
    carried = [issue(each, rules) if isinstance(each, str) else each for each in weapons]
    return Character.model_validate({"weapons": carried, "armour": suit, **figures})


def roll_pool(rules: Rules, random: Random) -> int:
    dice = parse(rules.creation.pool)
    # The tries are counted because a GM can set a least pool that the dice never reach.
    rolls = (sum(dice.throw(random)) + dice.bonus for _ in range(100))
    return next((pool for pool in rolls if pool >= rules.creation.least_pool), rules.creation.least_pool)


def stat_points(who: Character) -> int:
    return sum(getattr(who, stat) for stat in STATS)


def skill_points(who: Character, rules: Rules) -> int:
    levels: int = sum(getattr(who, skill) for skill in SKILLS)
    return levels + who.martial_arts * (rules.creation.martial_arts_cost - 1)


def _spend(points: int, least: int, wishes: Sequence[str], random: Random) -> dict[str, int]:
    """A point at a time. What is wished for more often gets more."""
    bought = dict.fromkeys(wishes, least)
    for _ in range(points - least * len(bought)):
        if wanted := [wish for wish in wishes if bought[wish] < HIGHEST]:
            bought[random.choice(wanted)] += 1
    return bought


def random_ganger(rules: Rules, random: Random) -> Character:
    gun = issue(random.choice(_GANG_GUNS), rules)
    stat_pool, skill_pool = roll_pool(rules, random), roll_pool(rules, random)
    wishes = [gun.skill, gun.skill, "athletics", "brawling", "melee", "awareness", "stealth"]
    figures = _spend(stat_pool, LEAST_STAT, [*STATS, "ref"], random) | _spend(skill_pool, 0, wishes, random)
    blade, armour = random.choice(("knife", "club")), random.choice(_GANG_ARMOUR)
    return character(gun, blade, armour=armour, rules=rules, stat_pool=stat_pool, skill_pool=skill_pool, **figures)


def templates(rules: Rules) -> list[Template[Character]]:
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
