"""Finding the evenly spaced lines that an artist drew over a map."""

import math
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Profile: TypeAlias = NDArray[np.float64]

_CLOSEST = 14.0
_FEWEST = 4
_REACH = 4
"""A line is told from the ground this many pixels to either side of it."""
_CONTRAST = 6.0
"""Capped this low, a faint line across the whole picture outweighs a black wall across some of it."""


@dataclass(frozen=True)
class Lines:
    """A set of evenly spaced, parallel lines."""

    pitch: float
    start: float
    """Where one of them lies, in pixels."""
    strength: float
    sure: bool = True
    """False where other lines, as evenly spaced, run between these and might be the grid's."""


def find_lines(grey: NDArray[np.uint8]) -> tuple[Lines, Lines] | None:
    """The upright lines and the level ones, if there are both and they make squares."""
    if min(grey.shape) < _CLOSEST * _FEWEST:
        return None
    profiles = _profile(grey), _profile(grey.T)
    for pitch in _likely_pitches(profiles):
        fits = [(_best(shade * profiles[0], pitch), _best(shade * profiles[1], pitch)) for shade in (1, -1)]
        # Beside a light line the ground looks faintly like a dark one, and the other way round.
        if found := [(upright, level) for upright, level in fits if upright and level]:
            return max(found, key=lambda pair: pair[0].strength + pair[1].strength)
    return None


def _profile(grey: NDArray[np.uint8]) -> Profile:
    """How much darker each column is than both of its sides, or lighter if negative."""
    rows = np.pad(grey[:: max(1, len(grey) // 500)].astype(np.float32), ((0, 0), (_REACH, _REACH)), mode="edge")
    middle = rows[:, _REACH:-_REACH]
    left, right = rows[:, : -2 * _REACH] - middle, rows[:, 2 * _REACH :] - middle
    darker, lighter = np.clip(np.minimum(left, right), 0, _CONTRAST), np.clip(np.maximum(left, right), -_CONTRAST, 0)
    profile = np.convolve((darker + lighter).mean(axis=0), [0.25, 0.5, 0.25], "same")
    return np.asarray(profile - np.median(profile), dtype=np.float64)


def _likely_pitches(profiles: tuple[Profile, Profile]) -> list[float]:
    """The distance at which the picture best repeats, after its fractions: every second line repeats as well."""
    length = min(map(len, profiles))
    echo = np.zeros(length)
    for profile in profiles:
        power = np.abs(np.fft.rfft(profile, 2 * len(profile))) ** 2
        echo += np.fft.irfft(power)[:length] / (len(profile) - np.arange(length))
    pitches = np.exp(np.arange(math.log(_CLOSEST), math.log(length / _FEWEST) + 1 / length, 1 / length))
    repeats = np.minimum(0.6 * length // pitches, 8)
    echoes = np.array([np.interp(n * pitches, np.arange(length), echo) * (n <= repeats) for n in range(1, 9)])
    best = float(pitches[np.argmax(echoes.sum(axis=0) / np.sqrt(repeats))])
    return [best / parts for parts in range(int(best / _CLOSEST), 0, -1)]


def _best(profile: Profile, rough_pitch: float) -> Lines | None:
    """Planks and tiles are often darker than the grid. Of two sets of lines, the one from the picture's edge wins."""
    if not (found := _fit(profile, rough_pitch)):
        return None
    beside = _off(np.arange(len(profile), dtype=np.float64) - found.start, found.pitch) <= 2 * _REACH
    if _starts_at_the_edge(found) or not (rival := _fit(np.where(beside, 0, profile), found.pitch, profile)):
        return found
    return replace(rival, strength=found.strength) if _starts_at_the_edge(rival) else replace(found, sure=False)


def _off(places: Profile, pitch: float) -> Profile:
    """How far each place is from the nearest multiple of the pitch."""
    return np.abs((places + pitch / 2) % pitch - pitch / 2)


def _starts_at_the_edge(lines: Lines) -> bool:
    return bool(_off(np.array([lines.start]), lines.pitch)[0] <= _REACH / 2)


def _fit(profile: Profile, rough_pitch: float, whole: Profile | None = None) -> Lines | None:
    """Slides a comb of about this pitch along the profile, and keeps it if nearly every tooth meets a line.

    `whole` is the profile before any of it was blanked, which tells how noisy it is.
    """
    teeth = np.arange(int(len(profile) / rough_pitch))
    if len(teeth) < _FEWEST - 1:
        return None
    columns = np.arange(len(profile))
    starts = np.arange(0, rough_pitch, 0.5)[:, None]
    pitches = rough_pitch + np.linspace(-1, 1, 81) * min(0.01 * rough_pitch, 20 / len(teeth))
    scores = np.array([np.interp(starts + pitch * teeth, columns, profile).sum(axis=1) for pitch in pitches])
    best_pitch, best_start = np.unravel_index(np.argmax(scores), scores.shape)
    expected = starts[best_start, 0] + pitches[best_pitch] * teeth
    heights = np.interp(expected, columns, profile)
    met = heights > max(
        0.15, 4 * np.median(np.abs(profile if whole is None else whole)), 0.25 * np.percentile(heights, 75)
    )
    if met.sum() < max(_FEWEST - 1, 0.7 * len(teeth)):
        return None
    around = expected[met, None] + np.arange(-_REACH, _REACH + 1)
    weights = np.maximum(np.interp(around, columns, profile), 0) ** 2
    pitch, start = np.polyfit(teeth[met], (around * weights).sum(axis=1) / weights.sum(axis=1), 1)
    # Most grids are a whole number of pixels, and a map of 26 squares should not come out as 25.999.
    if abs(slip := (pitch - round(pitch)) * len(teeth)) < 0.25:
        pitch, start = round(pitch), start + slip / 2
    # A pixel's centre is half a pixel past its index.
    return Lines(float(pitch), float(start) + 0.5, float(heights.mean()))
