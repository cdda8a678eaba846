"""The rules that the GM has saved as a default for new encounters."""

from desktop import settings
from maps.frozen import Frozen
from rules.systems import system_named


def house_rules(system: str) -> Frozen:
    printed: Frozen = system_named(system).default_rules()
    return settings.recall(f"rules/{system}", printed)


def keep_house_rules(system: str, rules: Frozen) -> None:
    settings.remember(f"rules/{system}", rules)
