"""Stacked regressors. scikit-learn fits them, and they run as tensors so that they export."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import GroupKFold
from sklearn.svm import SVR
from torch import Tensor, nn

from .examples import Examples, Features, Learner, batch_of, predictions, words_of
from .inputs import Prepared

FOLDS = 3
TREE_DEPTH = 8

Matrix = NDArray[np.float32]


def kept(values: Any) -> Tensor:  # noqa: ANN401 (scikit-learn has no types)
    return nn.Buffer(torch.tensor(np.array(values), dtype=torch.float32))


class Linear(nn.Module):
    """With a ridge, because there can be more columns than examples."""

    def __init__(self, x: Matrix, y: Matrix) -> None:
        super().__init__()
        self.fitted = RidgeCV(np.logspace(-2, 5, 15)).fit(x.astype(float), y)
        self.weights = kept(self.fitted.coef_)

    def forward(self, x: Tensor) -> Tensor:
        return (x * self.weights).sum(-1) + float(self.fitted.intercept_)


class SupportVectors(nn.Module):
    def __init__(self, x: Matrix, y: Matrix) -> None:
        super().__init__()
        self.gamma = 1 / (x.shape[1] * float(x.var()) + 1e-9)
        self.fitted = SVR(C=50, epsilon=2, gamma=self.gamma).fit(x, y)
        self.vectors, self.weights = (
            kept(self.fitted.support_vectors_),
            kept(self.fitted.dual_coef_),
        )

    def forward(self, x: Tensor) -> Tensor:
        kernel = (-self.gamma * (x[:, None] - self.vectors).square().sum(-1)).exp()
        return (kernel * self.weights).sum(-1) + float(self.fitted.intercept_[0])


class Forest(nn.Module):
    """All the trees' nodes are in one table, in which a leaf leads to itself."""

    def __init__(self, x: Matrix, y: Matrix) -> None:
        super().__init__()
        self.fitted = RandomForestRegressor(
            60, max_depth=TREE_DEPTH, min_samples_leaf=2, max_features="sqrt", random_state=0
        ).fit(x, y)
        trees = [estimator.tree_ for estimator in self.fitted.estimators_]
        roots = np.cumsum([0] + [tree.node_count for tree in trees[:-1]])
        links = []
        for root, tree in zip(roots, trees, strict=True):
            children = np.stack([tree.children_left, tree.children_right])
            links.append(root + np.where(children < 0, np.arange(tree.node_count), children))
        self.roots = nn.Buffer(torch.from_numpy(roots))
        self.below, self.above = (nn.Buffer(torch.from_numpy(side)) for side in np.hstack(links))
        columns = np.hstack([tree.feature for tree in trees]).clip(0)
        self.columns = nn.Buffer(torch.from_numpy(columns))
        self.thresholds = kept(np.hstack([tree.threshold for tree in trees]))
        self.values = kept(np.hstack([tree.value.ravel() for tree in trees]))

    def forward(self, x: Tensor) -> Tensor:
        nodes = self.roots.expand(x.shape[0], -1)
        for _ in range(TREE_DEPTH):
            low = x.gather(1, self.columns[nodes]) <= self.thresholds[nodes]
            nodes = torch.where(low, self.below[nodes], self.above[nodes])
        return self.values[nodes].mean(1)


Regression = Callable[[Matrix, Matrix], nn.Module]


class Pooled(nn.Module):
    """A regression on each feature's mean over the ears and the rows."""

    def __init__(self, names: list[str], regression: Regression, training: Examples) -> None:
        super().__init__()
        self.prepared = nn.ModuleList(Prepared(name, training) for name in names)
        means = torch.cat([self.means(batch_of([example], names)) for example in training])
        self.regression = regression(means.numpy(), words_of(training).numpy())

    def means(self, features: Features) -> Tensor:
        return torch.cat([prepared(features).mean((1, 2)) for prepared in self.prepared], -1)

    def forward(self, features: Features) -> dict[str, Tensor]:
        return {"words": self.regression(self.means(features))}


class Stack(nn.Module):
    """A ridge regression on what its members predict for listeners that they were not fitted to."""

    def __init__(
        self, learners: Sequence[Learner], training: Examples, validation: Examples
    ) -> None:
        super().__init__()
        unseen = torch.zeros(len(training), len(learners))
        listeners = [example["listener"] for example in training]
        for rest, fold in GroupKFold(FOLDS).split(unseen, groups=listeners):
            for column, learn in enumerate(learners):
                member = learn([training[i] for i in rest], validation)
                unseen[fold, column] = predictions(member, [training[i] for i in fold])
        self.members = nn.ModuleList(learn(training, validation) for learn in learners)
        self.join = Linear(unseen.numpy(), words_of(training).numpy())

    def forward(self, features: Features) -> dict[str, Tensor]:
        words = torch.stack([member(features)["words"] for member in self.members], -1)
        return {"words": self.join(words).clamp(0, 100)}


def stacked(learners: Sequence[Learner]) -> Learner:
    return lambda training, validation: Stack(learners, training, validation)


def stacked_regressor(names: list[str]) -> Learner:
    def learner(regression: Regression) -> Learner:
        return lambda training, _: Pooled(names, regression, training)

    return stacked([learner(regression) for regression in (Linear, SupportVectors, Forest)])
