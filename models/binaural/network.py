"""A causal multi-channel Conv-TasNet (Tu 2023, §4.2.1), scaled to run live: sound in and out.

The encoders and the decoder are learned filters. They start as Fourier pairs, because an hour's
training cannot find filters as good from noise, and the encoders look further back than the
decoder writes, which sharpens them at no cost in delay.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from ..training.layers import Past, Separator, band_triangles, levels
from ..training.windows import fourier_pair

HOP = 48
# The output lags the input by this. With the rest of its hop, a sample sees at most 79 ahead.
OVERLAP = 32
FILTER_HOPS = 5
FILTER = FILTER_HOPS * HOP
PAIRS = FILTER // 2 + 1

CHANNELS = 64
DILATIONS = [1, 2, 4, 8, 16, 32, 64, 1, 5]
AVERAGE_FRAMES = 200
FLOOR = 1e-12


class Filters(nn.Module):
    """Learned changes to a matrix of filters, scaled so that one learning rate suits them."""

    start: Tensor

    def __init__(self, start: Tensor) -> None:
        super().__init__()
        self.register_buffer("start", start)
        self.change = nn.Parameter(torch.zeros_like(start))
        self.scale = 0.02 * float(start.std())

    def forward(self, x: Tensor) -> Tensor:
        return x @ (self.start + self.scale * self.change)


def frames_of(audio: Tensor, past: Past) -> Tensor:
    """[batch, channels, samples] to [hops, batch, channels, FILTER]."""
    batch, channels = (int(size) for size in audio.shape[:2])
    hops = past.extended(
        audio.reshape(batch, channels, -1, HOP).permute(2, 0, 1, 3), FILTER_HOPS - 1
    )
    return torch.cat([hops[i : i + 1 - FILTER_HOPS or None] for i in range(FILTER_HOPS)], dim=3)


def sound_of(pieces: Tensor, past: Past) -> Tensor:
    """Overlaps [hops, batch, channels, HOP + OVERLAP] into [batch, channels, samples]."""
    head, tail = pieces.split([HOP, OVERLAP], dim=3)
    hops = head + pad(past.delayed(tail, 1), (0, HOP - OVERLAP))
    return hops.permute(1, 2, 0, 3).flatten(2)


class BinauralTasNet(nn.Module):
    """Maps [batch, 2 ears, samples] to the same, OVERLAP samples late."""

    triangles: Tensor

    def __init__(self) -> None:
        super().__init__()
        analysis, synthesis = fourier_pair(FILTER, HOP, OVERLAP)
        self.register_buffer("triangles", band_triangles(PAIRS))
        self.spectral = Filters(analysis)
        # It spans both ears, and starts as their difference, in which a talker ahead cancels.
        self.spatial = Filters(torch.cat([analysis, -analysis]))
        self.separator = Separator(9, 7, CHANNELS, DILATIONS)
        self.decoder = Filters(synthesis)

    def forward(self, audio: Tensor, past: Past) -> Tensor:
        frames = frames_of(audio, past)
        re, im = self.spectral(frames).split(PAIRS, dim=3)
        gap_re, gap_im = self.spatial(frames.flatten(2)).split(PAIRS, dim=2)
        (left_re, right_re), (left_im, right_im) = re.unbind(2), im.unbind(2)
        left, right = (re * re + im * im).unbind(2)
        together = left_re * right_re + left_im * right_im
        apart = left_im * right_re - left_re * right_im
        products = [left + right, left - right, 2 * together, 2 * apart, gap_re**2 + gap_im**2]
        total, *cues, gap = (torch.stack(products) @ self.triangles).unbind(0)
        total = total + FLOOR

        contrast, shape = levels(total, past, AVERAGE_FRAMES)
        aside = 0.25 * torch.log(gap / total + 1e-3)
        now = [cue / total for cue in cues]
        # Where sound has been coming from, which is where a null belongs.
        usual = past.mean(torch.cat(now, dim=2), AVERAGE_FRAMES).chunk(3, dim=2)
        outputs = self.separator([contrast, shape, aside, *now, *usual], past)

        gain, slope, balance, *crossing = outputs
        gain = gain + (1 + slope) * contrast - aside
        gains = torch.sigmoid(torch.stack([gain + balance, gain - balance], dim=2))
        weights = torch.cat([gains, torch.stack(crossing, dim=2)], dim=2) @ self.triangles.T
        gains, cross_re, cross_im = weights.split(2, dim=2)
        # Each ear adds some of the ears' difference, which steers a null, and is then masked.
        less_re, less_im = (left_re - right_re)[:, :, None], (left_im - right_im)[:, :, None]
        re = gains * (re + cross_re * less_re - cross_im * less_im)
        im = gains * (im + cross_re * less_im + cross_im * less_re)
        return sound_of(self.decoder(torch.cat([re, im], dim=3)), past)
