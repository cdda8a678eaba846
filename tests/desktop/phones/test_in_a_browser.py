"""The page itself, in headless Chromium at the size of a phone."""

from itertools import combinations, product

import pytest

from desktop.table_control.controller import TableController
from rules.actions.fight import Act, Begin, Pass
from rules.actions.movement import Place
from rules.engine.apply import preview, turn_of
from rules.engine.orders import Order
from rules.engine.system_names import NAMES
from rules.samples import SAMPLES
from tests.desktop.phones.browser import HEIGHT, WIDTH
from tests.desktop.phones.conftest import allow_phones
from tests.support.play import as_gm
from tests.support.ready.house import house


def pass_until(gm, name):
    while gm.named(name).id not in gm.acting or turn_of(gm.encounter).moves_only:
        gm.context.perform(Pass(gm.acting))
        gm.settle()


def answer_all(gm, *players):
    """Each phone throws or chooses whatever it is asked, until the action has landed."""
    while gm.context.runner.waiting:
        asked = gm.context.runner.waiting
        for player in players:
            player.catch_up()
        player = players[0].until(lambda: next((each for each in players if each.is_asked), None), "a question")
        player.answer_anyhow()
        player.until(lambda asked=asked: gm.context.runner.waiting is not asked, "the answer to arrive")


def guards_go(gm, guard):
    """The sniper has a shot at Vega if he can, and the rest pass."""
    order = gm.context.system.tactics.attacks(gm.encounter, guard, gm.named("Vega"))[0][1]
    shown = preview(gm.encounter, order)
    return Act(order) if guard.name == "Heron" and not (shown.refusal or shown.breaches) else Pass((guard.id,))


def test_a_whole_turn_of_the_raid_is_played_from_two_phones(gm, players):
    link, (one, two) = allow_phones(gm, SAMPLES["raid"].build()), players
    one.join(link.server.url, "Vega")
    two.join(link.server.url, "Marlow")
    two.press("Me")
    two.press("Dace")
    two.until(lambda: "asks to play Dace too" in gm.reads())
    gm.push("Let in", gm.view)
    gm.begin_fight()
    phone_of, moved, shots = {"Vega": one, "Marlow": two, "Dace": two}, {}, 0

    while turn_of(gm.encounter).number <= 1:  # An ambush comes first.
        before, up = gm.encounter, [gm.encounter.combatant(who) for who in gm.acting]
        if guards := [who for who in up if who.name not in phone_of]:
            gm.context.perform(guards_go(gm, guards[0]))
            answer_all(gm, one, two)
            continue
        player = phone_of[up[0].name]
        player.catch_up()
        player.reads("Your go")
        who = gm.named(player.text.splitlines()[0])
        if who.name not in moved:
            moved[who.name] = who.at[0]
            player.tap((who.at[0] - 1, who.at[1]))
            player.press("Move 1.0 m")
        elif player.has_a_shot and "move only" not in player.text:
            shots += 1
            player.press("Target .*")
            player.press("Shoot .+")
        else:
            player.press("Pass")
            player.reads("This ends your go")
            player.press("Pass")
        player.until(lambda before=before: gm.encounter is not before or gm.context.runner.waiting, "the action")
        answer_all(gm, one, two)

    # A step ends early where it comes into a guard's view.
    assert all(0 < moved[name] - gm.named(name).at[0] <= 1 for name in phone_of)
    assert shots and one.buzzes >= 3
    one.press("Log")
    one.reads("Vega fires")


@pytest.mark.parametrize("system", NAMES)
def test_a_player_attacks_and_defends_with_real_dice(gm, players, system):
    player, start = players[0], as_gm(house(system), Place(3, (8.5, 5.5)), Begin())
    player.join(allow_phones(gm, start).server.url, "Ada")
    thrown = []
    gm.context.document.changed.connect(
        lambda change: thrown.extend(each for event in change.events for each in event.rolls if each.who == 1)
    )
    pass_until(gm, "Ada")
    player.reads("Your go")
    player.tap(gm.named("Thug").at)
    player.reads("in the open")
    before = gm.encounter
    player.press("Shoot Thug")
    player.until(lambda: gm.encounter is not before or gm.context.runner.waiting)
    while not (thrown or gm.context.runner.waiting):
        gm.context.perform(Pass(gm.acting))
    answer_all(gm, player)
    assert thrown[0].purpose == "attack" and set(thrown[0].faces) == {0 if system == "fudge" else 2}

    gm.load(as_gm(start, Place(3, (6.5, 5.5))))
    gm.window.findChild(TableController).go_live()
    pass_until(gm, "Thug")
    thrown.clear()
    player.catch_up()
    buzzes, blow = player.buzzes, "grab" if system == "fudge" else "hand_to_hand"
    gm.context.perform(Act(Order(actor=3, action=blow, target=1)))
    while not gm.context.runner.waiting:
        gm.context.perform(Pass(gm.acting))
    answer_all(gm, player)
    assert player.buzzes > buzzes and "defence" in {each.purpose for each in thrown}


