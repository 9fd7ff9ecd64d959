"""What training minimises. Sounds are [examples, samples]."""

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


def while_speaking(products: Tensor, target: Tensor) -> Tensor:
    """Sums segments' products over bands, and averages over the frames within 40 dB of the peak."""
    power = (target**2).sum(2, keepdim=True)
    speaking = segments((power > 1e-4 * power.amax(1, keepdim=True)).float())
    return (products * speaking).sum() / speaking.sum()


def pattern_correlation(ours: Tensor, target: Tensor) -> Tensor:
    """Close to ESTOI (Jensen and Taal 2016), from magnitudes."""
    a, b = (standardised(standardised(envelopes(x), 3), 2) for x in (ours, target))
    return while_speaking(a * b, target)


def stoi(heard: Tensor, clean: Tensor) -> Tensor:
    """Close to STOI (Taal et al. 2011)."""
    scale = 30 * torch.rsqrt((clean**2).mean(1, keepdim=True))
    target = magnitudes(clean * scale)
    y, x = envelopes(magnitudes(heard * scale))[:, :, :15], envelopes(target)[:, :, :15]
    y = torch.minimum(y * x.norm(dim=3, keepdim=True) / y.norm(dim=3, keepdim=True), 6.6234 * x)
    return while_speaking(standardised(x, 3) * standardised(y, 3), target) * 30 / 15


def loudness_db(x: Tensor) -> Tensor:
    """The level under ITU-R BS.1770's shelf and high-pass filter, without gating."""
    hz = torch.fft.rfftfreq(x.shape[1], 1 / RATE_HZ, device=x.device)
    shelf = (hz / 1682) ** 4
    weights = (1 + 2.512 * shelf) / (1 + shelf) * (hz**2 / (hz**2 + 38**2)) ** 2
    spectrum = torch.fft.rfft(x)
    return 10 * torch.log10((spectrum.real**2 + spectrum.imag**2) @ weights + 1e-12)


def denoising_loss(enhanced: Tensor, clean: Tensor) -> Tensor:
    """Negative SNR, plus a compressed-spectrum error, less an envelope correlation."""
    scale = torch.rsqrt((clean**2).mean(1, keepdim=True) + 1e-12)
    enhanced, clean = enhanced * scale, clean[:, : enhanced.shape[1]] * scale
    error_db = 10 * torch.log10(((enhanced - clean) ** 2).mean(1) + LEAST_ERROR).mean()
    ours, target = magnitudes(enhanced), magnitudes(clean)
    spectral = ((ours.sqrt() - target.sqrt()) ** 2).mean()
    return error_db + 2 * spectral - 25 * pattern_correlation(ours, target)
