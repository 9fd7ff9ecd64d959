"""The denoisers beside RNNoise, on the corpus's test split at −5, 0 and 5 dB SNR."""

from collections import defaultdict
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from pystoi import stoi

from . import binaural_scenes
from .command_line import CommandLine
from .earshot import Sound
from .material import Material, arguments, at_level, read

SNRS_DB = (-5, 0, 5)
ONE_MICROPHONE = ("rnnoise", "wiener", "neural", "microphone")
BINAURAL = ("rnnoise", "monaural", "directional", "mvdr", "mvdr-mask", "neural")
LISTENERS = ("N2", "N3", "N4")


def print_table(columns: list[str], rows: dict[str, list[str]]) -> None:
    print("\n| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|")
    for name, cells in rows.items():
        print(f"| {name} | " + " | ".join(cells) + " |", flush=True)


def si_sdr_db(clean: Sound, x: Sound) -> float:
    target = clean * (x @ clean) / (clean @ clean)
    return float(10 * np.log10((target @ target) / np.sum((x - target) ** 2)))


def one_microphone(material: Material, rate: int) -> None:
    earshot = CommandLine(rate)

    def quality(clean: Sound, x: Sound) -> Sound:
        return np.array([stoi(clean, x, rate, extended=True), si_sdr_db(clean, x)])

    gains: dict[str, list[Sound]] = defaultdict(list)
    passed: dict[str, list[float]] = defaultdict(list)
    for index in range(len(material.noises)):
        for snr_db in SNRS_DB:
            clean = material.speech(rate)
            noisy = clean + material.noise(rate, len(clean), 65 - snr_db, index)
            before = quality(clean, noisy)
            for name in ONE_MICROPHONE:
                gains[name].append(quality(clean, earshot.denoise(noisy, name)) - before)
        for name in ONE_MICROPHONE if index % 2 else ():
            passed[name].append(quality(clean, earshot.denoise(clean, name))[0])
    means = {name: np.mean(gains[name], axis=0) for name in ONE_MICROPHONE}
    print_table(
        [f"{len(gains['neural'])} mixtures", "ESTOI gain", "SI-SDR gain, dB", "Clean ESTOI"],
        {
            n: [f"{e:+.3f}", f"{db:+.1f}", f"{np.mean(passed[n]):.3f}"]
            for n, (e, db) in means.items()
        },
    )


def aided_haspi(material: Material) -> None:
    """Each noise once, at each SNR in turn, through NAL-R."""
    earshot = CommandLine(16000)
    scores: dict[str, list[list[float]]] = defaultdict(list)

    def haspi(clean: Sound, x: Sound, listener: str) -> float:
        aided = earshot.process(x, "--listener", listener, "--aid", "nal-r", "--no-loss")
        return earshot.score("haspi", clean, aided, "--listener", listener)

    for index in range(len(material.noises)):
        clean = material.speech(16000, seconds=4)
        noisy = clean + material.noise(16000, len(clean), 65 - SNRS_DB[index % 3], index)
        for name in ("none", "rnnoise", "neural"):
            denoised = earshot.denoise(noisy, name)
            scores[name].append([haspi(clean, denoised, listener) for listener in LISTENERS])
    rows = {name: [f"{x:.2f}" for x in np.mean(s, axis=0)] for name, s in scores.items()}
    print_table(["HASPI with NAL-R", *LISTENERS], rows)


def voicebank(corpus: Path) -> None:
    if not find_spec("pesq"):
        print("\nPESQ is skipped: see scripts/compare/optional-requirements.txt.")
        return
    from pesq import pesq

    earshot = CommandLine(16000)
    scores: dict[str, list[float]] = defaultdict(list)
    for path in sorted((corpus / "benchmark/clean").glob("*.flac")):
        clean, noisy = (
            read(path, 16000),
            at_level(read(corpus / "benchmark/noisy" / path.name, 16000), 65),
        )
        for name in ("none", "rnnoise", "neural"):
            scores[name].append(pesq(16000, clean, earshot.denoise(noisy, name), "wb"))
    rows = {name: [f"{np.mean(values):.2f}"] for name, values in scores.items()}
    print_table([f"{len(scores['none'])} VoiceBank pairs", "Wideband PESQ"], rows)


def binaural(corpus: Path, material: Material, names: tuple[str, ...], repeats: int) -> None:
    earshot = CommandLine(binaural_scenes.RATE)
    gains: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in names}
    for scene in binaural_scenes.scenes(corpus, material, SNRS_DB, repeats):
        before = earshot.score("mbstoi", scene.reference, scene.noisy)
        for name in names:
            after = earshot.score("mbstoi", scene.reference, earshot.denoise(scene.noisy, name))
            for group in ("All", f"{scene.room}, {scene.interferer}"):
                gains[name][group].append(after - before)
    rows = {name: [f"{np.mean(x):+.3f}" for x in groups.values()] for name, groups in gains.items()}
    print_table([f"MBSTOI gain, {12 * repeats} scenes", *gains[names[0]]], rows)


def cost(material: Material) -> None:
    """A minute at 48 kHz, with the reading and writing of files, once the code has warmed up."""
    earshot = CommandLine(48000)
    speech = material.speech(48000, seconds=60)
    ears = np.stack([speech + material.noise(48000, len(speech), 60) for _ in range(2)], axis=1)

    def timed(x: Sound, name: str) -> str:
        for _ in range(2):
            earshot.denoise(x, name)
        return f"{1000 * earshot.cpu_seconds / 60:.1f}"

    rows = {name: [timed(ears[:, 0], name), timed(ears, name)] for name in ONE_MICROPHONE[:3]}
    rows["mvdr"] = ["", timed(ears, "mvdr")]
    print_table(["CPU, ms for each second", "One microphone", "Two ears"], rows)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rate", type=int, default=48000, help="of the one-microphone mixtures")
    parser.add_argument("--repeats", type=int, default=3, help="of each kind of binaural scene")
    parser.add_argument("--only", choices=["one-microphone", "haspi", "pesq", "binaural", "cost"])
    args = parser.parse_args()
    if args.only in (None, "one-microphone"):
        one_microphone(Material(args.corpus, args.seed), args.rate)
    if args.only in (None, "haspi"):
        aided_haspi(Material(args.corpus, args.seed))
    if args.only in (None, "pesq"):
        voicebank(args.corpus)
    if args.only in (None, "binaural"):
        binaural(args.corpus, Material(args.corpus, args.seed), BINAURAL, args.repeats)
    if args.only in (None, "cost"):
        cost(Material(args.corpus, args.seed))


if __name__ == "__main__":
    main()
