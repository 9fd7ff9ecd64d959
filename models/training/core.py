"""Asks the core, through core.ts. It needs `npm run build`."""

import json
import subprocess
from pathlib import Path


def ask(question: str, details: object) -> bytes:
    return subprocess.run(
        ["node", Path(__file__).with_name("core.ts"), question],
        input=json.dumps(details).encode(),
        stdout=subprocess.PIPE,
        check=True,
    ).stdout
