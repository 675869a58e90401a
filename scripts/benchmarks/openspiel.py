"""How many of OpenSpiel's two-player games finish a knockout and verify: openspiel [NAME...]

Each knockout is one pair of games between two random bots. A forfeit counts as a failure.
"""

import sys
from importlib.util import find_spec
from time import perf_counter

import referee
from benchmarks.common import conclude, sized, write

TARGET = 75
KNOCKOUT = """
    game = "openspiel:{name}"
    format = "knockout"
    entries = [{{ bot = "random", name = "Ada" }}, {{ bot = "random", name = "Bob" }}]

    [match]
    pairs = 1
    extra_pairs = 0
"""


def fault_of(name: str) -> str:
    file = write(f"{name}.toml", KNOCKOUT.format(name=name))
    try:
        results = referee.run(file, move_time=30, jobs=1, seed=1)
        faults = [f"{game.reason} {game.detail}" for game in results.games if game.fault]
        faults += referee.verify(results.folder)
    except Exception as error:
        return str(error).rpartition(f"openspiel:{name}: ")[2]
    return faults[0] if faults else "" if results.finished else "It did not finish."


def main() -> None:
    from referee.games.open_spiel import games_for_two

    names, passed = sys.argv[1:] or sized(games_for_two(), ["kuhn_poker", "negotiation"]), 0
    for name in names:
        started = perf_counter()
        fault = " ".join(fault_of(name).split())
        passed += not fault
        print(f"{name:30} {fault or f'ok in {perf_counter() - started:.1f} s'}", flush=True)
    print(f"{passed} of {len(names)} games finish a knockout and verify. The target is {TARGET}.")
    conclude(not sys.argv[1:] and passed < TARGET and "That misses the target.")


if __name__ == "__main__":
    main() if find_spec("pyspiel") else print("OpenSpiel is not installed.")
