"""Checkpoints and caches, which a stopped run must not leave half written."""

from pathlib import Path

import torch


def save_whole(value: object, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".new")
    torch.save(value, unfinished)
    unfinished.replace(path)
