"""The recogniser against transformers, and its measures against noise, loss and other models."""

import csv
import os
import subprocess
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
import soundfile
from scipy import stats

from .earshot import FULL_SCALE_DB, Sound
from .material import Material, arguments, at_level, read
from .node_script import NodeScript

RATE = 16000
EARSHOT = "dist/node/earshot.js"
CALIBRATION = ("--full-scale", str(FULL_SCALE_DB))
RECOGNISED = ["asr-words", "asr-similarity", "asr-confidence", "asr-entropy"]
PARTS = ["asr-similarity-encoder", "asr-similarity-front-end"]
# Each condition's SNR in dB, listener and fitting.
CONDITIONS: dict[str, tuple[float | None, str, str | None]] = {
    "quiet": (None, "normal", None),
    **{f"{snr:+} dB": (snr, "normal", None) for snr in (10, 5, 0, -5, -10)},
    **{loss: (None, loss, None) for loss in ("N2", "N3", "N4", "N5")},
    **{f"{loss} aided": (None, loss, "nal-rp") for loss in ("N3", "N4", "N5")},
}
NOISES = ["cafeteria-cafe", "babble-mixed-06-talkers", "traffic-city", "domestic-vacuum-cleaner-1"]


def write(path: Path, x: Sound) -> str:
    soundfile.write(path, x, RATE, "FLOAT")
    return str(path)


def transcripts(corpus: Path) -> dict[str, str]:
    with (corpus / "speech/test/transcripts.tsv").open() as file:
        return {row["file"]: row["transcript"] for row in csv.DictReader(file, delimiter="\t")}


def batch(
    options: Namespace, rows: list[dict[str, str]], metrics: list[str], folder: Path
) -> dict[str, Sound]:
    """Each metric's values. One that was refused is NaN."""
    with (folder / "sounds.csv").open("w") as file:
        table = csv.DictWriter(file, list(rows[0]))
        table.writeheader()
        table.writerows(rows)
    command = [EARSHOT, "batch", file.name, "--metric", ",".join(metrics), *CALIBRATION]
    command += ["--recogniser", options.whisper, "--jobs", "1"]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout
    (folder / "scores.csv").write_text(printed)
    results = list(csv.DictReader(printed.splitlines()))
    names = list(results[0])[1:-2]
    return {name: np.array([float(row[name] or "nan") for row in results]) for name in names}


def fidelity(options: Namespace, material: Material, folder: Path) -> None:
    from transformers import WhisperTokenizer

    from models.recogniser.original import Original

    original, ours = Original(options.whisper), NodeScript("recogniser.ts")
    tokenizer = WhisperTokenizer.from_pretrained(options.whisper)
    same, errors = 0, dict[str, float]()
    for path in material.sentences:
        expected = original(soundfile.read(path, dtype="float32")[0])
        expected_text = tokenizer.decode(expected.beam[0], skip_special_tokens=True).strip()
        request = {"file": path, "out": folder / "states", "recogniser": options.whisper}
        text = ours.ask({key: str(value) for key, value in request.items()})
        if text != expected_text:
            print(f"{path.name} differs:\n  {text}\n  {expected_text}")
            continue
        same += 1
        for name, states in expected.layers.items():
            found = np.fromfile(folder / f"states.{name}", np.float32).reshape(states.shape)
            error = float(np.linalg.norm(found - states) / np.linalg.norm(states))
            errors[name] = max(errors.get(name, 0), error)
    print(f"The same transcript as transformers for {same} of {len(material.sentences)} sentences")
    print("Largest relative RMS error:", *(f"{name} {x:.1e}" for name, x in errors.items()))


def word_scorer(folder: Path) -> Callable[[Sound, str], float]:
    from transformers import Wav2Vec2ForCTC, Wav2Vec2Processor

    processor = Wav2Vec2Processor.from_pretrained(folder)
    model = Wav2Vec2ForCTC.from_pretrained(folder).eval().requires_grad_(False)

    def score(x: Sound, said: str) -> float:
        logits = model(processor(x, sampling_rate=RATE, return_tensors="pt").input_values).logits
        heard = processor.batch_decode(logits.argmax(-1))[0]
        runs = SequenceMatcher(None, said.split(), heard.split()).get_matching_blocks()
        return sum(run.size for run in runs) / len(said.split())

    return score


