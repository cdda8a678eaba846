"""The GM's side of phones, and what the phones are sent as the table and the encounter change."""

import os
import struct
import subprocess
import sys
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication

from desktop.phones.joining_code import CodeOnTable
from desktop.phones.request_tray import RequestTray
from desktop.table_control.controller import TableController
from maps.formats.pictures import name_for
from maps.model.map import Picture
from rules.actions.fight import Begin, Pass
from rules.actions.movement import Place
from rules.engine.apply import turn_of
from rules.engine.orders import Order
from rules.engine.system_names import NAMES
from rules.phones.messages import ATTACK, WALK
from rules.samples import SAMPLES
from tests.desktop.campaign.test_encounters import go
from tests.desktop.phones.conftest import allow_phones
from tests.desktop.phones.sockets import until
from tests.rules.party.test_player_view import twins
from tests.support.play import as_gm
from tests.support.ready.campaigns import evening
from tests.support.ready.house import house

START, STEP = (5.5, 5.5), (6.5, 5.5)


def table_of(gm):
    return gm.window.findChild(TableController)


def all_sent(gm, page):
    """Waits until all that the window has to say has arrived, by changing something that comes back."""
    wanted = not page.screen["own_dice"]
    page.say("own_dice", on=wanted)
    until(gm, lambda: page.screen["own_dice"] == wanted)


