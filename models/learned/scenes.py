"""Random scenes, listeners and hearing aids, for stage.ts to render and label."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from ..training import synthetic
from ..training.corpus import Corpus
from ..training.sound import RATE_HZ, Samples, unit_rms
from ..training.synthetic import log_uniform
from .extractor import Json

# As long as the page's window on the microphone.
SECONDS = 4
FRAMES = SECONDS * RATE_HZ
AUDIOGRAM_HZ = [250, 500, 1000, 2000, 3000, 4000, 6000, 8000]
# Bisgaard's standard audiograms are kept for the test.
STANDARD_LISTENERS = [f"N{n}" for n in range(1, 8)] + ["S1", "S2", "S3"]
PRESCRIPTIONS = ["nal-r", "nal-r", "nal-rp", "half-gain", "fig6", "camfit", "camfit"]


def one_of[Item](rng: Generator, items: Sequence[Item]) -> Item:
    return items[int(rng.integers(len(items)))]


def audiogram(rng: Generator) -> Json:
    """A flat part and a slope, with some wobble. One in twelve is partly conductive."""
    octaves = np.log2(np.array(AUDIOGRAM_HZ) / log_uniform(rng, 700, 4500))
    slope = rng.uniform(-12, 75) / (1 + np.exp(-octaves * log_uniform(rng, 1, 5)))
    flat = -5 + 95 * rng.random() ** 2.2
    levels = np.clip(flat + slope + rng.normal(0, rng.uniform(0, 6), len(slope)), -10, 120)
    ear = {"frequenciesHz": AUDIOGRAM_HZ, "levelsDbHl": levels.tolist()}
    if rng.random() < 1 / 12:
        gaps = rng.uniform(10, 50) + rng.normal(0, 4, len(levels))
        ear["airBoneGapsDb"] = np.clip(np.minimum(gaps, levels), 0, None).tolist()
    return ear


def aid(rng: Generator) -> Json:
    lowering = {
        "kind": one_of(rng, ["compression", "compression", "transposition", "composition"]),
        "cutoffHz": rng.uniform(1500, 4500),
        "ratio": log_uniform(rng, 1.5, 5),
    }
    return {
        "method": one_of(rng, PRESCRIPTIONS),
        "speed": one_of(rng, ["fast", "slow"]),
        "trimDb": one_of(rng, [0, rng.normal(0, 6)]),
        "lowering": lowering if rng.random() < 0.12 else None,
    }


def hearing(rng: Generator, *, standard: bool) -> Json:
    if rng.random() < 0.14:
        return {"listener": "normal"}
    ear = audiogram(rng)
    listener = one_of(rng, STANDARD_LISTENERS) if standard else {"left": ear, "right": ear}
    return {"listener": listener, "aid": aid(rng) if rng.random() < 0.62 else None}


def room(rng: Generator) -> Json:
    def place(spread_degrees: float) -> Json:
        azimuth = rng.uniform(-spread_degrees, spread_degrees)
        return {"azimuthDegrees": azimuth, "distanceM": log_uniform(rng, 0.5, 3)}

    return {
        "volumeM3": log_uniform(rng, 40, 2000),
        "reverbSeconds": 0 if rng.random() < 0.2 else log_uniform(rng, 0.15, 1.2),
        "talker": place(one_of(rng, [30, 30, 180])),
        "noises": [place(180) for _ in range(one_of(rng, [1, 1, 2]))],
    }


def scene(rng: Generator, corpus: Corpus, frames: int, *, has_speech: bool) -> Json:
    kind = rng.random()
    if has_speech and kind < 0.1:
        # Without a reference, the talker who matters can only be the louder one.
        noise, snr_db = corpus.speech(rng, frames), rng.triangular(1, 1, 22)
    elif has_speech:
        noise = corpus.noise(rng, frames)
        snr_db = rng.uniform(15, 60) if kind < 0.24 else rng.triangular(-20, -1, 18)
    else:
        noise = tone(rng, frames) if kind < 0.12 else corpus.noise(rng, frames)
        snr_db = 200 if kind > 0.96 else rng.uniform(-5, 30)
    denoiser = {
        "name": one_of(rng, ["wiener", "wiener", "monaural"]),
        "strengthDb": rng.uniform(6, 30),
    }
    return {
        "noise": noise,
        "snrDb": snr_db,
        "room": room(rng) if rng.random() < 0.65 else None,
        "narrowRateHz": one_of(rng, [8000, 8000, 10000, 12000]) if rng.random() < 0.12 else None,
        "denoiser": denoiser if rng.random() < 0.14 else None,
    }


def tone(rng: Generator, frames: int) -> Samples:
    """Steady, swept or beeping."""
    time = synthetic.seconds(frames)
    hz = log_uniform(rng, 100, 4000) * 2 ** (
        one_of(rng, [0, rng.uniform(-1, 0.25)]) * (time % SECONDS)
    )
    beeps = np.sin(2 * np.pi * log_uniform(rng, 0.5, 8) * time) + one_of(rng, [0, 2])
    wave = np.sin(2 * np.pi * np.cumsum(hz, dtype=np.float64) / RATE_HZ)
    return unit_rms(wave * np.clip(10 * beeps, 0, 1))


def utterance(rng: Generator, corpus: Corpus, frames: int) -> Samples:
    """Sometimes the talker starts late or stops early, as at a microphone."""
    pause = int(frames * rng.uniform(0.1, 0.6)) if rng.random() < 0.2 else 0
    time = np.arange(frames)[:: one_of(rng, [1, -1])]
    return np.asarray(corpus.speech(rng, frames) * np.clip((time - pause) / 300, 0, 1))


def staging(rng: Generator, corpus: Corpus, size: int, seconds: int = SECONDS) -> Json:
    """One ear. A ceiling depends on the scene or on the listener, so a grid of both shares them."""
    has_speech, frames = rng.random() > 0.09, seconds * RATE_HZ
    levels_db_spl = [rng.uniform(40, 90), rng.normal(66, 6), rng.uniform(-10, 40)]
    return {
        "speech": utterance(rng, corpus, frames) if has_speech else np.zeros(frames, np.float32),
        "levelDbSpl": rng.choice(levels_db_spl, p=[0.47, 0.5, 0.03]),
        "ears": [one_of(rng, [0, 1])],
        "scenes": [scene(rng, corpus, frames, has_speech=has_speech) for _ in range(size)],
        "hearings": [
            hearing(rng, standard=corpus.split == "test" and rng.random() < 0.5)
            for _ in range(size)
        ],
    }


def parts(rng: Generator, corpus: Corpus, count: int, *, speech: bool) -> list[Json]:
    """Talkers or noises by themselves, at 1 Pa, for remix.py."""

    def sound() -> Samples:
        if speech:
            return utterance(rng, corpus, FRAMES)
        return tone(rng, FRAMES) if rng.random() < 0.02 else corpus.noise(rng, FRAMES)

    in_room = 0.65 if speech else 0.4
    return [
        {"sound": sound(), "room": room(rng) if rng.random() < in_room else None}
        for _ in range(count)
    ]
