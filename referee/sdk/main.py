"""The life of a bot's process: load the bot, play one game, and say why if that fails."""

import faulthandler
import os
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from referee.protocol.messages import ENDPOINT_VARIABLE
from referee.sdk.bridges.engine import end_engines
from referee.sdk.bridges.gtp import GtpBot
from referee.sdk.bridges.json_lines import relay_json
from referee.sdk.bridges.lines import LinesBot
from referee.sdk.bridges.nboard import NBoardBot
from referee.sdk.bridges.uci import relay_uci
from referee.sdk.loader import BotError, PythonBot
from referee.sdk.session import Bot, play_games

SPEAKERS: dict[str, Callable[[Sequence[str]], Bot]] = {
    "python": PythonBot,
    "lines": LinesBot,
    "gtp": GtpBot,
    "nboard": NBoardBot,
}
RELAYS = {"json": relay_json, "uci": relay_uci}  # these need no Turn, and only pass messages on
_OWN_FOLDER = str(Path(__file__).parent)


def main(arguments: list[str]) -> NoReturn:
    """The arguments are a key of SPEAKERS or RELAYS, then a Python file or an engine's command."""
    faulthandler.enable()
    if sys.platform != "win32":
        # The referee sends this to a late bot, to learn which line it is on.
        faulthandler.register(signal.SIGUSR1)
    status = 1
    try:
        (speaker, *command), endpoint = arguments, os.environ[ENDPOINT_VARIABLE]
        if speaker in RELAYS:
            RELAYS[speaker](command, endpoint)
        else:
            play_games(SPEAKERS[speaker](command), endpoint)
        status = 0
    except BotError as error:
        end_engines()
        print(f"\nError: {error}", file=sys.__stderr__)
    except BaseException as error:
        _print_traceback(error)
    finally:
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):  # the bot may have closed or replaced it
                stream.flush()
        os._exit(status)  # without waiting for the bot's threads or exit handlers


def _print_traceback(error: BaseException) -> None:
    """As Python would, less the frames that the bot's author did not write."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [
        frame
        for frame in report.stack
        if not frame.filename.startswith((_OWN_FOLDER, "<frozen importlib"))
    ]
    print("\n", *report.format(), sep="", end="", file=sys.__stderr__, flush=True)
