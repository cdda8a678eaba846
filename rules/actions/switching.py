"""Changing an encounter's rule system. Nothing is lost: each system's sheets and house rules are kept on a shelf."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from pydantic import JsonValue, ValidationError

from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from rules.engine.system_names import NAMES
from rules.engine.systems import system_named
from rules.model.encounter import Combatant, Encounter


def _unshelved(saved: JsonValue, model: type[Frozen]) -> Any:
    try:
        return model.model_validate(saved)
    except ValidationError as error:
        raise Refusal("What was kept from that rule system is damaged.") from error


def other_editions(system: str) -> list[str]:
    """The rule systems that are other editions of the same game."""
    own = system_named(system).edition
    others = (key for key in NAMES if own and key != system)
    return [key for key in others if own and (other := system_named(key).edition) and other.game == own.game]


@dataclass(frozen=True)
class _Switch:
    """A change from one system to another, with the house rules of each system that the encounter has had."""

    old: str
    new: str
    rules: Mapping[str, Any]

    def _rules(self, system: str) -> Any:
        return self.rules.get(system) or system_named(system).default_rules()

    def _facts(self, system: str, character: Frozen) -> Mapping[str, Any]:
        edition = system_named(system).edition
        return edition.facts(character, self._rules(system)) if edition else {}

    def _given(self, system: str, character: Frozen, facts: Mapping[str, Any]) -> Any:
        edition = system_named(system).edition
        return edition.with_facts(character, facts, self._rules(system)) if edition and facts else character

    def _shelf(self, who: Combatant) -> dict[str, JsonValue]:
        """The present sheet is put away. What has changed on it since it was taken out reaches the other editions."""
        shelf = dict(who.shelved)
        kept = [system for system in other_editions(self.old) if system in shelf]
        if kept and self.old in shelf:
            then = self._facts(self.old, _unshelved(shelf[self.old], type(who.character)))
            changes = {key: now for key, now in self._facts(self.old, who.character).items() if now != then[key]}
            for system in kept if changes else ():
                sheet = _unshelved(shelf[system], system_named(system).character_type)
                shelf[system] = self._given(system, sheet, changes).model_dump(mode="json")
        return shelf | {self.old: who.character.model_dump(mode="json")}

    def combatant(self, who: Combatant) -> Combatant:
        """With the sheet that it had before, or else one made from another edition's, or else the plainest."""
        system, shelf = system_named(self.new), self._shelf(who)
        if self.new in shelf:
            return who.but(character=_unshelved(shelf[self.new], system.character_type), shelved=shelf)
        for other in (other for other in other_editions(self.new) if other in shelf):
            facts = self._facts(other, _unshelved(shelf[other], system_named(other).character_type))
            made = self._given(self.new, system.character_type(), facts)
            return who.but(character=made, shelved=shelf | {self.new: made.model_dump(mode="json")})
        return who.but(character=system.templates(self.rules[self.new])[0].make(Random(who.id)), shelved=shelf)


def _house_rules(encounter: Encounter, new: str, usual: Frozen) -> dict[str, Any]:
    """The rules of the old system, the new one and their other editions. New ones take over another edition's."""
    wanted = {new, *other_editions(new), *other_editions(encounter.system)} & encounter.shelved.keys()
    found = {key: _unshelved(encounter.shelved[key], system_named(key).rules_type) for key in wanted}
    found[encounter.system] = encounter.rules
    if new not in found:
        for other in (other for other in other_editions(new) if other in found):
            if (source := system_named(other).edition) and (edition := system_named(new).edition):
                usual = edition.with_house_rules(usual, source.house_rules(found[other]))
        found[new] = usual
    return found


def switched(encounter: Encounter, system: str, usual: Frozen | None = None) -> Encounter:
    """The encounter under another system, with no fight. `usual` has house rules to start from."""
    rules = _house_rules(encounter, system, usual or system_named(system).default_rules())
    switch, setup = _Switch(encounter.system, system, rules), encounter.setup

    def sheets(holder: Any) -> dict[str, tuple[Combatant, ...]]:
        return {key: tuple(map(switch.combatant, getattr(holder, key))) for key in ("combatants", "reserves")}

    return encounter.but(
        system=system,
        rules=rules[system],
        shelved={**encounter.shelved, encounter.system: encounter.rules.model_dump(mode="json")},
        **sheets(encounter),
        setup=setup and setup.but(**sheets(setup)),
        fight=None,
        zones=(),
    )