def test_nothing_of_the_phones_is_loaded_until_they_are_allowed():
    script = """
import sys, threading
from desktop.app.launch import application
from desktop.gm.window import MainWindow
application(); window = MainWindow()
print([name for name in ("aiohttp", "segno", "PySide6.QtNetwork", "rules.phones") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120).strip() == "[]"


def test_the_command_line_prints_an_address_that_works(pages):
    command = [sys.executable, "-m", "desktop", "raid", "--phones"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ) as app:
        try:
            page = pages.open(app.stdout.readline().strip())
            page.say("hello")
            names = until(None, lambda: [each["name"] for each in (page.last("lobby") or {}).get("characters", ())])
            assert names == ["Vega", "Marlow", "Dace"]
        finally:
            app.kill()


def test_the_table_shows_the_code_until_the_dialog_closes_and_each_start_has_a_new_key(gm, pages):
    link = allow_phones(gm, house())
    url, table, page = link.server.url, table_of(gm).display.window, pages.join(gm, "Ada")
    assert not table.findChild(CodeOnTable)
    gm.push("1")
    assert table.findChild(CodeOnTable).url == url and "connected" in gm.reads(gm.dialog())
    gm.push("Switch phones off", gm.dialog())
    assert not table.findChild(CodeOnTable) and not gm.context.document.game.own_dice
    assert until(gm, lambda: page.closed)[1] == "The GM has switched phones off."
    gm.choose("Table", "Players’ phones")
    keys = [each.split("/")[3] for each in (url, gm.window.phones.link.server.url)]
    assert keys[0] != keys[1] and len(keys[0]) >= 32


@pytest.mark.parametrize("pause", ["set_frozen", "set_blank"])
def test_a_frozen_or_blank_table_holds_the_phones_too(gm, pages, pause):
    allow_phones(gm, house())
    page = pages.join(gm, "Ada")
    until(gm, lambda: page.pictures)
    getattr(table_of(gm), pause)(True)
    until(gm, lambda: page.screen["paused"])
    assert page.places.get("Ada") == (START if pause == "set_frozen" else None)
    before = len(page.texts), len(page.pictures)

    gm.drag(START, (9.5, 12.5))
    page.ask(WALK, points=[STEP])
    assert until(gm, lambda: page.last("notice"))["text"] == "The GM has paused the table."
    assert (len(page.texts) - 1, len(page.pictures)) == before
    table_of(gm).go_live()
    until(gm, lambda: page.places.get("Ada") == (9.5, 12.5) and len(page.pictures) > before[1])


@pytest.mark.parametrize("table", [True, False])
def test_the_phones_stay_on_their_encounter_while_the_gm_preps_another(gm, pages, table):
    allow_phones(gm, house(), table=table)
    gm.context.document.load(evening().saved, None)
    gm.key("Ctrl+2")
    if table:
        table_of(gm).go_live()
    page = pages.join(gm, "Ada")
    until(gm, lambda: page.pictures)
    shown, pictures = page.places, len(page.pictures)

    go(gm, "Dock 2")
    gm.key("Ctrl+2")
    gm.context.perform(Place(gm.named("Ada").id, (7.5, 2.5)))
    all_sent(gm, page)
    assert page.screen["paused"] and (page.places, len(page.pictures)) == (shown, pictures)
    if table:
        table_of(gm).go_live()
    else:
        gm.push("Show this encounter on the phones")
    until(gm, lambda: page.places.get("Ada") == (7.5, 2.5) and not page.screen["paused"])


def test_with_no_table_the_phones_do_not_show_prep(gm, pages):
    allow_phones(gm, house(), table=False)
    page = pages.join(gm, "Ada")
    gm.key("Ctrl+1")
    gm.drag(START, STEP)
    all_sent(gm, page)
    assert page.screen["paused"] and page.places["Ada"] == START != gm.named("Ada").at


@pytest.mark.parametrize("system", NAMES)
def test_secrets_change_no_byte_on_the_wire(gm, pages, system):
    heard = []
    for encounter in twins(system):
        allow_phones(gm, encounter)
        page = pages.join(gm, "Ada")
        until(gm, lambda page=page: page.pictures)
        page.ask(WALK, points=[(9.5, 14.5)])
        until(gm, lambda page=page: len(page.pictures) == 2 and page.places["Ada"] == (9.5, 14.5))
        heard.append((page.pictures, page.texts[-1]))
        gm.window.phones.switch_off()
    assert heard[0] == heard[1]


def test_no_pixel_from_under_the_fog_is_sent(gm, pages):
    sent = []
    for hidden in ("red", "blue"):
        art, file, plain = Image.new("RGB", (400, 400), "#70a070"), BytesIO(), house()
        art.paste(hidden, (220, 0, 400, 400))
        art.save(file, "PNG")
        picture = Picture(name=name_for(file.getvalue()), width=20, height=20)
        pictured = plain.but(map=plain.map.with_floor(plain.map.floors[0].but(picture=picture)))
        allow_phones(gm, pictured, {picture.name: file.getvalue()})
        page = pages.join(gm, "Ada")
        sent.append(until(gm, lambda page=page: page.pictures)[-1])
        gm.window.phones.switch_off()
    assert sent[0] == sent[1]
    pixels = np.asarray(Image.open(BytesIO(sent[0][32:])), dtype=int)
    scale = pixels.shape[1] / struct.unpack("<4d", sent[0][:32])[2]
    assert np.abs(pixels[round(2.5 * scale), round(2.5 * scale)] - (0x70, 0xA0, 0x70)).max() < 12


def equals(gm):
    """All three have one REF, so they act at the same moment."""
    cast = (who.but(character=who.character.but(ref=9)) for who in house().combatants)
    return allow_phones(gm, as_gm(house().with_combatants(*cast), Begin()))


def test_a_players_move_leaves_the_gms_card_open_and_waits_for_the_gms_drag(gm, pages):
    link, page = equals(gm), pages.join(gm, "Ada")
    gm.select(3)
    gm.click(gm.named("Bo").at)
    draft = gm.context.draft
    page.ask(WALK, points=[STEP])
    until(gm, lambda: page.places["Ada"] == STEP)
    assert draft and gm.context.draft == draft and "Ada: Move 1.0 m" in gm.reads()

    gm.key("Esc")
    gm.drag(gm.named("Thug").at, (8.5, 17.5), release=False)
    page.ask(WALK, points=[START])
    until(gm, lambda: link.host.queue.requests)
    gm.settle()
    assert gm.named("Ada").at == STEP
    gm.release((8.5, 17.5))
    assert (gm.named("Ada").at, gm.named("Thug").at) == (START, (8.5, 17.5))


def test_the_gm_opens_a_card_without_cancelling_a_players_roll_and_can_type_it_for_them(gm, pages):
    equals(gm)
    gm.context.perform(Pass((2, 3)))
    page = pages.join(gm, "Ada")
    page.ask(ATTACK, target=next(each["number"] for each in page.screen["map"]["tokens"] if each["name"] == "Thug"))
    until(gm, lambda: page.screen["question"] and "Asking Ada by phone" in gm.reads())
    gm.context.set_draft(Order(actor=3, action="shoot", target=2))
    gm.settle()
    ((_, field),) = gm.window.workspace.prompt.fields.values()
    gm.type("3 4", into=field)
    until(gm, lambda: not page.screen["question"])
    assert page.screen["sheet"]["seat"]["throws"][0]["fell"] == ["3", "4"] and not page.last("notice")


def test_the_gm_can_put_a_request_on_the_card(gm, pages):
    link, page = equals(gm), pages.join(gm, "Ada")
    link.set_one_by_one(True)
    page.ask(ATTACK, target=next(each["number"] for each in page.screen["map"]["tokens"] if each["name"] == "Thug"))
    until(gm, lambda: "Ada: Shoot Thug" in gm.reads())
    assert "Fire: Two shots" in gm.reads()
    assert (START, gm.named("Thug").at) in [getattr(each, "points", None) for each in gm.view.scene.figures]
    gm.push("Change")
    assert (gm.context.draft.actor, gm.context.draft.target) == (1, 3) and not link.host.queue.requests


def test_a_ping_reaches_the_table_and_the_other_phones(gm, pages):
    allow_phones(gm, house())
    ada, bo = pages.join(gm, "Ada"), pages.join(gm, "Bo")
    ada.say("ping", at=[3, 4])
    assert until(gm, lambda: bo.last("pinged"))["at"] == [3, 4]
    assert table_of(gm).table_frame().scene.figures[-1].at == (3, 4)


def test_the_tables_button_offers_the_phones_and_whoever_asks_to_join_is_listed_first(gm, pages):
    link = allow_phones(gm, house())
    pages.join(gm, "Ada")
    page = pages.open(link.server.url)
    page.say("hello")
    page.say("pick", number=until(gm, lambda: page.last("lobby"))["characters"][0]["number"])
    until(gm, lambda: link.host.phones.joining)

    gm.push("Table: live")
    (item,) = (item for item in QApplication.activePopupWidget().actions() if "phones" in item.text())
    gm.choose(item.text().rstrip("…"))
    assert gm.find("Let in", within=gm.dialog()).y() < gm.find("Drop", within=gm.dialog()).y()


def test_the_note_that_a_phone_is_being_asked_keeps_off_the_box_for_the_dice(gm, pages):
    gm.window.resize(1280, 720)
    allow_phones(gm, SAMPLES["campaign"].build())
    page = pages.join(gm, "Wren")
    # With both at the foot of the map, the box goes to the top.
    for name, x in (("Wren", 10.5), ("Rook", 16.5)):
        gm.context.perform(Place(gm.named(name).id, (x, 17.2)))
    gm.key("N")
    gm.click(gm.named("Wren").at)
    gm.push("Roll")
    until(gm, lambda: page.screen["question"] and "Asking Wren by phone" in gm.reads())
    assert not gm.view.findChild(RequestTray).geometry().intersects(gm.window.workspace.prompt.geometry())


def test_the_gm_is_told_that_a_request_will_follow_the_go_of_someone_unseen(gm, pages):
    start = house()
    ada, thug = start.combatant(1), start.combatant(3)
    faster = thug.but(shown="never", character=thug.character.but(ref=10))
    allow_phones(gm, as_gm(start.with_combatants(ada.but(character=ada.character.but(ref=9)), faster), Begin()))
    page = pages.join(gm, "Ada")
    page.ask(WALK, points=[STEP])
    until(gm, lambda: "this follows by itself" in gm.reads())
    assert gm.find("Do it now", within=gm.view) and gm.named("Ada").at == START
    gm.context.perform(Pass((thug.id,)))
    until(gm, lambda: gm.named("Ada").at == STEP)


def test_passing_those_who_can_only_move_leaves_a_phone_its_go(gm, pages):
    allow_phones(gm, house())
    pages.join(gm, "Ada")
    gm.begin_fight()
    ada = gm.named("Ada").id
    for _ in range(40):
        if turn_of(gm.encounter).moves_only and ada in gm.acting and len(gm.acting) > 1:
            break
        gm.context.perform(Pass(gm.acting))
    gm.settle()
    up, clock = len(gm.acting), turn_of(gm.encounter).clock
    gm.push(f"Pass {up - 1} of {up}")
    assert (gm.acting, turn_of(gm.encounter).clock) == ((ada,), clock)
    gm.key("Ctrl+Z")
    gm.key("N")
    assert (gm.acting, turn_of(gm.encounter).clock) == ((ada,), clock)
    gm.key("N")
    assert turn_of(gm.encounter).clock != clock
