"""The rules that the GM has saved as a default for new encounters."""

from desktop.base import settings
from maps.base.frozen import Frozen
from rules.engine.systems import system_named


def house_rules(system: str) -> Frozen:
    """Returns the GM's saved default rules for a system, or else the printed ones."""
    printed: Frozen = system_named(system).default_rules()
    return settings.recall(f"rules/{system}", printed)


def keep_house_rules(system: str, rules: Frozen) -> None:
    """Saves these rules as the default for new encounters under a system."""
    settings.remember(f"rules/{system}", rules)
