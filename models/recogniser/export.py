"""Writes the recogniser's graphs and description, for a Whisper folder from the hub."""

import argparse
import hashlib
import json
from pathlib import Path
from typing import Any

from .whisper import Whisper

WEIGHTS = "model.safetensors"
# Each hypothesis of a beam of five may end, or go on in five ways.
CANDIDATES = 6


def fingerprint(path: Path) -> dict[str, Any]:
    content = path.read_bytes()
    return {"name": path.name, "bytes": len(content), "sha256": hashlib.sha256(content).hexdigest()}


def describe(folder: Path, graph: Whisper) -> dict[str, Any]:
    config = graph.config
    generation = json.loads((folder / "generation_config.json").read_text())
    languages = {name.strip("<|>"): token for name, token in generation["lang_to_id"].items()}
    no_timestamps = generation["no_timestamps_token_id"]
    return {
        "weights": fingerprint(folder / WEIGHTS),
        "vocabulary": fingerprint(folder / "vocab.json"),
        "embeddingsOffset": graph.place("model.decoder.embed_tokens.weight")[0],
        "width": graph.width,
        "pastShape": [2 * config["decoder_layers"], 1, graph.heads, 0, graph.depth],
        "tokens": {
            "count": config["vocab_size"],
            "end": generation["eos_token_id"],
            "start": generation["decoder_start_token_id"],
            "task": [generation["task_to_id"]["transcribe"], no_timestamps],
            "noSpeech": no_timestamps - 1,
            "languages": languages,
            "never": generation["suppress_tokens"],
            "neverFirst": generation["begin_suppress_tokens"],
        },
    }


def export(folder: Path, out: Path, repository: str, revision: str) -> None:
    config = json.loads((folder / "config.json").read_text())
    encoder, decoder = (Whisper(folder / WEIGHTS, config) for _ in range(2))
    encoder.build_encoder()
    encoder.save(out / "encoder.onnx")
    decoder.build_decoder(CANDIDATES)
    decoder.save(out / "decoder.onnx")
    description = {"repository": repository, "revision": revision, **describe(folder, decoder)}
    (out / "model.json").write_text(json.dumps(description) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--repository", default="openai/whisper-tiny")
    parser.add_argument("--revision", default="169d4a4341b33bc18d8881c4b69c2e104e1cc0af")
    arguments = parser.parse_args()
    export(arguments.folder, Path(__file__).parent, arguments.repository, arguments.revision)
