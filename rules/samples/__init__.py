"""Encounters that are ready to play. Each is a module here with a `build` function, imported on first use."""

from dataclasses import dataclass
from importlib import import_module

from rules.model.encounter import UNTITLED, Encounter


@dataclass(frozen=True)
class Sample:
    """An encounter that comes with the app."""

    name: str
    title: str
    rules: str
    blurb: str
    is_campaign: bool = False

    def build(self) -> Encounter:
        """Its first encounter, which takes the sample's title unless it has a name of its own."""
        built: Encounter = import_module(f"{__name__}.{self.name}").build()
        return built.but(name=self.title) if built.name == UNTITLED else built

    def encounters(self) -> list[Encounter]:
        """All its encounters. The module of a campaign has a `later` function for those after the first."""
        return [self.build(), *getattr(import_module(f"{__name__}.{self.name}"), "later", list)()]


SAMPLES = {
    sample.name: sample
    for sample in (
        Sample("nightclub", "Last Call", "Friday Night Firefight", "A debt falls due on the dance floor. Start here."),
        Sample("ambush", "Dead Stop", "Friday Night Firefight", "A roadblock, parked cars and a sniper on the roof."),
        Sample("raid", "Lights Out", "Friday Night Firefight", "Sneak past patrols by night, or cut the lights."),
        Sample(
            "checkpoint", "Papers, Now", "Friday Night Firefight 2020", "A smartgun against three layers of armour."
        ),
        Sample("warehouse", "Midnight Cargo", "Fudge: Firefight!", "Three cops, eight smugglers and no backup."),
        Sample(
            "crypt",
            "The Saint's Crown",
            "Fudge: Death Munchkin",
            "Steel against orcs, wound by wound, among the tombs.",
        ),
        Sample(
            "castle", "Harrow Bridge", "Fudge: Battles", "Seven armies, one castle and the only way over the river."
        ),
        Sample(
            "campaign",
            "Cold Chain",
            "Friday Night Firefight",
            "Three fights in one night, and the wounds go along.",
            True,
        ),
    )
}
