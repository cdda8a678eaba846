"""Two games that differ only in secrets must send a phone the same bytes, whatever it asks."""

from collections import defaultdict

import pytest

from maps.model.map import Wall
from rules.actions.combatants import Add
from rules.actions.fight import Begin, Pass
from rules.actions.movement import Place
from rules.engine.apply import turn_of
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.party.working_copy import working_copy
from rules.phones.messages import ATTACK, WALK
from tests.rules.party.test_player_view import named, twins
from tests.support.phones import Evening
from tests.support.play import as_gm
from tests.support.ready.house import ATTIC, STORE, house
from tests.support.stage import ready_made

_SPOTS = (STORE, ATTIC, (10.0, 14.7), (10.0, 5.0), (9.5, 14.5), (2.5, 2.5))


@pytest.fixture(params=NAMES)
def system(request):
    return request.param


def sent(phone):
    return [reply for reply in phone.heard if '"type":"key"' not in reply]


def ask_about_everything(phone):
    """Every button, aimed at every token and number, and at ground both seen and unseen."""
    taps = {"action": ATTACK, "aims": "combatant"}, {"action": WALK, "aims": "point"}
    for button in (*phone.screen["buttons"], *taps):
        aims = [{}] if button["aims"] == "nothing" else [{"target": number} for number in range(1, 6)]
        if button["aims"] not in ("nothing", "combatant"):
            aims += [{"points": [spot, (6, 6)]} for spot in _SPOTS]
        for aim in aims:
            if phone.look(button["action"], **aim)["problem"]:
                phone.ask(button["action"], **aim)


def at_the_go_of(evening, name):
    """The unseen pass one at a time, and the seen as they come."""
    while True:
        encounter = evening.encounter
        acting = [encounter.combatant(who) for who in turn_of(encounter).acting]
        unseen = [who for who in acting if who.name in ("Sniper", "Ghost")]
        if not unseen and name in (who.name for who in acting):
            return
        evening.perform(Pass(((unseen or acting)[0].id,)))


def order_of_goes(encounter):
    turn = turn_of(working_copy(encounter, *encounter.map.floors).next_go)
    return tuple((slot.who, slot.state) for slot in turn.slots)


def test_secrets_change_no_byte_of_any_screen_card_or_refusal(system):
    transcripts = []
    for encounter in twins(system):
        evening = Evening(encounter)
        ada = evening.join("Ada")
        ada.ask(WALK, points=[[8.5, 14.5]])
        evening.perform(Begin())
        at_the_go_of(evening, "Ada")
        ask_about_everything(ada)
        ada.ask(ada.button("Pass"))
        at_the_go_of(evening, "Ada")
        transcripts.append(sent(ada))
    assert transcripts[0] == transcripts[1]
    assert len(transcripts[0]) > 100 and any('"checks":[{' in reply for reply in transcripts[0])


def test_no_card_depends_on_an_enemys_sheet(system):
    evening, cards = Evening(as_gm(house(system), Place(3, (5.5, 6.5)), Begin())), defaultdict(list)
    at_the_go_of(evening, "Ada")
    start, ada = evening.encounter, evening.join("Ada")
    actions = [ATTACK, *(each["action"] for each in ada.screen["buttons"] if each["aims"] == "combatant")]
    for number in range(len(system_of(start).templates(start.rules))):
        thug = start.combatant(3).but(character=ready_made(system, "Thug", (0, 0), 2, number).character)
        swapped = start.with_combatants(thug)
        # The order of goes is there for all to see, and so is an army.
        if not system_of(start).condition(swapped, thug).army:
            evening.game.load(swapped)
            cards[order_of_goes(swapped)].append([ada.look(action, target=ada.number_of("Thug")) for action in actions])
    assert max(map(len, cards.values())) > 1
    assert all(each == alike[0] for alike in cards.values() for each in alike)


def test_a_secret_change_sends_nothing(system):
    evening = Evening(house(system))
    ada = evening.join("Ada")
    before = len(ada.heard)
    evening.perform(Add((ready_made(system, "Sniper", ATTIC, 2),)), Place(4, STORE))
    evening.game.undo()
    evening.settle()
    assert len(ada.heard) == before


def test_only_the_gm_is_told_that_a_door_is_locked(system):
    transcripts = []
    for encounter, one_by_one in zip(twins(system), (True, False), strict=True):
        evening = Evening(as_gm(encounter, Place(named(encounter, "Ada").id, (9.5, 5.5))))
        evening.host.queue.one_by_one = one_by_one
        ada = evening.join("Ada")
        ada.ask(ada.button("Open door"))
        transcripts.append(sent(ada))
    assert transcripts[0] == transcripts[1]
    (request,) = evening.host.queue.requests
    assert request.obstacle == "The door is locked." and evening.game.waiting is None
    evening.host.queue.let_through(request)
    evening.settle()
    assert any(isinstance(each, Wall) and each.door == "open" for each in evening.encounter.map.floor(1).things())


def test_a_request_waits_without_a_word_for_the_go_of_someone_unseen():
    start = house()
    sniper, ada = ready_made("fnff", "Sniper", ATTIC, 2), start.combatant(1)
    start = start.with_combatants(ada.but(character=ada.character.but(ref=9)))
    evening = Evening(as_gm(start, Add((sniper.but(character=sniper.character.but(ref=10)),)), Begin()))
    phone = evening.join("Ada")
    assert phone.screen["status"] == "Your go"
    phone.ask(WALK, points=[[6.5, 5.5]])
    assert phone.screen["request"] and evening.named("Ada").at == ada.at
    evening.perform(Pass((4,)))
    assert evening.named("Ada").at == (6.5, 5.5) and not phone.notices
