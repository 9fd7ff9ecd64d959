"""Causal layers on tensors that run along time in their first dimension.

They are matrix products over explicit history, because WebGPU runs those natively and they
take any number of frames in one call.
"""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, pad, silu

# The spectrum is cut into bands: the lowest bins one to a band, and then ever more.
BANDS = 80
NARROW_BANDS = 48
# The bands are cut into groups, which share their weights. That needs far less data than a
# network that learns each frequency on its own.
GROUPS = 5
GROUP_BANDS = BANDS // GROUPS
GROUP_MARGIN = 2
SHARED_CHANNELS = 16


class Past:
    """Hands each layer its earlier frames from a flat state, and gathers the next state."""

    def __init__(self, state: Tensor | None = None) -> None:
        """Without a state, everything before the first frame is zero."""
        self.state = state
        self.kept: list[Tensor] = []
        self.used = 0

    def extended(self, x: Tensor, frames: int) -> Tensor:
        """`x`, with the `frames` frames before it."""
        shape = [frames, *(int(size) for size in x.shape[1:])]
        start, self.used = self.used, self.used + math.prod(shape)
        before = x.new_zeros(shape) if self.state is None else self.state[start : self.used]
        history = torch.cat([before.reshape(shape), x])
        self.kept.append(history[-frames:].reshape(-1))
        return history

    def delayed(self, x: Tensor, frames: int) -> Tensor:
        return self.extended(x, frames)[:-frames]

    def mean(self, x: Tensor, frames: int) -> Tensor:
        """The running mean. A column of ones counts the frames, so it is right from the start."""
        total = self.extended(pad(x, (0, 1), value=1), frames).cumsum(0)
        recent = total[frames:] - total[:-frames]
        return recent[..., :-1] / recent[..., -1:]

    def next_state(self) -> Tensor:
        # WebGPU allows a shader only eight buffers, so the parts are joined a few at a time.
        return torch.cat([torch.cat(self.kept[i : i + 5]) for i in range(0, len(self.kept), 5)])


def band_triangles(bins: int) -> Tensor:
    """[bins, BANDS] weights that sum to one in each bin."""
    index = np.arange(BANDS)
    widening = (np.maximum(index - NARROW_BANDS, 0) / (BANDS - NARROW_BANDS - 1)) ** 1.7
    centres = index + widening * (bins - BANDS)
    columns = [np.interp(np.arange(bins), centres, row) for row in np.eye(BANDS)]
    return torch.tensor(np.stack(columns, axis=1), dtype=torch.float32)


def levels(band_power: Tensor, past: Past, frames: int) -> tuple[Tensor, Tensor]:
    """Band levels about their running mean, and that mean's shape: both ignore the level."""
    level = 0.25 * torch.log(band_power) + 3
    mean = past.mean(level, frames)
    return level - mean, mean - mean.mean(dim=-1, keepdim=True)


class Block(nn.Module):
    """A gated residual layer on the present frame, an earlier one, and the other groups."""

    def __init__(self, channels: int, dilation: int) -> None:
        super().__init__()
        self.channels, self.dilation = channels, dilation
        self.across = nn.Linear(GROUPS * SHARED_CHANNELS, GROUPS * SHARED_CHANNELS)
        self.mix = nn.Linear(2 * channels + SHARED_CHANNELS, 2 * channels)
        self.out = nn.Linear(channels, channels)
        nn.init.normal_(self.out.weight, std=0.02)

    def forward(self, x: Tensor, past: Past) -> Tensor:
        now = layer_norm(x, [self.channels])
        batch = int(x.shape[1])
        shared = now[..., :SHARED_CHANNELS].reshape(-1, GROUPS * SHARED_CHANNELS)
        others = self.across(shared).reshape(-1, batch, GROUPS, SHARED_CHANNELS)
        mixed = self.mix(torch.cat([now, past.delayed(now, self.dilation), others], dim=3))
        gate, value = mixed.split(self.channels, dim=3)
        return x + self.out(silu(gate) * value)


class Separator(nn.Module):
    """Dilated blocks from features [frames, batch, BANDS] to as many outputs of that shape."""

    def __init__(self, inputs: int, outputs: int, channels: int, dilations: list[int]) -> None:
        super().__init__()
        self.channels, self.outputs = channels, outputs
        self.encode = nn.Linear(inputs * (GROUP_BANDS + 2 * GROUP_MARGIN), channels)
        self.identity = nn.Parameter(torch.zeros(1, GROUPS, channels))
        self.blocks = nn.ModuleList(Block(channels, dilation) for dilation in dilations)
        self.head = nn.Linear(channels, outputs * GROUP_BANDS)
        nn.init.normal_(self.head.weight, std=0.01)

    def forward(self, features: list[Tensor], past: Past) -> list[Tensor]:
        batch = int(features[0].shape[1])
        with torch.autocast(features[0].device.type, torch.bfloat16, enabled=self.training):
            planes = pad(torch.stack(features, dim=2), (GROUP_MARGIN, GROUP_MARGIN))
            width = GROUP_BANDS + 2 * GROUP_MARGIN
            groups = [planes[..., first : first + width] for first in range(0, BANDS, GROUP_BANDS)]
            x = self.encode(
                torch.stack(groups, dim=2).reshape(-1, batch, GROUPS, len(features) * width)
            )
            x = x + self.identity.to(x.dtype)
            for block in self.blocks:
                x = block(x, past)
            y = self.head(layer_norm(x, [self.channels]))
        return [part.reshape(-1, batch, BANDS).float() for part in y.split(GROUP_BANDS, dim=3)]
