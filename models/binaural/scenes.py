"""A talker among noises and other talkers, in rooms from Earshot's own renderer."""

from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import fft

from ..training import core
from ..training.corpus import Corpus
from ..training.recording import recorded, snr_db
from ..training.sound import RATE_HZ, Samples, colour

ROOMS = 240
TAPS = 12288
AHEAD, ASIDE = 4, 10
# The target keeps the direct sound and what follows within 15 ms; later echoes fade quickly.
EARLY = (1e-3 ** (np.maximum(np.arange(TAPS) / RATE_HZ - 0.015, 0) / 0.2)).astype(np.float32)


def room_requests(rng: Generator) -> list[dict[str, float]]:
    """Places within 30° of straight ahead, and then places more than 35° from it."""
    volume = 30 * 25 ** rng.random()
    room = {
        "volumeM3": volume,
        "reverbSeconds": 0 if rng.random() < 0.2 else rng.uniform(0.12, 0.12 * volume**0.3),
        # Played at another rate than it was rendered for, the head has another size.
        "rateHz": round(RATE_HZ * rng.uniform(0.88, 1.12)),
        "taps": TAPS,
    }
    ahead = [0, *np.clip(rng.normal(0, [2, 6, 20]), -30, 30)]
    aside = rng.choice([-1, 1], ASIDE) * rng.triangular(35, 60, 180, ASIDE)
    distances = [*rng.triangular(0.6, 1, 2.5, AHEAD), *rng.uniform(0.8, 3, ASIDE)]
    return [
        room | {"azimuthDegrees": float(degrees), "distanceM": metres}
        for degrees, metres in zip([*ahead, *aside], distances, strict=True)
    ]


def responses(cache: Path) -> Samples:
    """[ROOMS, places, ears, TAPS]."""
    if not cache.exists():
        rng = np.random.default_rng(0)
        requests = [request for _ in range(ROOMS) for request in room_requests(rng)]
        rendered = core.ask("rooms", requests)
        np.save(cache, np.frombuffer(rendered, np.float32).reshape(ROOMS, -1, 2, TAPS))
    return np.asarray(np.load(cache, mmap_mode="r"))


def scene(rooms: Samples, corpus: Corpus, rng: Generator, frames: int) -> tuple[Samples, Samples]:
    """The sound at the two ears and the target, in pascals. Of two talkers, it is the one ahead."""
    training = corpus.split == "train"
    room = rooms[12 * rng.integers(ROOMS // 12) + (rng.integers(1, 12) if training else 0)]

    def placed(sound: Samples, response: Samples) -> NDArray[np.complex64]:
        return np.asarray(fft.rfft(sound) * fft.rfft(response, frames))

    competing = rng.random() < 0.35
    aside = room[rng.permutation(ASIDE) + AHEAD]
    place = aside[-1] if not competing and rng.random() < 0.12 else room[rng.integers(AHEAD)]
    talker, target = placed(corpus.speech(rng, frames), np.stack([place, place * EARLY]))

    if competing:
        noise = sum(
            placed(corpus.speech(rng, frames), r) for r in aside[: rng.choice([1, 1, 1, 2])]
        )
        if rng.random() < 0.4:
            noise += 10 ** rng.uniform(-1, 0) * placed(corpus.noise(rng, frames), aside[2])
    else:
        # As in the page, one recording plays from each place, from different points in it.
        sound, count = corpus.noise(rng, frames), rng.choice([1, 1, 1, 2, 3, 5])
        places = room[rng.integers(AHEAD, size=1)] if rng.random() < 0.2 else aside[:count]
        noise = sum(placed(np.roll(sound, rng.integers(frames)), r) for r in places)
    noise *= (
        10 ** ((rng.uniform(0, 2) - snr_db(rng)) / 20)
        * np.linalg.norm(talker)
        / np.linalg.norm(noise)
    )

    # No two microphones or ears are alike.
    mismatch = np.stack([colour(rng, talker.shape[1], rng.uniform(0, 1.5), 9) for _ in range(2)])
    noisy, target = fft.irfft(np.stack([talker + noise, target]) * mismatch).astype(np.float32)
    return recorded(rng, noisy, target)
