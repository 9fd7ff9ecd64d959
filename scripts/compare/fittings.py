"""Unaided, NAL-R and DHASP for the ten standard audiograms, on speech that DHASP never saw."""

import json
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from . import peers
from .earshot import FREQUENCIES_HZ, Earshot, Sound
from .material import Material, arguments

PRESETS = ("N1", "N2", "N3", "N4", "N5", "N6", "N7", "S1", "S2", "S3")
NOISES = ("babble-mixed-06-talkers", "cafeteria-cafe", "traffic-train-passing")
GAIN_HZ = (250, 500, 1000, 2000, 4000, 6000)
RATE = 24000
Curve = dict[str, list[float]]
Haspi = Callable[[str, Sound, Sound, int, tuple[float, ...]], float]


@cache
def command(*words: str) -> Curve:
    """The left ear of what the command line prints."""
    run = subprocess.run(
        ["node", "dist/node/earshot.js", *words, "--json"], capture_output=True, check=True
    )
    left: Curve = json.loads(run.stdout)["left"]
    return left


def at(curve: Curve, key: str, hz: tuple[int, ...]) -> Sound:
    return np.asarray(np.interp(np.log(hz), np.log(curve["frequenciesHz"]), curve[key]))


def a_weighted_db(x: Sound) -> float:
    f2 = np.fft.rfftfreq(len(x), 1 / RATE) ** 2
    weight = f2**2 / ((f2 + 20.6**2) * np.sqrt((f2 + 107.7**2) * (f2 + 737.9**2)) * (f2 + 12194**2))
    return float(10 * np.log10(np.sum(np.abs(np.fft.rfft(x) * weight) ** 2) + 1e-300))


@dataclass
class Judge:
    """Holds pairs of clean and heard speech: each sentence in quiet, then in each noise."""

    earshot: Earshot
    haspi_of: Haspi
    pairs: list[tuple[Sound, Sound]]

    def haspi(self, levels: tuple[float, ...], fitting: Curve | None, gain_db: float = 0) -> Sound:
        """In quiet, and in noise."""
        gain, scores = 10 ** (gain_db / 20), []
        for clean, heard in self.pairs:
            aided = self.earshot.render(heard * gain, RATE, fitting=fitting)
            scores.append(self.haspi_of("haspi", clean * gain, aided, RATE, levels))
        table = np.reshape(scores, (-1, 1 + len(NOISES)))
        return np.array([table[:, 0].mean(), table[:, 1:].mean()])

    def simulated(self, levels: tuple[float, ...], fitting: Curve) -> tuple[Sound, float]:
        """dB(A) over typical hearing in quiet and in each noise, and the mean ESTOI."""
        outputs = [
            self.earshot.render(heard, RATE, levels, fitting=fitting, simulate=True)
            for _, heard in self.pairs
        ]
        kinds = 1 + len(NOISES)
        inputs = [heard for _, heard in self.pairs]
        louder = [
            a_weighted_db(np.concatenate(outputs[i::kinds]))
            - a_weighted_db(np.concatenate(inputs[i::kinds]))
            for i in range(kinds)
        ]
        estoi = [
            self.earshot.score("estoi", clean, y, RATE)
            for (clean, _), y in zip(self.pairs, outputs, strict=True)
        ]
        return np.array(louder), float(np.mean(estoi))


def plot(rows: dict[str, tuple[Sound, Sound, Sound]], path: Path) -> None:
    figure, axes = plt.subplots(2, 1, figsize=(8, 5.2), sharex=True, layout="constrained")
    for column, (axis, title) in enumerate(
        zip(axes, ("In quiet", "In noise, +5 dB SNR"), strict=True)
    ):
        for i, (name, colour) in enumerate(
            [("Unaided", "#b9c0c7"), ("NAL-R", "#e69f00"), ("DHASP", "#0b6e75")]
        ):
            axis.bar(
                np.arange(len(rows)) + 0.27 * (i - 1),
                [row[i][column] for row in rows.values()],
                0.27,
                label=name,
                color=colour,
            )
        axis.set(
            title=title,
            ylabel="HASPI v2",
            ylim=(0, 1),
            xticks=range(len(rows)),
            xticklabels=list(rows),
        )
    figure.legend(
        *axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False
    )
    figure.savefig(path, dpi=110)


