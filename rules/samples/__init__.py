"""Encounters that are ready to play. Each is a module here with a `build` function, imported on first use."""

from dataclasses import dataclass
from importlib import import_module

from rules.encounter import Encounter


@dataclass(frozen=True)
class Sample:
    name: str
    title: str
    rules: str
    blurb: str

    def build(self) -> Encounter:
        built: Encounter = import_module(f"{__name__}.{self.name}").build()
        return built.but(name=self.title)


SAMPLES = {
    sample.name: sample
    for sample in (
        Sample("nightclub", "Last Call", "Friday Night Firefight", "A debt falls due on the dance floor. Start here."),
        Sample("ambush", "Dead Stop", "Friday Night Firefight", "A roadblock, parked cars and a sniper on the roof."),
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
    )
}
