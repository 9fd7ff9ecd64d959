"""The shipped predictor. HASPI compares the envelopes that an ear hears with the clean speech's, so
this estimates the clean envelopes from the sound, and makes the comparison with those."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from .descent import Network, descend
from .ear import (
    AGREEMENTS,
    BANDS,
    CHANNELS,
    Ear,
    Modulations,
    about_weighted_mean,
    agreement,
    decibels,
    pooled,
    power,
)
from .examples import Examples, Features
from .judge import Judge, judgement_loss, values_of
from .layers import AttentionBlock, DilatedBlock, attend
from .remix import Remixer
from .teacher import Teacher, smoothed

# For steps of two frames, and of four.
FINE, COARSE = 112, 160
REMIXES = 100
# About what a band of speech has at a usual level.
SPEECH_DB_SPL = 45
# Each view moves the spectrum by so many bands, and the sound by as many frames.
VIEWS = (-1, 0, 1)


class Separator(nn.Module):
    """A state for each pair of frames, from the levels about their means."""

    def __init__(self, facts: int) -> None:
        super().__init__()
        self.stem = nn.Linear(2 * BANDS, FINE)
        self.context = nn.Linear(facts, FINE)
        self.before = nn.Sequential(DilatedBlock(FINE, 1), DilatedBlock(FINE, 2))
        self.down = nn.Linear(2 * FINE, COARSE)
        self.coarse = nn.Sequential(
            DilatedBlock(COARSE, 1),
            AttentionBlock(COARSE, 64),
            DilatedBlock(COARSE, 3),
            AttentionBlock(COARSE, 64),
            DilatedBlock(COARSE, 1),
        )
        self.up = nn.Linear(COARSE, 2 * FINE)
        self.after = DilatedBlock(FINE, 1)

    def forward(self, x: Tensor, facts: Tensor) -> Tensor:
        def in_steps_of(z: Tensor, width: int) -> Tensor:
            return z.reshape(z.shape[0], -1, width)

        fine = self.before(self.stem(in_steps_of(x, 2 * BANDS)) + self.context(facts)[:, None])
        coarse = self.coarse(self.down(in_steps_of(fine, 2 * FINE)))
        fine = self.after(fine + in_steps_of(self.up(coarse), FINE))
        return functional.layer_norm(fine, [FINE])


def in_fours(levels_db: Tensor) -> Tensor:
    return levels_db[..., : levels_db.shape[-2] // 4 * 4, :]


class EnvelopeNetwork(Network):
    epochs = 10
    batch = 40
    # As much as the meter takes. On the validation split one such piece does better than several
    # short ones, whether it is all speech, mostly pause or noise alone.
    piece_seconds = 20

    def __init__(self, teacher: Teacher, remixer: Remixer) -> None:
        super().__init__(["levels", "thresholds"])
        # A function, so that the teacher is neither trained nor exported with this.
        self.taught: Callable[[Examples], Features] = partial(with_remixes, teacher, remixer)
        self.ear, self.modulations = Ear(), Modulations()
        self.separator = Separator(2 * BANDS + 32)
        self.envelope_head = nn.Linear(FINE, 2 * (2 * CHANNELS + 1))
        self.attention_head = nn.Linear(FINE, 1)
        self.speech_head = nn.Linear(2 * FINE, 1)
        self.judge = Judge(2 * AGREEMENTS + 2 * FINE + 49)

    def forward(self, features: Features) -> dict[str, Tensor]:
        """The mean over views whose label is nearly the same, but whose errors are not."""
        levels, thresholds = [], []
        for shift in VIEWS:
            bands = (torch.arange(BANDS) + shift).clamp(0, BANDS - 1)
            levels.append(features["levels"].roll(shift, 2)[..., bands])
            thresholds.append(features["thresholds"][..., bands])
        found = self.judged({"levels": torch.cat(levels), "thresholds": torch.cat(thresholds)})
        return {name: found[name].reshape(len(VIEWS), -1).mean(0) for name in ("words", "speech")}

    def judged(self, features: Features) -> dict[str, Tensor]:
        levels_db = in_fours(features["levels"]).flatten(0, 1).clamp(-40, 160)
        levels_db = torch.maximum(levels_db, levels_db.amax((1, 2), keepdim=True) - 80)
        thresholds = features["thresholds"].flatten(0, 1)
        mean_db = levels_db.mean(1, keepdim=True)
        spectrum_db = decibels(power(levels_db).mean(1, keepdim=True))
        top_db = spectrum_db.amax(2, keepdim=True)
        ear = pooled(thresholds, 16) / 30
        colour = [(mean_db - top_db) / 20 + 1, (spectrum_db - mean_db) / 8 - 1]
        overall = [z[:, 0] for z in colour] + [ear, pooled(spectrum_db, 16) / 20 - 2.5]
        state = self.separator((levels_db - mean_db) / 10, torch.cat(overall, 1))
        summary = torch.cat([attend(state, self.attention_head(state)), state.mean(1)], 1)

        here = self.ear(levels_db, thresholds)
        # Evening out the spectrum undoes a hearing aid's gain.
        evened_db = SPEECH_DB_SPL - torch.maximum(smoothed(spectrum_db, 9), top_db - 50)
        typical = self.ear(levels_db + evened_db, 0 * thresholds)
        outputs = self.envelope_head(state).reshape(state.shape[0], -1, 2 * CHANNELS + 1)
        kept, added, audible_logit = outputs.split([CHANNELS, CHANNELS, 1], 2)
        audible = audible_logit.sigmoid().detach()
        clean = (0.5 + kept / 2) * (typical - typical.mean(1, keepdim=True)) + 6 * added

        x = self.modulations(clean, audible)
        facts = [agreement(x, self.modulations(y, audible)) for y in (here, typical)]
        # Where the talker is strong shows the speech's own level, and elsewhere the noise's.
        peaks = (clean.detach() / 3).softmax(1)
        facts += [pooled(z, 16) / 15 - 1 for z in (here.mean(1), (peaks * here).sum(1))]
        found: dict[str, Tensor] = self.judge(torch.cat([*facts, ear, audible.mean(1), summary], 1))
        speech_logit = self.speech_head(summary)[:, 0]
        words, speech = (
            z.reshape(features["levels"].shape[0], -1).amax(1).sigmoid()
            for z in (found["logit"], speech_logit)
        )
        return found | {
            # The judge is too hopeful about unfamiliar noises that it half takes for speech.
            "words": 100 * words * speech,
            "speech": speech,
            "speech_logit": speech_logit,
            "clean": clean,
            "audible_logit": audible_logit,
        }

    def lesson(self, examples: Examples) -> Features:
        with torch.no_grad():
            return self.taught(examples)

    def loss(self, lesson: Features) -> Tensor:
        """The clean envelopes teach far more than a few numbers an example can."""
        found, audible = self.judged(lesson), lesson["audible"]
        errors = about_weighted_mean(found["clean"] - lesson["clean"], audible)
        entropy = functional.binary_cross_entropy_with_logits
        return (
            judgement_loss(found, lesson)
            + 0.3 * entropy(found["speech_logit"], lesson["spoken"])
            + 0.3 * entropy(found["audible_logit"], audible)
            + (errors.square().mean() + self.modulations(errors, audible).square().mean()) / 30
        )


def with_remixes(teacher: Teacher, remixer: Remixer, examples: Examples) -> Features:
    """The examples with their labels, and then remixes with the teacher's."""
    staged = teacher.lesson(examples)
    staged["spoken"] = torch.tensor([float(example["has_speech"]) for example in examples])
    remixed, spoken = remixer.batch(REMIXES)
    taught = teacher.eval()(remixed)
    staged["clean"], staged["audible"] = teacher.reference(staged)
    remixed |= {
        "clean": taught["clean"],
        "audible": taught["audible"],
        "spoken": spoken,
        "shares": spoken * taught["words"] / 100,
        "parts": taught["parts"].where(spoken[:, None, None] > 0, torch.tensor(values_of(None))),
    }
    del staged["clean_levels"]
    both = {name: torch.cat([x, remixed[name]]) for name, x in staged.items()}
    return both | {name: in_fours(both[name]).contiguous() for name in ("clean", "audible")}


def learn_envelopes(
    remixer: Remixer, work: Path, training: Examples, validation: Examples
) -> nn.Module:
    spoken, checked = ([x for x in some if x["has_speech"]] for some in (training, validation))
    teacher = descend(Teacher(), spoken, checked, work / "teacher.pt")
    return descend(EnvelopeNetwork(teacher, remixer), training, validation, work / "learned.pt")
