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
    )
}
