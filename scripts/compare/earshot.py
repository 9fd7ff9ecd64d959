"""The WebAssembly build, called through bridge.ts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .node_script import NodeScript

Sound = NDArray[np.float64]

# Every sound here is calibrated so that an RMS of 1.0 is this many dB SPL.
FULL_SCALE_DB = 100.0
FREQUENCIES_HZ = (250, 500, 1000, 2000, 3000, 4000, 6000, 8000)
NORMAL = (0.0,) * len(FREQUENCIES_HZ)


@dataclass
class Earshot:
    """Audiograms are levels at FREQUENCIES_HZ. `cpu_seconds` is that of the last call."""

    cpu_seconds: float = 0.0

    def __post_init__(self) -> None:
        self.script = NodeScript("bridge.ts")

    def path(self, name: str, sound: Sound | None = None) -> str:
        path = self.script.folder / name
        if sound is not None:
            sound.astype(np.float32).tofile(path)
        return str(path)

    def call(
        self, x: Sound, rate: int, levels: tuple[float, ...], **request: object
    ) -> dict[str, float]:
        audiogram = {"frequenciesHz": FREQUENCIES_HZ, "levelsDbHl": levels}
        request |= {"input": self.path("input", x), "rateHz": rate, "audiogram": audiogram}
        reply = self.script.ask(request | {"fullScaleDbSpl": FULL_SCALE_DB})
        self.cpu_seconds = reply["cpuSeconds"]
        return dict(reply["values"])

    def render(
        self, x: Sound, rate: int, levels: tuple[float, ...] = NORMAL, **chain: object
    ) -> Sound:
        self.call(x, rate, levels, other=self.path("output"), **chain)
        return np.fromfile(self.path("output"), dtype=np.float32).astype(np.float64)

    def score(
        self,
        measure: str,
        reference: Sound,
        x: Sound,
        rate: int,
        levels: tuple[float, ...] = NORMAL,
    ) -> float:
        return self.scores(measure, reference, x, rate, levels)[measure]

    def scores(
        self,
        measures: str,
        reference: Sound,
        x: Sound,
        rate: int,
        levels: tuple[float, ...] = NORMAL,
    ) -> dict[str, float]:
        """With their parts. A sound with two ears has a row for each."""
        other = self.path("reference", reference)
        return self.call(x, rate, levels, measure=measures, other=other, channels=x.ndim)
