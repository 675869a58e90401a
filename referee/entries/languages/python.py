"""Python bots, which the SDK loads itself."""

import sys

from referee.arena import Program
from referee.entries.languages.base import Language, Tool
from referee.sdk.loader import FUNCTION

LANGUAGE = Language(
    title="Python",
    usual_source="bot.py",
    function=FUNCTION,
    definition=rb"(?m)^(?:\xef\xbb\xbf)?(?:def +find_best_move\b|find_best_move *=)",
    complete=lambda files, source: Program(source=source),
    tools=tuple(
        Tool(name, name, (sys.executable, "-c", code))
        for name, code in (
            ("NumPy", "import numpy; numpy.eye(2) @ numpy.eye(2)"),
            ("multiprocessing", "import multiprocessing as m; m.Lock()"),
        )
    ),
    other_names=("py",),
    to_propose="`yield`",
)
