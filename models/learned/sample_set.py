"""Writes a small model-labelled listening test in the Clarity challenges' layout.

The audiograms and traits are made up, and each score is Earshot's HASPI-based figure.
"""

import argparse
import csv
import json
from itertools import product
from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator
from torch import Tensor

from ..training.corpus import Corpus
from ..training.sound import RATE_HZ, pascals
from . import scenes
from .extractor import Extractor, Json

LISTENERS, SENTENCES = 21, 12
FULL_SCALE_DB_SPL = 100
SYSTEMS: list[Json | None] = [None] + [
    {"method": method, "speed": "fast", "trimDb": 0}
    for method in ("nal-r", "nal-rp", "half-gain", "fig6", "camfit")
]


def listener(rng: Generator, *, binaural: bool) -> Json:
    levels = np.array(scenes.audiogram(rng)["levelsDbHl"]) * 0.7 + 5
    left, right = (
        {"frequenciesHz": scenes.AUDIOGRAM_HZ, "levelsDbHl": (levels + db).round().tolist()}
        for db in rng.uniform(-5, 10, 2) * binaural
    )
    return {"left": left, "right": right}


def write_listeners(rng: Generator, listeners: dict[str, Json], out: Path) -> None:
    audiograms, traits = {}, [["listener", "ssq", "ghabp", "dtt"]]
    for name, ears in listeners.items():
        levels = {f"audiogram_levels_{side[0]}": ear["levelsDbHl"] for side, ear in ears.items()}
        audiograms[name] = {"name": name, "audiogram_cfs": scenes.AUDIOGRAM_HZ, **levels}
        loss = np.mean(list(levels.values()))
        scores = rng.normal([8 - loss / 20, 20 + loss / 2, loss / 8 - 11], [1, 10, 1])
        traits.append([name, *["" if rng.random() < 0.25 else f"{x:.1f}" for x in scores]])
    (out / "listeners.json").write_text(json.dumps(audiograms), encoding="utf-8")
    with (out / "traits.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(traits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--work", type=Path, default=Path("build/training"))
    args = parser.parse_args()
    rng, extractor = np.random.default_rng(0), Extractor()
    corpus = Corpus(args.corpus, args.work / "audio", "train")

    def write(folder: str, name: str, ears: Tensor) -> None:
        (args.out / folder).mkdir(parents=True, exist_ok=True)
        samples = np.asarray(ears).T / pascals(FULL_SCALE_DB_SPL)
        soundfile.write(args.out / folder / f"{name}.wav", samples, RATE_HZ, "FLOAT")

    listeners = {f"L{200 + i:04}": listener(rng, binaural=i % 3 == 0) for i in range(LISTENERS)}
    sentences = [corpus.speech(rng, scenes.FRAMES) for _ in range(SENTENCES)]
    responses = []
    for index, (name, system) in enumerate(product(listeners, range(len(SYSTEMS)))):
        noise, snr_db = corpus.noise(rng, scenes.FRAMES), rng.uniform(-16, 14)
        # Where the ears are alike so is the sound, which spares the recogniser most of its work.
        room = scenes.room(rng) if listeners[name]["left"] != listeners[name]["right"] else None
        staging = {
            "speech": scenes.one_of(rng, sentences),
            "levelDbSpl": 65,
            "ears": [0, 1],
            "scenes": [{"noise": noise, "snrDb": snr_db, "room": room}],
            "hearings": [{"listener": listeners[name], "aid": SYSTEMS[system]}],
        }
        (found,) = extractor.ask({"staging": staging, "features": [], "withSounds": True})
        signal = f"S{index:05}_{name}_E{system + 1:03}"
        write("HA_outputs", signal, found["sounds"][0])
        write("scenes", f"S{index:05}_target_anechoic", found["sounds"][1])
        responses.append({"signal": signal, "correctness": found["words"]})
    (args.out / "responses.json").write_text(json.dumps(responses), encoding="utf-8")
    write_listeners(rng, listeners, args.out)


if __name__ == "__main__":
    main()
