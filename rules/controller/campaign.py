"""The campaign controller, through which the window and scripts go from one encounter to another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from maps.base.words import listed
from rules.actions.between_fights import BetweenFights
from rules.actions.fight import Restart
from rules.campaign import sharing
from rules.campaign.model import Campaign, ListedEncounter, Shared, stage_of
from rules.controller.change import Change, Part
from rules.controller.game import GameController
from rules.controller.history import History
from rules.engine.apply import play
from rules.model.encounter import Combatant, Encounter
from rules.model.events import Event
from rules.model.framing import Framing
from rules.party.sight import party
from rules.roster.placing import numbered
from rules.saving import encounters, saves
from rules.saving.saves import Saved

_PLAY_GOES_ON = Part.POSITIONS | Part.SHEETS | Part.TURN | Part.RULES


@dataclass(frozen=True)
class _Visit:
    """An encounter that was left since the file was opened, which keeps its undo list."""

    history: History
    framing: Framing
    shared: Shared
    pictures: tuple[str, ...]


@dataclass(frozen=True)
class Arrival:
    """All that is needed to make another encounter the current one. Nothing has changed until it is loaded."""

    saved: Saved
    history: History


@dataclass(frozen=True)
class _RestElsewhere:
    """What a rest did for the members who were not on the map, for Undo to take back with it."""

    logged: Event
    system: str
    before: list[Combatant]
    after: list[Combatant]
    in_play: bool
    """Restart takes back a rest only if it came after play began."""

    def stands_in(self, encounter: Encounter) -> bool:
        return any(event is self.logged for event in encounter.log.newest_first())


class CampaignController:
    """Keeps the campaign's party and house rules in step with a game."""

    def __init__(self, game: GameController, saved: Saved) -> None:
        self._game = game
        self._visits: dict[str, _Visit] = {}
        """By the name under which each was stored."""
        self._rests: list[_RestElsewhere] = []
        self.on_notice: list[Callable[[str], object]] = []
        self.campaign, self.store, self._steps_on_arrival = saved.campaign, saved.store, 0
        game.amend_change = self._follow

    def load(self, saved: Saved, history: History | None = None) -> None:
        """Starts on another file, or with a `history` on another encounter of this one."""
        if history is None:
            self._visits.clear()
            self._rests.clear()
        self.campaign, self.store = saved.campaign, saved.store
        self._steps_on_arrival = history.done if history else 0
        self._game.load(saved.encounter, history)

    def enrol(self) -> None:
        """Makes everyone on the players' sides a member of the party."""
        encounter = self._game.rewrite(sharing.enrolling(self._game.caught_up()))
        if self.campaign.behind is None:
            self._share(encounter)

    def add(self, here: Saved, other: Saved, same: Mapping[str, str] | None = None) -> ListedEncounter:
        """Copies in the encounters of another file, and gives the first. `encounters.with_encounter` says how."""
        self.enrol()
        count = len(self.campaign.entries)
        self.campaign = encounters.with_encounter(self._as_it_stands(here), other, same)
        return self.campaign.entries[count]

    def copy(self, here: Saved, number: int) -> ListedEncounter:
        """Puts a copy of an encounter after it in the list, as it was prepared and with the party as it is now."""
        self.enrol()
        campaign, alone = self.campaign, self.alone(here, number)
        encounter = play(alone.encounter, Restart()) if alone.encounter.setup else alone.encounter
        taken = {entry.name for entry in campaign.listing(self._game.encounter)}
        encounter = encounter.but(name=numbered(encounter.name, 1, taken)[0], seed=encounter.seed + len(taken))
        its_own, original = sharing.shared_by(encounter), campaign.entry(number)
        entry = encounters.put_away(replace(alone, encounter=encounter), original.but(built_on={}), its_own, self.store)
        place = campaign.entries.index(original) + 1
        self.campaign = campaign.inserting(entry, place)
        return self.campaign.entries[place]

    def alone(self, here: Saved, number: int) -> Saved:
        """One encounter as a file of its own, with the party as the GM would find it there."""
        if number == self.campaign.current:
            return Saved(self._game.caught_up(), here.pictures, here.framing)
        entry = self.campaign.entry(number)
        saved = encounters.taken_out(entry, self.store)
        if entry.stage != "finished":
            catch_up = sharing.catching_up(saved.campaign.shared, self.campaign.shared, entry.own_rules)
            saved = saves.with_pictures(replace(saved, encounter=catch_up(saved.encounter)), self.store)
        return replace(saved, campaign=Campaign())

    def restore(self, earlier: Saved) -> None:
        """Puts back an earlier state of the current encounter, as one step of Undo."""
        encounter = earlier.encounter
        if self.campaign.others:
            # It may be from before anyone had an identity.
            members = {who.name: who.member for who in self._game.encounter.combatants if who.member}
            encounter = sharing.enrolling(encounter, members)(encounter)
        self._game.commit(encounter, "go back to an earlier state")

    def set_own_rules(self, own: bool) -> None:
        """Gives the current encounter house rules of its own, or has it take the campaign's again."""
        campaign, encounter = self.campaign, self._game.caught_up()
        self.campaign = campaign.with_entries(campaign.here.but(own_rules=own))
        if not own:
            self._game.commit(sharing.under_house_rules(campaign.shared, encounter), "take the campaign's house rules")

    def whole_party(self) -> tuple[Encounter, list[Combatant]]:
        """The encounter as play would go on in it, and the party: those on its map, and then those who are not."""
        campaign, encounter = self.campaign, self._game.encounter
        if campaign.behind is not None:
            encounter = sharing.catching_up(campaign.behind, campaign.shared, campaign.here.own_rules)(encounter)
        here = party(encounter)
        return encounter, [*here, *map(sharing.to_place, sharing.absent(campaign.shared, encounter))]

    def between_fights(self, action: BetweenFights) -> None:
        """Rests and reloads the whole party, on this map or not, as one step of Undo."""
        if self.campaign.behind is not None:
            self.campaign = _caught_up(self.campaign, self._game.caught_up(), self._game.rewrite)
        encounter = self._game.encounter
        away = [sharing.to_place(member) for member in sharing.absent(self.campaign.shared, encounter)]
        rested = [action.applied_to(encounter, who) for who in away]
        self._game.perform(action)
        if rested != away:
            logged = next(self._game.encounter.log.newest_first())
            self._rests.append(_RestElsewhere(logged, encounter.system, away, rested, encounter.setup is not None))
            self._change_members(encounter.system, away, rested)

    def _change_members(self, system: str, before: list[Combatant], after: list[Combatant]) -> None:
        self.campaign = self.campaign.but(shared=sharing.with_change(self.campaign.shared, system, before, after))

    def _follow_rests(self, change: Change) -> None:
        restarted = (change.before.setup is None) != (change.after.setup is None)
        for rest in self._rests:
            stands = rest.stands_in(change.after)
            if stands != rest.stands_in(change.before) and (rest.in_play or not restarted):
                self._change_members(rest.system, *((rest.before, rest.after) if stands else (rest.after, rest.before)))

    def arrival(self, here: Saved, number: int) -> Arrival:
        """Puts the current encounter away and fetches another. If that is refused, the GM stays where they are."""
        entry = self.campaign.entry(number)
        visit = self._visits.get(entry.stored) or self._first_visit(entry)
        self.enrol()
        campaign, here = self.campaign, self._as_it_stands(here)
        last_shared = campaign.behind or campaign.shared
        left = encounters.put_away(here, campaign.here, last_shared, self.store)
        self._visits.pop(entry.stored, None)
        self._visits[left.stored] = _Visit(self._game.history, here.framing, last_shared, tuple(here.pictures))

        campaign = campaign.with_entries(left, entry.but(stored="", pictures=())).but(current=number)
        campaign, history = campaign.but(behind=visit.shared), visit.history
        history.rewrite(sharing.played_as_in(here.encounter))
        # A finished encounter is shown as it ended, until play goes on in it.
        if stage_of(history.present) != "finished":
            campaign = _caught_up(campaign, history.present, history.rewrite)
        saved = Saved(history.present, {}, visit.framing, campaign=campaign, store=self.store)
        return Arrival(saves.with_pictures(saved, self.store, visit.pictures), history)

    def _first_visit(self, entry: ListedEncounter) -> _Visit:
        saved = encounters.taken_out(entry, self.store)
        return _Visit(History(saved.encounter), saved.framing, saved.campaign.shared, ())

    def _as_it_stands(self, here: Saved) -> Saved:
        return replace(here, encounter=self._game.caught_up(), campaign=self.campaign)

    def _follow(self, change: Change) -> Change:
        """Passes each change on to the campaign, before any listener hears of it."""
        if not change.opened and change.before.log is not change.after.log:
            self._follow_rests(change)
        campaign, before = self.campaign, change.before
        if change.opened or not change.parts & _PLAY_GOES_ON or not (campaign.others or campaign.shared.party):
            return change
        if campaign.behind is not None:
            self.campaign = _caught_up(campaign, before, self._game.rewrite)
            if sharing.built_on(campaign.behind, campaign.shared, before):
                self._tell("Play goes on here, so the party's sheets are now as they stand in the campaign.")
        if change.after.system != before.system:
            # The party's sheets under that system hold, and not the blank ones that a switch hands out.
            its_own = sharing.shared_by(self._game.encounter)
            self._game.rewrite(sharing.catching_up(its_own, campaign.shared, campaign.here.own_rules))
        if change.parts & (Part.SHEETS | Part.RULES):
            self._warn_of_later_fights(change)
            self._share(self._game.encounter)
        if self._game.encounter is change.after:
            return change
        amended = Change.between(before, self._game.encounter, change.events)
        return replace(amended, parts=amended.parts | change.parts)

    def _share(self, encounter: Encounter) -> None:
        if (
            shared := sharing.shared_after(self.campaign.shared, encounter, self.campaign.here)
        ) != self.campaign.shared:
            self.campaign = self.campaign.but(shared=shared)

    def _warn_of_later_fights(self, change: Change) -> None:
        """Says so when Undo or Restart takes back something that happened before a later fight."""
        here, done = self.campaign.here, self._game.history.done
        restarted = change.before.setup is not None and change.after.setup is None
        undone, self._steps_on_arrival = done < self._steps_on_arrival, min(done, self._steps_on_arrival)
        if not (here.built_on and (restarted or undone)):
            return
        earlier = {who.member: sharing.sheet_of(who) for who in change.before.combatants if who.member in here.built_on}
        changed = [
            who
            for who in change.after.combatants
            if earlier.get(who.member, sharing.sheet_of(who)) != sharing.sheet_of(who)
        ]
        if changed:
            places = listed(sorted({f"“{here.built_on[who.member]}”" for who in changed}))
            self._tell(
                f"{listed([who.name for who in changed])} went on from here to {places}. What happened there stays, "
                "and only what happened here is taken back."
            )

    def _tell(self, notice: str) -> None:
        for listener in self.on_notice:
            listener(notice)


def _caught_up(campaign: Campaign, encounter: Encounter, rewrite: Callable[[sharing.Rewrite], Encounter]) -> Campaign:
    """Rewrites the current encounter with what has happened elsewhere, and notes which fights have built on it."""
    here, then = campaign.here, campaign.behind or Shared()
    names = {entry.id: entry.name for entry in campaign.others}
    later = {
        member.id: names.get(member.changed_in, "another encounter")
        for member in sharing.built_on(then, campaign.shared, encounter)
    }
    here = here.but(built_on={**here.built_on, **later} if encounter.setup else {})
    encounter = rewrite(sharing.catching_up(then, campaign.shared, here.own_rules))
    return campaign.with_entries(here).but(behind=None, shared=sharing.shared_after(campaign.shared, encounter, here))


def at_encounter(saved: Saved, name: str | None) -> Saved:
    """The campaign with the encounter of this name as its current one. With no name, it is left as it is."""
    if name is None or (entry := saved.campaign.named(name, saved.encounter)).id == saved.campaign.current:
        return saved
    return CampaignController(GameController(saved.encounter), saved).arrival(saved, entry.id).saved
