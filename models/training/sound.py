"""Small operations on sound at the networks' rate."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

RATE_HZ = 16000

Samples = NDArray[np.float32]


def unit_rms(x: Samples) -> Samples:
    return np.asarray(x / (np.sqrt(np.mean(x**2)) + 1e-6), dtype=np.float32)


def pascals(db_spl: float) -> float:
    return float(10 ** ((db_spl - 94) / 20))


def wander(rng: Generator, size: int, knots: int) -> Samples:
    """A line through `knots` normal random values."""
    axis = np.linspace(0, knots - 1, size)
    return np.asarray(np.interp(axis, np.arange(knots), rng.normal(size=knots)), dtype=np.float32)


def colour(rng: Generator, bins: int, spread_db: float, knots: int = 7) -> Samples:
    """A random smooth equaliser's gains, with more detail at low frequencies."""
    gains = 10 ** (rng.normal(0, spread_db, knots) / 20)
    curve = np.interp(np.arange(bins), bins * np.linspace(0, 1, knots) ** 2, gains)
    return np.asarray(curve, dtype=np.float32)
