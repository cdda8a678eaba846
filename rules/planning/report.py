"""What many runs of a fight add up to."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from maps.base.words import plural
from rules.dice.odds import percent
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.model.view import Heat
from rules.planning.alliances import Alliance
from rules.planning.forecast import HARMS
from rules.planning.rehearsal import Run

SURE = 1.96
"""The standard errors within which a figure lies 19 times in 20."""
_FALL_SQUARES = 240
_FALL_BLUR = 4


@dataclass(frozen=True)
class Risk:
    """The shares of runs that a combatant ends worse off than it began, out of the fight, and dead.
    Each includes the next."""

    who: Combatant
    hurt: float
    out: float
    dead: float


@dataclass(frozen=True)
class Report:
    """The results of many runs: who wins, how long it takes and who is at risk."""

    start: Encounter
    seed: int
    alliances: tuple[Alliance, ...]
    runs: tuple[Run, ...]

    @property
    def wins(self) -> dict[str, int]:
        return {alliance.name: sum(run.winner == alliance.name for run in self.runs) for alliance in self.alliances}

    @property
    def undecided(self) -> int:
        return sum(run.winner is None for run in self.runs)

    def margin(self, count: int) -> float:
        """How far the true chance may lie from count / runs: the longer arm of Wilson's 95% interval."""
        runs = len(self.runs)
        middle = (count + SURE**2 / 2) / (runs + SURE**2)
        half = SURE * math.sqrt(count * (runs - count) / runs + SURE**2 / 4) / (runs + SURE**2)
        return half + abs(middle - count / runs)

    @property
    def widest_margin(self) -> float:
        """The margin of the chance that is least sure."""
        return max(map(self.margin, self.wins.values()))

    @property
    def turns(self) -> tuple[int, int, int]:
        """The length of the run a tenth of the way up, of the middle one, and of that nine tenths up."""
        short, usual, long = np.quantile([run.turns for run in self.runs], (0.1, 0.5, 0.9), method="nearest").tolist()
        return int(short), int(usual), int(long)

    @property
    def length(self) -> str:
        short, usual, long = self.turns
        spread = f"; most fights take {short} to {long}" if short < long else ""
        return f"Usually {self._lasting(usual)}{spread}."

    def ending(self, run: Run) -> str:
        """How a run ended. Its length is counted from the start of the rehearsal, which may be in mid-fight."""
        return f"{f'Won by {run.winner}' if run.winner else 'Undecided'} after {self._lasting(run.turns)}"

    def _lasting(self, turns: int) -> str:
        return plural(turns, system_of(self.start).word_for_turn)

    @property
    def risks(self) -> list[Risk]:
        """The risk to each combatant who was standing at the start."""
        found = []
        for index, who in enumerate(self.start.combatants):
            if not (condition := system_of(self.start).condition(self.start, who)).out:
                ends = np.array([HARMS.index(run.harm[index]) for run in self.runs])
                levels = (HARMS.index(condition.harm) + 1, HARMS.index("out"), HARMS.index("dead"))
                found.append(Risk(who, *(float(np.mean(ends >= level)) for level in levels)))
        return found

    def falls(self, floor: int, side: int | None = None) -> Heat:
        """Where people fall, or those of one side: 1 on the worst spot, and nothing where hardly anyone does."""
        from scipy.ndimage import gaussian_filter  # Importing scipy takes as long as the rest of starting up.

        on = self.start.map
        counted = {who.id for who in self.start.combatants if side in (None, who.side)}
        spots = [fall.at for run in self.runs for fall in run.falls if fall.floor == floor and fall.who in counted]
        step = max(on.width, on.height) / _FALL_SQUARES
        edges = [np.arange(math.ceil(metres / step) + 1) * step for metres in (on.height, on.width)]
        x, y = np.array(spots, float).reshape(-1, 2).T
        counts = gaussian_filter(np.histogram2d(y, x, edges)[0], _FALL_BLUR)
        shares = np.sqrt(counts / max(counts.max(), 1e-9))
        return Heat((0.0, 0.0), step, np.where(shares > 0.08, shares, np.nan).astype(np.float32))

    def as_json(self) -> dict[str, Any]:
        return {
            "runs": len(self.runs),
            "seed": self.seed,
            "wins": self.wins,
            "undecided": self.undecided,
            "margins": {name: round(self.margin(count), 4) for name, count in self.wins.items()},
            "turns": dict(zip(("short", "usual", "long"), self.turns, strict=True)),
            "combatants": [
                {"name": risk.who.name, "side": self.start.side_of(risk.who).name}
                | {"hurt": round(risk.hurt, 4), "out": round(risk.out, 4), "dead": round(risk.dead, 4)}
                for risk in self.risks
            ],
        }

    def as_text(self) -> str:
        runs, risks = len(self.runs), self.risks
        width = max(map(len, ("Undecided", *self.wins, *(risk.who.name for risk in risks)))) + 2
        lines = [f"{self.start.name}: {plural(runs, 'run')}, seed {self.seed}", ""]
        for name, count in self.wins.items():
            lines.append(f"{name:<{width}}{percent(count / runs):>5}  give or take {percent(self.margin(count))}")
        lines += [f"{'Undecided':<{width}}{percent(self.undecided / runs):>5}", "", self.length, ""]
        lines.append(f"{'':<{width}}{'Hurt':>5}{'Out':>6}{'Dead':>6}")
        for risk in risks:
            lines.append(
                f"{risk.who.name:<{width}}{percent(risk.hurt):>5}{percent(risk.out):>6}{percent(risk.dead):>6}"
            )
        return "\n".join(lines)
