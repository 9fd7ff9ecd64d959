"""From facts about a sound and an ear to the words understood, by way of the label's own parts."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .examples import Examples, Features, HaspiScore

# HASPI for this ear, for this ear with the talker alone, and for a typical ear. Each has ten
# correlations, the index and the audible share.
SCORES, VALUES = 3, 12
IMPORTANCE = torch.tensor([1.0] * 10 + [4, 2])
WIDTH = 192


def values_of(score: HaspiScore | None) -> list[float]:
    """Each is scaled to vary by about 1."""
    if not score:
        return [-1.5] * 10 + [-2.5, -2]
    index = float(torch.tensor(score["value"]).logit(0.005))
    return [*(5 * r - 1.5 for r in score["correlations"]), index / 2, 4 * score["audibleShare"] - 2]


def parts_of(examples: Examples) -> Tensor:
    """[batch, SCORES, VALUES]. NaN where unknown: a typical ear is not scored alone."""
    rows = []
    for here, alone, typical in (example["parts"] for example in examples):
        unknown = [torch.nan] * VALUES if here and not alone else None
        rows.append([values_of(here), unknown or values_of(alone), values_of(typical)])
    return torch.tensor(rows)


class Judge(nn.Module):
    def __init__(self, facts: int) -> None:
        super().__init__()
        self.first = nn.Linear(facts, WIDTH)
        self.second = nn.Linear(WIDTH, WIDTH)
        self.parts_head = nn.Linear(WIDTH, SCORES * VALUES)
        self.third = nn.Linear(WIDTH + SCORES * VALUES, WIDTH // 3)
        self.words_head = nn.Linear(WIDTH // 3, 1)

    def forward(self, facts: Tensor) -> dict[str, Tensor]:
        hidden = functional.gelu(self.first(facts))
        hidden = hidden + functional.gelu(self.second(hidden))
        parts = self.parts_head(hidden)
        logit = self.words_head(functional.gelu(self.third(torch.cat([hidden, parts], 1))))[:, 0]
        return {"logit": logit, "parts": parts.reshape(-1, SCORES, VALUES)}


def judgement_loss(found: dict[str, Tensor], lesson: Features) -> Tensor:
    """The parts teach more than the words do, which are mostly near 0 or 100."""
    shares, parts = lesson["shares"], lesson["parts"]
    known = torch.where(parts.isnan(), found["parts"].detach(), parts)
    errors = functional.smooth_l1_loss(found["parts"], known, reduction="none", beta=0.5)
    words = functional.binary_cross_entropy_with_logits(found["logit"], shares)
    return words + (errors * IMPORTANCE).mean()
