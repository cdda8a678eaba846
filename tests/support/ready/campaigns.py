"""A campaign of three fights in the house, played with no window."""

from dataclasses import replace

from rules.actions.combatants import ReplaceCombatant
from rules.controller.campaign import CampaignController
from rules.controller.game import GameController
from rules.fnff.model.character import Wound
from rules.saving.saves import Saved
from tests.support.ready.house import house


class Evening:
    """Drives both controllers, as the window does."""

    def __init__(self, saved):
        self._saved, self.game, self.notices = saved, GameController(saved.encounter), []
        self.control = CampaignController(self.game, saved)
        self.control.on_notice.append(self.notices.append)

    @property
    def saved(self):
        return replace(self._saved, encounter=self.game.encounter, campaign=self.control.campaign)

    @property
    def names(self):
        return [entry.name for entry in self.control.campaign.listing(self.game.encounter)]

    def go(self, name):
        entry = self.control.campaign.named(name, self.game.encounter)
        arrival = self.control.arrival(self.saved, entry.id)
        self._saved = arrival.saved
        self.control.load(arrival.saved, arrival.history)

    def named(self, name):
        return next(who for who in self.game.encounter.combatants if who.name == name)

    def edit(self, name, **changes):
        who = self.named(name)
        self.game.perform(ReplaceCombatant(who.but(character=who.character.but(**changes))))

    def wound(self, name, location):
        self.edit(name, wounds=(*self.named(name).character.wounds, Wound(location=location, level="flesh")))

    def spend(self, name, rounds):
        sheet = self.named(name).character
        gun = sheet.weapons[0]
        self.edit(name, weapons=(gun.but(loaded=gun.loaded - rounds), *sheet.weapons[1:]))

    def state(self, name):
        """Its wounded locations, and the rounds missing from its gun."""
        sheet = self.named(name).character
        return [wound.location for wound in sheet.wounds], sheet.weapons[0].shots - sheet.weapons[0].loaded


def evening(system="fnff", first=None):
    """Dock, Dock 2 and Dock 3, with the GM in the first."""
    played = Evening(first or Saved(house(system).but(name="Dock")))
    for _ in range(2):
        played.control.copy(played.saved, played.control.campaign.entries[-1].id)
    return played
