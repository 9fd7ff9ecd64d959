"""Tests a predictor as `earshot score` runs it, on model-labelled scenes from a corpus."""

import argparse
from pathlib import Path

import numpy as np
import torch
from scipy.optimize import least_squares
from scipy.special import expit
from torch import Tensor
from tqdm import tqdm

from ..training.corpus import Corpus
from . import scenes
from .card import figures, table
from .examples import Examples, words_of
from .extractor import Extractor
from .sources import SPLITS, model_labelled_tests

RIVALS = ["srmr", "sii-estimated"]


def best_logistic(measure: str, fitted: Examples, examples: Examples) -> Tensor:
    """The map is fitted to the very test that it is judged on, which favours the measure."""
    x, wanted = (np.array([x["measures"][measure] for x in some]) for some in (fitted, examples))
    words = words_of(fitted).numpy()
    slope, offset = least_squares(lambda p: 100 * expit(p[0] * x + p[1]) - words, [1, -1]).x
    return torch.tensor(100 * expit(slope * wanted + offset))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--predictor", type=Path, help="instead of the shipped one")
    parser.add_argument("--split", choices=SPLITS, default="test")
    parser.add_argument("--seconds", type=int, default=20, help="the meter takes 20 at most")
    parser.add_argument("--stagings", type=int, default=500, help="each gives four examples")
    parser.add_argument("--work", type=Path, default=Path("build/training"))
    args = parser.parse_args()
    corpus = Corpus(args.corpus, args.work / "audio", args.split)
    extractor = Extractor(predictor=args.predictor)

    def examples(index: int) -> Examples:
        rng = np.random.default_rng([0, SPLITS.index(args.split), index])
        staging = scenes.staging(rng, corpus, 2, args.seconds)
        found: Examples = extractor.ask(
            {"staging": staging, "features": [], "measures": ["learned", *RIVALS]}
        )
        return found

    everything = [x for index in tqdm(range(args.stagings), disable=None) for x in examples(index)]
    rows = [["Test", "Examples", "learned", *RIVALS]]
    for title, some in model_labelled_tests(everything).items():
        found = [torch.tensor([float(x["measures"]["learned"]) for x in some])]
        found += [best_logistic(rival, everything, some) for rival in RIVALS]
        rows.append([title, str(len(some)), *[figures(x, some) for x in found]])
    print(table(rows))


if __name__ == "__main__":
    main()
