"""Networks for any features. Each feature has an encoder, and two dense layers join them."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from .descent import Network, descend
from .examples import Examples, Features, Learner
from .inputs import Prepared
from .layers import DilatedBlock, attend

WIDTH = 32


class Convolutional(nn.Module):
    """Dilated convolutions along the rows, as in WaveNet, and then their mean."""

    def __init__(self, columns: int) -> None:
        super().__init__()
        blocks = [DilatedBlock(WIDTH, dilation) for dilation in (1, 2, 4)]
        self.layers = nn.Sequential(nn.Linear(columns, WIDTH), *blocks)

    def forward(self, x: Tensor) -> Tensor:
        return self.layers(x).mean(1)


class Recurrent(nn.Module):
    """An LSTM with attention. Its steps are means of 10 rows, which is 0.2 s of embeddings."""

    def __init__(self, columns: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(columns, WIDTH, batch_first=True)
        self.attention_head = nn.Linear(WIDTH, 1)

    def forward(self, x: Tensor) -> Tensor:
        states, _ = self.lstm(functional.avg_pool1d(x.transpose(1, 2), 10).transpose(1, 2))
        return attend(states, self.attention_head(states))


class Embedding(nn.Linear):
    """For a feature of one row."""

    def __init__(self, columns: int) -> None:
        super().__init__(columns, WIDTH)

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x[:, 0])


Encoder = Callable[[int], nn.Module]


class Joined(Network):
    """The ears share their encoders, and the dense layers get their mean and their greater."""

    def __init__(self, names: list[str], sequence: Encoder, training: Examples) -> None:
        super().__init__(names)
        self.prepared = nn.ModuleList(Prepared(name, training) for name in names)
        shapes = [training[0]["features"][name].shape for name in names]
        self.encoders = nn.ModuleList(
            (sequence if rows > 1 else Embedding)(columns) for _, rows, columns in shapes
        )
        self.dense = nn.Sequential(
            nn.Dropout(0.2), nn.Linear(2 * WIDTH * len(names), 64), nn.ReLU()
        )
        self.words_head = nn.Linear(64, 1)

    def forward(self, features: Features) -> dict[str, Tensor]:
        parts = []
        for prepared, encoder in zip(self.prepared, self.encoders, strict=True):
            x = prepared(features)
            ears = encoder(x.flatten(0, 1)).reshape(x.shape[0], -1, WIDTH)
            parts += [ears.mean(1), ears.amax(1)]
        logit = self.words_head(self.dense(torch.cat(parts, -1)))[:, 0]
        return {"words": 100 * logit.sigmoid(), "logit": logit}


def network_head(sequence: Encoder) -> Callable[[list[str]], Learner]:
    return lambda names: (
        lambda training, validation: descend(
            Joined(names, sequence, training), training, validation
        )
    )