def test_a_phone_comes_back_after_a_reload_and_after_losing_its_connection(gm, players):
    player, link = players[0], allow_phones(gm, house())
    player.join(link.server.url, "Ada")
    player.browser.refresh()
    player.reads("No fight is on")
    (phone,) = link.host.phones.all
    line = phone.line
    player.browser.execute_script("window.sockets.at(-1).close()")
    player.until(lambda: phone.line not in (None, line), "a new connection")
    player.catch_up()
    player.tap((6.5, 5.5))
    player.press("Move 1.0 m")
    player.until(lambda: gm.named("Ada").at == (6.5, 5.5))


def test_two_at_once_and_each_refusal(gm, players):
    link, (ada, bo) = allow_phones(gm, house()), players
    ada.browser.get(link.server.url[:-2] + "!/")
    ada.reads("This link is not tonight's")
    ada.browser.get(link.server.url)
    ada.press("Ada")
    ada.reads("Waiting for the GM")
    gm.push("Refuse", gm.view)
    ada.reads("The GM did not let this phone in.")
    for player, name in ((ada, "Ada"), (bo, "Bo")):
        player.join(link.server.url, name)

    def both_ask(*places):
        for player, at in zip(players, places, strict=True):
            player.catch_up()
            player.tap(at)
        # The window does not run between these two presses.
        for found in [player.until(lambda player=player: player.button("Move .* m")) for player in players]:
            found.click()

    both_ask((6.5, 5.5), (5.5, 8.5))
    ada.until(lambda: (gm.named("Ada").at, gm.named("Bo").at) == ((6.5, 5.5), (5.5, 8.5)))
    both_ask((6.5, 7.5), (6.5, 7.5))
    bo.reads("Bo cannot stop on Ada.")

    link.set_one_by_one(True)
    both_ask((7.5, 7.5), (4.5, 8.5))
    bo.reads("This is with the GM.")
    gm.push("Refuse", gm.view)
    ada.reads("The GM did not let that through.")
    gm.push("Let through", gm.view)
    assert (gm.named("Ada").at, gm.named("Bo").at) == ((6.5, 7.5), (4.5, 8.5))

    ada.catch_up()
    ada.tap((11.5, 7.5))
    ada.reads("There is no way through.")
    assert not ada.button("Move .* m")
    gm.window.findChild(TableController).set_blank(True)
    ada.reads("Waiting for the GM to show the map")
    gm.choose("Table", "Players’ phones")
    gm.push("Drop Ada", gm.dialog())
    ada.reads("The GM has dropped this phone.")
    ada.press("Join again")
    ada.reads("Who are you playing?")


def test_names_stay_text_and_all_fits_under_one_thumb(gm, players):
    name, player = '<img src="x"><b>Ada ' + "long " * 12, players[0]
    plain = house()
    named = plain.with_combatants(plain.combatant(1).but(name=name.strip()), plain.combatant(3).but(name="<i>Thug"))
    player.join(allow_phones(gm, as_gm(named, Begin())).server.url, name.strip())
    pass_until(gm, name.strip())
    for press in ("Target <i>Thug", "Cancel", "More…", "Back", "Me", "Log"):
        player.press(press)
        player.catch_up()
        assert player.browser.execute_script("return document.querySelector('img, h1 b, text i')") is None
        for left, top, right, bottom in player.boxes_of_buttons():
            assert bottom - top >= 44 and 0 <= left < right <= WIDTH and bottom <= HEIGHT


