"""Labelled examples, and batches of them."""

from collections.abc import Callable, Sequence
from typing import NotRequired, TypedDict

import torch
from torch import Tensor, nn

# Each is [batch, ears, rows, columns].
Features = dict[str, Tensor]


class HaspiScore(TypedDict):
    """As in web/runtime/score.ts."""

    value: float
    correlations: list[float]
    audibleShare: float


class Example(TypedDict):
    # Each is [ears, rows, columns], in half precision.
    features: dict[str, Tensor]
    # The percentage understood.
    words: float
    has_speech: bool
    listener: str
    system: str
    seconds: float
    # Other measures' values, to compare with.
    measures: dict[str, float]
    # What a model's label was made from: see stage.ts.
    parts: NotRequired[list[HaspiScore | None]]


Examples = Sequence[Example]
# From training and validation examples, to a module that gives `words` for `Features`.
Learner = Callable[[Examples, Examples], nn.Module]


def batch_of(examples: Examples, names: Sequence[str]) -> Features:
    """A short sound is repeated up to the longest's length, and a lone ear beside pairs."""

    def stacked(items: list[Tensor]) -> Tensor:
        ears, rows = (max(item.shape[axis] for item in items) for axis in (0, 1))
        full = [x if x.shape[1] == rows else x[:, torch.arange(rows) % x.shape[1]] for x in items]
        return torch.stack([x.expand(ears, -1, -1) for x in full]).float()

    return {name: stacked([example["features"][name] for example in examples]) for name in names}


def words_of(examples: Examples) -> Tensor:
    return torch.tensor([float(example["words"]) for example in examples])


def predictions(model: nn.Module, examples: Examples) -> Tensor:
    names = list(examples[0]["features"])
    batches = (batch_of(examples[i : i + 32], names) for i in range(0, len(examples), 32))
    with torch.no_grad():
        return torch.cat([model.eval()(batch)["words"] for batch in batches])


def rmse(found: Tensor, examples: Examples) -> float:
    return float((found - words_of(examples)).square().mean().sqrt())
