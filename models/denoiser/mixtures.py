"""Speech in noise at one microphone."""

import numpy as np
from numpy.random import Generator
from scipy import fft

from ..training.corpus import Corpus
from ..training.recording import recorded, snr_db
from ..training.sound import RATE_HZ, Samples

# The target keeps a room's first reflections: its echoes die away this much sooner.
TARGET_REVERB_SECONDS = 0.25


def in_room(rng: Generator, speech: Samples) -> tuple[Samples, Samples]:
    """The speech with a room's echoes, and the target."""
    seconds = np.arange(RATE_HZ // 2, dtype=np.float32) / RATE_HZ
    echoes = rng.standard_normal(len(seconds), dtype=np.float32) * (seconds > 0.004)
    echoes *= 1e-3 ** (seconds / rng.uniform(0.15, 0.8))
    echoes *= 10 ** (rng.uniform(-15, 0) / 20) / np.linalg.norm(echoes)
    echoes[0] = 1
    responses = np.stack([echoes, echoes * 1e-3 ** (seconds / TARGET_REVERB_SECONDS)])
    heard, target = fft.irfft(fft.rfft(speech) * fft.rfft(responses, len(speech)))
    return heard, target


def mixture(corpus: Corpus, rng: Generator, frames: int) -> tuple[Samples, Samples]:
    """The noisy sound and the target, in pascals."""
    speech = corpus.speech(rng, frames)
    heard, target = in_room(rng, speech) if rng.random() < 0.15 else (speech, speech)
    noise = corpus.noise(rng, frames) * np.float32(10 ** (-snr_db(rng) / 20))
    return recorded(rng, heard + noise, target)
