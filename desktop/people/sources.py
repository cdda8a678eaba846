"""Those whom the GM can place on the map."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from desktop.people.roster_store import some
from maps.base.errors import Refusal
from rules.campaign import sharing
from rules.campaign.model import PartyMember
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter


@dataclass(frozen=True)
class CombatantSource:
    """Somebody who can be placed: a template, a member of the roster or of the party, or a gang."""

    key: str
    name: str
    note: str
    icon: str
    make: Callable[[Random], Sequence[Combatant]]
    several: bool = False
    """A gang, whose members keep their names."""
    of_party: bool = False


def party_sources(encounter: Encounter, absent: Sequence[PartyMember]) -> list[CombatantSource]:
    """The living members of the party together, and then each one by itself."""
    people, travelling = [], []
    for member in absent:
        # One damaged sheet costs no other. The list of encounters says which it is.
        with suppress(Refusal):
            people.append(who := sharing.to_place(member))
            if member.players and system_of(encounter).condition(encounter, who).harm != "dead":
                travelling.append(who)
    sources = [_source(f"party {who.member}", who.name, "account-heart", [who]) for who in people]
    return [_source("party", "The party", "account-group", travelling), *sources] if travelling[1:] else sources


def _source(key: str, name: str, icon: str, people: Sequence[Combatant]) -> CombatantSource:
    note = f"{some([who.name for who in people])}, with wounds, ammunition and gear as they are now."
    return CombatantSource(key, name, note, icon, lambda _: people, several=True, of_party=True)
