"""Layers on [batch, rows, columns], where the rows are frames or bands."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class DilatedBlock(nn.Module):
    """A residual convolution of three taps, which also sees the whole sound's mean."""

    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.taps = nn.Linear(3 * width, width)
        self.context = nn.Linear(width, width, bias=False)
        self.mix = nn.Linear(width, width)

    def forward(self, x: Tensor) -> Tensor:
        step = self.dilation
        y = functional.layer_norm(x, [self.mix.in_features])
        padded = functional.pad(y, (0, 0, step, step))
        taps = torch.cat([padded[:, : -2 * step], y, padded[:, 2 * step :]], -1)
        return x + self.mix((self.taps(taps) + self.context(y.mean(1, keepdim=True))).relu())


def attend(x: Tensor, scores: Tensor) -> Tensor:
    return (scores.softmax(1) * x).sum(1)


class AttentionBlock(nn.Module):
    """Each row draws on the rows that are like it, wherever they are: a noise tends to repeat."""

    HEADS = 4

    def __init__(self, width: int, inner: int) -> None:
        super().__init__()
        self.split = nn.Linear(width, 3 * inner)
        self.mix = nn.Linear(inner, width)

    def forward(self, x: Tensor) -> Tensor:
        y = self.split(functional.layer_norm(x, [self.split.in_features]))
        y = y.reshape(x.shape[0], -1, 3, self.HEADS, self.mix.in_features // self.HEADS)
        drawn = functional.scaled_dot_product_attention(*y.permute(2, 0, 3, 1, 4).unbind())
        return x + self.mix(drawn.transpose(1, 2).flatten(2))
