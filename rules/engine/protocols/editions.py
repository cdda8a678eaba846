"""Carrying sheets and house rules from one edition of a game to another."""

from collections.abc import Mapping
from typing import Any, Protocol, TypeAlias

Facts: TypeAlias = Mapping[str, Any]
"""What all the editions of a game can say of a character, or of the house rules, in terms that they agree on."""


class Edition(Protocol):
    """A rule system as one of several editions of a game, which never import each other."""

    @property
    def game(self) -> str:
        """The name that its editions share."""

    def facts(self, character: Any, rules: Any) -> Facts:
        """What another edition could use of a character."""

    def with_facts(self, character: Any, facts: Facts, rules: Any) -> Any:
        """The character with these facts put in, which may be only some. All else stays as it is."""

    def house_rules(self, rules: Any) -> Facts:
        """What another edition could use of the GM's changes to the rules."""

    def with_house_rules(self, rules: Any, changes: Facts) -> Any:
        """The rules with another edition's changes."""
