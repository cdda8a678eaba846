"""A check is dice and a list of reasons. What is shown is what is rolled."""

from dataclasses import dataclass, replace

from maps.base.frozen import Frozen
from rules.dice.notation import Dice


@dataclass(frozen=True)
class Modifier:
    """A number that is added to a check, and the reason for it."""

    key: str
    value: int
    label: str
    shown: str = ""
    """How to show it, where a signed number will not do: "Great", "÷2"."""
    on: bool = True

    @property
    def written(self) -> str:
        """Its value as the card and the log give it, with a true minus."""
        return self.shown or f"{self.value:+}".replace("-", "−")


class Extra(Frozen):
    """A modifier of the GM's own."""

    check: str
    value: int
    label: str


class Overrides(Frozen):
    """The modifiers that the GM has switched off or added."""

    off: tuple[tuple[str, str], ...] = ()
    """The keys of a check and of a modifier in it."""
    extra: tuple[Extra, ...] = ()

    def toggled(self, check: str, modifier: str) -> "Overrides":
        pair = (check, modifier)
        return self.but(off=tuple(old for old in self.off if old != pair) if pair in self.off else (*self.off, pair))


@dataclass(frozen=True)
class Check:
    """Dice and the modifiers that are added to them."""

    key: str
    """Stable, and unique in one preview: "attack", "defence:4"."""
    label: str
    dice: Dice | None
    """None for a fixed number to beat."""
    modifiers: tuple[Modifier, ...]
    shown: str = ""
    """The total in the system's own words. Left empty, it reads like "1d10 + 14"."""

    @classmethod
    def of(cls, key: str, label: str, dice: Dice | None, *modifiers: Modifier | None) -> "Check":
        return cls(key, label, dice, tuple(filter(None, modifiers)))

    @property
    def total(self) -> int:
        return sum([modifier.value for modifier in self.modifiers if modifier.on])

    @property
    def total_shown(self) -> str:
        if self.shown or not self.dice:
            return self.shown or str(self.total)
        return f"{self.dice} {'−' if self.total < 0 else '+'} {abs(self.total)}"

    def has(self, key: str) -> bool:
        return any(modifier.key == key and modifier.on for modifier in self.modifiers)

    def overruled(self, overrides: Overrides) -> "Check":
        """The check with the GM's overrides applied."""
        if not (overrides.off or overrides.extra):
            return self
        extra = [
            Modifier(f"gm:{number}", added.value, added.label)
            for number, added in enumerate(overrides.extra)
            if added.check == self.key
        ]
        switched = [
            replace(modifier, on=False) if (self.key, modifier.key) in overrides.off else modifier
            for modifier in (*self.modifiers, *extra)
        ]
        return replace(self, modifiers=tuple(switched))

    def reasons(self) -> str:
        """The modifiers that count, for the log."""
        return ", ".join(f"{modifier.label} {modifier.written}" for modifier in self.modifiers if modifier.on)
