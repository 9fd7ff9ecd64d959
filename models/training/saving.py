"""Checkpoints and caches, which no run may find half written."""

import os
from collections.abc import Callable
from pathlib import Path


def save_whole(path: Path, write: Callable[[Path], None]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_stem(f"{path.stem}.{os.getpid()}")
    write(unfinished)
    unfinished.replace(path)
