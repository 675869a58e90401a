"""Where a game was won and lost, by the judgement of the game's strongest built-in bot."""

import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass

from referee.arena import GameRecord
from referee.arena.build import kept_build
from referee.entries import Entry
from referee.entries.make_entries import built_in_entry
from referee.errors import InputError, MachineError
from referee.games import AnyGame, find_game
from referee.text import one_line

USUAL_DEPTH = 16
_PAWNS_THAT_LOSE = -2


@dataclass(frozen=True)
class Judgement:
    """Of one move. Values are the mover's lead: the final margin in Reversi, and pawns in chess."""

    number: int
    color: str
    move: str
    value: float
    best: str
    best_value: float
    exact: bool

    @property
    def given_away(self) -> float:
        return self.best_value - self.value


@dataclass(frozen=True)
class Analysis:
    depth: int
    moves: list[Judgement]  # after the opening, and without passes

    def losing_move(self, record: GameRecord) -> Judgement | None:
        """The loser's last move that turned a game not yet lost into a lost one."""
        if record.fault or not record.winner:
            return None
        own = [move for move in self.moves if move.color != record.winner]
        lost = _PAWNS_THAT_LOSE if needs_an_engine(find_game(record.game)) else 0
        still_open = [index for index, move in enumerate(own) if move.best_value >= lost]
        if not still_open:
            return None
        last = own[still_open[-1]]
        if last.value < lost:
            return last
        # An estimate that was too hopeful hid the moment, so take the likeliest culprit before it.
        earlier = (move for move in own[: still_open[-1] + 1] if move.given_away)
        return max(earlier, key=lambda move: move.given_away, default=None)


def needs_an_engine(game: AnyGame) -> bool:
    return not game.judge and "uci" in game.bridges


def can_analyse(game: AnyGame) -> bool:
    return bool(game.judge) or needs_an_engine(game)


def judge_of(game: AnyGame) -> Entry:
    if not game.judge:
        raise InputError(f"No built-in bot can analyse {game.name}.")
    return built_in_entry(game, game.judge)


def analyse_game(
    judge: Entry, record: GameRecord, depth: int, on_move: Callable[[], None]
) -> Analysis:
    """The judge must be compiled. It is our own code, so it needs no sandbox or clock."""
    turns, numbers = [], []
    for history, move in record.replay():
        turns.append({**history.to_wire(), "color": move.color, "move": move.move})
        numbers.append(history.move_number)
    command = [sys.executable, "-B", str(kept_build(judge.digest) / "judge.py"), str(depth)]
    pipe, lines = subprocess.PIPE, []
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        assert process.stdin and process.stdout and process.stderr
        try:
            with process.stdin:  # the last move first: what is learnt there helps with the others
                process.stdin.write(json.dumps(turns[::-1]))
            for line in process.stdout:
                lines.append(line)
                on_move()
            complaint = process.stderr.read().strip().rpartition("\n")[2]
        finally:
            process.kill()
    if len(lines) != len(turns):
        raise MachineError(f"{judge.name} stopped during the analysis. {one_line(complaint)}")
    moves = [
        Judgement(number, turn["color"], turn["move"], **json.loads(line))
        for number, turn, line in zip(numbers, turns, reversed(lines), strict=True)
    ]
    return Analysis(depth, moves)
