"""Phones that talk to the host with no network, in the same JSON that a page would send and read."""

import json

from rules.controller.game import GameController
from rules.phones.host import PhoneHost
from rules.phones.messages import read_message


class Evening:
    """A game with phones allowed, and a live table."""

    def __init__(self, encounter):
        self.game = GameController(encounter)
        self.host = PhoneHost(self.game)
        self.host.follow_encounter()
        self.host.show("live")

    @property
    def encounter(self):
        return self.game.encounter

    def named(self, name):
        return next(who for who in self.encounter.combatants if who.name == name)

    def settle(self):
        while self.host.showing == "live" and self.host.queue.advance():
            pass
        list(self.host.update())

    def perform(self, *actions):
        """As the GM, with the app's dice."""
        for action in actions:
            self.game.perform(action)
            self.settle()

    def let_in(self):
        self.host.phones.let_in(self.host.phones.joining[-1])
        self.settle()

    def join(self, name, own_dice=False):
        phone = FakePhone(self)
        phone.pick(name)
        self.let_in()
        phone.say("own_dice", on=own_dice)
        return phone


class FakePhone:
    def __init__(self, evening, key=""):
        self.evening, self.heard, self.sent_away = evening, [], ""
        self.say("hello", key=key)

    def send(self, reply):
        assert not self.sent_away
        self.heard.append(reply.model_dump_json())

    def close(self, why):
        self.sent_away = why

    def say(self, kind, settle=True, **fields):
        self.evening.host.receive(self, read_message(json.dumps({"type": kind, **fields})))
        if settle:
            self.evening.settle()

    def all_of(self, kind):
        return [reply for reply in map(json.loads, self.heard) if reply["type"] == kind]

    def last(self, kind):
        return next(reply for reply in map(json.loads, reversed(self.heard)) if reply["type"] == kind)

    @property
    def screen(self):
        return self.last("screen")

    @property
    def notices(self):
        return [notice["text"] for notice in self.all_of("notice")]

    def pick(self, name):
        characters = (self.all_of("screen") or self.all_of("lobby"))[-1]["characters"]
        self.say("pick", number=next(each["number"] for each in characters if each["name"] == name))

    def number_of(self, name):
        return next(token["number"] for token in self.screen["map"]["tokens"] if token["name"] == name)

    def button(self, label):
        return next(button["action"] for button in self.screen["buttons"] if button["label"] == label)

    def look(self, action, **wish):
        self.say("look", serial=1, wish={"action": action, **wish})
        return self.last("card")

    def ask(self, action, settle=True, **wish):
        self.say("ask", settle, moment=self.screen["moment"], wish={"action": action, **wish})

    def answer(self, typed):
        self.say("answer", moment=self.screen["moment"], typed=typed)
