"""Windows and transforms with a long view of the past and a short delay."""

import torch
from torch import Tensor


def low_delay_windows(size: int, hop: int, overlap: int) -> tuple[Tensor, Tensor]:
    """For analysis, and for synthesis of its newest `hop + overlap` samples.

    With an overlap of one hop, these are `lowDelayWindows` of core/dsp/window.h.
    """

    def rise(length: int) -> Tensor:
        return torch.sin(torch.pi / 2 * (torch.arange(length) + 0.5) / length)

    analysis = torch.cat([rise(size - overlap), rise(overlap).flip(0)])
    product = torch.cat([rise(overlap), torch.ones(hop - overlap), rise(overlap).flip(0)]) ** 2
    return analysis, product / analysis[-hop - overlap :]


def fourier_pair(size: int, hop: int, overlap: int) -> tuple[Tensor, Tensor]:
    """Matrices from a frame to its real and then imaginary parts, and back to its newest end.

    A sine of amplitude 2 gives a magnitude of 1.
    """
    analysis, synthesis = low_delay_windows(size, hop, overlap)
    turns = torch.outer(torch.arange(size), torch.arange(size // 2 + 1)) % size / size
    waves = torch.cat([torch.cos(2 * torch.pi * turns), -torch.sin(2 * torch.pi * turns)], dim=1)
    counts = torch.tensor([1, *[2] * (size // 2 - 1), 1]).repeat(2)
    back = waves[-hop - overlap :] * counts / size * synthesis[:, None]
    return waves * analysis[:, None] / analysis.sum(), back.T * analysis.sum()
