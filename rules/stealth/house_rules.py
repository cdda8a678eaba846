"""The house rules about guards and noise, which every rule system holds under the name `guards`."""

from maps.base.frozen import Frozen
from rules.model.encounter import Encounter
from rules.pages.fields import titled


class GuardRules(Frozen):
    """How fast guards move and how far noises carry. All of these are house defaults."""

    walk: float = titled("In a few seconds a guard walks, in metres", default=4.0, ge=0.5, le=1000)
    run: float = titled("An alert guard runs, in metres", default=10.0, ge=0.5, le=1000)
    looks: int = titled("A guard looks round so many times before giving up", default=3, ge=1, le=100)
    in_the_open: float = titled(
        "Nobody sneaks in bright light and no cover within, in metres", default=4.0, ge=0, le=1000
    )
    blast: float = titled("A blast carries, in metres", default=600.0, ge=0, le=100_000)
    shot: float = titled("A shot carries, in metres", default=300.0, ge=0, le=100_000)
    shout: float = titled("A shout carries, in metres", default=60.0, ge=0, le=100_000)
    crash: float = titled("Breaking glass or wood carries, in metres", default=30.0, ge=0, le=100_000)
    scuffle: float = titled("A scuffle, an arrow or a thrown stone carries, in metres", default=8.0, ge=0, le=100_000)
    masonry: int = titled("Masonry or steel lets through, in percent", default=50, ge=0, le=100)
    partition: int = titled("A light wall, a door or a pane lets through, in percent", default=70, ge=0, le=100)
    floor: int = titled("A floor lets through, in percent", default=50, ge=0, le=100)


def guard_rules(encounter: Encounter) -> GuardRules:
    """The rules about guards that are in force, under whichever system."""
    rules: GuardRules = encounter.rules.guards
    return rules
