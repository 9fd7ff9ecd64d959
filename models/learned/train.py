"""Trains a predictor of words understood, and writes it with a card. See docs/learned.md."""

import argparse
import math
from pathlib import Path

from ..training.loop import begin
from .card import card
from .configurations import CONFIGURATIONS, Configuration
from .descent import Network
from .export import export
from .sources import digest, from_corpus, from_listening_test, remixer

# The recogniser takes no more at once.
MOST_PIECE_SECONDS = 30


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("configuration", help=f"{', '.join(CONFIGURATIONS)}, or HEAD:FEATURE,FEATURE")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--corpus", type=Path, help="makes model-labelled scenes from this")
    source.add_argument("--sounds", type=Path, help="a folder or manifest, as for `earshot batch`")
    add("--stagings", type=int, default=4500, help="with --corpus: each gives nine examples")
    add("--responses", type=Path, nargs="+", help="the scores, as for `earshot calibrate`")
    add("--reference", type=Path, help="the folder of clean speech")
    add("--listeners", type=Path, help="a Clarity challenge's audiograms")
    add("--traits", type=Path, help="a table of listener, ssq, ghabp and dtt")
    add("--model-labelled", action="store_true", help="the card says that no one gave the scores")
    add("--recogniser", type=Path, help="its folder")
    add("--allow-download", action="store_true", help="of the recogniser, from huggingface.co")
    add("--seed", type=int, default=0)
    add("--threads", type=int, default=1, help="with --corpus, they make the scenes too")
    add("--work", type=Path, default=Path("build/training"), help="keeps the features")
    add("--out", type=Path, required=True, help="the ONNX file; its card gets the ending .md")
    args = parser.parse_args()
    if args.sounds and not args.responses:
        parser.error("--sounds needs --responses")
    if args.sounds and args.configuration == "shipped":
        parser.error("shipped needs --corpus; for these sounds try cnn:levels,thresholds")
    if args.corpus and not (args.corpus / "index.tsv").is_file():
        parser.error(f"{args.corpus} has no index.tsv")
    if args.out.suffix != ".onnx" or not args.out.parent.is_dir():
        parser.error("--out must end in .onnx, in a folder that exists")
    return args


def run_folder(args: argparse.Namespace) -> Path:
    """For checkpoints, from which the same command resumes."""
    return Path(args.work / f"run-{digest([str(args.corpus), args.stagings, args.seed])}")


def main() -> None:
    args = arguments()
    configuration = Configuration(args.configuration)
    begin(args)
    source = from_corpus if args.corpus else from_listening_test
    data = source(args, configuration.features)
    learn = configuration.learner(lambda: remixer(args, data.training), run_folder(args))
    model = learn(data.training, data.validation)

    longest = max(example["seconds"] for example in data.training)
    usual_seconds = min(math.ceil(1.5 * longest), MOST_PIECE_SECONDS)
    piece_seconds = getattr(model, "piece_seconds", usual_seconds)
    # A forest's thresholds would not survive rounding.
    file = export(model, data.training[0], piece_seconds, halves=isinstance(model, Network))
    args.out.write_bytes(file)
    text = card(args.out.name, configuration.formula, file, data)
    args.out.with_suffix(".md").write_text(text, encoding="utf-8")
    print(text)


if __name__ == "__main__":
    main()
