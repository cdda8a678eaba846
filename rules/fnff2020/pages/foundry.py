"""A character from the JSON that Foundry's cyberpunk2020 system exports, as far as combat needs.

Figures are under `system`, or `data` in old files, and numbers are often text.
"""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from maps.base import loose
from maps.base.words import listed
from maps.model.body import Location
from rules.fnff2020.model import wound_track
from rules.fnff2020.model.character import HIGHEST, SKILLS, STATS, Character
from rules.fnff2020.model.gear import CYBERWARE, Carried, Cyberware, Layer
from rules.fnff2020.model.house_rules import Rules
from rules.pages.columns import BadCell, Layout, SheetRow, bare

_STATS = {key: key for key in STATS} | {"intelligence": "int", "body": "bt"}
_SKILLS = {bare(label): key for key, label in SKILLS.items()}
_SKILLS |= {"awarenessnotice": "awareness", "dodge": "dodge", "dodgeandescape": "dodge"}
_STYLES = re.compile(
    r"martialart|aikido|animalkungfu|boxing|capoeira|choilifut|judo|karate|savate|taekwondo|thaikick|wrestling"
)
_PLACES: dict[Location, str] = {
    "head": "Head",
    "torso": "Torso",
    "right_arm": "rArm",
    "left_arm": "lArm",
    "right_leg": "rLeg",
    "left_leg": "lLeg",
}
_HARD = re.compile(r"helmet|flak|flack|metal|plate|gunner|\bhard", re.IGNORECASE)
_CELLS = {
    "Type": "weaponType",
    "Skill": "attackSkill",
    "Accuracy": "accuracy",
    "Damage": "damage",
    "Shots": "shots",
    "Rate": "rof",
    "Range": "range",
    "Reliability": "reliability",
}
_BY_ATTACK = {"autoshotgun": "auto shotgun", "grenade": "grenade", "mono": "blade"}
_STRENGTH = re.compile(r"\s*\+\s*@\w+")
"""Foundry writes the melee modifier into the damage. These rules add it themselves."""
_LONGEST_NAME, _MOST_STOPPED, _MOST_ENCUMBRANCE = 80, 200, 10


def _figures(thing: object) -> dict[str, Any]:
    return loose.mapping(thing, "system") or loose.mapping(thing, "data")


def _text(value: object) -> str:
    text = " ".join(loose.text(f"{value:g}" if isinstance(value, float) else value).split())
    return "" if text.casefold() in ("undefined", "null", "nan") else text


def _name(item: dict[str, Any]) -> str:
    return _text(item.get("name"))[:_LONGEST_NAME].strip() or "Unnamed"


def _type(item: dict[str, Any]) -> str:
    return bare(_text(item.get("type")))


def is_character(actor: object) -> bool:
    """Whether this is an actor of that system, by its stats."""
    return any(loose.mapping(_figures(actor), "stats", key) for key in ("ref", "bt")) and not _is_later_game(actor)


def _is_later_game(actor: object) -> bool:
    """The game that followed has REF too, but also DEX and WILL."""
    return bool({"dex", "will"} & loose.mapping(_figures(actor), "stats").keys())


