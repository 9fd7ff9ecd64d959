"""The shipped predictor. HASPI compares the envelopes that an ear hears with the clean speech's, so
this estimates the clean envelopes from the sound, and makes the comparison with those."""

import copy
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from .descent import Network, descend
from .examples import Examples, Features, batch_of, words_of
from .judge import GROUPS, WIDTH, Teacher, about_mean, clean_envelopes
from .layers import DilatedBlock, attend
from .remix import BANDS, Remixer, varied

DILATIONS = (1, 2, 4, 8, 1, 3)
REMIXES = 40


class EnvelopeNetwork(Network):
    epochs = 5
    batch = 8
    rate = 3e-3

    def __init__(self, teacher: Teacher, remixer: Remixer) -> None:
        super().__init__(teacher.names)
        # A function, so that neither is trained, copied or exported with this.
        self.lesson: Callable[[], tuple[Features, Tensor, Tensor]] = lambda: taught(
            teacher, remixer
        )
        self.stem = nn.Linear(2 * BANDS, WIDTH)
        self.colour = nn.Linear(BANDS, WIDTH)
        self.blocks = nn.Sequential(*[DilatedBlock(WIDTH, dilation) for dilation in DILATIONS])
        self.envelope_head = nn.Linear(WIDTH, 2 * GROUPS)
        self.attention_head = nn.Linear(WIDTH, 1)
        self.speech_head = nn.Linear(2 * WIDTH, 1)
        self.hint = nn.Linear(2 * WIDTH, WIDTH)
        self.judge = copy.deepcopy(teacher.judge)

    def speech_in(self, levels_db: Tensor) -> Tensor:
        """A state for each pair of frames, which knows nothing of the level or the listener."""
        spectrum = levels_db.mean(1, keepdim=True)
        spectrum = (spectrum - spectrum.amax(2, keepdim=True)).clamp(min=-60) / 20 + 1
        x = about_mean(levels_db, 75)
        with torch.autocast("cpu", enabled=self.training):
            x = self.stem(torch.cat([x[:, :-1:2], x[:, 1::2]], -1)) + self.colour(spectrum)
            x = self.blocks(x)
        return functional.layer_norm(x.float(), [WIDTH])

    def forward(self, features: Features) -> dict[str, Tensor]:
        levels_db = features["levels"]
        state = self.speech_in(levels_db.flatten(0, 1).clamp(-40, 160))
        summary = torch.cat([attend(state, self.attention_head(state)), state.mean(1)], -1)
        clean = self.envelope_head(state).reshape(state.shape[0], -1, GROUPS)
        logit = self.judge(features, clean, self.hint(summary))
        speech = self.speech_head(summary).reshape(levels_db.shape[0], -1).amax(1)
        return {
            "words": 100 * logit.sigmoid(),
            "speech": speech.sigmoid(),
            "logit": logit,
            "speech_logit": speech,
            "clean": clean,
        }

    def loss(self, examples: Examples) -> Tensor:
        """The clean envelopes teach far more than one number an example can."""
        staged = varied(batch_of(examples, self.names))
        remixed, shares, spoken = self.lesson()
        features = {name: torch.cat([x, remixed[name]]) for name, x in staged.items()}
        shares = torch.cat([words_of(examples) / 100, shares])
        spoken = torch.cat([torch.tensor([float(x["has_speech"]) for x in examples]), spoken])
        found = self(features)
        clean = clean_envelopes(features)[:, : found["clean"].shape[1]]
        return (
            functional.binary_cross_entropy_with_logits(found["logit"], shares)
            + 0.2 * functional.binary_cross_entropy_with_logits(found["speech_logit"], spoken)
            + functional.mse_loss(found["clean"], clean)
        )


def taught(teacher: Teacher, remixer: Remixer) -> tuple[Features, Tensor, Tensor]:
    """Remixes, the share of words in each, and whether anyone speaks."""
    features, spoken = remixer.batch(REMIXES)
    with torch.no_grad():
        return features, spoken * teacher.eval()(features)["words"] / 100, spoken


def learn_envelopes(remixer: Remixer, training: Examples, validation: Examples) -> nn.Module:
    teacher = descend(Teacher(), training, validation)
    return descend(EnvelopeNetwork(teacher, remixer), training, validation)
