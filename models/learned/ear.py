"""A rough likeness of HASPI's ear and its slower modulation bands, on the `levels` feature.

It is part of the shipped graph. It only has to put what matters within a small network's reach:
the layers after it learn where it is wrong. The constants are Kates's (2013).
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

BANDS = 64
CHANNELS = 32
CEPSTRA = 5
FRAME_HZ = 62.5
MODULATION_HZ = (2, 6, 10, 16, 25)
NEPERS_PER_DB = 0.2303


def power(levels_db: Tensor) -> Tensor:
    return (NEPERS_PER_DB * levels_db).exp()


def decibels(powers: Tensor) -> Tensor:
    return (powers + 1e-8).log() / NEPERS_PER_DB


def pooled(x: Tensor, groups: int) -> Tensor:
    """[batch, groups]: the means of neighbouring columns."""
    return x.reshape(x.shape[0], groups, -1).mean(2)


class Ear(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # As in web/runtime/learned/bands.ts.
        hz = 780 * (8300 / 780) ** torch.linspace(0, 1, BANDS) - 700
        places = torch.linspace(0, 1, CHANNELS)
        centres_hz = 309 * (8229 / 309) ** places - 229
        self.distances = nn.Buffer(((hz[:, None] - centres_hz) / (25.2 + 0.11 * centres_hz)) ** 2)
        self.middle_ear_db = nn.Buffer(-decibels((1 + (350 / hz) ** 4) * (1 + (hz / 5000) ** 2)))
        self.to_channels = nn.Buffer(functional.normalize((1 + self.distances) ** -4, 1, 0))
        self.widest = nn.Buffer((1 + self.distances / 16) ** -4)
        # The gain for quiet sound, which is all that the outer hair cells can lose.
        self.active_db = nn.Buffer(70 - 70 / (1.25 + 2.25 * places))

    def forward(self, levels_db: Tensor, thresholds: Tensor) -> Tensor:
        """[batch, frames, CHANNELS] in dB above threshold."""
        gap_db = thresholds[:, 1:]
        loss_db = (thresholds[:, :1] - gap_db).relu() @ self.to_channels
        outer_db = torch.minimum(0.8 * loss_db, self.active_db)
        powers = power(levels_db.clamp(-60, 160) + (self.middle_ear_db - gap_db))
        control = powers @ self.widest
        width = (1 + outer_db / 50 + 2 * (outer_db / 50) ** 6).clamp(max=4)
        width = width + (4 - width) * (decibels(control.mean(1, keepdim=True)) / 50 - 1).clamp(0, 1)
        passed_db = decibels(
            powers @ (1 + self.distances / width**2).square().square().reciprocal()
        )
        over_knee_db = (decibels(control).clamp(max=100) - (30 + outer_db)).relu()
        slope = (self.active_db - outer_db) / (70 - outer_db)
        return (passed_db - slope * over_knee_db - loss_db).relu()


class Modulations(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        angles = torch.outer(torch.linspace(0, torch.pi, CHANNELS), torch.arange(CEPSTRA) + 1.0)
        self.cosines = nn.Buffer(angles.cos() / (CHANNELS / 2) ** 0.5)
        seconds, hz = torch.arange(-7, 8)[:, None] / FRAME_HZ, torch.tensor(MODULATION_HZ)
        phase = seconds / (0.24 * (10 / hz).clamp(max=1))
        window = functional.normalize((torch.pi * phase).cos() ** 2 * (phase.abs() < 0.5), 1, 0)
        taps = window * torch.where(hz > 2, 2 * (2 * torch.pi * hz * seconds).cos(), 1)
        self.taps = nn.Buffer(taps.T[:, None].repeat(CEPSTRA, 1, 1))

    def forward(self, envelopes: Tensor, weights: Tensor) -> Tensor:
        """[batch, each coefficient's bands, frames], of the frames that have weight."""
        tracks = about_weighted_mean(envelopes @ self.cosines, weights).transpose(1, 2)
        return functional.conv1d(tracks, self.taps, padding=7, groups=CEPSTRA)


def about_weighted_mean(x: Tensor, weights: Tensor) -> Tensor:
    total = weights.sum(1, keepdim=True) + 1e-3
    return weights * (x - weights.transpose(1, 2) @ x / total)


def agreement(x: Tensor, y: Tensor) -> Tensor:
    """Two modulations' correlations, as HASPI takes them, and their powers."""
    xx, yy = (x * x).mean(2) + 0.01, (y * y).mean(2) + 0.01
    correlations = ((x * y).mean(2) / (xx * yy).sqrt()).abs()
    by_band = [8 * correlations - 3, yy.log() / 2 - 1, xx.log() - 2]
    means = [z.reshape(-1, CEPSTRA, len(MODULATION_HZ)).mean(1) for z in by_band]
    return torch.cat([3 * correlations - 1, *means], 1)


AGREEMENTS = (CEPSTRA + 3) * len(MODULATION_HZ)
