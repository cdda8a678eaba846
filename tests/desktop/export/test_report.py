"""The players' report as a file: it holds no secret, and names stay text."""

from html.parser import HTMLParser

import pytest

from desktop.export.report import html
from rules.actions.fight import Act, Begin, Finish, Pass
from rules.dice.asking import Seeded
from rules.engine.apply import apply, preview, turn_of
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.party.memory import update_party_knowledge
from rules.samples import SAMPLES
from rules.saving.saves import Saved
from tests.desktop.files.windows import choose_file
from tests.rules.party.test_player_view import OPEN, SHUT, named, suppression, twins
from tests.support.play import as_gm


class Page(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(content.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


class Alike:
    """Dice that depend on nobody's id, since the two houses number their people differently."""

    def answer(self, key, question):
        return Seeded(1).answer(question.label, question)


def page_of(encounter, title="Friday"):
    return html(Saved(encounter), title, lambda done, total: None)


def shot(encounter, name, target):
    who = named(encounter, name)
    return Act(system_of(encounter).tactics.attacks(encounter, who, named(encounter, target))[0][1])


@pytest.mark.parametrize("system", NAMES)
def test_secrets_change_no_byte_of_the_report_or_its_pictures(qapp, system):
    """In one of two houses there are hidden people who fire, a cellar, notes, secret doors and a tougher thug."""
    pages = []
    for state in twins(system):
        state = as_gm(state, OPEN, SHUT, Begin())
        for _ in range(40):
            if turn_of(state).number > 2:
                break
            who = state.combatant(turn_of(state).acting[0])
            action = Pass((who.id,))
            if who.name == "Ada" and turn_of(state).number == 2:
                action = shot(state, "Ada", "Bo")
            elif who.name == "Sniper" and not preview(state, suppression(who)).refusal:
                action = Act(suppression(who))
            result = apply(state, action, Alike(), anyway=True)
            state = update_party_knowledge(state, result.encounter, result.events)
        assert turn_of(state).number == 3
        pages.append(page_of(as_gm(state, Finish())))
    assert "img" in Page(pages[0]).tags
    assert pages[0] == pages[1]


def test_an_enemy_goes_by_the_tables_name_and_names_stay_text(qapp):
    start, typed = SAMPLES["campaign"].build(), '<img src=x onerror="alert(1)"> & Ünï'
    ines, rook = named(start, "Ines").but(name=typed), named(start, "Rook").but(public_name="</table><script>")
    start = start.with_combatants(ines, rook)
    page = Page(page_of(as_gm(start, shot(start, typed, "Rook")), "</title><b>"))
    assert all(text in page.text for text in (f"{typed} fires", "</table><script>", "</title><b>"))
    assert not any(secret in page.text for secret in ("Rook", "Jackal 3", "against", "Halden", "Leather"))
    assert not {"script", "b", "a", "link"} & set(page.tags)
    assert [value[:23] for name, value in page.attributes if name == "src"] == ["data:image/jpeg;base64,"]


def test_the_gm_writes_it_from_the_file_menu(gm, tmp_path):
    gm.load(start := SAMPLES["campaign"].build())
    gm.choose("File", "Report for the players")
    assert "nothing to report" in gm.reads()
    gm.context.perform(shot(start, "Ines", "Rook"))
    gm.choose("File", "Report for the players")
    choose_file(gm, tmp_path / "Our first night.html")
    text = Page((tmp_path / "Our first night.html").read_bytes()).text
    assert "Our first night" in text
    assert "Ines fires" in text
