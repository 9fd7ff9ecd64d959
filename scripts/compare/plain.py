"""Measures with no installable reference, straight from their definitions: in double precision,
at full rate, with none of the core's shortcuts. They check the core's arithmetic. They are by the
same authors as the core, so they cannot check its reading of the papers."""

import numpy as np
from numba import njit
from numpy.lib.stride_tricks import sliding_window_view
from scipy import linalg, signal

from .earshot import Sound


def cam_at(hz: float) -> float:
    return float(21.366 * np.log10(1 + 0.00437 * hz))


def hz_at(cams: Sound) -> Sound:
    return np.asarray((10 ** (cams / 21.366) - 1) / 0.00437)


def loud_covariance(covariance: Sound, db: Sound) -> float:
    """HASPI v1's mean covariance in the loudest third of the segments; a row is a band."""
    loudness = 20 * np.log10(np.mean(10 ** (db / 20), axis=0))
    audible = loudness[loudness > 2.5]
    centres = np.arange(audible.min(), audible.max(), 0.5)
    below = np.searchsorted(np.sort(audible), centres + 0.25) / len(audible)
    counted = (db > 2.5) & (loudness >= centres[below < 0.667][-1])
    heard = counted.any(axis=1)
    return float(np.mean((covariance * counted).sum(axis=1)[heard] / counted.sum(axis=1)[heard]))


def lpc_distances(reference: Sound, processed: Sound, rate: int) -> dict[str, float]:
    size, order = round(0.03 * rate), 16 if rate >= 10000 else 10
    window = np.hanning(size + 2)[1:-1]

    def model(frame: Sound) -> tuple[Sound, Sound, Sound]:
        lags = np.correlate(frame * window, frame * window, "full")[size - 1 : size + order]
        fits = [linalg.solve_toeplitz(lags[:n], lags[1 : n + 1]) for n in range(1, order + 1)]
        reflections = np.array([fit[-1] for fit in fits])
        return linalg.toeplitz(lags), np.append(1, -fits[-1]), 2 * np.arctanh(reflections)

    rows: list[tuple[float, float]] = []
    for start in range(0, len(reference) - size - size // 4 + 1, size // 4):
        (rx, a, x_areas), (ry, b, y_areas) = (
            model(sound[start : start + size]) for sound in (reference, processed)
        )
        itakura_saito = (b @ rx @ b) / (b @ ry @ b) + np.log((b @ ry @ b) / (a @ rx @ a)) - 1
        rows.append((min(float(itakura_saito), 100), np.sqrt(np.mean((x_areas - y_areas) ** 2))))
    isd, lar = np.sort(np.array(rows), axis=0)[: round(0.95 * len(rows))].mean(axis=0)
    return {"isd": isd, "lar": lar}


def siib(reference: Sound, processed: Sound, rate: int) -> float:
    window = signal.get_window("hann", 400)
    frames = [sliding_window_view(x[:-1], 400)[::200] * window for x in (reference, processed)]
    power = np.sum(frames[0] ** 2, axis=1)
    active = power > 1e-4 * np.sort(power)[round(0.999 * len(power)) - 1]
    centres = hz_at(np.linspace(cam_at(100), cam_at(6500), 28))[:, None]
    widths = 1.0186 * 24.7 * (1 + 0.00437 * centres)
    filters = (widths**2 + (np.fft.rfftfreq(400, 1 / rate) - centres) ** 2) ** -2.0
    filters /= filters.max(axis=1, keepdims=True)
    weights = np.where(filters < 1e-3, 0, filters**2).T
    x, y = (np.log(np.abs(np.fft.rfft(sound[active])) ** 2 @ weights) for sound in frames)

    def stacked(levels: Sound) -> Sound:
        masked = levels.copy()
        for age in range(1, 16):
            decayed = levels + np.log(age + 1) / np.log(16) * (x.min(axis=0) - levels)
            masked[age:] = np.maximum(masked[age:], decayed[:-age])
        return sliding_window_view((masked - masked.mean(axis=0)).ravel(), 420)[::28][:-1]

    axes = np.linalg.eigh(np.cov(stacked(x).T))[1]
    a, b = stacked(x) @ axes, stacked(y) @ axes
    shared = np.sum(a * b, axis=0) ** 2 / (np.sum(a * a, axis=0) * np.sum(b * b, axis=0))
    return float(-80 / 15 * np.sum(np.log2(1 - 0.75**2 * shared)) / 2)


@njit  # type: ignore[untyped-decorator]
def adapt(x: Sound, rate: int) -> Sound:
    resting = 1e-5 ** (0.5 ** np.arange(1, 6))
    memory = np.exp(-1 / (rate * np.array([0.005, 0.05, 0.129, 0.253, 0.5])))
    divisors, y = resting.copy(), np.maximum(x, 1e-5)
    for t in range(len(y)):
        for i in range(5):
            y[t] /= divisors[i]
            divisors[i] = max(memory[i] * divisors[i] + (1 - memory[i]) * y[t], resting[i])
    return (y - resting[-1]) * (100 / (1 - resting[-1]))


def one_pole(x: Sound, centre_hz: float, decay_hz: float, rate: int) -> Sound:
    radius = np.exp(-2 * np.pi * decay_hz / rate)
    pole = radius * np.exp(2j * np.pi * centre_hz / rate)
    return np.asarray(signal.lfilter([1 - radius], [1, -pole], x))


def adapted_bands(x: Sound, rate: int) -> Sound:
    """The perception model up to its modulation filters, at 800 Hz. An amplitude of 1 is 100 dB."""
    rows = []
    for hz in hz_at(cam_at(1000) + np.arange(-9.0, 24)):
        band = 2 * x
        for _ in range(4):
            band = one_pole(band, hz, 1.019 * 24.7 * (1 + 0.00437 * hz), rate)
        rectified = one_pole(np.maximum(band.real, 0), 0, 1000, rate).real
        rows.append(signal.resample_poly(adapt(rectified, rate), 800, rate))
    return np.array(rows)


def pemo(reference: Sound, processed: Sound, rate: int) -> dict[str, float]:
    matched = reference * np.linalg.norm(processed) / np.linalg.norm(reference)
    pair = np.array([adapted_bands(x, rate) for x in (matched, processed)])

    def similarity(bands: slice, filters: list[tuple[float, float]], asymmetric: bool) -> float:
        rows = []
        for centre, width in filters:
            filtered = one_pole(pair[:, bands], centre, width / 2, 800).reshape(2, -1)
            x, y = np.abs(filtered) if centre > 10 else filtered.real
            if asymmetric:
                y = np.where(np.abs(y) < np.abs(x), (x + y) / 2, y)
            rows.append((np.corrcoef(x, y)[0, 1], np.sum(y**2)))
        correlations, energies = np.array(rows).T
        return float(np.average(correlations, weights=energies))

    low_pass = [(0.0, 15.92)]
    bank = [(0.0, 5.0), (5.0, 5.0), *((10 * (5 / 3) ** i, 5 * (5 / 3) ** i) for i in range(6))]
    variants = {
        "psm": (slice(33), low_pass),
        "psm-fb": (slice(33), bank),
        "qc": (slice(2, 21), low_pass),
    }
    return {
        name + suffix: similarity(*variant, bool(suffix))
        for name, variant in variants.items()
        for suffix in ("", "-asym")
    }
