"""Trains a Conv-TasNet amplifier for one left ear, behind the fixed binaural denoiser.

python -m models.amplifier.train CORPUS --listener N3 --out build/amplifier-N3.onnx
"""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from ..binaural.network import HOP, OVERLAP
from ..binaural.scenes import responses, scene
from ..training import loop
from ..training.corpus import Corpus
from ..training.export import Contract, export
from ..training.layers import Past
from ..training.losses import loudness_db, stoi
from ..training.recording import batch
from ..training.sound import RATE_HZ, Samples, pascals
from ..training.waveform_model import WaveformModel
from .hearing_loss import HearingLoss
from .network import Amplifier

BATCH = 2
HEARD = 32768
FRAMES = 720 * HOP
# Of eq. 4.2. The thesis gives none; this is the one that the core's FIR amplifier uses.
LOUDNESS_WEIGHT = 0.005
METADATA = {"rate": RATE_HZ, "hop": HOP, "delay": OVERLAP}
CONTRACT = Contract("audio", "enhanced", torch.ones(1, 1, 8 * HOP), 2, METADATA)


def main() -> None:
    parser = loop.arguments(__doc__, Path("build/amplifier.onnx"), 1000)
    parser.add_argument("--listener", default="N3", help="a preset or an audiogram file")
    parser.add_argument("--denoiser", type=Path, default=Path("models/binaural.onnx"))
    args = parser.parse_args()
    loop.begin(args)
    hearing_loss = HearingLoss(args.listener, HEARD).to(loop.DEVICE)
    network = Amplifier(*hearing_loss.prescription)
    rooms, denoise = responses(args.work / "rooms.npy"), WaveformModel(args.denoiser)

    def denoised(corpus: Corpus, rng: Generator) -> tuple[Samples, Samples]:
        noisy, target = scene(rooms, corpus, rng, FRAMES)
        gain = np.float32(pascals(rng.uniform(60, 70)) / target.std())
        return denoise(gain * noisy)[:1], gain * target[0]

    def batch_loss(corpus: Corpus, rng: Generator) -> Tensor:
        sound, target = batch(partial(denoised, corpus, rng), BATCH)
        heard = hearing_loss(network(sound, Past())[:, 0, OVERLAP : OVERLAP + HEARD])
        excess_db = loudness_db(heard) - loudness_db(target[:, :HEARD])
        return LOUDNESS_WEIGHT * (excess_db**2).mean() - stoi(heard, target[:, :HEARD])

    loop.train(args, network, batch_loss, partial(export, network, CONTRACT))


if __name__ == "__main__":
    main()
