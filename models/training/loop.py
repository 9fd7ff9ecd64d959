"""The training loop: seeded, resumable, and on a GPU if there is one."""

import argparse
import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from .corpus import Corpus
from .saving import save_whole

CHECK_EVERY = 500
VALIDATION_BATCHES = 24
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")

BatchLoss = Callable[[Corpus, np.random.Generator], Tensor]


def arguments(description: str | None, out: Path, steps: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for checkpoints")
    parser.add_argument("--out", type=Path, default=out)
    return parser


def begin(args: argparse.Namespace) -> None:
    """Call this before making the network."""
    torch.manual_seed(args.seed)
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    args.work.mkdir(parents=True, exist_ok=True)


def optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    """Muon for the hidden layers' matrices, where it learns in fewer steps; Adam for the rest."""
    named = dict(network.named_parameters())
    hidden = [named.pop(n) for n in list(named) if n.endswith("weight") and "head" not in n]
    return [
        torch.optim.Muon(hidden, weight_decay=0.03, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(named.values(), weight_decay=0, fused=True),
    ]


def train(
    args: argparse.Namespace,
    network: nn.Module,
    batch_loss: BatchLoss,
    save: Callable[[Path], None],
) -> None:
    """Calls `save` whenever the loss on the validation split is the lowest yet."""
    training = Corpus(args.corpus, args.work / "audio", "train")
    validation = Corpus(args.corpus, args.work / "audio", "validation")
    parts = [network.to(DEVICE), *optimisers(network)]
    checkpoint = args.work / f"{args.out.stem}.pt"
    done, best = 0, math.inf
    if checkpoint.exists():
        done, best, states = torch.load(checkpoint, map_location=DEVICE)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    started = time.monotonic()
    for step in range(done + 1, args.steps + 1):
        network.train().zero_grad()
        torch.autograd.backward(batch_loss(training, np.random.default_rng([args.seed, step])))
        nn.utils.clip_grad_norm_(network.parameters(), 5, error_if_nonfinite=True)
        rate = 2.5e-3 * min(step / 100, 1, 0.005 + 1.5 * (1 - step / args.steps))
        for optimiser in parts[1:]:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        if step % CHECK_EVERY and step < args.steps:
            continue
        with torch.no_grad():
            draws = [np.random.default_rng(seed) for seed in range(VALIDATION_BATCHES)]
            score = float(np.mean([float(batch_loss(validation, rng)) for rng in draws]))
        if score < best:
            best = score
            network.cpu()
            save(args.out)
            network.to(DEVICE)
        states = [part.state_dict() for part in parts]
        save_whole(checkpoint, partial(torch.save, (step, best, states)))
        minutes = (time.monotonic() - started) / 60
        print(f"step {step}/{args.steps}  validation {score:.3f}  {minutes:.1f} min", flush=True)