def test_one_finger_pans_and_two_zoom_and_neither_is_a_tap(gm, players):
    player = players[0]
    player.join(allow_phones(gm, house()).server.url, "Ada")
    player.catch_up()
    (x, y), (beside, _) = player.pixel((5, 5)), player.pixel((6, 5))
    for kind, *fingers in (("touchStart", (200, 300)), ("touchMove", (250, 330)), ("touchEnd",)):
        player.touch(kind, *fingers)
    assert player.pixel((5, 5)) == pytest.approx([x + 50, y + 30], abs=1)
    player.touch("touchStart", (150, 300), (200, 300))
    player.touch("touchMove", (150, 300), (250, 300))
    player.touch("touchEnd")
    player.catch_up()
    assert player.pixel((6, 5))[0] - player.pixel((5, 5))[0] == pytest.approx(2 * (beside - x), abs=1)
    assert not player.button("Cancel")


def test_the_map_opens_on_the_character_and_the_nearest_enemy(gm, players):
    link, player = allow_phones(gm, SAMPLES["campaign"].build()), players[0]
    player.join(link.server.url, "Wren")
    player.catch_up()
    assert all(0 < player.pixel(gm.named(name).at)[0] < WIDTH for name in ("Wren", "Jackal 2"))


def test_no_name_covers_another_name_or_a_token_in_a_huddle(gm, players):
    player, huddle = players[0], as_gm(house(), Place(2, (5.5, 6.5)), Place(3, (6.5, 5.5)))
    player.join(allow_phones(gm, huddle).server.url, "Ada")
    player.catch_up()
    assert sorted(player.names_on_the_map()) == ["Ada", "Bo", "Thug"]
    for _ in range(4):
        names, tokens = player.boxes_of("#map text"), player.boxes_of("#map .base")
        assert "Ada" in player.names_on_the_map()
        assert not any(one.intersects(other) for one, other in (*combinations(names, 2), *product(names, tokens)))
        player.press("Zoom out")


def test_the_map_goes_back_to_where_it_was_when_a_card_closes(gm, players):
    link, player = allow_phones(gm, SAMPLES["campaign"].build()), players[0]
    player.join(link.server.url, "Wren")
    pass_until(gm, "Wren")
    player.catch_up()
    far = gm.named("Jackal 1").at
    before = player.pixel(far)
    player.press("Target Jackal 1")
    player.until(lambda: player.button("Cancel") and player.pixel(far)[0] < WIDTH < before[0], "the target")
    player.press("Cancel")
    assert player.pixel(far) == pytest.approx(before, abs=1)


def test_the_view_starts_afresh_after_a_pause(gm, players):
    player = players[0]
    player.join(allow_phones(gm, house()).server.url, "Ada")
    player.catch_up()
    before = player.pixel((9, 9))
    player.press("Zoom out")
    gm.choose("Table", "Freeze")
    player.reads("The GM has paused the table")
    assert player.pixel((9, 9)) != pytest.approx(before, abs=1)
    gm.window.findChild(TableController).go_live()
    player.until(lambda: player.pixel((9, 9)) == pytest.approx(before, abs=1), "the first view")


def test_wounds_leave_the_rounds_in_view_and_an_outcome_is_told_once(gm, players):
    player, start = players[0], as_gm(house(), Place(3, (8.5, 5.5)), Begin())
    ada = start.combatant(1)
    injured = ada.but(character=ada.character.but(injuries=("Broken ribs", "Lost an ear", "A bad scar on the cheek")))
    player.join(allow_phones(gm, start.with_combatants(injured)).server.url, "Ada")
    pass_until(gm, "Ada")
    player.reads("Broken ribs")
    (rounds,), (wounds,) = player.boxes_of("#head b"), player.boxes_of("#head .warning")
    assert not rounds.intersects(wounds)

    player.press("Target Thug")
    before = gm.encounter
    player.press("Shoot Thug")
    player.until(lambda: gm.encounter is not before or gm.context.runner.waiting)
    while not gm.context.runner.waiting:
        gm.context.perform(Pass(gm.acting))
    answer_all(gm, player)
    player.catch_up()
    (_, thrown), *_ = gm.encounter.knowledge.news.throws
    assert thrown.outcome and player.text.count(thrown.outcome) == 1


def test_act_now_is_not_greyed_while_the_player_waits(gm, players):
    link, player = allow_phones(gm, house()), players[0]
    gm.begin_fight()
    pass_until(gm, "Ada")
    player.join(link.server.url, "Ada")
    gm.context.perform(Act(Order(actor=gm.named("Ada").id, action="delay")))
    player.until(lambda: player.button("Act now"), "Act now")
    assert "Your go" not in player.text

    def colour(element):
        return element.value_of_css_property("color")

    plain = colour(player.browser.find_element("tag name", "body"))
    assert colour(player.button("Act now")) == plain != colour(player.button("Pass"))
    player.press("Act now")
