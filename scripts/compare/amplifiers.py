"""The thesis's second stage: amplifiers behind the binaural denoiser, for a listener's left ear."""

import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np

from models.training.sound import pascals
from models.training.waveform_model import WaveformModel

from . import binaural_scenes
from .command_line import CommandLine
from .denoisers import SNRS_DB, print_table
from .earshot import FULL_SCALE_DB, Sound
from .material import Material, arguments

PASCALS = pascals(FULL_SCALE_DB)
COLUMNS = ["STOI after the loss", "Level after the loss, against typical hearing, dB", "HASPI"]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--listener", default="N3")
    parser.add_argument("--tasnet", type=Path, help="from `python -m models.amplifier.train`")
    args = parser.parse_args()
    earshot, listener = CommandLine(binaural_scenes.RATE), ("--listener", args.listener)
    aids = {"NAL-R": "nal-r"}
    for method in ("dhasp-stoi", "dhasp"):
        fit = ["fit", *listener, "--method", method, "--denoiser", "neural", "--json"]
        path = aids[f"FIR, {method}"] = earshot.file(f"{method}.json")
        Path(path).write_bytes(subprocess.check_output(["node", "dist/node/earshot.js", *fit]))

    def amplified(x: Sound) -> dict[str, Sound]:
        outputs = {
            n: earshot.process(x, *listener, "--aid", aid, "--no-loss") for n, aid in aids.items()
        }
        if args.tasnet:
            outputs["Conv-TasNet"] = (
                WaveformModel(args.tasnet)((PASCALS * x[None]).astype(np.float32))[0] / PASCALS
            )
        return outputs

    rows: dict[str, list[list[float]]] = defaultdict(list)
    for drawn in binaural_scenes.scenes(args.corpus, Material(args.corpus, args.seed), SNRS_DB, 2):
        scene = binaural_scenes.in_free_field(args.corpus, drawn)
        clean = scene.reference[:, 0]
        for name, aided in amplified(earshot.denoise(scene.noisy, "neural")[:, 0]).items():
            heard = earshot.process(aided, *listener)
            level_db = 20 * np.log10(heard.std() / clean.std())
            haspi = earshot.score("haspi", clean, aided, *listener)
            rows[name].append([earshot.score("stoi", clean, heard), level_db, haspi])
    cells = {name: [f"{x:.3f}" for x in np.mean(row, axis=0)] for name, row in rows.items()}
    print_table([args.listener, *COLUMNS], cells)


if __name__ == "__main__":
    main()
