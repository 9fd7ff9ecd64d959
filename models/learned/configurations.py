"""Each predictor as a row: its heads, and the feature groups of web/runtime/learned/features.ts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from .envelope_network import learn_envelopes
from .examples import Learner
from .heads import Convolutional, Recurrent, network_head
from .remix import Remixer
from .stacking import stacked, stacked_regressor

HEADS: dict[str, Callable[[list[str]], Learner]] = {
    "cnn": network_head(Convolutional),
    "lstm": network_head(Recurrent),
    "stack": stacked_regressor,
}

# `head:feature,feature`. Parts that are joined by + are stacked.
CONFIGURATIONS = {
    # `clean_levels` only teaches, and is not an input of the graph.
    "shipped": "envelope:levels,thresholds,clean_levels",
    "titalim": "cnn:correlations+cnn:embeddings+stack:acoustics",
    "obishi": "cnn:envelopes,clean_envelopes,traits,word_error_rate",
    "e003": "stack:averaged_embeddings",
    "e024": "lstm:cancelled_embeddings,audiogram",
}


class Configuration:
    def __init__(self, name: str) -> None:
        self.formula = CONFIGURATIONS.get(name, name)
        parts = [part.partition(":") for part in self.formula.split("+")]
        self.parts = [(head, names.split(",")) for head, _, names in parts]
        self.features = sorted({one for _, names in self.parts for one in names})
        if name not in CONFIGURATIONS and not all(head in HEADS and one for head, _, one in parts):
            raise SystemExit(
                f'There is no configuration "{name}". Choose from {", ".join(CONFIGURATIONS)}, '
                f"or write HEAD:FEATURE,FEATURE with a head from {', '.join(HEADS)}."
            )

    def learner(self, remixer: Callable[[], Remixer], work: Path) -> Learner:
        learners = [
            partial(learn_envelopes, remixer(), work) if head == "envelope" else HEADS[head](names)
            for head, names in self.parts
        ]
        return learners[0] if len(learners) == 1 else stacked(learners)
