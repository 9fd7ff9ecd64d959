"""The conditions under which a mixture is heard, and batches of mixtures."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.random import Generator
from scipy import fft
from torch import Tensor

from .loop import DEVICE
from .sound import Samples, pascals


def snr_db(rng: Generator) -> float:
    """Mostly hard. Clean speech must be left alone, and noise with no speech to find taken out."""
    low, high = [(-7, 10), (10, 50), (-20, -7)][rng.choice(3, p=[0.8, 0.11, 0.09])]
    return float(rng.uniform(low, high))


def recorded(rng: Generator, noisy: Samples, target: Samples) -> tuple[Samples, Samples]:
    """Both at a random level, and now and then with a narrow band or after digital silence."""
    pair = np.stack([noisy, target]) * np.float32(pascals(rng.uniform(35, 95)))
    if rng.random() < 0.04:
        spectra = fft.rfft(pair)
        spectra[..., int(spectra.shape[-1] * rng.uniform(0.4, 0.95)) :] *= 1e-3
        pair = fft.irfft(spectra)
    if rng.random() < 0.04:
        pair[..., : rng.integers(pair.shape[-1] // 4)] = 0
    return pair[0], pair[1]


def batch(draw: Callable[[], tuple[Samples, Samples]], size: int) -> tuple[Tensor, Tensor]:
    noisy, target = (np.stack(x) for x in zip(*(draw() for _ in range(size)), strict=True))
    return torch.from_numpy(noisy).to(DEVICE), torch.from_numpy(target).to(DEVICE)
