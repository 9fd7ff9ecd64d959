"""Writes the peers' results on made-up speech as a header for the C++ tests of the measures.

The sounds are those of tests/core/predict/peers_test.cpp; change the two together.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from .earshot import NORMAL
from .expected_values import AUDIOGRAMS, braced, noise, speech
from .measure_peers import PEERS, Case

HEADER = Path("tests/core/support/expected_measures.h")
# The audiogram, for measures that have an ear; the speech's dB SPL; and the SNR.
CASES = ((NORMAL, 65, 20), (AUDIOGRAMS[1], 70, 0), (AUDIOGRAMS[2], 80, 10))
EAR_DELAY_FRAMES = 7


def rows() -> Iterator[str]:
    for peer in PEERS:
        # Three seconds do not span SIIB's components, so its two programs would differ by chance.
        if peer.metrics == "siib":
            continue
        rate = peer.rates[0]
        for levels, db_spl, snr_db in CASES:
            clean = speech(db_spl, rate) + noise(db_spl - 45, rate, seed=2)
            hiss = noise(db_spl - snr_db, rate)
            if peer.metrics == "mbstoi":
                clean = np.array([clean, clean])
                hiss = np.array([hiss, 0.7 * np.pad(hiss, (EAR_DELAY_FRAMES, 0))[: len(hiss)]])
            ear = levels if peer.has_ear else NORMAL
            for name, value in peer.compute(Case(clean, clean + hiss, rate, ear)).items():
                within = max(peer.absolute, peer.relative * abs(value))
                yield f'    {{"{name}", {rate}, {braced(ear)}, {db_spl}, {snr_db}, {value:.4f}, {within:.4f}}},'  # noqa: E501


def main() -> None:
    table = "\n".join(rows())
    HEADER.write_text(f"""\
// Written by scripts/compare/expected_measures.py, from the peers in measure_peers.py.
#pragma once

#include <string_view>

#include "support/expected_values.h"

namespace earshot::expected {{

// clang-format off
/// How late the noise is at the right ear, for MBSTOI.
inline constexpr std::size_t kEarDelayFrames = {EAR_DELAY_FRAMES};

struct PeerValue {{
  std::string_view name;
  double rateHz;
  Thresholds levelsDbHl;
  double speechDbSpl, snrDb, value, within;
}};
inline constexpr auto kPeerValues = std::to_array<PeerValue>({{
{table}
}});
// clang-format on

}}  // namespace earshot::expected
""")


if __name__ == "__main__":
    main()