class _Reader:
    """Reads one actor, and tells the row of all that it changes or leaves out."""

    def __init__(self, actor: dict[str, Any], line: SheetRow, weapons: Layout[Any], rules: Rules) -> None:
        self._figures, self._tell, self._weapons, self._rules = _figures(actor), line.tell, weapons, rules
        self._notices = line.notices
        self._items = [item for item in loose.items(actor.get("items")) if isinstance(item, dict)]

    def _of_type(self, kind: str) -> list[dict[str, Any]]:
        return [item for item in self._items if _type(item) == kind]

    def _left_out(self, what: str, names: list[str]) -> None:
        if names:
            self._tell(f"{what}: {listed(list(dict.fromkeys(names)))}.")

    def _whole(self, what: str, value: object, most: int, least: int = 0) -> int:
        """A figure within its bounds. One that is missing is the least."""
        number = loose.number(_text(value).replace("−", "-"))
        found = min(max(round(number or 0), least), most)
        if _text(value) and number != found:
            self._tell(f"{what} “{_text(value)[:20]}” was taken as {found}.")
        return found

    def _stats(self) -> dict[str, int]:
        found = {}
        for key, theirs in _STATS.items():
            stat, label = loose.mapping(self._figures, "stats", theirs), STATS[key]
            if (base := loose.number(_text(stat.get("base")))) is not None:
                total = base + self._whole(f"the change to {label}", stat.get("tempMod"), HIGHEST, -HIGHEST)
                found[key] = self._whole(label, total, HIGHEST, int(key not in ("luck", "emp")))
        self._left_out("these stats are not in the file, and are 5", [STATS[key] for key in STATS if key not in found])
        return found

    def _levels(self) -> Iterator[tuple[str, object]]:
        """Each skill with its level. Old files keep them in the actor, some in groups."""
        for item in self._of_type("skill"):
            skill = _figures(item)
            yield _name(item), skill.get("chipLevel" if loose.is_true(skill.get("isChipped")) else "level")
        for name, group in loose.mapping(self._figures, "skills").items():
            for inner, skill in ((name, group), *loose.mapping(group).items()):
                if "value" in loose.mapping(skill):
                    chipped = loose.is_true(skill.get("chipped")) and "chipValue" in skill
                    yield inner, skill["chipValue" if chipped else "value"]

    def _skills(self) -> dict[str, int]:
        found: dict[str, int] = {}
        unused = []
        for name, level in self._levels():
            if key := _SKILLS.get(bare(name)) or ("martial_arts" if _STYLES.match(bare(name)) else ""):
                found[key] = max(self._whole(name, level, HIGHEST), found.get(key, 0))
            elif loose.positive(level):
                unused.append(name)
        self._left_out("skills that combat does not use were left out", unused)
        return found

    def _weapon(self, item: dict[str, Any]) -> Carried | None:
        """A weapon is read as a row of a weapon list is. A figure that cannot be read is done without."""
        name, figures = _name(item), _figures(item)
        cells = {title: text for title, key in _CELLS.items() if (text := _STRENGTH.sub("", _text(figures.get(key))))}
        if kind := _BY_ATTACK.get(bare(_text(figures.get("attackType")))):
            cells["Type"] = kind
        if bare(cells.get("Type", "")) in ("melee", "blade"):
            cells = {title: text for title, text in cells.items() if title not in ("Shots", "Rate", "Range")}
        while "Damage" in cells:
            line = SheetRow({"Name": name, **cells})
            try:
                weapon = self._weapons.read(line, self._rules)
            except BadCell as bad:
                if bad.title != "Damage":
                    self._tell(f"{name}'s {bad.title.lower()} “{cells[bad.title][:20]}” was left out.")
                del cells[bad.title]
                continue
            except ValidationError:
                break
            self._notices += line.notices
            left = figures.get("shotsLeft") if weapon.firearm and _text(figures.get("shotsLeft")) else weapon.shots
            pierces = loose.is_true(figures.get("ap"))
            return Carried(
                **dict(weapon) | {"piercing": weapon.piercing or (pierces and not weapon.firearm)},
                loaded=self._whole(f"{name}'s rounds left", left, weapon.shots),
                piercing_rounds=pierces and weapon.firearm,
            )
        self._tell(f"{name} was left out, as its damage “{_text(figures.get('damage'))[:20]}” cannot be read.")
        return None

    def _layer(self, item: dict[str, Any]) -> Layer:
        name, figures = _name(item), _figures(item)

        def stops(place: str) -> int:
            part = loose.mapping(figures, "coverage", place)
            new, worn = (self._whole(name, part.get(key), _MOST_STOPPED) for key in ("stoppingPower", "ablation"))
            return max(new - worn, 0)

        weight = self._whole(f"{name}'s encumbrance", figures.get("encumbrance"), _MOST_ENCUMBRANCE)
        places = {location: stops(place) for location, place in _PLACES.items()}
        return Layer(name=name, hard=bool(_HARD.search(name)), encumbrance=weight, **places)

    def _armour(self) -> list[Layer]:
        """The file tells neither which armour is hard nor what lies over what: soft and thin go inside."""
        pieces = self._of_type("armor")
        spare = [item for item in pieces if loose.is_false(_figures(item).get("equipped"))]
        self._left_out("armour that is not being worn was left out", list(map(_name, spare)))
        layers = [self._layer(item) for item in pieces if item not in spare]
        self._left_out("by its name, this armour was taken to be hard", [one.name for one in layers if one.hard])
        return sorted(layers, key=lambda layer: (layer.hard, max(map(layer.at, _PLACES))))

    def _cyberware(self) -> list[Cyberware]:
        known = {bare(piece.name): piece for piece in CYBERWARE}
        names = list(map(_name, self._of_type("cyberware")))
        self._left_out(
            "the file has no figures for cyberware, so set them on the sheet for",
            [name for name in names if bare(name) not in known],
        )
        self._left_out("these have Enfilade's own figures", [name for name in names if bare(name) in known])
        return [known.get(bare(name)) or Cyberware(name=name) for name in names]

    def character(self) -> Character:
        figures: dict[str, Any] = self._stats() | self._skills()
        weapons = [weapon for item in self._of_type("weapon") if (weapon := self._weapon(item))]
        made = Character(
            **figures,
            weapons=tuple(weapons),
            in_hand=next((place for place, weapon in enumerate(weapons) if weapon.firearm), 0),
            armour=tuple(self._armour()),
            cyberware=tuple(self._cyberware()),
            damage=self._whole("damage", self._figures.get("damage"), wound_track.last_box(self._rules)),
        )
        rest = [item for item in self._items if _type(item) not in ("skill", "weapon", "armor", "cyberware")]
        self._left_out("other gear was left out", list(map(_name, rest)))
        self._notices.append("The role, life path, money, humanity, notes and picture are not imported.")
        return made


def read_actor(actor: object, line: SheetRow, rules: Rules, weapons: Layout[Any]) -> Character | None:
    """The character in an exported actor, or None if it is not of that system."""
    return _Reader(loose.mapping(actor), line, weapons, rules).character() if is_character(actor) else None
