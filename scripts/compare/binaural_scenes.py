"""Test scenes at a head that no model was trained on: Surrey's, anechoic and in an office."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import soundfile
from scipy import signal

from .earshot import Sound
from .material import Material, at_level

RATE = 16000
ROOMS = ("surrey-anechoic", "surrey-room-a")
DIRECT_FRAMES = 80


@dataclass
class Scene:
    room: str
    interferer: str
    noisy: Sound
    # The target's direct sound at each ear.
    reference: Sound


def response(corpus: Path, room: str, degrees: int) -> Sound:
    x, rate = soundfile.read(corpus / "impulse-responses" / room / f"az{degrees % 360:03}.wav")
    return np.asarray(signal.resample_poly(x, RATE, rate))


def placed(x: Sound, ears: Sound) -> Sound:
    return np.asarray(signal.fftconvolve(x[:, None], ears, axes=0)[: len(x)])


def scenes(
    corpus: Path, material: Material, snrs_db: tuple[int, ...], repeats: int
) -> Iterator[Scene]:
    """The target is within 10° of straight ahead, and the interferer 45° to 90° to one side."""
    rng = material.rng
    for room, kind, snr_db, _ in product(ROOMS, ("noise", "talker"), snrs_db, range(repeats)):
        speech = material.speech(RATE)
        if kind == "noise":
            other = material.noise(RATE, len(speech), 65)
        else:
            other = material.speech(RATE, seconds=len(speech) / RATE)
        ahead = response(corpus, room, int(rng.choice([-10, -5, 0, 0, 5, 10])))
        aside = response(corpus, room, int(rng.choice([-1, 1]) * 5 * rng.integers(9, 19)))
        heard = placed(speech, ahead)
        target = at_level(heard, 65)
        direct = ahead[: int(np.abs(ahead).sum(axis=1).argmax()) + DIRECT_FRAMES]
        reference = placed(speech, direct) * target.std() / heard.std()
        yield Scene(room, kind, target + at_level(placed(other, aside), 65 - snr_db), reference)


def in_free_field(corpus: Path, scene: Scene) -> Scene:
    """Without the head's resonances for sound from ahead: Earshot takes levels in a free field."""
    frames = len(scene.noisy)
    ahead = np.fft.rfft(response(corpus, ROOMS[0], 0), frames, axis=0)
    gains = np.sqrt(np.mean(np.abs(ahead) ** 2, axis=1, keepdims=True))
    gains = np.maximum(gains, np.median(gains) / 3)
    noisy, reference = (
        np.fft.irfft(np.fft.rfft(x, axis=0) / gains, frames, axis=0)
        for x in (scene.noisy, scene.reference)
    )
    scale = scene.reference.std() / reference.std()
    return Scene(scene.room, scene.interferer, scale * noisy, scale * reference)
