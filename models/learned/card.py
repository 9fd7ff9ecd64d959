"""A predictor's card: what it takes, what it learned from, and how it did on the test."""

import numpy as np
from torch import Tensor

from .examples import Examples, rmse, words_of
from .export import Exported
from .sources import Data


def figures(found: Tensor, examples: Examples) -> str:
    words = words_of(examples)
    varies = len(words) > 2 and min(found.std(), words.std()) > 1e-3
    correlation = f", r {np.corrcoef(found, words)[0, 1]:.3f}" if varies else ""
    return f"{rmse(found, examples):.1f}{correlation}"


def table(rows: list[list[str]]) -> str:
    headings, *rest = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in [headings, ["---"] * len(headings), *rest])


def card(name: str, formula: str, file: bytes, data: Data) -> str:
    model, mean = Exported(file), words_of(data.training).mean()
    rows = [["Test", "Examples", "This predictor", "Guessing the mean"]]
    for title, examples in data.tests.items():
        found = [model.predictions(examples), mean.expand(len(examples))]
        rows.append([title, str(len(examples)), *[figures(x, examples) for x in found]])
    return f"""# {name}

A predictor of words understood, for `earshot score FILE --predictor {name}`.

- Configuration: `{formula}`
- Inputs: {", ".join(model.names)}
- Size: {len(file) / 1000:,.0f} kB
- Data: {data.description}
- Examples: {len(data.training):,} for training, and {len(data.validation):,} for validation

The RMSE in percentage points, and Pearson's correlation:

{table(rows)}
"""
