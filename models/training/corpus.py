"""Speech and noise from a corpus folder (see models/README.md), varied on the fly."""

import csv
import zlib
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from math import gcd
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import fft
from scipy.signal import resample_poly

from . import synthetic
from .saving import save_whole
from .sound import RATE_HZ, Samples, colour, unit_rms

# The page's noises come from Blanket, and one of its voices was built from LJ Speech.
HELD_OUT_SOURCES = {"blanket", "ljspeech", "singularity"}
# How much more often than other classes these noises are drawn.
CLASS_WEIGHTS = {
    "babble": 1.5,
    "cafeteria": 0.5,
    "domestic": 2.5,
    "machinery": 1.5,
    "nature": 2.0,
    "traffic": 1.5,
    "typing": 0.5,
}
# In 32nds. Each is a product of small primes, which keeps the FFT quick.
TALKER_SPEEDS = (27, 28, 30, 32, 32, 32, 35, 36)
NOISE_SPEEDS = (16, 20, 24, 27, 30, 32, 32, 32, 36, 40, 48, 60)

Split = Literal["train", "validation", "test"]


def split_of(row: dict[str, str]) -> Split | None:
    """One training file in twelve is kept for validation."""
    if row["split"] == "test":
        return "test"
    if row["split"] != "train" or row["source"] in HELD_OUT_SOURCES:
        return None
    return "train" if zlib.crc32(row["path"].encode()) % 12 else "validation"


def load(path: Path, cache: Path) -> Samples:
    cached = cache / f"{'-'.join(path.parts[-3:])}.npy"
    if not cached.exists():
        samples, rate = soundfile.read(path, dtype="float32")
        common = gcd(rate, RATE_HZ)
        resampled = resample_poly(samples, RATE_HZ // common, rate // common)
        save_whole(cached, lambda file: np.save(file, resampled))
    return np.asarray(np.load(cached, mmap_mode="r"))


def odds(weights: list[float]) -> NDArray[np.float64]:
    return np.asarray(np.array(weights) / sum(weights))


def excerpt(rng: Generator, clip: Samples, frames: int) -> Samples:
    start = int(rng.integers(max(1, len(clip) - frames)))
    return np.resize(clip[start : start + frames], frames)


def varied(rng: Generator, clip: Samples, frames: int, speed: int, spread_db: float) -> Samples:
    """An excerpt at another speed, through a random smooth equaliser."""
    spectrum = fft.rfft(excerpt(rng, clip, frames * speed // 32))[: frames // 2 + 1]
    result = fft.irfft(spectrum * colour(rng, len(spectrum), spread_db), frames)
    # Slowing down empties the top of the band, which real recordings fill.
    return unit_rms(result) + np.float32(2e-3) * (rng.random(frames, dtype=np.float32) - 0.5)


class Corpus:
    """Draws from one split. Only training has made-up noises."""

    def __init__(self, folder: Path, cache: Path, split: Split) -> None:
        self.split = split
        talkers: dict[str, list[Samples]] = defaultdict(list)
        classes: dict[str, list[Samples]] = defaultdict(list)
        with (folder / "index.tsv").open(encoding="utf-8") as index:
            rows = [
                row
                for row in csv.DictReader(index, delimiter="\t")
                if row["kind"] in ("speech", "noise") and split_of(row) == split
            ]
        with ThreadPoolExecutor() as pool:
            sounds = pool.map(lambda row: load(folder / row["path"], cache), rows)
        for row, sound in zip(rows, sounds, strict=True):
            (talkers if row["kind"] == "speech" else classes)[row["talker_or_class"]].append(sound)
        # A lone file stays on the disk.
        self.talkers = [x[0] if len(x) == 1 else np.concatenate(x) for x in talkers.values()]
        self.noises = list(classes.values())
        self.noise_odds = odds([CLASS_WEIGHTS.get(name, 1.0) for name in classes])
        self.talker_odds = odds([len(talker) ** 0.6 for talker in self.talkers])

    def talker(self, rng: Generator) -> Samples:
        return self.talkers[rng.choice(len(self.talkers), p=self.talker_odds)]

    def speech(self, rng: Generator, frames: int) -> Samples:
        """At an RMS of 1, as is every sound here."""
        return varied(rng, self.talker(rng), frames, rng.choice(TALKER_SPEEDS), 3)

    def babble(self, rng: Generator, frames: int) -> Samples:
        voices = [excerpt(rng, self.talker(rng), frames) for _ in range(rng.integers(4, 12))]
        return unit_rms(np.sum(voices, axis=0))

    def one_noise(self, rng: Generator, frames: int) -> Samples:
        kind = rng.random()
        if kind < 0.08:
            return self.babble(rng, frames)
        if kind < 0.33 and self.split == "train":
            return synthetic.noise(rng, frames)
        clips = self.noises[rng.choice(len(self.noises), p=self.noise_odds)]
        lengths = odds([len(clip) ** 0.5 for clip in clips])
        clip = clips[rng.choice(len(clips), p=lengths)]
        return varied(rng, clip, frames, rng.choice(NOISE_SPEEDS), 6)

    def noise(self, rng: Generator, frames: int) -> Samples:
        noise = self.one_noise(rng, frames)
        if rng.random() < 0.25:
            noise = noise + np.float32(10 ** rng.uniform(-1.2, 0)) * self.one_noise(rng, frames)
        return unit_rms(noise)
