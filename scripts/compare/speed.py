"""CPU time beside pyclarity and pystoi, one ear on one core. Run it on a quiet machine."""

import time
from collections.abc import Callable
from functools import partial

from . import peers
from .earshot import NORMAL, Earshot
from .material import Material, arguments
from .measure_peers import Case, hasqi, mbstoi

RATES_HZ = {
    "haspi": (24000, 48000),
    "hasqi": (48000,),
    "mbstoi": (44100,),
    "stoi": (16000, 48000),
    "estoi": (16000, 48000),
}
WITH_PARTS = {"hasqi": hasqi, "mbstoi": mbstoi}


def least_seconds(
    work: Callable[[], object], repeats: int, earshot: Earshot | None = None
) -> float:
    """The first run warms up compilers and caches on both sides, so the best one counts."""
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(earshot.cpu_seconds if earshot else time.process_time() - started)
    return min(times)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--seconds", type=float, nargs="+", default=[2, 10])
    args = parser.parse_args()
    earshot, material = Earshot(), Material(args.corpus, args.seed)

    def report(
        name: str, ours: Callable[[], object], theirs: Callable[[], object] | None, seconds: float
    ) -> None:
        mine = 1000 * least_seconds(ours, 12, earshot) / seconds
        peer = 1000 * least_seconds(theirs, 3 if seconds < 5 else 2) / seconds if theirs else None
        print(
            f"{name:32} {seconds:4g} s {mine:8.2f}"
            + (f" {peer:9.2f} {peer / mine:6.1f}x" if peer else ""),
            flush=True,
        )

    print(f"{'ms of CPU per second of sound':39} {'Earshot':>8} {'peer':>9}")
    for seconds in args.seconds:
        for loss_class in ("mild", "moderate", "severe"):
            levels, x = material.audiogram(loss_class), material.speech(44100, seconds=seconds)
            ours = partial(earshot.render, x, 44100, levels, simulate=True)
            report(
                f"Simulator, {loss_class}, 44.1 kHz", ours, partial(peers.Msbg(levels), x), seconds
            )
        for measure, rates in RATES_HZ.items():
            for rate in rates:
                clean = material.speech(rate, seconds=seconds)
                noise = material.noise(rate, len(clean), 60)
                if measure == "mbstoi":
                    clean, noise = material.placed(clean, rate), material.placed(noise, rate)
                levels = material.audiogram("moderate") if measure.startswith("has") else NORMAL
                case = (clean, clean + noise, rate, levels)
                report(
                    f"{measure.upper()}, {rate / 1000:g} kHz",
                    partial(earshot.score, measure, *case),
                    partial(WITH_PARTS[measure], Case(*case))
                    if measure in WITH_PARTS
                    else partial(peers.score, measure, *case),
                    seconds,
                )
        x = material.speech(48000, seconds=seconds)
        for denoiser in ("wiener", "neural"):
            report(
                f"Denoiser, {denoiser}, 48 kHz",
                partial(earshot.render, x, 48000, denoiser=denoiser),
                None,
                seconds,
            )


if __name__ == "__main__":
    main()
