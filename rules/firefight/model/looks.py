"""What an onlooker can tell of a character's gear."""

from rules.firefight.model.gear import Weapon
from rules.model.view import Gear, WeaponShape

_LONGEST_SUBMACHINE_GUN = 200
"""The range, in metres, beyond which an automatic weapon is drawn as a rifle."""
_SHORT_BLADES = ("knife", "dagger", "razor", "stiletto")


def gear_of(weapon: Weapon | None, helmet: bool) -> Gear:
    """How a character looks with this weapon in hand."""
    return Gear(_shape(weapon) if weapon else "none", helmet=helmet)


def _shape(weapon: Weapon) -> WeaponShape:
    match weapon.kind:
        case "grenade" | "club":
            return weapon.kind
        case "blade":
            return "knife" if any(word in weapon.name.lower() for word in _SHORT_BLADES) else "sword"
        case "shotgun" | "auto_shotgun":
            return "shotgun"
        case "automatic" if weapon.range <= _LONGEST_SUBMACHINE_GUN:
            return "submachine_gun"
    return "rifle" if weapon.long_gun else "pistol"
