"""From the clean speech's envelopes and those that an ear gets, to the words understood.

Like HASPI, it correlates the two in cepstral coefficients. Given the true envelopes it is a quick
stand-in for the label; the shipped network gives it estimated ones.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .descent import Network
from .examples import Features
from .remix import BANDS, decibels, power, varied

# The envelopes that are compared are of this many groups of bands.
GROUPS = 16
CEPSTRA = 7
# Changes over these many frames stand for HASPI's faster modulation bands.
LAGS = (1, 4)
WIDTH = 128


def about_mean(levels_db: Tensor, range_db: float) -> Tensor:
    """In tens of dB. The same for any level, and nearly so for any colouring."""
    floor = levels_db.amax((1, 2), keepdim=True) - range_db
    levels_db = torch.maximum(levels_db, floor)
    return (levels_db - levels_db.mean(1, keepdim=True)) / 10


def grouped(levels_db: Tensor) -> Tensor:
    """Adds the powers of neighbouring bands."""
    groups = torch.eye(GROUPS).repeat_interleave(BANDS // GROUPS, 0)
    return decibels(power(levels_db.clamp(-60, 160)) @ groups)


def clean_envelopes(features: Features) -> Tensor:
    return about_mean(grouped(features["clean_levels"].flatten(0, 1)), 60)


def agreement(x: Tensor, y: Tensor, weights: Tensor) -> Tensor:
    """Each column's correlation over time, and the two spreads."""
    x, y = (z - weights @ z for z in (x, y))
    x_spread, y_spread = ((weights @ (z * z) + 1e-3).sqrt() for z in (x, y))
    correlation = weights @ (x * y) / (x_spread * y_spread)
    return torch.cat([3 * correlation - 1, x_spread.log(), y_spread.log()], -1)[:, 0]


class Judge(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attention_head = nn.Linear(GROUPS, 1)
        # The level of 0 dB HL in each group of bands, in tens of dB SPL.
        self.zero = nn.Parameter(torch.full((GROUPS,), 0.8))
        self.first = nn.Linear(5 * GROUPS + 6 * CEPSTRA * (1 + len(LAGS)), WIDTH)
        self.dropout = nn.Dropout(0.1)
        self.second = nn.Linear(WIDTH, WIDTH)
        self.words_head = nn.Linear(WIDTH, 1)
        angles = torch.outer(torch.arange(GROUPS) + 0.5, torch.arange(CEPSTRA)) * torch.pi / GROUPS
        self.cosines = nn.Buffer(angles.cos() / GROUPS**0.5)

    def forward(self, features: Features, clean: Tensor, hint: Tensor) -> Tensor:
        """The better ear's logit. `hint` is whatever else is known, added to the first layer."""
        sound = grouped(features["levels"].flatten(0, 1))[:, : clean.shape[1]] / 10
        ear = features["thresholds"].reshape(-1, 2, GROUPS, BANDS // GROUPS).mean(-1) / 10
        heard = functional.softplus(3 * (sound - ear[:, :1] - self.zero)) / 3
        weights = self.attention_head(clean).transpose(1, 2).sigmoid() + 1e-3
        weights = weights / weights.sum(2, keepdim=True)
        # Where the talker is strong shows the speech's own level, and elsewhere the noise's.
        peaks = (2 * clean).softmax(1)
        facts = [ear.flatten(1) / 4, (weights @ heard)[:, 0] / 2]
        facts += [(peaks * heard).sum(1) / 2, (peaks * sound).sum(1) / 2 - 2]
        x = (clean @ self.cosines).repeat(1, 1, 2)
        y = torch.cat([sound @ self.cosines, heard @ self.cosines], -1)
        facts.append(agreement(x, y, weights))
        for lag in LAGS:
            changes = (z[:, lag:] - z[:, :-lag] for z in (x, y))
            facts.append(agreement(next(changes), next(changes), weights[:, :, lag:]))
        hidden = functional.gelu(self.first(torch.cat(facts, -1)) + hint)
        logits: Tensor = self.words_head(functional.gelu(self.second(self.dropout(hidden))))
        return logits.reshape(features["levels"].shape[0], -1).amax(1)


class Teacher(Network):
    """The judge with the true envelopes, and with how well the harmonics survive."""

    epochs = 5

    def __init__(self) -> None:
        super().__init__(["levels", "thresholds", "clean_levels"])
        self.judge = Judge()
        self.detail = nn.Linear(3 * 2 * 8, WIDTH)

    def forward(self, features: Features) -> dict[str, Tensor]:
        if self.training:
            features = varied(features)
        clean, sound = (features[name][:, 0].relu() / 10 for name in ("clean_levels", "levels"))
        x, y = (
            torch.cat([z.diff(1, 1), z.diff(1, 2, z[..., :1]).diff(1, 1)], -1)
            for z in (clean, sound)
        )
        xx, yy, xy = (z.mean(1).unflatten(1, (-1, 8)).mean(2) for z in (x * x, y * y, x * y))
        xx, yy = xx + 1e-3, yy + 1e-3
        details = torch.cat([4 * xy / (xx * yy).sqrt() - 1, xx.log() + 1, yy.log() + 1], -1)
        logit = self.judge(features, clean_envelopes(features), self.detail(details))
        return {"words": 100 * logit.sigmoid(), "logit": logit}
