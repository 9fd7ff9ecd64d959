"""What transformers makes of a sound with the same weights, to check the graphs against."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import WhisperFeatureExtractor, WhisperForConditionalGeneration
from transformers.generation import GenerationMixin

from .whisper import HOP, RATE_HZ

BEAM_WIDTH = 5


@dataclass(frozen=True)
class Recognition:
    # With the token that ends them, best first.
    beam: list[list[int]]
    log_probabilities_per_token: list[float]
    english: float
    # The sound's own frames of the first two, and the best hypothesis's of the decoder.
    layers: dict[str, NDArray[np.float32]]


class Original:
    def __init__(self, folder: Path) -> None:
        self.model = (
            WhisperForConditionalGeneration.from_pretrained(folder).eval().requires_grad_(False)
        )
        self.features = WhisperFeatureExtractor(self.model.config.num_mel_bins)

    def __call__(self, samples: NDArray[np.float32]) -> Recognition:
        model, settings = self.model, self.model.generation_config
        mel = self.features(samples, sampling_rate=RATE_HZ, return_tensors="pt").input_features
        encoder, gelu = model.model.encoder, torch.nn.functional.gelu
        front_end = gelu(encoder.conv2(gelu(encoder.conv1(mel))))[0].T
        encoded = encoder(mel)
        memory = encoded.last_hidden_state
        prompt = [
            settings.decoder_start_token_id,
            settings.lang_to_id["<|en|>"],
            settings.task_to_id["transcribe"],
            settings.no_timestamps_token_id,
        ]
        # Whisper's own `generate` wraps this one, and keeps only the best hypothesis.
        found = GenerationMixin.generate(
            model,
            encoder_outputs=encoded,
            decoder_input_ids=torch.tensor([prompt]),
            num_beams=BEAM_WIDTH,
            num_return_sequences=BEAM_WIDTH,
            return_dict_in_generate=True,
            output_scores=True,
        )
        end = settings.eos_token_id
        rows = [[*row[len(prompt) :].tolist(), end] for row in found.sequences]
        beam = [row[: row.index(end) + 1] for row in rows]
        said = torch.tensor([prompt + beam[0][:-1]])
        states = model.model.decoder(said, encoder_hidden_states=memory).last_hidden_state[0]
        frames = -(-len(samples) // (2 * HOP))
        return Recognition(
            beam,
            found.sequences_scores.tolist(),
            float(model.proj_out(states[0]).softmax(0)[prompt[1]]),
            {
                "frontEnd": front_end[:frames].numpy(),
                "encoder": memory[0, :frames].numpy(),
                "decoder": states[len(prompt) - 1 :].numpy(),
            },
        )
