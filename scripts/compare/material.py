"""Speech, noise and audiograms for the comparisons."""

import argparse
from math import gcd
from pathlib import Path

import numpy as np
import soundfile
from scipy import signal

from .earshot import FULL_SCALE_DB, Sound

# Each class's range of mean loss from 2 to 8 kHz, in dB HL.
LOSS_CLASSES = {"none": (4, 15), "mild": (16, 35), "moderate": (36, 56), "severe": (57, 85)}


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("../shared/corpus"))
    parser.add_argument("--seed", type=int, default=2027, help="picks the speech and audiograms")
    return parser


def resample(x: Sound, from_hz: int, to_hz: int) -> Sound:
    common = gcd(from_hz, to_hz)
    window = ("kaiser", 10)
    return np.asarray(signal.resample_poly(x, to_hz // common, from_hz // common, window=window))


def at_level(x: Sound, db_spl: float) -> Sound:
    return np.asarray(x / np.sqrt(np.mean(x**2)) * 10 ** ((db_spl - FULL_SCALE_DB) / 20))


def read(path: Path, rate: int) -> Sound:
    x, file_rate = soundfile.read(path)
    return resample(x if x.ndim == 1 else x.mean(axis=1), file_rate, rate)


def speech_shaped_noise(speech: Sound, rng: np.random.Generator) -> Sound:
    _, power = signal.welch(speech, nperseg=1024)
    white = np.fft.rfft(rng.standard_normal(len(speech)))
    shape = np.interp(np.linspace(0, 1, len(white)), np.linspace(0, 1, len(power)), np.sqrt(power))
    return np.fft.irfft(white * shape, len(speech))


class Material:
    """Draws from a corpus's test split."""

    def __init__(self, corpus: Path, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.corpus = corpus
        self.sentences = sorted((corpus / "speech/test").glob("*.flac"))
        self.noises = sorted((corpus / "noise/test").glob("*.opus"))
        if not self.sentences:
            raise SystemExit(
                f"{corpus} has no speech/test/*.flac. Name a corpus folder after `--`."
            )

    def speech(self, rate: int, db_spl: float = 65, seconds: float | None = None) -> Sound:
        """One sentence, or as many as fill `seconds`."""
        parts: list[Sound] = []
        while not parts or sum(map(len, parts)) < (seconds or 0) * rate:
            parts.append(
                at_level(read(self.sentences[self.rng.integers(len(self.sentences))], rate), 0)
            )
        return at_level(np.concatenate(parts)[: round(seconds * rate) if seconds else None], db_spl)

    def noise(self, rate: int, frames: int, db_spl: float, index: int | None = None) -> Sound:
        x = read(self.noises[self.rng.integers(len(self.noises)) if index is None else index], rate)
        return at_level(np.resize(np.roll(x, self.rng.integers(len(x))), frames), db_spl)

    def placed(self, x: Sound, rate: int) -> Sound:
        """At a head's two ears, from a random direction."""
        paths = sorted((self.corpus / "impulse-responses/kemar-anechoic").glob("*.wav"))
        response, file_rate = soundfile.read(paths[self.rng.integers(len(paths))])
        ears = signal.fftconvolve(x[None], resample(response, file_rate, rate).T)[:, : len(x)]
        return np.asarray(ears * np.std(x) / np.std(ears))

    def audiogram(self, loss_class: str) -> tuple[float, ...]:
        """A random flat or sloping audiogram of that class, in steps of 5 dB up to 95."""
        low, high = LOSS_CLASSES[loss_class]
        while True:
            steps = self.rng.normal(self.rng.uniform(0, 9), 5, 8)
            levels = 5 * np.round(np.clip(self.rng.uniform(-5, 55) + np.cumsum(steps), -10, 95) / 5)
            if low <= levels[3:].mean() <= high:
                return tuple(map(float, levels))
