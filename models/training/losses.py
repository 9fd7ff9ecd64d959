"""What the denoisers minimise. Sounds are [examples, samples]."""

import torch
from torch import Tensor

from .sound import RATE_HZ

FRAME = 400
# Errors more than 30 dB down no longer count (Wisdom et al. 2020).
LEAST_ERROR = 1e-3


def magnitudes(x: Tensor) -> Tensor:
    window = torch.hann_window(FRAME, device=x.device)
    spectra = torch.fft.rfft(x.unfold(1, FRAME, FRAME // 2) * window)
    return torch.sqrt(spectra.real**2 + spectra.imag**2 + 1e-5)


def segments(x: Tensor) -> Tensor:
    """[examples, frames, bands] to [examples, segments, bands, 375 ms]."""
    return x.unfold(1, 30, 6)


def envelopes(magnitude: Tensor) -> Tensor:
    """Third octaves from 150 Hz to 6 kHz, in segments."""
    hz = torch.arange(FRAME // 2 + 1) * RATE_HZ / FRAME
    pooling = torch.round(3 * torch.log2((hz + 1) / 150))[:, None] == torch.arange(17)
    return segments(torch.sqrt(magnitude**2 @ pooling.to(magnitude)))


def standardised(x: Tensor, axis: int) -> Tensor:
    x = x - x.mean(axis, keepdim=True)
    return x * torch.rsqrt((x**2).sum(axis, keepdim=True) + 1e-6)


def pattern_correlation(ours: Tensor, target: Tensor) -> Tensor:
    """Close to ESTOI (Jensen and Taal 2016), from magnitudes. Pauses are weighted out."""
    a, b = (standardised(standardised(envelopes(x), 3), 2) for x in (ours, target))
    power = (target**2).sum(2, keepdim=True)
    speaking = segments((power > 1e-4 * power.amax(1, keepdim=True)).float())
    return (a * b * speaking).sum() / speaking.sum()


def denoising_loss(enhanced: Tensor, clean: Tensor) -> Tensor:
    """Negative SNR, plus a compressed-spectrum error, less an envelope correlation."""
    scale = torch.rsqrt((clean**2).mean(1, keepdim=True) + 1e-12)
    enhanced, clean = enhanced * scale, clean[:, : enhanced.shape[1]] * scale
    error_db = 10 * torch.log10(((enhanced - clean) ** 2).mean(1) + LEAST_ERROR).mean()
    ours, target = magnitudes(enhanced), magnitudes(clean)
    spectral = ((ours.sqrt() - target.sqrt()) ** 2).mean()
    return error_db + 2 * spectral - 25 * pattern_correlation(ours, target)
