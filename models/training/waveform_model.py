"""Runs an exported waveform model. It needs ONNX Runtime, and not PyTorch."""

from pathlib import Path

import numpy as np
import onnxruntime

from .sound import Samples


class WaveformModel:
    """Takes a whole sound [channels, samples] in pascals, and removes the delay."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(path, options)
        metadata = self.session.get_modelmeta().custom_metadata_map
        self.hop, self.delay = int(metadata["hop"]), int(metadata["delay"])

    def __call__(self, x: Samples) -> Samples:
        frames = x.shape[1]
        padded = np.pad(x, ((0, 0), (0, self.delay + -(frames + self.delay) % self.hop)))
        state = np.zeros(self.session.get_inputs()[1].shape, np.float32)
        (y,) = self.session.run(["enhanced"], {"audio": padded[None], "state": state})
        return np.asarray(y[0, :, self.delay : self.delay + frames])