def compare_linear(judge: Judge, method: str, picture: Path | None) -> None:
    print(
        "| | Quiet: unaided | NAL-R | DHASP | Noise: unaided | NAL-R | DHASP "
        "| Loudness over limit, dB(A) | Steepest departure, dB | ESTOI change | Seconds |"
    )
    print("|---" * 11 + "|")
    rows = {}
    for preset in PRESETS:
        levels = tuple(at(command("listener", preset), "levelsDbHl", FREQUENCIES_HZ))
        prescribed = command("fit", "--listener", preset, "--method", "nal-r")
        started = time.monotonic()
        optimised = command("fit", "--listener", preset, "--method", method)
        seconds = time.monotonic() - started
        rows[preset] = (
            judge.haspi(levels, None),
            judge.haspi(levels, prescribed),
            judge.haspi(levels, optimised),
        )
        (old_db, old_estoi), (new_db, new_estoi) = (
            judge.simulated(levels, prescribed),
            judge.simulated(levels, optimised),
        )
        departure = at(optimised, "gainsDb", GAIN_HZ) - at(prescribed, "gainsDb", GAIN_HZ)
        scores = " | ".join(f"{score:.2f}" for score in np.transpose(rows[preset]).flat)
        print(
            f"| {preset} | {scores} | {np.max(new_db - np.maximum(old_db, 0)):+.1f} "
            f"| {np.abs(np.diff(departure)).max():.1f} "
            f"| {new_estoi - old_estoi:+.3f} | {seconds:.1f} |",
            flush=True,
        )
    print(
        "| Mean | "
        + " | ".join(f"{score:.2f}" for score in np.mean(list(rows.values()), axis=0).T.flat)
        + " | | | | |"
    )
    if picture:
        plot(rows, picture)


def compare_compressive(judge: Judge) -> None:
    methods = ("camfit", "fig6", "dhasp-compressive")
    print(
        "\nHASPI over 50, 65 and 80 dB SPL, in quiet / in noise\n\n| | "
        + " | ".join(methods)
        + " |\n"
        + "|---" * 4
        + "|"
    )
    table = []
    for preset in PRESETS:
        levels = tuple(at(command("listener", preset), "levelsDbHl", FREQUENCIES_HZ))
        fittings = [command("fit", "--listener", preset, "--method", method) for method in methods]
        table.append(
            [np.mean([judge.haspi(levels, f, db) for db in (-15, 0, 15)], axis=0) for f in fittings]
        )
        print(
            f"| {preset} | "
            + " | ".join(f"{quiet:.2f} / {noise:.2f}" for quiet, noise in table[-1])
            + " |",
            flush=True,
        )
    print(
        "| Mean | "
        + " | ".join(f"{quiet:.2f} / {noise:.2f}" for quiet, noise in np.mean(table, axis=0))
        + " |"
    )


def compare_in_every_noise(earshot: Earshot, material: Material) -> None:
    """The benefit depends on the noise, so this takes them all, each with a passage of its own."""
    pairs = []
    for index in range(len(material.noises)):
        clean = material.speech(RATE, seconds=3)
        pairs.append((clean, clean + material.noise(RATE, len(clean), 60, index)))
    gains = []
    for preset in PRESETS:
        levels = tuple(at(command("listener", preset), "levelsDbHl", FREQUENCIES_HZ))
        old, new = (
            np.array(
                [
                    earshot.score("haspi", x, earshot.render(y, RATE, fitting=f), RATE, levels)
                    for x, y in pairs
                ]
            )
            for f in (
                command("fit", "--listener", preset, "--method", m) for m in ("nal-r", "dhasp")
            )
        )
        gains.append(new - old)
    by_noise = np.mean(gains, axis=0)
    print(
        f"\nOver NAL-R in all {len(pairs)} noises: {by_noise.mean():+.3f}, "
        f"from {by_noise.min():+.2f} to {by_noise.max():+.2f} by noise;",
        ", ".join(f"{name} {np.mean(g):+.2f}" for name, g in zip(PRESETS, gains, strict=True)),
    )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--sentences", type=int, default=4)
    parser.add_argument("--method", default="dhasp")
    parser.add_argument("--plot", type=Path)
    parser.add_argument(
        "--quick", action="store_true", help="judge by Earshot's HASPI, not pyclarity's"
    )
    args = parser.parse_args()
    earshot, material = Earshot(), Material(args.corpus, args.seed)
    noises = [[path.stem for path in material.noises].index(name) for name in NOISES]
    pairs = []
    for _ in range(args.sentences):
        clean = material.speech(RATE, seconds=3)
        pairs += [
            (clean, clean),
            *((clean, clean + material.noise(RATE, len(clean), 60, i)) for i in noises),
        ]
    compare_linear(
        Judge(earshot, earshot.score if args.quick else peers.score, pairs), args.method, args.plot
    )
    # Nine times as many scores, so these are by Earshot's HASPI.
    compare_compressive(Judge(earshot, earshot.score, pairs))
    compare_in_every_noise(earshot, material)


if __name__ == "__main__":
    main()
