"""Where a game was won and lost, by the judgement of the game's strongest built-in bot."""

import json
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from math import nextafter
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from referee.arena import GameRecord
from referee.errors import MachineError
from referee.games import AnyGame, find_game
from referee.places import BUILT_IN_BOTS
from referee.text import one_line

USUAL_DEPTH = 16
REFERENCE = BUILT_IN_BOTS / "any" / "reference"
_PAWNS_THAT_LOSE = -2
_BLUNDERS_IN_A_WIN = 5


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
    depth: int  # the least that any estimate had
    moves: list[Judgement]  # after the opening, and without passes

    def losing_move(self, record: GameRecord) -> Judgement | None:
        """The loser's last move that turned a game not yet lost into a lost one."""
        if record.fault or not record.winner:
            return None
        own = [move for move in self.moves if move.color != record.winner]
        lost = _least_that_holds(find_game(record.game))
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


def falls_to_reference(game: AnyGame) -> bool:
    """It sees little, and tells only whether a game is won: not by how much."""
    return not game.judge and not needs_an_engine(game)


def usual_depth(game: AnyGame) -> int:
    """With 0, `reference` goes as deep as it can in a moment."""
    return 0 if falls_to_reference(game) else USUAL_DEPTH


def worth_of_a_win(game: AnyGame) -> float:
    """To `reference`. No lead counts for more."""
    return _BLUNDERS_IN_A_WIN * game.slip_and_blunder[1]


def _least_that_holds(game: AnyGame) -> float:
    """The estimates of `reference` are too rough to call a game lost. It must see the loss."""
    if falls_to_reference(game):
        return nextafter(-worth_of_a_win(game), 0)
    return _PAWNS_THAT_LOSE if needs_an_engine(game) else 0


def analyse_game(
    judge: Path, record: GameRecord, depth: int, on_move: Callable[[], None]
) -> Analysis:
    """By the judge.py in a bot's folder. It is our own code, so it needs no sandbox or clock."""
    turns = [(history.move_number, move.color, move.move) for history, move in record.replay()]
    if judge == REFERENCE:
        setup = {"game": record.game, "start": record.start, "opening": record.opening}
        question: object = setup | {"moves": [step.move for step in record.steps]}
    else:
        wires = [h.to_wire() | {"color": m.color, "move": m.move} for h, m in record.replay()]
        question = wires[::-1]  # the last move first: what is learnt there helps with the others
    answers = _ask(judge / "judge.py", depth, question, len(turns), on_move)[::-1]
    if judge == REFERENCE:
        most = worth_of_a_win(find_game(record.game))
        for answer, key in product(answers, ("value", "best_value")):
            answer[key] = min(max(answer[key], -most), most)
    depths = [(answer["exact"], answer.pop("depth", depth)) for answer in answers]
    moves = [Judgement(*turn, **answer) for turn, answer in zip(turns, answers, strict=True)]
    return Analysis(depth or min(depths, default=(True, 0))[1], moves)


def _ask(
    script: Path, depth: int, question: object, count: int, on_answer: Callable[[], None]
) -> list[dict[str, Any]]:
    command, pipe, answers = [sys.executable, "-B", str(script), str(depth)], subprocess.PIPE, []
    # Not a pipe, which a game that prints would fill.
    with (
        TemporaryFile("w+", errors="replace") as log,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, text=True) as process,
    ):
        assert process.stdin and process.stdout
        try:
            with suppress(BrokenPipeError), process.stdin:
                process.stdin.write(json.dumps(question))
            for line in process.stdout:
                answers.append(json.loads(line))
                on_answer()
        finally:
            process.kill()
        if len(answers) != count:
            log.seek(0)
            complaint = one_line(log.read().strip().rpartition("\n")[2])
            raise MachineError(f"The judge stopped during the analysis. {complaint}")
    return answers
