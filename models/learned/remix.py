"""Endless mixtures, made from the core's band levels of talkers and of noises by themselves.

A label costs far more than a training step, and a network soon learns the labelled scenes by heart.
These are only rough likenesses of scenes, to be labelled by judge.py.
"""

import torch
from torch import Tensor
from torch.nn import functional

from .examples import Examples, Features

BANDS = 64
PLACES = torch.linspace(0, 1, BANDS)
NEPERS_PER_DB = 0.2303


def uniform(count: int, low: float, high: float) -> Tensor:
    return torch.empty(count, 1, 1).uniform_(low, high)


def sometimes(count: int, chance: float) -> Tensor:
    return torch.rand(count, 1, 1) < chance


def colour_db(count: int, spread_db: float) -> Tensor:
    knots = spread_db * torch.randn(count, 1, 6)
    return functional.interpolate(knots, BANDS, mode="linear", align_corners=True)


def power(levels_db: Tensor) -> Tensor:
    return (NEPERS_PER_DB * levels_db).exp()


def decibels(powers: Tensor) -> Tensor:
    return (powers + 1e-8).log() / NEPERS_PER_DB


def varied(features: Features, spread: float = 1) -> Features:
    """Another voice and start, with nearly the same label: sound and hearing move together."""
    stretch, shift = spread * torch.randn(2)
    centres = (torch.arange(BANDS) * (1 + 0.03 * stretch) + 0.5 * shift).clamp(0, BANDS - 1)
    warp = (1 - (torch.arange(BANDS)[:, None] - centres).abs()).relu()
    frames = features["levels"].shape[2]
    times = (torch.arange(frames) + torch.randint(frames, (1,))) % frames
    return {
        name: (x if name == "thresholds" else x[:, :, times]) @ warp for name, x in features.items()
    }


class Remixer:
    def __init__(self, talkers: list[Features], noises: list[Features], heard: Examples) -> None:
        self.talkers, self.clean = (
            torch.cat([talker[name] for talker in talkers]).half()
            for name in ("levels", "clean_levels")
        )
        self.noises = torch.cat([noise["levels"] for noise in noises]).half()
        self.thresholds = torch.cat([x["features"]["thresholds"] for x in heard]).float()

    def scenes(self, count: int) -> tuple[Tensor, Tensor, Tensor]:
        """The mixtures' powers and the clean speech's levels at 0 dB, and which have speech."""
        chosen = torch.randint(len(self.talkers), (count,))
        voice_db = colour_db(count, 2) - 94
        talker, clean = (x[chosen].float() + voice_db for x in (self.talkers, self.clean))
        has_speech, rival = ~sometimes(count, 0.22), sometimes(count, 0.1)
        rival &= has_speech
        noise, other = (x[torch.randint(len(x), (count,))] for x in (self.noises, self.talkers))
        noise = varied({"levels": torch.where(rival, other, noise)[:, None].float()}, 2)["levels"]
        snr_db = uniform(count, -10, 9) + uniform(count, -10, 9)
        snr_db = torch.where(rival, 1 + 2 * (snr_db + 1).abs(), snr_db)
        snr_db = torch.where(sometimes(count, 0.14), uniform(count, 15, 60), snr_db)
        speech = power(talker) * has_speech
        noise = power(noise[:, 0] + colour_db(count, 3) * ~rival - 94 - snr_db * has_speech)
        # Two sounds add with a random phase, which averages out in the wider bands.
        beats = (2 * torch.pi * torch.rand(speech.shape[1:])).cos() * (0.85 - 0.5 * PLACES)
        mixed = speech + noise + 2 * (speech * noise).sqrt() * beats

        kept = (1 - noise.mean(1, keepdim=True) / (mixed + 1e-12)).clamp(
            min=uniform(count, 0.1, 0.5)
        )
        mixed = mixed * torch.where(sometimes(count, 0.04), kept, 1)
        beyond = (uniform(count, 0.72, 0.9) - PLACES).clamp(max=0) * sometimes(count, 0.12)
        mixed = mixed * power((800 * beyond).clamp(min=-55))
        return mixed, torch.where(has_speech, clean, -200), has_speech.flatten()

    def batch(self, count: int) -> tuple[Features, Tensor]:
        mixed, clean, has_speech = self.scenes(count)
        level_db = torch.where(
            sometimes(count, 0.5), uniform(count, 35, 90), uniform(count, 58, 74)
        )
        thresholds = self.thresholds[torch.randint(len(self.thresholds), (count,))]
        loss_db = thresholds[:, :1].relu()
        gain_db = (
            loss_db * uniform(count, 0.3, 0.55) - uniform(count, 0, 60) * (0.3 - PLACES).relu()
        )
        gain_db = (gain_db + colour_db(count, 2)).relu() * sometimes(count, 0.6)
        # A compressor gives less gain to louder moments.
        smooth = decibels(functional.avg_pool2d(mixed, (3, 8), (1, 8), (1, 0)))
        louder_db = (smooth - smooth.mean(1, keepdim=True)).clamp(min=-10).repeat_interleave(8, 2)
        gain_db = gain_db - louder_db * (gain_db / 50).clamp(max=0.6) * sometimes(count, 0.25)
        features = {
            "levels": decibels(mixed * power(level_db + gain_db)),
            "clean_levels": clean + level_db,
            "thresholds": thresholds,
        }
        return {name: x[:, None] for name, x in features.items()}, has_speech.float()
