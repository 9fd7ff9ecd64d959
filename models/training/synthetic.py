"""Made-up noises, for the kinds of which a small corpus has only a few examples."""

import numpy as np
from numpy.random import Generator
from scipy import fft

from .sound import RATE_HZ, Samples, colour, unit_rms, wander


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def seconds(frames: int) -> Samples:
    return np.arange(frames, dtype=np.float32) / np.float32(RATE_HZ)


def coloured(rng: Generator, x: Samples) -> Samples:
    spectrum = fft.rfft(x)
    tilt = (np.arange(len(spectrum), dtype=np.float32) + 200) ** np.float32(rng.uniform(-1.3, 0.2))
    gains = colour(rng, len(spectrum), 7, int(rng.integers(5, 40)))
    return unit_rms(fft.irfft(spectrum * gains * tilt * 1e3, len(x)))


def hiss(rng: Generator, frames: int) -> Samples:
    """Steady, gusting or throbbing, like a fan, wind or a rotor."""
    swell = rng.uniform(0, 0.7) * wander(rng, frames, int(rng.integers(2, 12)))
    if rng.random() < 0.4:
        radians = 2 * np.pi * log_uniform(rng, 3, 40)
        swell += rng.uniform(0.3, 1.5) * np.sin(radians * seconds(frames))
    return coloured(rng, rng.standard_normal(frames, dtype=np.float32) * np.exp(swell))


def knocks(rng: Generator, frames: int) -> Samples:
    """Ticks, crackles, drips and drums: decaying bursts, regular or not."""
    count = int(log_uniform(rng, 3, 150))
    regular = (np.arange(count) + rng.random()) * frames / count
    starts = regular.astype(int) if rng.random() < 0.4 else rng.integers(frames, size=count)
    decay = np.exp(-seconds(4000) / log_uniform(rng, 0.001, 0.06))
    kinds = [decay * coloured(rng, rng.standard_normal(4000, dtype=np.float32)) for _ in range(3)]
    x = np.zeros(frames + 4000, dtype=np.float32)
    for start in starts:
        x[start : start + 4000] += np.exp(rng.normal(0, 0.7)) * kinds[rng.integers(3)]
    return x[:frames]


def periodic(rng: Generator, hz: Samples) -> Samples:
    """A random harmonic waveform that follows a pitch."""
    count = int(np.clip(RATE_HZ / 2 / hz.max(), 1, log_uniform(rng, 2, 150)))
    sizes = np.exp(rng.normal(0, 1, count)) / np.arange(1, count + 1) ** rng.uniform(0, 1.5)
    cycle = fft.irfft(np.append(0, sizes * np.exp(2j * np.pi * rng.random(count))), 8192)
    place = (np.cumsum(hz, dtype=np.float64) * (8192 / RATE_HZ)).astype(int) & 8191
    return np.asarray(unit_rms(cycle)[place])


def engine(rng: Generator, frames: int) -> Samples:
    """Motors and hums: a slowly drifting pitch over hiss."""
    drift = log_uniform(rng, 0.002, 0.15) * wander(rng, frames, int(rng.integers(2, 6)))
    tone = periodic(rng, log_uniform(rng, 30, 500) * np.exp(drift))
    return np.asarray(coloured(rng, tone) + log_uniform(rng, 0.05, 1) * hiss(rng, frames))


def calls(rng: Generator, frames: int) -> Samples:
    """Sirens, beeps, birds and cries: gated glides, pitched above a talker's voice."""
    glide = log_uniform(rng, 0.005, 0.25) * wander(rng, frames, int(log_uniform(rng, 2, 40)))
    hz = np.minimum(log_uniform(rng, 400, 3000) * np.exp(glide), 7000)
    gate = wander(rng, frames, int(rng.integers(4, 30))) + rng.uniform(0, 1.5)
    return np.asarray(periodic(rng, hz) * np.clip(gate * log_uniform(rng, 1, 30), 0.01, 1))


def notes(rng: Generator, frames: int) -> Samples:
    """Music and chimes: struck or held notes of one timbre, on a scale, in chords."""
    time = seconds(frames)
    root_hz, lasting = log_uniform(rng, 80, 700), log_uniform(rng, 0.08, 2)
    partials = np.arange(1, rng.integers(2, 8)) ** rng.choice([1, 1, 1, rng.uniform(1, 2)])
    sizes = np.exp(rng.normal(0, 0.7, len(partials))) / partials ** rng.uniform(0.3, 2)
    envelope = np.exp(-time / lasting) * np.minimum(time / log_uniform(rng, 0.001, 0.05), 1)
    beat = int(RATE_HZ * log_uniform(rng, 0.12, 0.6))
    x = np.zeros(frames, dtype=np.float32)
    for _ in range(rng.integers(4, 16)):
        start = beat * int(rng.integers(frames // beat))
        size = min(frames - start, int(RATE_HZ * lasting * 5))
        hz = root_hz * 2 ** (rng.integers(-7, 20) / 12) * partials
        radians = (2 * np.pi * hz).astype(np.float32)[:, None] * time[:size]
        tone = (sizes * (hz < RATE_HZ / 2)).astype(np.float32) @ np.sin(radians)
        x[start : start + size] += np.exp(rng.normal(0, 0.5)) * envelope[:size] * tone
    return x


KINDS = (hiss, hiss, knocks, engine, calls, notes, notes)


def noise(rng: Generator, frames: int) -> Samples:
    x = unit_rms(KINDS[rng.integers(len(KINDS))](rng, frames))
    return unit_rms(x + np.float32(2e-3) * rng.standard_normal(frames, dtype=np.float32))
