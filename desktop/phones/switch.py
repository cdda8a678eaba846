"""Switches phones on and off. While they are off, nothing listens and nothing of theirs is loaded."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog

from desktop import widgets
from desktop.context.gm_context import GmContext
from desktop.table_control.controller import TableController

if TYPE_CHECKING:
    from desktop.phones.link import PhoneLink


class PhoneSwitch:
    """Holds the link to the phones, for as long as they are allowed."""

    def __init__(self, context: GmContext, table: TableController) -> None:
        self._context, self._table = context, table
        self.link: PhoneLink | None = None
        self._dialog: QDialog | None = None
        self._button = widgets.button("", self.show, "cellphone-wireless", hint="Players’ phones")
        self.corner = widgets.frame(widgets.row(self._button))
        self.corner.hide()

    def show(self) -> str:
        """Allows phones if they are off, shows the code for joining and gives its address.

        Raises a `Refusal` if nothing can listen.
        """
        from desktop.phones.dialog import PhonesDialog
        from desktop.phones.link import PhoneLink
        from desktop.phones.request_tray import RequestTray

        if self.link is None or self._dialog is None:
            self.link = link = PhoneLink(self._context, self._table)
            self._dialog = PhonesDialog(link, self._table, self.switch_off)
            link.destroyed.connect(RequestTray(link).deleteLater)
            link.changed.connect(self._count)
            self._count()
            self.corner.show()
        self._dialog.show()
        self._dialog.raise_()
        return self.link.server.url

    def switch_off(self) -> None:
        """Drops every phone, and stops listening."""
        if self.link and self._dialog:
            self._dialog.close()
            self._dialog.deleteLater()
            self.link.close()
            self.link.deleteLater()
            self.corner.hide()
        self.link = self._dialog = None

    def _count(self) -> None:
        if self.link:
            self._button.setText(str(len(self.link.host.phones.playing)))
