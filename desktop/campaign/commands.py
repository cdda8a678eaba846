"""Going to, adding, copying and removing a campaign's encounters, from the window."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from desktop import widgets
from desktop.campaign.thumbnails import Thumbnails
from desktop.context.gm_context import GmContext
from desktop.files.commands import Destination, FileCommands
from desktop.files.new_maps.fields import offer_system
from desktop.people.roster_store import RosterStore
from desktop.widgets import background, choosers
from maps.base.errors import Refusal
from maps.base.files import signature_of
from maps.base.words import listed, plural
from rules.campaign import sharing
from rules.campaign.model import Campaign, ListedEncounter
from rules.roster.placing import unnumbered
from rules.roster.store import Member
from rules.saving import encounters, saves
from rules.saving.archive import PICTURES
from rules.saving.saves import Saved


@dataclass(frozen=True)
class Removed:
    """Something that was taken out of the campaign, and how to put it back."""

    name: str
    put_back: Callable[[Campaign], Campaign]


class CampaignCommands:
    """Carries out what the GM asks of the campaign."""

    def __init__(self, context: GmContext, files: FileCommands) -> None:
        self.context, self._files, self._document = context, files, context.document
        self._control = context.document.campaign_control
        self.thumbnails = Thumbnails(context.document)
        self.removed: list[Removed] = []
        self._control.on_notice.append(context.warn)
        context.document.closing.connect(self.removed.clear)

    @property
    def campaign(self) -> Campaign:
        return self._document.campaign

    @property
    def entries(self) -> list[ListedEncounter]:
        """The encounters in order, with the current one as it stands."""
        return self.campaign.listing(self.context.encounter)

    def go_to(self, number: int) -> None:
        """Makes another encounter the current one, and leaves this one exactly as it is."""
        if number == self.campaign.current:
            return
        with widgets.explaining(self.context.window, "That encounter was not opened"):
            self.thumbnails.keep_current()
            if notices := self._document.go_to(number):
                self.context.warn(" ".join(notices))
            elif advice := self._about_the_fallen():
                self.context.warn(advice)

    def _about_the_fallen(self) -> str:
        """What to do with those members who are out before the fight here has begun."""
        encounter, system = self.context.encounter, self.context.system
        members = [who for who in encounter.combatants if who.member and encounter.setup is None]
        out, dead = (
            [who.name for who in members if system.condition(encounter, who).harm == harm] for harm in ("out", "dead")
        )
        delete = "take them off this map with Delete."
        advice = [f"{listed(dead)} {'are' if dead[1:] else 'is'} dead. You can {delete}"] if dead else []
        if out:
            advice.append(f"{listed(out)} cannot fight. Let time pass under People › Rest and reload, or {delete}")
        return " ".join(advice)

    def new_map(self) -> None:
        """Asks for a new map, which becomes the campaign's last encounter."""
        offer_system(self.context.encounter.system)
        self._files.add_new_map(self._destination)

    def add_file(self) -> None:
        """Asks for an encounter, a campaign, a map or a picture, and adds it."""
        offer_system(self.context.encounter.system)
        self._files.add_file(self._destination)

    def copy(self, number: int) -> None:
        with widgets.explaining(self.context.window, "Not copied"):
            if number == self.campaign.current:
                self.thumbnails.keep_current()
            self._control.copy(self._document.snapshot(), number)
            self._document.campaign_changed.emit()

    def move(self, number: int, by: int) -> None:
        campaign = self.campaign
        self._document.set_campaign(campaign.moving(number, campaign.entries.index(campaign.entry(number)) + by))

    def remove(self, number: int) -> None:
        """Takes an encounter out of the list. What the party went through in it stays."""
        if number == self.campaign.current and self.campaign.others:
            self.go_to(self.campaign.others[0].id)
        if number != self.campaign.current:
            entry = self.campaign.entry(number)
            place = self.campaign.entries.index(entry)
            encounters.held_in_memory(entry, self._control.store)
            self.removed.append(Removed(entry.name, lambda campaign: campaign.inserting(entry, place)))
            self._document.set_campaign(self.campaign.without(number))

    def put_back(self) -> None:
        """Takes back the last removal."""
        with widgets.explaining(self.context.window, "Not put back"):
            campaign = self.removed[-1].put_back(self.campaign)
            self.removed.pop()
            self._document.set_campaign(campaign)

    def copy_out(self, entry: ListedEncounter) -> None:
        """Saves one encounter as a file of its own."""
        window = self.context.window

        def write(path: Path) -> None:
            with widgets.explaining(window, "Not saved"):
                own = self._document.path
                if own and signature_of(path) and signature_of(own) and path.samefile(own):
                    raise Refusal(f"{path.name} holds the whole campaign. Give the copy another name.")
                alone = self._control.alone(self._document.snapshot(), entry.id)
                told = f"“{entry.name}” is saved as {path.name}."
                background.run(window, "Saving", lambda _: saves.save(alone, path), lambda _: self.context.say(told))

        name = choosers.file_name(entry.name, saves.SUFFIX)
        choosers.choose_to_save(window, "Save a copy of one encounter", "encounters", "Encounters", name, write)

    def set_own_rules(self, own: bool) -> None:
        self._control.set_own_rules(own)
        self._document.campaign_changed.emit()

    def keep_template(self) -> None:
        """Keeps the selected combatant's sheet as a template of the GM's own."""
        if who := self.context.selected:
            template = Member.of(self.context.encounter.system, who.but(name=unnumbered(who.name)))
            for old in self.campaign.templates:
                if old.key == template.key:
                    self.remove_template(old)
            self._document.set_campaign(self.campaign.with_templates([template]))
            self.context.say(f"“{template.name}” is now among this file's templates, under Add combatants (X).")

    def remove_template(self, template: Member) -> None:
        campaign = self.campaign
        self.removed.append(Removed(template.name, lambda later: later.with_templates([template])))
        self._document.set_campaign(campaign.but(templates=tuple(one for one in campaign.templates if one != template)))

    def bring_in_roster(self) -> None:
        """The roster's players join the party, and everyone else in it becomes a template."""
        [store] = self.context.findChildren(RosterStore)
        store.reload()
        self._control.enrol()
        for name, content in store.roster.portraits.items():
            self._control.store.put(PICTURES + name, content)
        before, after = self.campaign, sharing.with_roster(self.campaign, store.roster.members)
        self._document.set_campaign(after)
        joined, kept = len(after.shared.party) - len(before.shared.party), len(after.templates) - len(before.templates)
        self.context.say(
            f"From the roster: {joined} for the party and {plural(kept, 'template')}."
            if joined or kept
            else "The roster has nobody who is not in the campaign already."
        )

    @property
    def _destination(self) -> Destination:
        return Destination(lambda then: then(), self._add_new, self._add_saved)

    def _add_new(self, other: Saved) -> None:
        """A new map is played under the campaign's house rules, and its players throw the dice that they do here."""
        self._control.enrol()
        encounter = sharing.under_house_rules(self.campaign.shared, other.encounter)
        self._add(replace(other, encounter=sharing.with_players_side(encounter, self.context.encounter)), None)

    def _add_saved(self, other: Saved) -> None:
        self._control.enrol()
        if not (same := encounters.namesakes(self._document.snapshot(), other)):
            self._add(other, None)
            return
        widgets.ask(
            self.context.window,
            "Are they the same people?",
            f"Both the party and “{other.encounter.name}” have {listed(list(same))}. The same people take the sheets "
            "that they have in this campaign, with its wounds and ammunition.",
            ("Cancel", None),
            ("Different people", lambda: self._add(other, None)),
            ("The same people", lambda: self._add(other, same)),
        )

    def _add(self, other: Saved, same: Mapping[str, str] | None) -> None:
        with widgets.explaining(self.context.window, "Not added"):
            entry = self._control.add(self._document.snapshot(), other, same)
            self._document.campaign_changed.emit()
            self.go_to(entry.id)
            if other.notices:
                self.context.warn(" ".join(other.notices))
            elif any(member.players for member in sharing.absent(self.campaign.shared, self.context.encounter)):
                self.context.say("To place the party here, press X and click on the map.")
