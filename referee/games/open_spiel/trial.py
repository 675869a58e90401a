"""Vets a game in a process of its own, which may crash or run out of memory in our place."""

import json
import subprocess
import sys

from referee.games.naming import ParameterError, Parameters

MOST_BYTES, MOST_CPU_SECONDS = 512 << 20, 10
_PATIENCE = 120  # seconds, on a busy machine


def try_apart(parameters: Parameters) -> None:
    # -P keeps a module in the working folder from standing in for one of ours.
    command = [sys.executable, "-P", "-m", __package__, json.dumps(parameters)]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE
        )
    except subprocess.TimeoutExpired:
        raise ParameterError("With these parameters it is too slow") from None
    if done.returncode:
        cause = done.stdout.decode(errors="replace").strip()
        raise ParameterError(cause or "With these parameters it crashes, or is too large or slow")
