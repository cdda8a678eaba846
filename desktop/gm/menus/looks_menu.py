"""The commands for motion and blood."""

from desktop.base.looks import looks, set_looks
from desktop.context.feature import Command
from desktop.context.gm_context import GmContext


def looks_commands(context: GmContext) -> list[Command]:
    """Two settings in the View menu."""

    def toggle(name: str) -> None:
        set_looks(looks().but(**{name: not getattr(looks(), name)}))
        # Every display draws its floor again, as it does when a picture has been decoded.
        context.document.decoded.ready.emit("")

    return [
        Command(
            "View", "Less motion", lambda: toggle("less_motion"), checked=lambda: looks().less_motion, group="looks"
        ),
        Command("View", "Blood", lambda: toggle("blood"), checked=lambda: looks().blood, group="looks"),
    ]
