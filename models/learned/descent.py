"""Fits a network by gradient descent."""

import copy
import math
import time
from typing import TypeVar

import torch
from torch import Tensor, nn

from ..training.loop import optimisers
from .examples import Examples, batch_of, predictions, rmse, words_of

LEAST_STEPS = 150


class Network(nn.Module):
    """Its `forward` takes `Features`, and gives at least `words` and their `logit`."""

    epochs = 12
    batch = 48
    rate = 3e-3

    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names = names

    def loss(self, examples: Examples) -> Tensor:
        return words_loss(self(batch_of(examples, self.names))["logit"], examples)


def words_loss(logits: Tensor, examples: Examples) -> Tensor:
    """Cross-entropy has the same best answer as squared error, and does not stall near 0 or 100."""
    return nn.functional.binary_cross_entropy_with_logits(logits, words_of(examples) / 100)


Kind = TypeVar("Kind", bound=Network)


def descend(network: Kind, training: Examples, validation: Examples) -> Kind:
    """Keeps the epoch that does best on `validation`."""
    parts = optimisers(network)
    batches = math.ceil(len(training) / network.batch)
    epochs = max(network.epochs, math.ceil(LEAST_STEPS / batches))
    best, kept, reported = math.inf, network, time.process_time()
    for epoch in range(epochs):
        for i, batch in enumerate(torch.randperm(len(training)).tensor_split(batches)):
            network.train().zero_grad()
            torch.autograd.backward(network.loss([training[j] for j in batch.tolist()]))
            nn.utils.clip_grad_norm_(network.parameters(), 2, error_if_nonfinite=True)
            done = (epoch + (i + 1) / batches) / epochs
            for optimiser in parts:
                optimiser.param_groups[0]["lr"] = network.rate * min(30 * done, 1.01 - done)
                optimiser.step()
        error = rmse(predictions(network, validation), validation)
        if error < best:
            best, kept = error, copy.deepcopy(network)
        if time.process_time() > reported + 10:
            reported = time.process_time()
            print(f"epoch {epoch + 1}/{epochs}  validation RMSE {error:.2f}", flush=True)
    return kept
