"""Fits a network by gradient descent."""

import copy
import math
import time
from functools import partial
from pathlib import Path
from typing import cast

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from ..training.loop import optimisers
from ..training.saving import save_whole
from .examples import Example, Examples, Features, batch_of, predictions, rmse, words_of

LEAST_STEPS = 150


class Network(nn.Module):
    """Its `forward` takes `Features`, and gives at least `words` and their `logit`."""

    epochs = 12
    batch = 48
    rate = 3e-3

    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names = names

    def lesson(self, examples: Examples) -> Features:
        """The features, and whatever `loss` compares with."""
        return batch_of(examples, self.names) | {"shares": words_of(examples) / 100}

    def loss(self, lesson: Features) -> Tensor:
        """Cross-entropy has squared error's best answer, and does not stall near 0 or 100."""
        logits = self({name: lesson[name] for name in self.names})["logit"]
        return nn.functional.binary_cross_entropy_with_logits(logits, lesson["shares"])


def descend[Kind: Network](
    network: Kind, training: Examples, validation: Examples, checkpoint: Path | None = None
) -> Kind:
    """Keeps the epoch that does best on `validation`. It resumes from `checkpoint`'s last one."""
    parts = optimisers(network)
    batches = math.ceil(len(training) / network.batch)
    epochs = max(network.epochs, math.ceil(LEAST_STEPS / batches))
    first, best, kept = 0, math.inf, copy.deepcopy(network.state_dict())
    if checkpoint and checkpoint.exists():
        first, best, kept, states, random_state = torch.load(checkpoint)
        for part, state in zip([network, *parts], states, strict=True):
            part.load_state_dict(state)
        torch.set_rng_state(random_state)
    lessons = DataLoader(
        cast(Dataset[Example], training),
        network.batch,
        shuffle=True,
        drop_last=len(training) > 10 * network.batch,
        collate_fn=network.lesson,
    )
    reported = time.monotonic()
    for epoch in range(first, epochs):
        for i, lesson in enumerate(lessons):
            network.train().zero_grad()
            torch.autograd.backward(network.loss(lesson))
            nn.utils.clip_grad_norm_(network.parameters(), 2, error_if_nonfinite=True)
            done = (epoch + (i + 1) / len(lessons)) / epochs
            for optimiser in parts:
                optimiser.param_groups[0]["lr"] = network.rate * min(30 * done, 1.01 - done)
                optimiser.step()
        error = rmse(predictions(network, validation), validation)
        if error < best:
            best, kept = error, copy.deepcopy(network.state_dict())
        if checkpoint:
            states = [part.state_dict() for part in [network, *parts]]
            progress = (epoch + 1, best, kept, states, torch.get_rng_state())
            save_whole(checkpoint, partial(torch.save, progress))
        if time.monotonic() > reported + 10:
            reported = time.monotonic()
            print(f"epoch {epoch + 1}/{epochs}  validation RMSE {error:.2f}", flush=True)
    network.load_state_dict(kept)
    return network
