"""What each measure is compared with. Every peer takes a case, and gives values by name."""

import sys
import types
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from clarity.evaluator.haspi import eb
from clarity.evaluator.hasqi import hasqi_v2
from clarity.evaluator.mbstoi import mbstoi as clarity_mbstoi
from scipy import signal

from . import peers, plain
from .earshot import FULL_SCALE_DB, NORMAL, Sound

# pysepm-evo imports a window that SciPy has moved, and a package that is not on PyPI.
signal.kaiser = signal.windows.kaiser
sys.modules.setdefault("srmrpy", types.ModuleType("srmrpy"))
import pysepm_evo  # noqa: E402

Values = dict[str, float]


@dataclass(frozen=True)
class Case:
    reference: Sound
    processed: Sound
    rate: int
    levels: tuple[float, ...] = NORMAL


def hasqi(case: Case) -> Values:
    ear = peers.audiogram(case.levels)
    sounds = (case.reference, case.rate, case.processed, case.rate)
    combined, nonlinear, linear, _ = hasqi_v2(*sounds, ear, level1=FULL_SCALE_DB)
    return {"hasqi": combined, "hasqi-linear": linear, "hasqi-nonlinear": nonlinear}


def haspi_v1(case: Case) -> Values:
    """pyclarity has no HASPI v1, but has every stage of it except the last."""
    losses = peers.audiogram(case.levels).resample(np.array([250, 500, 1000, 2000, 4000, 6000]))
    x_db, x_motion, y_db, y_motion, _, _, rate = eb.ear_model(
        case.reference, case.rate, case.processed, case.rate, losses.levels, 0, FULL_SCALE_DB
    )
    smoothed = (eb.env_smooth(db, 16, rate) for db in (x_db, y_db))
    cepstral, _ = eb.mel_cepstrum_correlation(*smoothed, 2.5, 0)
    covariance, mean_square, _ = eb.bm_covary(x_motion, y_motion, 16, rate)
    loud = plain.loud_covariance(covariance, np.sqrt(mean_square))
    return {"haspi-v1": 1 / (1 + np.exp(9.047 - 14.816 * cepstral - 4.616 * loud))}


def mbstoi(case: Case) -> Values:
    return {"mbstoi": clarity_mbstoi(*case.reference, *case.processed, case.rate)}


def csii(case: Case) -> Values:
    high, mid, low = pysepm_evo.csii(case.reference, case.processed, case.rate)
    return {"csii-low": low, "csii-mid": mid, "csii-high": high}


def srmr(case: Case) -> Values:
    import torch
    from torchmetrics.functional.audio import srmr as module

    torch.set_num_threads(1)
    x = torch.from_numpy(case.processed)
    return {"srmr": float(module.speech_reverberation_modulation_energy_ratio(x, case.rate))}


def loudness(case: Case) -> Values:
    """phonometry windows a whole sound at once, so it is given the long-term spectrum instead."""
    from phonometry.psychoacoustics import loudness_moore_glasberg_from_spectrum

    hz, density = signal.welch(case.processed, case.rate, nperseg=round(0.128 * case.rate))
    levels = 10 * np.log10(density * hz[1] + 1e-30) + FULL_SCALE_DB
    components = np.column_stack([hz, levels])[hz >= 20]
    return {"loudness": loudness_moore_glasberg_from_spectrum(components).loudness}


def simple(name: str, measure: Callable[[Sound, Sound, int], float]) -> Callable[[Case], Values]:
    return lambda case: {name: measure(case.reference, case.processed, case.rate)}


def lpc_distances(case: Case) -> Values:
    return plain.lpc_distances(case.reference, case.processed, case.rate)


@dataclass(frozen=True)
class Peer:
    metrics: str
    name: str
    compute: Callable[[Case], Values]
    rates: tuple[int, ...]
    # A difference passes if it is within either.
    absolute: float = 0
    relative: float = 0.02
    has_ear: bool = False
    seconds: float = 3
    # It is somebody's published program, so that its speed means something.
    public: bool = True

    @property
    def needs_aligning(self) -> bool:
        return self.name in ("pysepm-evo", "plain.py")


WIDE, SPEECH = (24000, 48000), (16000, 8000)
PEERS = (
    Peer("hasqi", "pyclarity", hasqi, WIDE, 0.02, 0, has_ear=True),
    Peer("haspi-v1", "pyclarity's stages", haspi_v1, WIDE, 0.02, 0, has_ear=True),
    Peer("mbstoi", "pyclarity", mbstoi, (16000, 44100), 0.01, 0),
    Peer("csii", "pysepm-evo", csii, SPEECH),
    Peer("ncm", "pysepm-evo", simple("ncm", pysepm_evo.ncm), SPEECH),
    Peer("fwsnr", "pysepm-evo", simple("fwsnr", pysepm_evo.fwSNRseg), SPEECH),
    Peer("llr", "pysepm-evo", simple("llr", pysepm_evo.llr), SPEECH),
    Peer("wssd", "pysepm-evo", simple("wssd", pysepm_evo.wss), SPEECH),
    Peer("srmr", "torchmetrics", srmr, SPEECH),
    Peer("loudness", "phonometry", loudness, (32000, 48000)),
    Peer("isd,lar", "plain.py", lpc_distances, SPEECH, public=False),
    Peer("siib", "plain.py", simple("siib", plain.siib), (16000,), seconds=25, public=False),
    Peer(
        "psm,psm-fb,qc",
        "plain.py",
        lambda case: plain.pemo(case.reference, case.processed, case.rate),
        (48000,),
        public=False,
    ),
)
