"""Trains the one-microphone denoiser. Run it again to resume.

python -m models.denoiser.train CORPUS
"""

from functools import partial
from pathlib import Path

import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn.functional import pad

from ..training import loop
from ..training.corpus import Corpus
from ..training.export import Contract, export
from ..training.layers import Past
from ..training.losses import denoising_loss
from ..training.recording import batch
from ..training.sound import RATE_HZ
from ..training.windows import fourier_pair
from .mixtures import mixture
from .network import BINS, HOP, WINDOW, Denoiser

BATCH = 5
FRAMES = 40960
ANALYSIS, SYNTHESIS = (x.to(loop.DEVICE) for x in fourier_pair(WINDOW, HOP, HOP))
CONTRACT = Contract(
    "spectrum", "gain", torch.ones(1, 8, 2, BINS), 1, {"rate": RATE_HZ, "hop": HOP, "delay": HOP}
)


def enhance(network: Denoiser, noisy: Tensor) -> Tensor:
    """What the core would put out, aligned with `noisy` and one hop shorter."""
    frames = pad(noisy, (WINDOW - HOP, 0)).unfold(1, WINDOW, HOP)
    spectra = (frames @ ANALYSIS).unflatten(2, (2, BINS))
    pieces: Tensor = (spectra * network(spectra, Past())[:, :, None]).flatten(2) @ SYNTHESIS
    return (pieces[:, 1:, :HOP] + pieces[:, :-1, HOP:]).flatten(1)


def main() -> None:
    args = loop.arguments(__doc__, Path("models/denoiser.onnx"), 20000).parse_args()
    loop.begin(args)
    network = Denoiser()

    def batch_loss(corpus: Corpus, rng: Generator) -> Tensor:
        noisy, target = batch(partial(mixture, corpus, rng, FRAMES), BATCH)
        return denoising_loss(enhance(network, noisy), target)

    loop.train(args, network, batch_loss, partial(export, network, CONTRACT))


if __name__ == "__main__":
    main()
