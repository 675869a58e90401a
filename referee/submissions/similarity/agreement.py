"""How alike two bots play. A move counts for as much as it is rare in this class."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from referee.games import History

_FOLLOWS = 0.75  # of its moves, for a bot to count as following a plain rule
_LEAST_SURPRISE = 25  # in nats; about ten rare moves
_UNUSUAL = 0.25  # of the other bots, at most

Moves = Mapping[int, str]  # by the position's number


class SharedMove(NamedTuple):
    position: History
    move: str
    others: int  # that chose it too
    asked: int  # others that answered


class Agreement:
    """`alike[a, b]` is 0 for what is usual in this class, and 1 for the same rare moves."""

    def __init__(self, positions: Sequence[History], moves: Sequence[Moves], kit: Moves) -> None:
        self.positions, self._moves = positions, moves
        self._votes = [
            Counter(its[number] for its in moves if number in its)
            for number in range(len(positions))
        ]
        rules = [_plain_rules(one, kit.get(number)) for number, one in enumerate(positions)]
        self.plain_rule = [_rule_followed(its, rules) for its in moves]
        self._surprise = np.zeros((len(moves), len(positions)), np.float32)
        for bot, (its, rule) in enumerate(zip(moves, self.plain_rule, strict=True)):
            for number, move in its.items():
                if not rule or move not in rules[number][rule]:
                    others, asked = self._others(number, move)
                    chance = (others + 1) / (asked + len(positions[number].legal))
                    self._surprise[bot, number] = -log(chance)

        shared = np.zeros((len(moves), len(moves)), np.float32)
        same, both = np.zeros_like(shared), np.zeros_like(shared)
        for number, surprise in enumerate(self._surprise.T):
            chosen = np.array([its.get(number, "") for its in moves])
            answered = np.outer(chosen != "", chosen != "")
            agree = (chosen[:, None] == chosen) & answered
            shared += agree * np.minimum.outer(surprise, surprise)
            same += agree
            both += answered
        own = self._surprise.sum(axis=1)
        share = shared / np.maximum(np.add.outer(own, own) / 2, _LEAST_SURPRISE)
        pairs = np.triu(both > 0, 1)
        usual = float(np.median(share[pairs])) if pairs.any() else 0
        self.alike = np.clip((share - usual) / max(1 - usual, 0.01), 0, 1)
        self.same, self.both = same, both
        self.usual_same = float(np.mean(same[pairs] / both[pairs])) if pairs.any() else 0.0

    def _others(self, number: int, move: str) -> tuple[int, int]:
        """Leaving out a pair that chose it: how many chose the move, of how many."""
        votes = self._votes[number]
        return max(votes[move] - 2, 0), max(votes.total() - 2, 0)

    def unusual_moves(self, first: int, second: int) -> list[SharedMove]:
        """The rarest come first."""
        shared = [
            SharedMove(self.positions[number], move, *self._others(number, move))
            for number, move in sorted(self._moves[first].items())
            if self._moves[second].get(number) == move
            and self._surprise[[first, second], number].all()
        ]
        unusual = [move for move in shared if move.others <= _UNUSUAL * move.asked]
        return sorted(unusual, key=lambda move: move.others)


def _plain_rules(history: History, kit_move: str | None) -> dict[str, set[str | None]]:
    """What bots play that anybody might write, unaided."""
    game, legal = history.game, history.legal
    rules: dict[str, set[str | None]] = {
        "the starter kit's move": {kit_move},
        "the first legal move": {legal[0]},
        "the last legal move": {legal[-1]},
        "the first legal move by columns": {min(legal)},
        "the last legal move by columns": {max(legal)},
    }
    if not game.has_tally:
        return rules
    tallies = {move: game.tally(game.play(history.position, move)) for move in legal}
    gain = {move: 2 * tally[history.color] - sum(tally.values()) for move, tally in tallies.items()}
    most = max(gain.values())
    return rules | {
        "the move that takes most": {move for move in legal if gain[move] == most},
        "the move that takes least": {min(legal, key=gain.__getitem__)},
    }


def _rule_followed(moves: Moves, rules: Sequence[dict[str, set[str | None]]]) -> str:
    followed = Counter(
        rule
        for number, move in sorted(moves.items())
        for rule, allowed in rules[number].items()
        if move in allowed
    )
    return next((rule for rule, n in followed.most_common(1) if n >= _FOLLOWS * len(moves)), "")
