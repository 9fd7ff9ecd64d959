"""A quick stand-in for the label, which sees the clean speech's band levels too."""

import torch
from torch import Tensor
from torch.nn import functional

from .descent import Network
from .ear import AGREEMENTS, Ear, Modulations, agreement, pooled, power
from .examples import Examples, Features
from .judge import Judge, judgement_loss, parts_of
from .remix import varied

# HASPI leaves out the frames in which the clean speech is no further above threshold than this.
AUDIBLE_DB = 2.5


def smoothed(x: Tensor, bands: int) -> Tensor:
    return functional.avg_pool1d(x, bands, 1, bands // 2, count_include_pad=False)


def survival(clean: Tensor, sound: Tensor) -> Tensor:
    xx, yy, xy = (pooled(z.mean(1), 8) for z in (clean * clean, sound * sound, clean * sound))
    return torch.cat([3 * xy / (xx * yy + 1e-3).sqrt() - 1, (xx + 0.1).log() - 2], 1)


class Teacher(Network):
    epochs = 5
    batch = 144

    def __init__(self) -> None:
        super().__init__(["levels", "thresholds", "clean_levels"])
        self.ear, self.modulations = Ear(), Modulations()
        self.judge = Judge(3 * AGREEMENTS + 73)

    def reference(self, features: Features) -> tuple[Tensor, Tensor]:
        """What a typical ear gets from the clean speech, and which frames count."""
        envelopes = self.ear(features["clean_levels"][:, 0], 0 * features["thresholds"][:, 0])
        audible = power(envelopes / 2).mean(2, keepdim=True) > power(torch.tensor(AUDIBLE_DB / 2))
        return envelopes, audible.float()

    def facts(self, features: Features, reference: Tensor, audible: Tensor) -> Tensor:
        sound, thresholds, clean = (features[name][:, 0] for name in self.names)
        sound, clean = sound.clamp(min=-60), clean.clamp(min=-60)
        # Where the talker is strongest, the difference is the hearing aid's gain.
        peaks = power(clean - clean.amax(1, keepdim=True))
        gain = (peaks * (sound - clean)).sum(1, keepdim=True) / peaks.sum(1, keepdim=True)
        gain = smoothed(gain, 9)
        here, alone = self.ear(sound, thresholds), self.ear(clean + gain, thresholds)
        typical = self.ear(sound - gain, 0 * thresholds)
        x = self.modulations(reference, audible)
        facts = [agreement(x, self.modulations(y, audible)) for y in (here, alone, typical)]
        facts += [pooled(y, 8) / 15 - 1 for y in (reference.mean(1), here.mean(1), alone.amax(1))]
        # The faster modulations go with onsets, and with the voice's harmonics.
        clean, sound = clean.relu(), sound.relu()
        facts.append(survival(clean.diff(1, 1), sound.diff(1, 1)))
        facts.append(survival(clean[..., :58].diff(2, 2), sound[..., :58].diff(2, 2)))
        return torch.cat([*facts, pooled(thresholds, 16) / 30, audible.mean(1)], 1)

    def forward(self, features: Features) -> dict[str, Tensor]:
        clean, audible = self.reference(features)
        found: dict[str, Tensor] = self.judge(self.facts(features, clean, audible))
        return found | {"words": 100 * found["logit"].sigmoid(), "clean": clean, "audible": audible}

    def lesson(self, examples: Examples) -> Features:
        lesson = super().lesson(examples)
        return lesson | varied({x: lesson[x] for x in self.names}) | {"parts": parts_of(examples)}

    def loss(self, lesson: Features) -> Tensor:
        return judgement_loss(self(lesson), lesson)
