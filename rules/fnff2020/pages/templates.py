"""Making characters: in one line, or from a template."""

from collections.abc import Iterable
from functools import partial
from random import Random
from typing import Any

from rules.engine.system import Template
from rules.firefight.pages.gear_lists import look_up
from rules.fnff2020.model.character import STATS, Character
from rules.fnff2020.model.gear import CYBERWARE, Carried, Cyberware, Layer, Weapon
from rules.fnff2020.model.house_rules import BOOK, Rules

_GANG_GUNS = ("light_pistol", "medium_pistol", "medium_pistol", "heavy_pistol", "submachine_gun", "shotgun")
_GANG_ARMOUR = ((), ("leather",), ("vest",), ("vest", "leather"), ("light_jacket",))


def issue(name: str, rules: Rules = BOOK.defaults, **fittings: Any) -> Carried:
    """A weapon from the list, fully loaded."""
    key, weapon = look_up(name, rules.weapons, BOOK.defaults.weapons, "weapon")
    return Carried(**dict(weapon), listed=key, **fittings)


def character(
    *weapons: str | Weapon,
    armour: Iterable[str | Layer] = (),
    cyberware: Iterable[str | Cyberware] = (),
    rules: Rules = BOOK.defaults,
    **figures: Any,
) -> Character:
    """A character made in one line. The first weapon is in hand, and armour is listed from the inside out.

    >>> ash = character("Heavy pistol", armour=["Vest", "Leather"], cyberware=["Smartgun link"], ref=8, handgun=5)
    >>> ash.weapon(BOOK.defaults).label, [layer.torso for layer in ash.armour]
    ('Heavy pistol 8/8', [10, 4])
    """

    def layer(name: str) -> Layer:
        return Layer.of(look_up(name, rules.armour, BOOK.defaults.armour, "armour")[1])

    def implant(name: str) -> Cyberware:
        return look_up(name, {piece.name: piece for piece in CYBERWARE}, {}, "cyberware")[1]

    gear = {
        "weapons": [issue(weapon, rules) if isinstance(weapon, str) else weapon for weapon in weapons],
        "armour": [layer(piece) if isinstance(piece, str) else piece for piece in armour],
        "cyberware": [implant(piece) if isinstance(piece, str) else piece for piece in cyberware],
    }
    return Character.model_validate(gear | figures)


def random_ganger(rules: Rules, random: Random) -> Character:
    """A ganger with stats of 3 to 8, a gun, a melee weapon and perhaps some armour [house]."""
    gun = issue(random.choice(_GANG_GUNS), rules)
    figures: dict[str, Any] = {stat: random.randint(3, 8) for stat in STATS}
    figures |= {skill: random.randint(1, 4) for skill in ("athletics", "brawling", "melee", "awareness", "stealth")}
    figures |= {"ref": random.randint(5, 8), gun.skill: random.randint(3, 6)}
    return character(gun, random.choice(("knife", "club")), armour=random.choice(_GANG_ARMOUR), rules=rules, **figures)


def templates(rules: Rules) -> list[Template[Character]]:
    """The ready-made combatants that the GM can place."""

    def stock(name: str, note: str, weapons: str, armour: str, **figures: Any) -> Template[Character]:
        return Template(
            name, note, lambda _: character(*weapons.split(), armour=armour.split(), rules=rules, **figures)
        )

    def solo(_: Random) -> Character:
        gun, wired = issue("heavy_submachine_gun", rules, smart=True), ("Smartgun link", "Reflex booster")
        skills: dict[str, Any] = {"ref": 9, "body": 8, "submachinegun": 7, "handgun": 6, "combat_sense": 6, **trained}
        return character(gun, "heavy_pistol", "knife", armour=["light_jacket"], cyberware=wired, rules=rules, **skills)

    street = {"athletics": 3, "awareness": 3, "brawling": 3, "melee": 3, "stealth": 2, "dodge": 2}
    trained = street | {"intelligence": 6, "cool": 8, "ma": 6, "athletics": 5, "awareness": 6, "stealth": 5, "dodge": 4}
    return [
        stock("Ganger", "A pistol, a knife and leathers", "medium_pistol knife", "leather", ref=6, handgun=4, **street),
        Template("Random ganger", "Different each time", partial(random_ganger, rules)),
        Template("Solo", "A wired professional with a smartgun", solo),
        stock(
            "Cop",
            "A heavy pistol, a club and a vest",
            "heavy_pistol club",
            "vest",
            **{"ref": 7, "cool": 7, "body": 6, "handgun": 5, "first_aid": 4, **street},
        ),
        stock("Shotgunner", "Big, and best up close", "shotgun club", "leather", ref=6, body=8, rifle=5, **street),
        stock("Sniper", "A hunting rifle and patience", "hunting_rifle light_pistol", "", ref=8, rifle=8, **trained),
        stock(
            "Trooper",
            "An assault rifle, grenades and layered armour",
            "assault_rifle grenade knife",
            "light_jacket flak_vest padded_trousers helmet",
            **{"ref": 8, "body": 7, "rifle": 6, "combat_sense": 2, **trained},
        ),
        stock("Martial artist", "Needs no weapon", "", "", ref=9, body=8, martial_arts=8, **trained),
        stock("Bystander", "Unarmed and in the wrong place", "", "", ref=4, cool=3, athletics=1, awareness=2),
    ]
