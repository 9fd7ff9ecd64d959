"""The differentiable loss against the core's simulator. It needs `npm run build`."""

import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
import soundfile
import torch
from scipy.signal import resample_poly

from ..training.losses import envelopes, magnitudes, pattern_correlation
from ..training.sound import RATE_HZ, Samples, pascals, unit_rms
from .hearing_loss import HearingLoss

FRAMES = 65536
CASES = (("N1", 65), ("N2", 65), ("N3", 65), ("N3", 85), ("S2", 80), ("N5", 95))


def speech(db_spl: float) -> Samples:
    x, rate = soundfile.read("web/sounds/talker-lower.mp3", dtype="float32")
    return unit_rms(resample_poly(x, RATE_HZ, rate)[:FRAMES]) * np.float32(pascals(db_spl))


def simulated(x: Samples, listener: str) -> torch.Tensor:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sound.wav")
        soundfile.write(path, x, RATE_HZ, "FLOAT")
        options = ["--listener", listener, "--full-scale", "94"]
        command = ["node", "dist/node/earshot.js", "process", str(path), str(path), *options]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return torch.from_numpy(soundfile.read(path, dtype="float32")[0])[None]


class HearingLossTest(unittest.TestCase):
    def test_it_sounds_like_the_simulator(self) -> None:
        for listener, db_spl in CASES:
            x = speech(db_spl)
            theirs = simulated(x, listener)
            ours = HearingLoss(listener, FRAMES)(torch.from_numpy(x)[None])
            a, b = (magnitudes(y / theirs.std()) for y in (ours, theirs))
            a_db, b_db = (10 * (envelopes(y) ** 2).mean((0, 1, 3)).log10() for y in (a, b))
            miss_db = float((a_db - b_db)[b_db > b_db.max() - 30].square().mean().sqrt())
            likeness = float(pattern_correlation(a, b))
            print(f"{listener} at {db_spl} dB SPL: {miss_db:.2f} dB, likeness {likeness:.3f}")
            with self.subTest(listener=listener, db_spl=db_spl):
                self.assertLess(miss_db, 1.5)
                self.assertGreater(likeness, 0.9)

    def test_its_gradient_matches_a_finite_difference(self) -> None:
        loss, x = HearingLoss("N3", FRAMES), torch.from_numpy(speech(80))[None]

        def level_db(gain_db: torch.Tensor) -> torch.Tensor:
            heard: torch.Tensor = loss(x * 10 ** (gain_db / 20))
            return 20 * heard.std().log10()

        gain_db = torch.zeros((), requires_grad=True)
        (slope,) = torch.autograd.grad(level_db(gain_db), gain_db)
        with torch.no_grad():
            difference = level_db(gain_db + 0.5) - level_db(gain_db - 0.5)
        self.assertAlmostEqual(float(slope), float(difference), 2)
        self.assertGreater(float(slope), 1.3, "recruitment makes loudness grow faster")
