"""Ready-made combatants."""

from rules.engine.system import Template
from rules.fudge.model.character import Character, Gift, army, carry, person
from rules.model.encounter import BASE

_ARMY_SIZE = 2.0


def _template(name: str, note: str, character: Character, size: float = BASE) -> Template[Character]:
    return Template(name, note, lambda random: character, size)


def templates() -> list[Template[Character]]:
    """The combatants that a GM can place without filling in a sheet."""
    hero = {"Guns": "Great", "Martial Arts": "Good", "Reflexes": "Great", "Dodge": "Good", "Damage Capacity": "Good"}
    swordsman = {"Sword": "Great", "Agility": "Good", "Strength": "Good"}
    orc = {"Axe": "Good", "Knife": "Good", "Agility": "Mediocre", "Strength": "Good", "Damage Capacity": "Good"}
    return [
        _template(
            "Fighter",
            "Fair at everything, with a handgun and a knife",
            person("Fair", {}, ["Medium handgun", "Large knife"]),
        ),
        _template(
            "Action hero",
            "Great with guns, quick, and trained in unarmed combat",
            person(
                "Fair",
                hero | {"Grit": "Great"},
                ["Large handgun", "Small submachine gun", carry("Grenade", count=2)],
                gifts=[Gift(name="Lightning fast", helps="initiative")],
            ),
        ),
        _template(
            "Gunman",
            "A Mediocre minor character with a submachine gun",
            person("Mediocre", {}, ["Small submachine gun"], minor=True),
        ),
        _template(
            "Swordsman",
            "Great with a sword; mail and a shield",
            person("Fair", swordsman, ["Medium sword", "Dagger"], ["Chain mail"], shield=1),
        ),
        _template(
            "Archer",
            "Great with a bow; leather armour",
            person(
                "Fair", {"Bow": "Great", "Agility": "Good", "Perception": "Good"}, ["Bow", "Short sword"], ["Leather"]
            ),
        ),
        _template(
            "Orc", "Strong and slow, with an axe and mail", person("Fair", orc, ["Axe", "Dagger"], ["Chain mail"])
        ),
        _template(
            "Veteran army", "Great Morale and Good Training", army("Great", training="Good", veterans=70), _ARMY_SIZE
        ),
        _template(
            "Horde", "Fierce, but green and of Fair Morale", army("Fair", ferocity="Great", veterans=30), _ARMY_SIZE
        ),
    ]