def conditions(options: Namespace, material: Material, folder: Path) -> None:
    said = transcripts(material.corpus)
    short = [path for path in material.sentences if 4 < soundfile.info(path).duration < 6]
    chosen = [short[round(i)] for i in np.linspace(0, len(short) - 1, options.sentences)]
    ear, wav2vec = NodeScript("recogniser.ts"), word_scorer(options.wav2vec)
    noises = [path.stem for path in material.noises]
    rows, peer = [], []
    for i, path in enumerate(chosen):
        speech = at_level(read(path, RATE), 65)
        noise = material.noise(RATE, len(speech), 65, noises.index(NOISES[i % len(NOISES)]))
        reference = write(folder / f"{i}.wav", speech)
        for j, (snr, listener, aid) in enumerate(CONDITIONS.values()):
            mixture = speech if snr is None else speech + noise * 10 ** (-snr / 20)
            file = write(folder / f"{i}-{j}.wav", mixture)
            if aid:
                fitting = ["--listener", listener, "--aid", aid, "--no-loss", *CALIBRATION]
                subprocess.run(
                    [EARSHOT, "process", file, file, *fitting], check=True, capture_output=True
                )
            given = {"file": file, "listener": listener}
            rows.append({**given, "reference": reference, "words": said[path.name]})
            ear.ask({**given, "out": str(folder / "heard.wav"), "fullScaleDbSpl": FULL_SCALE_DB})
            peer.append(wav2vec(soundfile.read(folder / "heard.wav")[0], said[path.name]))
    values = batch(options, rows, [*RECOGNISED, *options.beside.split(","), "haspi"], folder)
    values["wav2vec 2.0"] = np.array(peer)
    np.savetxt(folder / "wav2vec.txt", peer)
    names = [*RECOGNISED, *PARTS, *options.beside.split(","), "haspi", "wav2vec 2.0"]
    print(f"Means of {len(chosen)} sentences\n| | {' | '.join(CONDITIONS)} |")
    for name in names:
        means = values[name].reshape(len(chosen), -1).mean(axis=0)
        print(f"| {name} | {' | '.join(f'{mean:.2f}' for mean in means)} |")
    print(f"Pearson and Spearman over {len(rows)} sounds\n| | HASPI | wav2vec 2.0 |")
    for name in names[:-1]:
        pairs = [(values[name], values[other]) for other in names[-2:]]
        cells = [f"{stats.pearsonr(*xy)[0]:.2f}, {stats.spearmanr(*xy)[0]:.2f}" for xy in pairs]
        print(f"| {name} | {' | '.join(cells)} |")


def noise_alone(options: Namespace, material: Material, folder: Path) -> None:
    rows = [
        {"file": write(folder / f"{path.stem}.wav", material.noise(RATE, 5 * RATE, 65, i))}
        for i, path in enumerate(material.noises)
    ]
    values = batch(options, rows, ["asr-confidence", "asr-entropy"], folder)
    print(f"{np.sum(values['asr-confidence'] == 0)} of {len(rows)} noises hold no speech")
    for name, x in values.items():
        print(f"Highest {name}: {x.max():.2f}, for {material.noises[x.argmax()].stem}")


def speed(options: Namespace, material: Material, folder: Path) -> None:
    """The whole command, from its start: medians of three runs."""
    speech = material.speech(RATE, seconds=5)
    noisy = speech + material.noise(RATE, len(speech), 55, 7)
    mono, clean = write(folder / "mono.wav", noisy), write(folder / "clean.wav", speech)
    stereo = write(folder / "stereo.wav", material.placed(noisy, RATE).T)
    every = ["--reference", clean, "--metric", ",".join(RECOGNISED)]
    for name, words in {
        "confidence and entropy": [mono, "--metric", "asr-confidence,asr-entropy"],
        "all four": [mono, *every],
        "all four, two ears": [stereo, *every],
    }.items():
        runs = []
        for _ in range(3):
            command = [
                EARSHOT,
                "score",
                *words,
                "--listener",
                "N2",
                "--recogniser",
                options.whisper,
            ]
            started = time.perf_counter()
            usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)[2]
            cpu = usage.ru_utime + usage.ru_stime
            runs.append((time.perf_counter() - started, cpu, usage.ru_maxrss * 1024 / 1e6))
        print("{}: {:.1f} s, {:.1f} s of CPU, {:.0f} MB".format(name, *np.median(runs, axis=0)))


# A child's peak memory is never under its parent's, so speed comes before PyTorch is imported.
STEPS = {step.__name__: step for step in (speed, fidelity, conditions, noise_alone)}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--whisper", type=Path, required=True, help="openai/whisper-tiny's folder")
    parser.add_argument("--wav2vec", type=Path, help="facebook/wav2vec2-base-960h's folder")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=list(STEPS))
    parser.add_argument("--sentences", type=int, default=8, help="for each condition")
    parser.add_argument("--beside", default="learned,srmr", help="other metrics to report")
    parser.add_argument("--keep", type=Path, help="a folder to leave the sounds and scores in")
    chosen_options = parser.parse_args()
    if "conditions" in chosen_options.only and not chosen_options.wav2vec:
        parser.error("the conditions need --wav2vec")
    for step_name in chosen_options.only:
        with tempfile.TemporaryDirectory() as scratch:
            drawn = Material(chosen_options.corpus, chosen_options.seed)
            STEPS[step_name](chosen_options, drawn, Path(chosen_options.keep or scratch).resolve())
