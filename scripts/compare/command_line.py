"""The command line's `process` and `score`, and RNNoise, called through command-line.ts."""

import json

import numpy as np
import soundfile

from .earshot import FULL_SCALE_DB, Sound
from .node_script import NodeScript

CALIBRATION = ("--full-scale", str(FULL_SCALE_DB))
# Puts 65 dB SPL at −26 dBFS, the usual level of the recordings that RNNoise is given.
RNNOISE_GAIN = 10 ** (9 / 20)


class CommandLine:
    """Sounds are [frames] or [frames, 2]. `cpu_seconds` is that of the last command."""

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self.cpu_seconds = 0.0
        self.script = NodeScript("command-line.ts")

    def file(self, name: str, sound: Sound | None = None) -> str:
        path = str(self.script.folder / name)
        if sound is not None:
            soundfile.write(path, sound, self.rate, "FLOAT")
        return path

    def run(self, *words: str) -> str:
        printed, self.cpu_seconds = self.script.ask(words)
        return str(printed)

    def through(self, command: str, x: Sound, *options: str) -> Sound:
        self.run(command, self.file("in.wav", x), self.file("out.wav"), *options)
        return np.asarray(soundfile.read(self.file("out.wav"))[0])

    def process(self, x: Sound, *options: str) -> Sound:
        return self.through("process", x, *options, *CALIBRATION)

    def denoise(self, x: Sound, name: str) -> Sound:
        """By a name that --denoiser takes, or "rnnoise" or "microphone"."""
        if name == "rnnoise":
            return self.through(name, x * RNNOISE_GAIN) / RNNOISE_GAIN
        return (
            self.through(name, x) if name == "microphone" else self.process(x, "--denoiser", name)
        )

    def score(self, measure: str, reference: Sound, x: Sound, *options: str) -> float:
        files = self.file("in.wav", x), "--reference", self.file("reference.wav", reference)
        printed = self.run("score", *files, "--metric", measure, "--json", *options, *CALIBRATION)
        return float(json.loads(printed)[measure])
