"""The Conv-TasNet amplifier (Tu 2023, §4.2.2): one channel, no spatial encoder, two blocks."""

import numpy as np
import torch
from torch import Tensor, nn

from ..binaural.network import FILTER, FLOOR, HOP, OVERLAP, PAIRS, Filters, frames_of, sound_of
from ..training.layers import Past, Separator, band_triangles
from ..training.sound import RATE_HZ
from ..training.windows import fourier_pair

MOST_CHANGE_DB = 30


class Amplifier(nn.Module):
    """Maps [batch, 1, samples] in pascals to the same, OVERLAP samples late."""

    triangles: Tensor
    start_db: Tensor

    def __init__(self, frequencies_hz: list[float], gains_db: list[float]) -> None:
        """It starts from these gains."""
        super().__init__()
        analysis, synthesis = fourier_pair(FILTER, HOP, OVERLAP)
        octaves = np.log2(np.arange(PAIRS) * RATE_HZ / FILTER + 1)
        start_db = np.interp(octaves, np.log2(frequencies_hz), gains_db)
        self.register_buffer("start_db", torch.tensor(start_db, dtype=torch.float32))
        self.register_buffer("triangles", band_triangles(PAIRS))
        self.encoder, self.decoder = Filters(analysis), Filters(synthesis)
        self.separator = Separator(1, 1, 64, [1, 4])

    def forward(self, audio: Tensor, past: Past) -> Tensor:
        re, im = self.encoder(frames_of(audio, past)).split(PAIRS, dim=3)
        # Unlike the denoisers it knows the level, so it can learn to compress.
        level = 0.25 * torch.log((re * re + im * im)[:, :, 0] @ self.triangles + FLOOR) + 4
        (change,) = self.separator([level], past)
        db = self.start_db + MOST_CHANGE_DB * torch.tanh(change / 4) @ self.triangles.T
        gains = torch.exp(db * np.log(10) / 20)[:, :, None]
        return sound_of(self.decoder(torch.cat([gains * re, gains * im], dim=3)), past)
