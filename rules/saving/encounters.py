"""Putting an encounter away in its campaign, taking it out again, and copying encounters in and out."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from maps.base.errors import FileProblem, Refusal
from rules.campaign import sharing
from rules.campaign.model import Campaign, ListedEncounter, Shared
from rules.roster.placing import numbered
from rules.saving import saves
from rules.saving.archive import ENCOUNTERS, PICTURES
from rules.saving.saves import Saved
from rules.saving.store import Store


def put_away(saved: Saved, entry: ListedEncounter, shared: Shared, store: Store) -> ListedEncounter:
    """Stores an encounter with what it last shared, and gives the entry that finds it again."""
    alone = Saved(saved.encounter, framing=saved.framing, campaign=Campaign(shared=shared))
    text = saves.to_json(alone, Path(saved.encounter.name))
    name = f"{hashlib.sha256(text).hexdigest()[:20]}.json"
    store.put(ENCOUNTERS + name, text)
    for picture, content in saved.pictures.items():
        store.put(PICTURES + picture, content)
    pictures = tuple(sorted(saves.pictures_of(saved.encounter)))
    return entry.describing(saved.encounter).but(stored=name, pictures=pictures)


def taken_out(entry: ListedEncounter, store: Store) -> Saved:
    """A stored encounter by itself, with its pictures. Its campaign holds only what it last shared."""
    if (text := store.get(ENCOUNTERS + entry.stored)) is None:
        raise Refusal(
            f"“{entry.name}” cannot be read: it is damaged, or the campaign's file has been moved or changed."
        )
    try:
        saved = saves.from_json(text, Path(entry.name), Store())
    except FileProblem as problem:
        raise Refusal(f"“{entry.name}” cannot be read: {problem.cause}") from problem
    return saves.with_pictures(saved, store)


def with_encounter(saved: Saved, other: Saved, same: Mapping[str, str] | None = None) -> Campaign:
    """The campaign with every encounter of another at the end of its list, and with the other's party and templates.

    `same` gives, by name, the members of this party whom the newcomers are. They take this party's sheets.
    """
    campaign = saved.campaign
    known = {member.id for member in campaign.shared.party}
    # Whoever is in the other campaign's party keeps the latest sheet from there.
    joining = [one for one in other.campaign.shared.party if one.id not in known and one.name not in (same or {})]
    shared = campaign.shared.but(party=(*campaign.shared.party, *joining))
    for old in other.campaign.entries:
        one = other if old.id == other.campaign.current else taken_out(old, other.store)
        taken = {entry.name for entry in campaign.listing(saved.encounter)}
        encounter = sharing.enrolling(one.encounter, same)(one.encounter)
        encounter = encounter.but(name=numbered(encounter.name, 1, taken - {""})[0])
        its_own = sharing.shared_by(encounter)
        house_rules = {**its_own.house_rules, **shared.house_rules}
        differs = house_rules[encounter.system] != its_own.house_rules[encounter.system]
        # A member who is not known yet joins, and one who is keeps the sheet that the party has.
        party = {(member.system, member.id): member for member in (*shared.party, *its_own.party, *shared.party)}
        shared = Shared(party=tuple(party.values()), house_rules=house_rules)
        entry = old.but(own_rules=differs, built_on={})
        campaign = campaign.inserting(put_away(replace(one, encounter=encounter), entry, its_own, saved.store))
    for name in other.campaign.pictures:
        if content := other.picture(name):
            saved.store.put(PICTURES + name, content)
    return campaign.but(shared=shared).with_templates([*other.campaign.templates, *campaign.templates])


def namesakes(saved: Saved, other: Saved) -> dict[str, str]:
    """The members of this party, by name, who share their names with strangers among the other's players."""
    encounter, party = other.encounter, saved.campaign.shared.party
    strangers = {
        who.name
        for who in encounter.combatants
        if encounter.side_of(who).players and all(who.member != member.id for member in party)
    } | {one.name for one in other.campaign.shared.party if all(one.id != member.id for member in party)}
    return {member.name: member.id for member in party if member.name in strangers}


def held_in_memory(entry: ListedEncounter, store: Store) -> None:
    """Reads an encounter's parts into memory, so that it can be put back after the file has been saved without it."""
    for key in (ENCOUNTERS + entry.stored, *(PICTURES + name for name in (*entry.pictures, entry.thumbnail))):
        with suppress(FileProblem):
            if content := store.get(key):
                store.put(key, content)
