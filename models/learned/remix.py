"""Endless mixtures, made from the core's band levels of talkers and of noises by themselves.

A label costs far more than a training step, and a network soon learns the labelled scenes by heart.
These are only rough likenesses of scenes, to be labelled by teacher.py.
"""

import torch
from torch import Tensor
from torch.nn import functional

from .ear import BANDS, decibels, power
from .examples import Examples, Features

PLACES = torch.linspace(0, 1, BANDS)
# The parts are at 1 Pa.
PART_DB_SPL = 94


def uniform(count: int, low: float, high: float) -> Tensor:
    return torch.empty(count, 1, 1).uniform_(low, high)


def sometimes(count: int, chance: float) -> Tensor:
    return torch.rand(count, 1, 1) < chance


def colour_db(count: int, spread_db: float) -> Tensor:
    knots = spread_db * torch.randn(count, 1, 6)
    return functional.interpolate(knots, BANDS, mode="linear", align_corners=True)


def swell_db(count: int, frames: int) -> Tensor:
    """Some noises come and go, at one pace for them all."""
    knots = uniform(count, 0, 9) * torch.randn(count, 1, int(torch.randint(3, 25, (1,))))
    curves = functional.interpolate(knots * sometimes(count, 0.3), frames, mode="linear").mT
    return curves - decibels(power(curves).mean(1, keepdim=True))


def between_bands(places: Tensor) -> Tensor:
    """[BANDS, places]: the weights that interpolate at each place."""
    return (1 - (torch.arange(BANDS)[:, None] - places.clamp(0, BANDS - 1)).abs()).relu()


def varied(features: Features, spread: float = 1) -> Features:
    """Another voice and start, with nearly the same label: sound and hearing move together."""
    stretch, shift = spread * torch.randn(2)
    places = torch.arange(BANDS) * (1 + 0.03 * stretch) + 0.5 * shift
    # Interpolating would blur the harmonics, and the network would learn to look for that.
    warp = between_bands(places.round())
    start = int(torch.randint(features["levels"].shape[2], (1,)))
    return {
        name: (x if name == "thresholds" else x.roll(start, 2)) @ warp
        for name, x in features.items()
    }


def added(a: Tensor, b: Tensor) -> Tensor:
    """Two powers add with a random phase, which averages out in the wider bands."""
    beats = (2 * torch.pi * torch.rand(a.shape[1:])).cos() * (0.85 - 0.5 * PLACES)
    return a + b + 2 * (a * b).sqrt() * beats


def denoised(mixed: Tensor, noise: Tensor) -> Tensor:
    """As by a Wiener filter, which knows only the noise's mean, or by a network that follows it."""
    count = len(mixed)
    blurred = functional.avg_pool2d(noise, (5, 5), 1, 2, count_include_pad=False)
    steady = power(decibels(noise).mean(1, keepdim=True) + uniform(count, 1, 5))
    known = torch.where(sometimes(count, 0.35), blurred * uniform(count, 1, 2), steady)
    recent = functional.avg_pool2d(mixed, (2, 1), 1, (1, 0), count_include_pad=False)[:, :-1]
    gain = (1 - known / (recent + 1e-12)).relu().square()
    return mixed * torch.maximum(gain, power(-uniform(count, 6, 30)))


def lowered(mixed: Tensor) -> Tensor:
    """One setting of frequency compression for them all."""
    knee, ratio = float(uniform(1, 0.4, 0.75)), float(uniform(1, 1.5, 5))
    places = torch.minimum(PLACES, knee + (PLACES - knee) / ratio) * (BANDS - 1)
    return mixed @ (between_bands(places).T + 1e-5 * torch.eye(BANDS))


def aid_gain_db(mixed: Tensor, thresholds: Tensor) -> Tensor:
    count, loss_db = len(mixed), thresholds[:, :1].relu()
    share = uniform(count, 0, 1)
    gain_db = loss_db * (0.5 - 0.19 * share) + 0.15 * share * loss_db[..., 8:36].mean(2, True)
    gain_db = gain_db - uniform(count, 10, 70) * (0.3 - PLACES).relu()
    gain_db = (gain_db + colour_db(count, 2) + uniform(count, -8, 4)).relu()
    # A compressor gives less gain to louder moments.
    smooth = decibels(functional.avg_pool2d(mixed, (3, 8), (1, 8), (1, 0)))
    louder_db = (smooth - smooth.mean(1, keepdim=True)).clamp(min=-10).repeat_interleave(8, 2)
    return gain_db - louder_db * ((gain_db / 50).clamp(max=0.6) * sometimes(count, 0.25))


