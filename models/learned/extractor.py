"""Features and labels from the runtime's own code, through extract.ts. It needs `npm run build`."""

import atexit
import base64
import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ..training.saving import save_whole
from ..training.sound import Samples

Json = dict[str, Any]


def encode(samples: Samples) -> dict[str, str]:
    return {"base64": base64.b64encode(samples.astype(np.float32).tobytes()).decode()}


def decode(value: Json) -> object:
    if "base64" not in value:
        return value
    values = np.frombuffer(base64.b64decode(value["base64"]), np.float32)
    return torch.from_numpy(values.copy().reshape(value["shape"]))


class Extractor:
    def __init__(self, **options: Path | bool | None) -> None:
        """The options are those of `modelsFor` in web/node/models.ts."""
        self.node = subprocess.Popen(
            [
                "node",
                Path(__file__).with_name("extract.ts"),
                json.dumps(options, default=str),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        atexit.register(self.node.communicate)

    def ask(self, request: object) -> Any:  # noqa: ANN401 (it is JSON)
        assert self.node.stdin and self.node.stdout
        print(json.dumps(request, default=encode), file=self.node.stdin, flush=True)
        answer = self.node.stdout.readline()
        if not answer:
            raise SystemExit(1)  # Node has said why.
        return json.loads(answer, object_hook=decode)

    def cached(self, path: Path, features: list[str], request: Callable[[], Json]) -> list[Json]:
        """The answers to a request. Features are kept in `path`, and only new ones computed."""
        kept: list[Json] = torch.load(path) if path.exists() else []
        missing = [name for name in features if not kept or name not in kept[0]["features"]]
        if missing:
            found = self.ask({**request(), "features": missing})
            for new, old in zip(found, kept or found, strict=True):
                halves = {name: x.half() for name, x in new["features"].items()}
                new["features"] = old["features"] | halves
            kept = found
            save_whole(path, lambda file: torch.save(kept, file))
        return [x | {"features": {name: x["features"][name] for name in features}} for x in kept]
