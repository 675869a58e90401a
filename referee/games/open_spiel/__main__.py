"""The process that `try_apart` starts. If the game fails, it prints why."""

import json
import re
import sys
from contextlib import suppress

from referee.games.loading import FlawError
from referee.games.naming import ParameterError
from referee.games.open_spiel.choosing import open_game
from referee.games.open_spiel.trial import MOST_BYTES, MOST_CPU_SECONDS
from referee.games.vetting import vet

_PLACE_IN_SOURCE = re.compile(r"\S+\.(?:cc|h):\d+\s*")


def _limit_this_process() -> None:
    if sys.platform != "win32":
        import resource as r

        limits = {r.RLIMIT_CORE: 0, r.RLIMIT_CPU: MOST_CPU_SECONDS, r.RLIMIT_AS: MOST_BYTES}
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # it is lower already, or the system has none
                r.setrlimit(kind, (most, most))


def _fault() -> str:
    try:
        vet(open_game(json.loads(sys.argv[1])))
    except ParameterError as error:
        return str(error)
    except MemoryError:
        return "With these parameters it is too large"
    except FlawError as error:
        return f"With these parameters it cannot be refereed: {str(error).partition('. ')[0]}"
    except Exception as error:
        cause = _PLACE_IN_SOURCE.sub("", str(error)).strip().replace("\n", "; ").rstrip(".")
        return f"OpenSpiel refuses these parameters: {cause[:200]}"
    return ""


if __name__ == "__main__":
    _limit_this_process()
    print(fault := _fault())
    sys.exit(bool(fault))
