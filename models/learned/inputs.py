"""What is done to a feature inside the graph, by the training set's statistics."""

import torch
from torch import Tensor, nn

from .examples import Examples, Features

# The digit-triplet score's column in `traits`.
DTT = 2


class Imputation(nn.Module):
    """As OBISHI does it: a missing questionnaire gets the mean, and a missing digit-triplet score
    a regression on the other traits and the audiograms."""

    def __init__(self, traits: Tensor) -> None:
        super().__init__()
        self.means = nn.Buffer(traits.nanmean(0).nan_to_num())
        self.is_digits = nn.Buffer(torch.arange(traits.shape[1]) == DTT)
        known = self.centred(traits[~traits[:, DTT].isnan()])
        others = known * ~self.is_digits
        spreads = others.square().mean(0).nan_to_num() + 1e-6
        # Ridge regression, since there are about as few listeners as columns.
        gram = others.T @ others + 5 * spreads.diag()
        self.weights = nn.Buffer(torch.linalg.solve(gram, others.T @ known[:, DTT]))

    def centred(self, traits: Tensor) -> Tensor:
        return torch.where(traits.isnan(), 0, traits - self.means)

    def forward(self, traits: Tensor) -> Tensor:
        centred = self.centred(traits)
        digits = (centred * self.weights).sum(-1, keepdim=True)
        return self.means + torch.where(traits.isnan() & self.is_digits, digits, centred)


class Prepared(nn.Module):
    """One feature, with nothing missing, and standardised."""

    def __init__(self, name: str, training: Examples) -> None:
        super().__init__()
        self.name = name
        some = training[:: 1 + len(training) // 500]
        rows = torch.cat([example["features"][name].flatten(0, 1) for example in some]).float()
        self.fill = Imputation(rows) if name == "traits" else nn.Identity()
        rows = self.fill(rows)
        self.mean = nn.Buffer(rows.mean(0))
        # A column that never varied in training teaches nothing, so it is ignored.
        self.scale = nn.Buffer(torch.where(rows.std(0) > 1e-4, 1 / rows.std(0), 0))

    def forward(self, features: Features) -> Tensor:
        return (self.fill(features[self.name]) - self.mean) * self.scale
