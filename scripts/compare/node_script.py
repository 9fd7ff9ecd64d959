"""A TypeScript script in this folder that answers each line of JSON with another."""

import atexit
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any


class NodeScript:
    """Sounds travel as files in `folder`."""

    def __init__(self, name: str) -> None:
        folder = tempfile.TemporaryDirectory()
        self.folder = Path(folder.name)
        self.node = subprocess.Popen(
            ["node", str(Path(__file__).with_name(name))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        atexit.register(folder.cleanup)
        atexit.register(self.node.communicate)

    def ask(self, request: object) -> Any:  # noqa: ANN401 (it is JSON)
        assert self.node.stdin and self.node.stdout
        print(json.dumps(request), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())
