"""The GM's dialog for phones: the code for joining, who has joined, and how their requests are let through."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication, QHideEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import QDialog, QLayout
from shiboken6 import isValid

from desktop.phones.addresses import LOOPBACK
from desktop.phones.joining_code import CodeOnTable, code_image
from desktop.phones.link import PhoneLink
from desktop.phones.request_tray import asking_to_join
from desktop.table_control.controller import TableController
from desktop.widgets import Elided, Holder, Item, Picker, Segments, button, column, grown, label, row, tick
from rules.phones.phone import Phone

_CODE_PIXELS = 230
_WAYS = [("at_once", "At once"), ("one_by_one", "One by one")]


class PhonesDialog(QDialog):
    """It leaves the window free. The table shows the code for as long as it is open."""

    def __init__(self, link: PhoneLink, table: TableController, switch_off: Callable[[], object]) -> None:
        super().__init__(link.context.window)
        self.setWindowTitle("Players’ phones")
        self._link, self._table = link, table
        self._on_table: CodeOnTable | None = None
        self._all_joined = False
        self._code, self._phones = label(), Holder()
        self._address, self._advice = Elided(role="muted"), label(role="muted", wrap=True)
        self._shows_code = tick("Show the code on the table", True, lambda _: self._refresh())
        self._network = Picker(
            [(each.address, f"{each.name} ({each.address})") for each in link.interfaces],
            link.server.address,
            self._listen_on,
        )
        way = "one_by_one" if link.host.queue.one_by_one else "at_once"
        ways = Segments(_WAYS, way, lambda key: link.set_one_by_one(key == "one_by_one"))
        copy = button("", self._copy, "content-copy", "flat", "Copy the link")
        self._address.setFixedWidth(_CODE_PIXELS - 50)
        joining = column(self._code, row(self._address, copy, None, spacing=2), self._shows_code, None)
        network: list[Item] = [row(label("Network", "muted"), self._network, None)] if len(link.interfaces) > 1 else []
        playing = column(
            self._advice, *network, row(label("Let requests through", "muted"), ways, None), self._phones, None
        )
        ends = row(
            button("Switch phones off", switch_off, role="danger"), None, button("Done", self.close, "", "primary")
        )
        body = grown(row(joining, playing, spacing=18), 1)
        self.setLayout(grown(column(label("Players’ phones", "title"), body, ends, spacing=12, margin=18), 1))
        self.setMinimumWidth(660)
        link.changed.connect(self._refresh)
        table.display.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._shows_code.setChecked(True)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._put_on_table(False)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        host, server = self._link.host, self._link.server
        was, self._all_joined = self._all_joined, host.phones.everyone_has_one
        if self._all_joined and not was:
            self._shows_code.setChecked(False)
        self._put_on_table(self._shows_code.isChecked())
        self._shows_code.setEnabled(self._table.display.window is not None)
        self._code.setPixmap(QPixmap.fromImage(code_image(server.url, _CODE_PIXELS)))
        self._address.setText(server.url)
        self._network.show_value(server.address)
        self._advice.setText(
            "No phone can reach this address. Join a Wi-Fi network, then switch phones off and on again."
            if server.address == LOOPBACK
            else "Players scan the code, on the same Wi-Fi as this computer. If the page does not load, a firewall "
            "or a guest network is in the way."
        )
        phones = host.phones
        facts = [(phone, phone.name, phone.picked and phone.picked.name, _state(phone)) for phone in phones.all]
        self._phones.hold_for(facts, self._list)

    def _list(self) -> QLayout:
        phones = self._link.host.phones
        # Those who ask come first, so that the next Let in comes under the pointer, where Drop would otherwise be.
        lines = [*(asking_to_join(self._link, phone) for phone in phones.joining), *map(self._player, phones.playing)]
        return column(*lines, spacing=6) if lines else column(label("Nobody has joined yet."))

    def _player(self, phone: Phone) -> QLayout:
        drop = button("Drop", self._link.order(partial(self._link.host.phones.drop, phone)))
        drop.setAccessibleName(f"Drop {phone.name}")
        return grown(row(Elided(phone.name, "name"), label(_state(phone), "muted"), drop), 0)

    def _put_on_table(self, wanted: bool) -> None:
        window, url = self._table.display.window if wanted else None, self._link.server.url
        old = self._on_table if self._on_table and isValid(self._on_table) else None
        if old and (old.parent(), old.url) == (window, url):
            return
        if old:
            old.hide()
            old.deleteLater()
        self._on_table = CodeOnTable(window, url) if window else None

    def _listen_on(self, address: str) -> None:
        with self._link.context.warning_of_refusal():
            self._link.listen_on(address)
        self._refresh()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._link.server.url)


def _state(phone: Phone) -> str:
    return "not in this encounter" if not phone.characters else "connected" if phone.line else "asleep"
