"""A differentiable approximation of the MSBG model (Tu 2023, §3.4.1 and §4.2.3).

Every filter is an FIR filter without delay, applied through one FFT of the whole sound, and the
envelopes come from the Hilbert transform. The constants are the core's own.
"""

import json

import torch
from torch import Tensor, nn

from ..training import core
from ..training.sound import RATE_HZ, pascals

# The model's 256-sample frames at 44.1 kHz, padded to twice their length.
SMEARING_HOP = 24
SMEARING_FFT = 8 * SMEARING_HOP
# The model rectifies and smooths, forwards and backwards through 0.25 dB of ripple.
RECTIFIED_MEAN = 2 / torch.pi * 10 ** (-0.5 / 20)


def erb_hz(hz: Tensor) -> Tensor:
    return 24.7 * (0.00437 * hz + 1)


def auditory_filters(columns: int, lower: float, upper: float) -> Tensor:
    """A rounded-exponential filter on each bin (eq. 3.15 and 3.16)."""
    hz = torch.arange(columns, dtype=torch.float64) * RATE_HZ / SMEARING_FFT
    centres = hz[: SMEARING_FFT // 2 + 1, None]
    g = 4 * (hz - centres).abs() / erb_hz(centres) / torch.where(hz < centres, lower, upper)
    shapes = (1 + g) * torch.exp(-g)
    shapes[0, 1:] = 0
    return shapes / erb_hz(centres) / (lower + upper)


def smearing_matrix(lower: float, upper: float) -> Tensor:
    """Smears a power spectrum so that normal filters give what widened ones would have."""
    bins = SMEARING_FFT // 2 + 1
    normal = auditory_filters(bins * 3 // 2, 1, 1)
    matrix: Tensor = torch.linalg.pinv(normal) @ auditory_filters(bins, lower, upper)
    return matrix[:bins].float()


class HearingLoss(nn.Module):
    """A listener's left ear, for sounds [examples, frames] in pascals."""

    to_cochlea: Tensor
    to_field: Tensor
    smearing: Tensor
    filters: Tensor
    smoothing: Tensor
    catch_up: Tensor
    expansion: Tensor

    def __init__(self, listener: str, frames: int) -> None:
        super().__init__()
        hz = torch.fft.rfftfreq(frames, 1 / RATE_HZ)
        known = json.loads(core.ask("loss", {"listener": listener, "hz": hz.tolist()}))
        self.prescription: tuple[list[float], list[float]] = (
            known["frequenciesHz"],
            known["gainsDb"],
        )
        bands = sum(centre < RATE_HZ / 2 for centre in known["centresHz"])
        centre, peak, skirt, catch_up_db, expansion = (
            torch.tensor(known[key][:bands], dtype=torch.float32)[:, None]
            for key in ("centresHz", "peaksSeconds", "skirtsHz", "catchUpsDbSpl", "expansions")
        )

        def response(at: Tensor) -> Tensor:
            """Four real gammatone sections, with a second-order Bessel high-pass below them."""
            width = known["broadening"] * erb_hz(centre)
            gammatone = sum(1 / (1 + 1j * (at - side * centre) / width) for side in (1, -1)) ** 4
            ratio = skirt / (1j * at.clamp(min=1))
            return gammatone / (1 + 3 * ratio + 3 * ratio**2)

        # Each band is brought forward to its envelope's peak.
        filters = response(hz) / response(centre).abs() * torch.exp(2j * torch.pi * hz * peak)
        # The envelopes' low-pass filter has two poles, with a Q of 0.82.
        above = (hz / (1.1 * erb_hz(centre).clamp(max=100))) ** 2
        buffers = {
            "to_cochlea": 10 ** (torch.tensor(known["toCochleaDb"]) / 20),
            "to_field": 10 ** ((torch.tensor(known["toFieldDb"]) - known["overlapDb"]) / 20),
            "smearing": smearing_matrix(*known["widening"]),
            "filters": filters,
            "smoothing": 1 / ((1 - above) ** 2 + above / 0.82**2),
            "catch_up": pascals(0) * 10 ** (catch_up_db / 20),
            "expansion": expansion.clamp(min=0),
        }
        for name, value in buffers.items():
            self.register_buffer(name, value)
        self.smears = known["widening"][0] > 1

    def smear(self, x: Tensor) -> Tensor:
        window = torch.hann_window(4 * SMEARING_HOP, device=x.device)
        layout = (SMEARING_FFT, SMEARING_HOP, len(window), window)
        spectra = torch.stft(x, *layout, return_complex=True)
        power = spectra.real**2 + spectra.imag**2 + 1e-16
        smeared = self.smearing @ power
        # The matrix has negative entries, and the model takes their complex root.
        gains = torch.sqrt((smeared.abs() + 1e-16) / power) * torch.where(smeared < 0, 1j, 1)
        return torch.istft(spectra * gains, *layout, length=x.shape[1])

    def forward(self, x: Tensor) -> Tensor:
        frames = x.shape[1]
        x = torch.fft.irfft(torch.fft.rfft(x) * self.to_cochlea, frames)
        spectrum = torch.fft.rfft(self.smear(x) if self.smears else x)
        analytic = torch.fft.ifft(2 * spectrum[:, None] * self.filters, frames)
        size = torch.sqrt(analytic.real**2 + analytic.imag**2 + 1e-20)
        envelopes = RECTIFIED_MEAN * torch.fft.irfft(torch.fft.rfft(size) * self.smoothing, frames)
        below = torch.log((envelopes / self.catch_up).clamp(1e-9, 1))
        recruited = (analytic.real * torch.exp((self.expansion * below).clamp(min=-30))).sum(1)
        heard: Tensor = torch.fft.irfft(torch.fft.rfft(recruited) * self.to_field, frames)
        return heard