class Remixer:
    def __init__(self, talkers: list[Features], noises: list[Features], heard: Examples) -> None:
        self.talkers, self.clean = (
            torch.cat([talker[name] for talker in talkers]).half()
            for name in ("levels", "clean_levels")
        )
        self.noises = torch.cat([noise["levels"] for noise in noises]).half()
        self.thresholds = torch.cat([x["features"]["thresholds"] for x in heard]).float()

    def drawn(self, parts: Tensor, count: int, spread: float) -> Tensor:
        levels_db = parts[torch.randint(len(parts), (count,)), None].float()
        return varied({"levels": levels_db}, spread)["levels"][:, 0] - PART_DB_SPL

    def noise(self, count: int) -> Tensor:
        """Powers at about 0 dB. The first few are babble, and the next few are two noises."""
        few = count // 12
        noise_db = self.drawn(self.noises, count, 2.5) + colour_db(count, 3)
        noise_db[-few:] = noise_db[-few:].flip(1)
        noise = power(noise_db + swell_db(count, noise_db.shape[1]))
        noise[:few] = power(self.drawn(self.talkers, few, 1))
        voices = int(torch.randint(4, 9, (1,)))
        for _ in range(voices - 1):
            noise[:few] = added(noise[:few], power(self.drawn(self.talkers, few, 1)))
        noise[:few] /= voices
        second = power(self.drawn(self.noises, 2 * few, 2.5) - uniform(2 * few, 0, 15))
        noise[few : 3 * few] = added(noise[few : 3 * few], second) / 1.3
        return noise[torch.randperm(count)]

    def scenes(self, count: int) -> tuple[Tensor, Tensor, Tensor]:
        """The mixtures' powers and the clean speech's levels at 0 dB, and which have speech."""
        chosen = torch.randint(len(self.talkers), (count,))
        voice = varied(
            {
                "levels": self.talkers[chosen, None].float(),
                "clean": self.clean[chosen, None].float(),
            }
        )
        voice_db = colour_db(count, 2) - PART_DB_SPL
        talker, clean = (x[:, 0] + voice_db for x in voice.values())
        has_speech, rivals = ~sometimes(count, 0.15), count // 12
        noise = self.noise(count)
        snr_db = uniform(count, -10, 9) + uniform(count, -10, 9)
        noise[:rivals], has_speech[:rivals] = power(self.drawn(self.talkers, rivals, 1)), True
        snr_db[:rivals] = 1 + 1.3 * (snr_db[:rivals] + 1).abs()
        snr_db = torch.where(sometimes(count, 0.12), uniform(count, 15, 60), snr_db)
        noise = noise * power(-snr_db * has_speech)
        mixed = added(power(talker) * has_speech, noise)

        some = torch.randperm(count)[: count // 7]
        mixed[some] = denoised(mixed[some], noise[some])
        beyond = (uniform(count, 0.72, 0.9) - PLACES).clamp(max=0) * sometimes(count, 0.12)
        mixed = mixed * power((800 * beyond).clamp(min=-55))
        return mixed, torch.where(has_speech, clean, -200), has_speech.flatten()

    def batch(self, count: int) -> tuple[Features, Tensor]:
        mixed, clean, has_speech = self.scenes(count)
        level_db = torch.where(
            sometimes(count, 0.5), uniform(count, 38, 90), uniform(count, 57, 75)
        )
        level_db = torch.where(sometimes(count, 0.03), uniform(count, -10, 40), level_db)
        thresholds = self.thresholds[torch.randint(len(self.thresholds), (count,))]
        aided = sometimes(count, 0.62) & (thresholds.amax((1, 2), keepdim=True) > 0)
        some = (aided & sometimes(count, 0.1)).flatten()
        mixed[some] = lowered(mixed[some])
        gain_db = level_db + aid_gain_db(mixed, thresholds) * aided
        features = {
            "levels": decibels(mixed * power(gain_db)),
            "clean_levels": clean + level_db,
            "thresholds": thresholds,
        }
        return {name: x[:, None] for name, x in features.items()}, has_speech.float()
