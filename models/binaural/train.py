"""Trains the binaural denoiser. Run it again to resume.

python -m models.binaural.train CORPUS
"""

from functools import partial
from pathlib import Path

import torch
from numpy.random import Generator
from torch import Tensor

from ..training import loop
from ..training.corpus import Corpus
from ..training.export import Contract, export
from ..training.layers import Past
from ..training.losses import denoising_loss
from ..training.recording import batch
from ..training.sound import RATE_HZ
from .network import HOP, OVERLAP, BinauralTasNet
from .scenes import responses, scene

BATCH = 4
FRAMES = 720 * HOP
CONTRACT = Contract(
    "audio",
    "enhanced",
    torch.ones(1, 2, 8 * HOP),
    2,
    {"rate": RATE_HZ, "hop": HOP, "delay": OVERLAP},
)


def main() -> None:
    args = loop.arguments(__doc__, Path("models/binaural.onnx"), 12000).parse_args()
    loop.begin(args)
    network = BinauralTasNet()
    rooms = responses(args.work / "rooms.npy")

    def batch_loss(corpus: Corpus, rng: Generator) -> Tensor:
        noisy, target = batch(partial(scene, rooms, corpus, rng, FRAMES), BATCH)
        enhanced = network(noisy, Past())[..., OVERLAP:]
        # Each ear is held to its own target, which keeps the talker's direction.
        return denoising_loss(enhanced.flatten(0, 1), target.flatten(0, 1))

    loop.train(args, network, batch_loss, partial(export, network, CONTRACT))


if __name__ == "__main__":
    main()
