"""The measures beside their peers: agreement, and CPU time. Fails if a limit is passed."""

import hashlib
import json
import time
from pathlib import Path

import numpy as np
from scipy import signal

from .earshot import NORMAL, Earshot
from .material import LOSS_CLASSES, Material, arguments
from .measure_peers import PEERS, Case, Peer, Values

LOWERING = {"kind": "compression", "cutoffHz": 2000, "ratio": 2}
CHAINS: list[dict[str, object]] = [
    {},
    {"aid": "nal-r"},
    {"aid": "nal-r", "denoiser": "wiener"},
    {"aid": "camfit"},
    {"aid": "nal-r", "lowering": LOWERING},
]


def case_for(peer: Peer, index: int, earshot: Earshot, material: Material) -> Case:
    """Speech from −10 to 30 dB SNR: plain, aided, denoised, compressed or lowered."""
    rate, rng = peer.rates[index % len(peer.rates)], material.rng
    db_spl, levels = rng.uniform(55, 80), material.audiogram(list(LOSS_CLASSES)[index // 2 % 4])
    clean = material.speech(rate, db_spl, peer.seconds)
    # Where a recording has digital silence, pysepm-evo scores its own rounding.
    clean += rng.standard_normal(len(clean)) * np.std(clean) * 1e-3
    noise = material.noise(rate, len(clean), db_spl - rng.uniform(-10, 30))
    chain = CHAINS[index % len(CHAINS)]
    if peer.metrics == "mbstoi":
        clean = material.placed(clean, rate)
        noisy = clean + material.placed(noise, rate) + material.placed(noise[::-1], rate)
        heard = np.array([earshot.render(ear, rate, levels, **chain) for ear in noisy])
        return Case(clean, heard, rate)
    heard = earshot.render(clean + noise, rate, levels, **chain)
    if peer.needs_aligning:
        # The aid's filters delay by a sample or two, which Earshot removes and these peers do not.
        lag = int(np.argmax(np.abs(signal.correlate(heard, clean)))) - len(clean) + 1
        clean, heard = clean[max(-lag, 0) : len(clean) - lag], heard[max(lag, 0) : len(heard) + lag]
    return Case(clean, heard, rate, levels if peer.has_ear else NORMAL)


def run_peer(peer: Peer, case: Case, cache: Path | None) -> tuple[Values, float]:
    """Its values, and its CPU time."""
    content = case.reference.tobytes() + case.processed.tobytes() + str(case.levels).encode()
    kept = cache and cache / f"{peer.metrics}-{hashlib.sha256(content).hexdigest()[:16]}.json"
    if kept and kept.exists():
        values, seconds = json.loads(kept.read_text())
        return values, seconds
    started = time.process_time()
    result = {k: float(v) for k, v in peer.compute(case).items()}, time.process_time() - started
    if kept:
        kept.write_text(json.dumps(result))
    return result


def run_earshot(earshot: Earshot, peer: Peer, case: Case) -> tuple[Values, float]:
    """The first run warms up the compiler, so the quickest of three counts."""
    times = []
    for _ in range(3):
        values = earshot.scores(
            peer.metrics, case.reference, case.processed, case.rate, case.levels
        )
        times.append(earshot.cpu_seconds)
    return values, min(times)


def compare(peer: Peer, cases: list[Case], earshot: Earshot, cache: Path | None) -> bool:
    theirs, their_times = zip(*(run_peer(peer, case, cache) for case in cases), strict=True)
    ours, our_times = zip(*(run_earshot(earshot, peer, case) for case in cases), strict=True)
    mine, other = (1000 * np.median(times) / peer.seconds for times in (our_times, their_times))
    speed = f" against {other:.1f}: {other / mine:.1f} times as fast" if peer.public else ""
    print(f"{peer.metrics} beside {peer.name}, {len(cases)} pairs. {mine:.2f} ms a second{speed}")
    passed = True
    for name in theirs[0]:
        a, b = (np.array([values[name] for values in side]) for side in (ours, theirs))
        errors = np.abs(a - b)
        within = errors <= np.maximum(peer.absolute, peer.relative * np.abs(b))
        print(
            f"  {name:16} {b.min():8.3f} to {b.max():8.3f}: mean difference {errors.mean():.4f}, "
            f"worst {errors.max():.4f} and {100 * np.max(errors / (np.abs(b) + 1e-12)):.2f}%",
            *(f"\n    case {i}: {a[i]:.4f}, not {b[i]:.4f}" for i in np.flatnonzero(~within)),
            flush=True,
        )
        passed &= bool(within.all())
    return passed


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--pairs", type=int, default=20)
    parser.add_argument("--only", nargs="+", help="the measures to compare")
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the peers' results")
    args = parser.parse_args()
    earshot, passed = Earshot(), True
    for peer in PEERS:
        if args.only and not set(args.only) & set(peer.metrics.split(",")):
            continue
        material = Material(args.corpus, args.seed)
        count = args.pairs if peer.public else max(args.pairs // 4, 1)
        cases = [case_for(peer, i, earshot, material) for i in range(count)]
        try:
            passed &= compare(peer, cases, earshot, args.cache)
        except ModuleNotFoundError as error:
            print(f"{peer.metrics} is skipped: {error}. See optional-requirements.txt.")
    if not passed:
        raise SystemExit("A limit was passed.")


if __name__ == "__main__":
    main()
