"""Writes pyclarity's and pystoi's results on made-up speech as a header for the C++ tests.

The sounds are those of tests/core/support/sounds.cpp; change the two together.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from scipy import signal

from . import peers
from .earshot import FREQUENCIES_HZ, FULL_SCALE_DB, NORMAL, Sound
from .material import at_level

HEADER = Path("tests/core/support/expected_values.h")
SECONDS = 3
SIMULATOR_RATE, MEASURE_RATE = 44100, 24000
THIRD_OCTAVE_EDGES_HZ = 1000 * 2 ** ((np.arange(-9, 10) - 0.5) / 3)
AUDIOGRAMS: tuple[tuple[float, ...], ...] = (
    (5, 5, 10, 10, 10, 15, 15, 20),
    (15, 15, 20, 25, 30, 35, 35, 40),
    (30, 35, 40, 45, 50, 55, 60, 60),
    (50, 55, 55, 65, 70, 75, 80, 80),
)
# The audiogram, the speech's dB SPL and the SNR.
MEASURE_CASES = (
    (NORMAL, 65, 15),
    (NORMAL, 65, 5),
    (NORMAL, 65, -5),
    (AUDIOGRAMS[1], 65, 10),
    (AUDIOGRAMS[2], 65, 30),
    (AUDIOGRAMS[2], 80, 20),
    (AUDIOGRAMS[3], 90, 25),
)


def xorshift(seed: int) -> Iterator[float]:
    """core/dsp/random.h."""
    state = (seed * 2654435761 | 1) & 0xFFFFFFFF
    while True:
        state ^= state << 13 & 0xFFFFFFFF
        state ^= state >> 17
        state ^= state << 5 & 0xFFFFFFFF
        yield (state - (state >> 31 << 32)) / 2**31


def syllable(draws: Iterator[float], hissed: bool, t: Sound) -> Sound:
    pitch_hz = 140 + 35 * next(draws)
    formants_hz = (550 + 250 * next(draws), 1600 + 600 * next(draws), 3000 + 400 * next(draws))
    gain = 10 ** (next(draws) / 5)
    x = np.zeros(len(t))
    for k in range(1, 41):
        scatter, phase = next(draws), np.pi * next(draws)
        hz = 5000 + 2300 * scatter if hissed else k * pitch_hz
        resonance = 0.3 + sum(1 / (1 + ((hz - formant) / 150) ** 2) for formant in formants_hz)
        x += (
            gain
            * (0.04 if hissed else resonance / (1 + (hz / 700) ** 2) ** 0.6)
            * np.sin(2 * np.pi * hz * t + phase)
        )
    return x


def speech(db_spl: float, rate: int, seed: int = 1) -> Sound:
    draws, x, frames = xorshift(seed), np.zeros(SECONDS * rate), round(0.2 * rate)
    t = np.arange(frames) / rate
    for index in range(len(x) // frames):
        if index % 10 < 7:
            sound = syllable(draws, index % 4 == 2, t)
            x[index * frames : (index + 1) * frames] = sound * np.sin(
                np.pi * np.arange(frames) / frames
            )
    return at_level(x, db_spl)


def noise(db_spl: float, rate: int, seed: int = 1) -> Sound:
    return at_level(np.array(list(islice(xorshift(seed), SECONDS * rate))), db_spl)


def notched_noise(rate: int) -> Sound:
    """That of tests/core/loss/simulator_test.cpp."""
    draws, t = xorshift(1), np.arange(rate) / rate
    tones = [np.sin(2 * np.pi * (centre + 600 * next(draws)) * t) for centre in (1100, 3400) * 50]
    return at_level(np.sum(tones, axis=0) * np.sin(np.pi * t), 140)


def bands_db_spl(x: Sound, edges_hz: Sound) -> Sound:
    size = 1 << (len(x) - 1).bit_length()
    power = 2 * np.abs(np.fft.rfft(x, size)) ** 2 / (size * len(x))
    bands = np.histogram(np.fft.rfftfreq(size, 1 / SIMULATOR_RATE), edges_hz, weights=power)[0]
    return np.asarray(10 * np.log10(bands) + FULL_SCALE_DB)


def braced(values: Iterable[float], digits: int = 0) -> str:
    return "{" + ", ".join(f"{value:.{digits}f}" for value in values) + "}"


def simulator_rows() -> Iterator[str]:
    for levels in AUDIOGRAMS:
        for db_spl in (65, 85):
            x = speech(db_spl, SIMULATOR_RATE) + noise(db_spl - 30, SIMULATOR_RATE)
            heard = peers.Msbg(levels)(x)
            lag = np.argmax(signal.correlate(heard, x)) - len(x) + 1
            bands = braced(bands_db_spl(heard, THIRD_OCTAVE_EDGES_HZ), 1)
            yield f"    {{{braced(levels)}, {db_spl}, {lag},\n     {bands}}},"


def gap_rows() -> Iterator[str]:
    for levels in AUDIOGRAMS:
        heard = peers.Msbg(levels)(notched_noise(SIMULATOR_RATE))
        gap_db = (
            bands_db_spl(heard, np.array([1900.0, 2600.0]))[0]
            - FULL_SCALE_DB
            - 10 * np.log10(np.mean(heard**2))
        )
        yield f"    {{{braced(levels)}, {gap_db:.1f}}},"


def measure_rows() -> Iterator[str]:
    # HASPI and ESTOI add noise from the global generator.
    np.random.seed(1)  # noqa: NPY002
    for levels, db_spl, snr_db in MEASURE_CASES:
        clean = speech(db_spl, MEASURE_RATE)
        noisy = clean + noise(db_spl - snr_db, MEASURE_RATE)
        scores = [
            peers.score(name, clean, noisy, MEASURE_RATE, levels)
            for name in ("haspi", "stoi", "estoi")
        ]
        yield f"    {{{braced(levels)}, {db_spl}, {snr_db}, {braced(scores, 4)}}},"


def main() -> None:
    simulations, gaps, scores = (
        "\n".join(rows()) for rows in (simulator_rows, gap_rows, measure_rows)
    )
    HEADER.write_text(f"""\
