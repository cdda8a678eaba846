import json
import re
from importlib import resources

import pytest
from pydantic import BaseModel

from maps.base.errors import Refusal
from rules.actions.combatants import Add
from rules.actions.fight import Begin
from rules.engine.apply import new_encounter
from rules.model.seats import Throw, TrackLevel
from rules.phones import replies
from rules.phones.joining import MOST_PHONES
from rules.phones.messages import WALK, Wish, read_message
from tests.support.phones import Evening, FakePhone
from tests.support.play import as_gm
from tests.support.ready.house import house
from tests.support.stage import ready_made


@pytest.fixture
def evening():
    return Evening(house())


def test_a_phone_is_told_only_the_partys_names_until_the_gm_lets_it_in(evening):
    phone, before = FakePhone(evening), evening.encounter
    phone.pick("Ada")
    phone.say("ask", moment=0, wish={"action": WALK, "points": [[6.5, 5.5]]})
    assert {json.loads(reply)["type"] for reply in phone.heard} == {"lobby", "key", "notice"}
    assert [each["name"] for each in phone.last("lobby")["characters"]] == ["Ada", "Bo"]
    assert phone.notices == ["The GM has not let this phone in."] and evening.encounter is before
    evening.let_in()
    assert phone.screen["name"] == "Ada"


def test_an_enemy_cannot_be_picked(evening):
    thug = evening.join("Ada").number_of("Thug")
    other = FakePhone(evening)
    other.say("pick", number=thug)
    assert other.notices == ["That character is not on offer."] and not evening.host.phones.joining


def test_a_phone_comes_back_by_its_own_key_and_by_no_other(evening):
    first = evening.join("Ada")
    evening.host.phones.hang_up(first)
    key = first.last("key")["key"]
    assert FakePhone(evening, key).screen == first.screen
    assert len(key) >= 32 and key != evening.join("Bo").last("key")["key"]
    for wrong in ("", key[:-1], "é"):
        assert not FakePhone(evening, wrong).all_of("screen")


def test_a_dropped_phone_loses_its_key_its_request_and_its_dice(evening):
    phone = evening.join("Ada", own_dice=True)
    evening.host.queue.one_by_one = True
    phone.ask(WALK, points=[[6.5, 5.5]])
    evening.host.phones.drop(evening.host.phones.playing[0])
    evening.settle()
    assert phone.sent_away == "The GM has dropped this phone."
    assert not evening.host.queue.requests and not evening.game.own_dice
    assert not FakePhone(evening, phone.last("key")["key"]).all_of("screen")


def test_a_new_phone_for_a_character_replaces_the_old(evening):
    old, new = evening.join("Ada"), evening.join("Ada")
    assert old.sent_away == "Another phone now plays that character." and new.screen["name"] == "Ada"


def test_there_is_room_for_so_many_phones(evening):
    phones = [FakePhone(evening) for _ in range(MOST_PHONES + 1)]
    assert [bool(phone.sent_away) for phone in phones] == [False] * MOST_PHONES + [True]
    evening.host.phones.hang_up(phones[0])
    assert not FakePhone(evening).sent_away


def test_a_phone_with_two_characters_turns_to_the_one_who_is_up(evening):
    phone, played = evening.join("Ada"), []
    phone.pick("Bo")
    evening.let_in()
    evening.game.load(as_gm(evening.encounter.without([3]), Begin()))
    evening.settle()
    for _ in range(2):
        played.append(phone.screen["name"])
        phone.ask(phone.button("Pass"))
    assert sorted(played) == ["Ada", "Bo"] and not phone.notices
    other = {"Ada": "Bo", "Bo": "Ada"}[phone.screen["name"]]
    phone.pick(other)
    assert phone.screen["name"] == other


def test_a_phone_finds_its_character_in_the_next_encounter_and_never_another_with_its_id(evening):
    ada, bo = evening.join("Ada"), evening.join("Bo")
    cast = (ready_made("fnff", "Cy", (1.5, 1.5)), ready_made("fnff", "Ada", (3.5, 3.5)))
    evening.game.load(as_gm(new_encounter("fnff"), Add(cast)))
    evening.host.follow_encounter()
    evening.settle()
    assert [token["at"] for token in ada.screen["map"]["tokens"] if token["kind"] == "me"] == [[3.5, 3.5]]
    assert (bo.screen["status"], bo.screen["map"]) == ("Not in this encounter", None)
    evening.perform(Add((ready_made("fnff", "Bo", (5.5, 5.5)),)))
    assert bo.screen["map"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"type": "undo"}',
        '{"type": "pick", "number": "1"}',
        '{"type": "pick", "number": 1e99}',
        '{"type": "ping", "at": [NaN, 1]}',
        '{"type": "hello", "key": "\\ud800"}',
        '{"type": "ask", "moment": 1, "wish": {"action": "shoot", "actor": 3}}',
        '{"type": "ask", "moment": 1, "wish": {"action": "shoot", "overrides": {}}}',
        '{"type": "ask", "moment": 1, "wish": {"action": "x", "points": [[1, 1], [2, 2], [3, 3]]}}',
        "[" * 2000,
    ],
    ids=lambda text: text[:70],
)
def test_what_is_not_a_message_is_refused(text):
    with pytest.raises(Refusal, match="could not be read"):
        read_message(text)


def test_the_pages_types_have_the_fields_that_are_sent():
    text = resources.files("assets").joinpath("phone", "protocol.d.ts").read_text()
    declared = {
        name: set(re.findall(r"^  (\w+)", body, re.M)) for name, body in re.findall(r"interface (\w+) {([^}]*)}", text)
    }
    models = [each for each in vars(replies).values() if isinstance(each, type) and issubclass(each, BaseModel)]
    sent = {each.__name__: set(each.model_fields) for each in (*models, Wish, Throw, TrackLevel) if each.model_fields}
    sent["PhoneScreen"] = sent.pop("Screen")
    assert declared.pop("Seat") < sent.pop("Seat")
    assert declared == sent
