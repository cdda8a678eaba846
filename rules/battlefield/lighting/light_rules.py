"""The house rules about light and seeing in the dark, which every rule system holds under the name `light`."""

from maps.base.frozen import Frozen
from rules.model.encounter import Encounter
from rules.pages.fields import titled


class LightRules(Frozen):
    """How far carried lights, senses and thrown things reach. All of these are house defaults."""

    torch_bright: float = titled("A torch is bright to, in metres", default=10.0, ge=0, le=1000)
    torch_dim: float = titled("A torch is dim to, in metres", default=20.0, ge=0, le=1000)
    torch_cone: float = titled("A torch's beam, in degrees", default=40.0, ge=1, le=360)
    lantern_bright: float = titled("A lantern is bright to, in metres", default=5.0, ge=0, le=1000)
    lantern_dim: float = titled("A lantern is dim to, in metres", default=10.0, ge=0, le=1000)
    low_light: float = titled("Low-light eyes take dark as dim to, in metres", default=30.0, ge=0, le=10_000)
    thermal: float = titled("Thermal sight reaches, in metres", "It stops at glass.", default=50.0, ge=0, le=10_000)
    silhouette: float = titled(
        "Bright ground outlines someone from, in metres", "Straight behind them.", default=10.0, ge=0, le=100
    )
    flare_bright: float = titled("A flare is bright to, in metres", default=8.0, ge=0, le=1000)
    flare_dim: float = titled("A flare is dim to, in metres", default=16.0, ge=0, le=1000)
    flare_turns: int = titled("A flare burns for, in turns", default=6, ge=1, le=1000)
    smoke_radius: float = titled("A smoke grenade fills, in metres", default=4.0, ge=0.5, le=100)
    smoke_turns: int = titled("Its smoke lasts, in turns", default=3, ge=1, le=1000)
    flash_radius: float = titled(
        "A flash grenade dazzles to, in metres", "Whoever has it in view and in front.", default=10.0, ge=0.5, le=100
    )
    flash_turns: int = titled("It dazzles for, in turns", default=1, ge=1, le=1000)


def light_rules(encounter: Encounter) -> LightRules:
    """The rules about light that are in force, under whichever system."""
    rules: LightRules = encounter.rules.light
    return rules
