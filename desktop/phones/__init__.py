"""The GM's side of players' phones. The server and its libraries are loaded only once phones are allowed."""

from desktop.context.feature import Command, Feature
from desktop.phones.switch import PhoneSwitch


def feature(switch: PhoneSwitch) -> Feature:
    """Builds the command that allows phones, and the button that shows while they are allowed."""
    return Feature(
        commands=[Command("Table", "Players’ phones…", switch.show, icon="cellphone-wireless", group="phones")],
        figures=lambda: switch.link.figures() if switch.link else (),
        top_bar=switch.corner,
        close=switch.switch_off,
    )
