"""Each round plays games, and meanwhile learns from earlier ones. A folder keeps what is done."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from engine import Engine

from training.games import Lesson, play
from training.learning import Network, learn, untrained

SEED = 1
SLOWING_ROUNDS = 70  # the last ones, over which the steps shrink to nothing
REVISITS = (3, 9, 27)  # a round's games are learnt again this many rounds later
BOARDS = 4  # that share a round's games: a set number, so that the cores do not change the result


def restore(folder: Path) -> tuple[int, Network]:
    """How many rounds are done, and what they have learnt."""
    if not (folder / "network.npz").exists():
        return 0, untrained(np.random.default_rng(SEED))
    with np.load(folder / "network.npz") as saved:
        return int(saved["done"]), Network(*(saved[name] for name in Network._fields))


def _keep(folder: Path, done: int, network: Network, samples: np.ndarray) -> None:
    np.save(folder / f"{done}.npy", samples)
    np.savez(folder / "new.npz", done=done, **network._asdict())
    (folder / "new.npz").replace(folder / "network.npz")
    (folder / f"{done - max(REVISITS) - 1}.npy").unlink(missing_ok=True)


def _study(folder: Path, done: int, network: Network, state: np.void, pace: float) -> float:
    """Learns the latest games, among earlier ones. Returns its error on the latest."""
    rounds = [done - ago for ago in (0, *REVISITS) if ago < done / 2]
    latest, *earlier = (np.load(folder / f"{number}.npy") for number in rounds)
    samples = np.concatenate([latest, *earlier])
    order = np.random.default_rng([SEED, done]).permutation(len(samples))
    misses = learn(network, state, samples[order], pace)
    return np.sqrt(np.mean(misses[order < len(latest)] ** 2))


def train(
    folder: Path, lessons: list[Lesson], new_engine: Callable[[], Engine]
) -> Iterator[tuple[int, float | None]]:
    """After each round, its number and the error in discs on games that were new to the network."""
    student, *players = (new_engine() for _ in range(1 + BOARDS))
    first, network = restore(folder)
    with ThreadPoolExecutor() as threads:
        for done, lesson in enumerate(lessons[first:], first):
            weights, games = network.weights(), []
            for board, engine in enumerate(players):
                engine.use(**weights)
                dice = np.random.default_rng([SEED, done, board])
                games.append(threads.submit(play, engine, lesson, lesson.games // BOARDS, dice))
            pace = min((len(lessons) - done) / SLOWING_ROUNDS, 1)
            error = _study(folder, done, network, student.state, pace) if done else None
            _keep(folder, done + 1, network, np.concatenate([part.result() for part in games]))
            yield done + 1, error