// Written by scripts/compare/expected_values.py, from pyclarity 0.9.0 and pystoi 0.4.1.
#pragma once

#include <array>

namespace earshot::expected {{

// clang-format off
inline constexpr double kSeconds = {SECONDS};
inline constexpr double kSimulatorRateHz = {SIMULATOR_RATE}, kMeasureRateHz = {MEASURE_RATE};
using Thresholds = std::array<double, {len(FREQUENCIES_HZ)}>;
inline constexpr Thresholds kFrequenciesHz{braced(FREQUENCIES_HZ)};

/// Speech, with white noise 30 dB below it, after the MSBG simulation.
struct Simulation {{
  Thresholds levelsDbHl;
  double speechDbSpl;
  /// Where the waveform best matches the input's, once the nominal delay is removed.
  double lagFrames;
  std::array<double, 18> thirdOctavesDbSpl;
}};
inline constexpr auto kSimulations = std::to_array<Simulation>({{
{simulations}
}});

/// The share of notched noise's power that the simulation puts inside the notch.
struct Gap {{
  Thresholds levelsDbHl;
  double db;
}};
inline constexpr auto kGaps = std::to_array<Gap>({{
{gaps}
}});

/// Speech in white noise.
struct Scores {{
  Thresholds levelsDbHl;
  double speechDbSpl, snrDb;
  /// HASPI, STOI and ESTOI.
  std::array<double, 3> scores;
}};
inline constexpr auto kScores = std::to_array<Scores>({{
{scores}
}});
// clang-format on

}}  // namespace earshot::expected
""")


if __name__ == "__main__":
    main()
