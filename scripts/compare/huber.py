"""The experiment of Huber, Parsa and Scollie (2014): five settings of frequency compression and two
anchors, through every quality measure. Their listeners rated the 2 kHz cut-off worst of the five;
this fails if the measure that they recommend does not."""

from collections import defaultdict

import numpy as np
from scipy import signal

from .earshot import NORMAL, Earshot, Sound
from .material import Material, arguments, resample

RATE = 32000
# Cut-off and ratio.
SETTINGS = ((4000, 2), (3000, 2), (3000, 6), (3000, 10), (2000, 2))
COLUMNS = (*(f"{hz // 1000}k {ratio}:1" for hz, ratio in SETTINGS), "low-pass", "clipped")
WIDEBAND = "psm,psm-fb,qc,hasqi,moore-rnonlin,moore-d,lpd"
# The paper takes these at 4 kHz bandwidth.
NARROWBAND = "isd,lar,llr,wssd"
DISTANCES = {"moore-d", "lpd", *NARROWBAND.split(",")}
# A sloping loss, aided, for the paper's versions of PSM and qc that know hearing loss.
SLOPING = (20.0, 25.0, 35.0, 55.0, 65.0, 75.0, 80.0, 80.0)


def conditions(earshot: Earshot, x: Sound, levels: tuple[float, ...]) -> list[Sound]:
    """The reference, then a sound for each column. All pass through the aid."""

    def aided(sound: Sound, **more: object) -> Sound:
        return earshot.render(sound, RATE, levels, aid="half-gain", **more)

    low_pass = signal.sosfilt(signal.butter(10, 2000, fs=RATE, output="sos"), x)
    ceiling = 0.25 * np.abs(x).max()
    return [
        aided(x),
        *(
            aided(x, lowering={"kind": "compression", "cutoffHz": hz, "ratio": ratio})
            for hz, ratio in SETTINGS
        ),
        aided(low_pass),
        aided(np.clip(x, -ceiling, ceiling)),
    ]


def pesq_of(reference: Sound, x: Sound) -> dict[str, float]:
    """Only here, and only if it is installed: its licence keeps it out of Earshot."""
    try:
        from pesq import pesq
    except ModuleNotFoundError:
        return {}
    return {"pesq": pesq(16000, resample(reference, RATE, 16000), resample(x, RATE, 16000), "wb")}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--passages", type=int, default=4)
    args = parser.parse_args()
    earshot, material = Earshot(), Material(args.corpus, args.seed)
    table: dict[str, Sound] = defaultdict(lambda: np.zeros(len(COLUMNS)))
    for _ in range(args.passages):
        clean = material.speech(RATE, seconds=6)
        reference, *sounds = conditions(earshot, clean, NORMAL)
        aided_reference, *aided = conditions(earshot, clean, SLOPING)
        for column, x in enumerate(sounds):
            narrow = (resample(reference, RATE, 8000), resample(x, RATE, 8000))
            impaired = earshot.scores(
                "psm,psm-fb,qc", aided_reference, aided[column], RATE, SLOPING
            )
            scores = (
                earshot.scores(WIDEBAND, reference, x, RATE)
                | earshot.scores(NARROWBAND, *narrow, 8000)
                | pesq_of(reference, x)
                | {f"{name}, with loss": value for name, value in impaired.items()}
            )
            for name, value in scores.items():
                table[name][column] += value / args.passages

    print(" " * 26 + "".join(f"{column:>9}" for column in COLUMNS) + "   worst of the five")
    worst = {}
    for name, row in table.items():
        five = row[: len(SETTINGS)]
        worst[name] = SETTINGS[np.argmax(five) if name in DISTANCES else np.argmin(five)]
        cells = "".join(f"{value:9.3f}" for value in row)
        print(f"{name:26}{cells}   {COLUMNS[SETTINGS.index(worst[name])]}")
    if not worst["psm"] == worst["psm, with loss"] == (2000, 2):
        raise SystemExit("PSM does not rate the 2 kHz cut-off worst.")


if __name__ == "__main__":
    main()
