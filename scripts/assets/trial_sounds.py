"""Prepares web/trial/sounds: recorded digits, and sentences in one of Piper's synthetic voices."""

import argparse
import json
import subprocess
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice

from .sounds import VOICE_HZ, VOICES, speak, write

# `write` names its files from web/sounds.
FOLDER = "../trial/sounds"
G722_HZ = 16000


def make_digits(root: Path) -> None:
    """One file a digit. Earshot levels each as it loads it."""
    folder = next((root / "usr/share/asterisk/sounds").glob("en*/digits"))
    for digit in range(10):
        command = ["ffmpeg", "-v", "error", "-i", str(folder / f"{digit}.g722"), "-f", "f64le", "-"]
        x = np.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout)
        write(f"{FOLDER}/digit-{digit}", x, G722_HZ, 56)


def make_sentences() -> None:
    path = VOICES["higher"]
    hf_hub_download("rhasspy/piper-voices", f"{path}.onnx.json")
    voice = PiperVoice.load(hf_hub_download("rhasspy/piper-voices", f"{path}.onnx"))
    texts = json.loads(Path("web/trial/sounds/sentences.json").read_text(encoding="utf-8"))
    x, captions = speak(voice, texts, 0.1)
    for number, caption in enumerate(captions, 1):
        start, end = (round(float(str(caption[key])) * VOICE_HZ) for key in ("start", "end"))
        write(f"{FOLDER}/sentence-{number}", x[start:end], VOICE_HZ, 56)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="asterisk-core-sounds-en-g722, after dpkg -x")
    make_digits(parser.parse_args().root)
    make_sentences()


if __name__ == "__main__":
    main()
