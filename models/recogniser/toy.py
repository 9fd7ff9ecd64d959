"""Writes the tests' recogniser, a minute Whisper with random weights, and transformers' answers."""

import json
import shutil
import tempfile
from pathlib import Path

import numpy as np
import torch
from transformers import GenerationConfig, WhisperConfig, WhisperForConditionalGeneration

from .export import WEIGHTS, export
from .original import Original
from .whisper import RATE_HZ

OUT = Path("tests/fixtures/recogniser")
# As the hub spells them: "Ġ" is a space, and "Ã©" the two bytes of "é".
WORDS = ["Ġ", "Ġthe", "Ġfish", "Ġsoup", "Ġbus", "Ġsnow", "Ġsink", "ĠcafÃ©", "s", ".", "Ġsalt", "#"]
END, START, ENGLISH, FRENCH, TRANSCRIBE, NO_SPEECH, NO_TIMESTAMPS = range(12, 19)
# Few seeds give a beam that ends, and holds several different words.
SEED = 51


def write_model(folder: Path, seed: int) -> None:
    torch.manual_seed(seed)
    sizes = {"layers": 2, "attention_heads": 2, "ffn_dim": 16}
    ends = {"bos_token_id": END, "eos_token_id": END, "pad_token_id": END}
    config = WhisperConfig(
        vocab_size=NO_TIMESTAMPS + 1,
        d_model=8,
        max_target_positions=256,
        decoder_start_token_id=START,
        begin_suppress_tokens=None,
        **ends,
        **{f"{half}_{name}": n for half in ("encoder", "decoder") for name, n in sizes.items()},
    )
    model = WhisperForConditionalGeneration(config)
    for name, weights in model.named_parameters():
        torch.nn.init.normal_(weights, "norm.weight" in name, 0.1 if "conv" in name else 0.5)
    model.generation_config = GenerationConfig(
        decoder_start_token_id=START,
        lang_to_id={"<|en|>": ENGLISH, "<|fr|>": FRENCH},
        task_to_id={"transcribe": TRANSCRIBE},
        no_timestamps_token_id=NO_TIMESTAMPS,
        suppress_tokens=[WORDS.index("#"), *range(START, NO_TIMESTAMPS + 1)],
        begin_suppress_tokens=[0, END],
        max_length=24,
        **ends,
    )
    model.save_pretrained(folder)
    # Laid out as Prettier would, which must not change its hash.
    vocabulary = json.dumps({word: i for i, word in enumerate(WORDS)}, indent=2)
    (folder / "vocab.json").write_text(vocabulary + "\n")


def sound() -> np.typing.NDArray[np.float32]:
    """The tests make it too. Its length is not a whole number of frames."""
    i = np.arange(RATE_HZ + 123.0)
    return np.asarray(0.1 * np.sin(i * i / 20000) + 0.003 * np.sin(i * i), np.float32)


if __name__ == "__main__":
    OUT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        write_model(Path(scratch), SEED)
        export(Path(scratch), OUT, "earshot/toy", "main")
        for file in (WEIGHTS, "vocab.json"):
            shutil.copyfile(Path(scratch, file), OUT / file)
        found = Original(Path(scratch))(sound())
    expected = {
        "beam": found.beam,
        "perToken": found.log_probabilities_per_token,
        "english": found.english,
        # Every seventh value, which takes in every row and column.
        "layers": {
            k: x.ravel()[::7].astype(float).round(5).tolist() for k, x in found.layers.items()
        },
    }
    (OUT / "expected.json").write_text(json.dumps(expected) + "\n")
