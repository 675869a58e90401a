"""Sets up the checkout's virtual environment, so that the scripts need only Python."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(extra: str = "") -> None:
    """Install the project, unless this version of pyproject.toml is installed already."""
    if sys.version_info < (3, 11):  # noqa: UP036  (this file runs before pip can check)
        sys.exit(f"referee needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed-{extra or 'base'}"
    if any(done.read_text() == wanted for done in VENV.glob(f"installed-{extra or '*'}")):
        return
    print("Installing into .venv (first time only)...", file=sys.stderr, flush=True)
    project = f".[{extra}]" if extra else "."
    # Most of what the tests' libraries hold is never imported, so compiling it is wasted.
    flags = ["-qq", "--disable-pip-version-check", *["--no-compile"] * (extra in ("test", "lint"))]
    for step in (
        [sys.executable, "-m", "venv", str(VENV)],
        [str(PYTHON), "-m", "pip", "install", *flags, "-e", project],
    ):
        if subprocess.call(step, cwd=ROOT):
            sys.exit(f"Set-up failed at: {' '.join(step)}")
    stamp.write_text(wanted)


def hand_over(*arguments: str) -> None:
    """Become the environment's Python, run with these arguments."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":  # there, exec returns to the shell at once
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the child gets Ctrl-C too, and answers it
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def enter(extra: str = "") -> None:
    """Restart the calling script inside the environment, unless it is there already."""
    prepare(extra)
    if Path(sys.prefix).resolve() != VENV.resolve():
        hand_over(*sys.argv)
