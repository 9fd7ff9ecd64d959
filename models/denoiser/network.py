"""A causal mask estimator: spectra in, one gain for each bin out.

Every feature is computed inside the graph, so the core only has to supply spectra.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from ..training.layers import BANDS, NARROW_BANDS, Past, Separator, band_triangles, levels

HOP = 64
WINDOW = 384
BINS = WINDOW // 2 + 1

CHANNELS = 64
DILATIONS = [1, 2, 4, 8, 16, 32, 64, 1, 3, 9, 27]
AVERAGE_FRAMES = 192
PHASE_LAGS = (1, 3)
# In Pa² a band. It lies below the threshold of hearing.
FLOOR = 1e-12


def phase_advances(low: Tensor, past: Past) -> list[Tensor]:
    """How each bin has turned since earlier frames, less the turn of its own frequency.

    That tells a harmonic's exact pitch and steadiness, which the levels cannot resolve.
    """
    features: list[Tensor] = []
    history = past.extended(low, max(PHASE_LAGS))
    re, im = low.unbind(2)
    for lag in PHASE_LAGS:
        old_re, old_im = history[max(PHASE_LAGS) - lag : -lag].unbind(2)
        radians = 2 * torch.pi * torch.arange(NARROW_BANDS, device=low.device) * HOP * lag / WINDOW
        power = (re * re + im * im + old_re * old_re + old_im * old_im) / 2 + FLOOR
        cos, sin = (re * old_re + im * old_im) / power, (im * old_re - re * old_im) / power
        features += [
            cos * radians.cos() + sin * radians.sin(),
            sin * radians.cos() - cos * radians.sin(),
        ]
    return [pad(feature, (0, BANDS - NARROW_BANDS)) for feature in features]


class Denoiser(nn.Module):
    """Maps [batch, frames, real and imaginary, BINS] to gains [batch, frames, BINS]."""

    triangles: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("triangles", band_triangles(BINS))
        self.separator = Separator(2 + 2 * len(PHASE_LAGS), 3, CHANNELS, DILATIONS)

    def forward(self, spectrum: Tensor, past: Past) -> Tensor:
        x = spectrum.transpose(0, 1)
        contrast, shape = levels((x * x).sum(2) @ self.triangles + FLOOR, past, AVERAGE_FRAMES)
        features = [contrast, shape, *phase_advances(x[..., :NARROW_BANDS], past)]
        offset, now, before = self.separator(features, past)
        # The separator sets a threshold and slopes, so that each band's own level can act at once.
        gains = torch.sigmoid(offset + (1 + now) * contrast + before * past.delayed(contrast, 2))
        return (gains @ self.triangles.T).transpose(0, 1)
