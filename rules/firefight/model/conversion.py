"""What carries over between the editions. Each edition adds its own skills, armour and wounds to these facts."""

from collections.abc import Mapping
from typing import Any, ClassVar

from rules.engine.protocols.editions import Facts
from rules.firefight.model.gear import Carried, Weapon

GAME = "Friday Night Firefight"

_FIGURES = (
    *("intelligence", "ref", "cool", "ma", "body"),
    *("athletics", "stealth", "awareness", "brawling", "martial_arts", "first_aid"),
)
_TABLES = ("terrain", "tasks", "bands", "stopping", "locations", "fire", "light", "falls", "guards")


class Conversion:
    """The part of an `Edition` that is alike in both."""

    game = GAME

    SKILLS: ClassVar[Mapping[str, tuple[str, ...]]]
    """The edition's skills that stand for each of pistol, rifle and melee. The first is the usual one."""
    STATS_FROM: ClassVar[int]
    HIGHEST: ClassVar[int]

    def __init__(self, book: Any, weapon: type[Weapon], carried: type[Carried]) -> None:
        self._book, self._weapon, self._carried = book, weapon, carried

    def facts(self, character: Any, rules: Any) -> dict[str, Any]:
        """Stats, skills and weapons. Of several skills that stand for one, the best counts."""
        return {
            **{key: character.level(key) for key in _FIGURES},
            **{broad: max(map(character.level, narrow)) for broad, narrow in self.SKILLS.items()},
            "own_skills": character.own_skills,
            "weapons": tuple(self._plain(weapon, Carried) for weapon in character.arsenal(rules).values()),
            "in_hand": character.in_hand,
            "stabilised": character.stabilised,
        }

    def with_facts(self, character: Any, facts: Facts, rules: Any) -> Any:
        """A figure that is beyond this edition's bounds is brought within them."""
        changes = {key: facts[key] for key in ("own_skills", "in_hand", "stabilised") if key in facts}
        for key in facts.keys() & {*_FIGURES, *self.SKILLS}:
            least = self.STATS_FROM if key in character.stat_names else 0
            for own in self.SKILLS.get(key, (key,)):
                fitted = character.level(own) - getattr(character, own)
                changes[own] = min(max(facts[key] - fitted, least), self.HIGHEST)
        if "weapons" in facts:
            had = list(character.arsenal(rules).values())
            changes["weapons"] = tuple(self._picked_up(weapon, had, rules) for weapon in facts["weapons"])
        return character.but(**changes)

    def _picked_up(self, weapon: Carried, had: list[Any], rules: Any) -> Carried:
        """A weapon that is on this edition's list has the list's figures. One that was carried keeps its fittings."""
        old = next((one for one in had if one.name == weapon.name), None)
        if old:
            had.remove(old)
        unchanged = old and self._plain(old, Weapon) == self._plain(weapon, Weapon)
        follows = weapon.listed or (unchanged and old and old.listed)
        key = next((key for key, listed in rules.weapons.items() if follows and listed.name == weapon.name), "")
        figures = dict(rules.weapons[key]) if key else self._figures(weapon, old)
        loaded = figures["shots"] if weapon.loaded >= weapon.shots else min(weapon.loaded, figures["shots"])
        return self._carried(**dict(old or ()) | figures | {"listed": key, "loaded": loaded})

    def _plain(self, weapon: Weapon, as_a: type[Weapon]) -> Weapon:
        broad = next((broad for broad, narrow in self.SKILLS.items() if weapon.skill in narrow), weapon.skill)
        return as_a(**{field: getattr(weapon, field) for field in as_a.model_fields} | {"skill": broad})

    def _figures(self, weapon: Weapon, old: Weapon | None = None) -> dict[str, Any]:
        narrow = self.SKILLS.get(weapon.skill, (weapon.skill,))
        return dict(weapon) | {"skill": old.skill if old and old.skill in narrow else narrow[0]}

    def house_rules(self, rules: Any) -> Facts:
        """The tables that both editions have and that the GM has changed, and the weapons that the GM has added."""
        tables = {key: getattr(rules, key) for key in _TABLES if getattr(rules, key) != getattr(self._book, key)}
        added = {key: self._plain(one, Weapon) for key, one in rules.weapons.items() if key not in self._book.weapons}
        return tables | {"weapons": added}

    def with_house_rules(self, rules: Any, changes: Facts) -> Any:
        """A weapon does not replace one that is listed."""
        names = {weapon.name for weapon in rules.weapons.values()}
        added = {
            key: self._weapon(**self._figures(weapon))
            for key, weapon in changes["weapons"].items()
            if weapon.name not in names and key not in rules.weapons
        }
        return rules.but(**{**changes, "weapons": {**rules.weapons, **added}})
