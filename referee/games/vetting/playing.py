"""Random games, with a close look at some of their positions.

Positions may be of any type, so they are compared by all that can be seen of them: the moves, the
tally, the scene and the wire. If that differs after a move was tried, the position was changed in
place. If it differs when the same moves are played again, the game draws on something unstored.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

import msgpack

from referee.games.base import Game
from referee.games.history import History
from referee.games.loading import FlawError, slip_behind
from referee.games.rules import (
    CHANCE,
    LONGEST_MOVE,
    MOST_LEGAL,
    MOST_MOVES,
    PASS,
    Outcome,
    TurnView,
)
from referee.games.vetting.declared import vet_attributes
from referee.games.vetting.places import (
    line_that_changes,
    line_that_draws,
    place_of,
    require,
    watchdog,
)
from referee.games.vetting.scenes import vet_scene, vet_touches
from referee.text import printable

_KEYS_OF_A_TURN = {
    "type",
    "id",
    "start",
    "legal",
    "moves",
    "time_ms",
    "bank_ms",
    "opponent_bank_ms",
}
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
PATIENCE = 30  # seconds, with one position
_QUICK_MOVES = 200
_CLOSE_LOOKS = 20  # at the start of a game, and about as many for each doubling of its length
_FIRST_POSITIONS = 20


@dataclass
class Findings:
    winners: Counter[str | None] = field(default_factory=Counter)
    lengths: list[int] = field(default_factory=list)
    most_legal: int = 0
    passes: int = 0
    has_repeats: bool = False  # a game came back to a position that it had had


def _has_seen_enough(findings: Findings) -> bool:
    moves = sum(findings.lengths) + len(findings.lengths)
    return moves * (1 + findings.most_legal // _QUICK_MOVES) >= _QUICK_MOVES


def vet(game: Game[Any], is_enough: Callable[[Findings], bool] = _has_seen_enough) -> Findings:
    """Raises FlawError, or whatever the game's own code raises."""
    vet_attributes(game)
    findings, random = Findings(), Random(0)
    while not (findings.lengths and is_enough(findings)):
        try:
            with watchdog(PATIENCE) as sign_of_life:
                _RandomGame(game, findings, random, sign_of_life).play()
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            doubt = f"One of its methods gave a value of the wrong kind ({error!r})"
            raise slip_behind(error) or FlawError(doubt) from error
    return findings


class _RandomGame:
    def __init__(
        self,
        game: Game[Any],
        findings: Findings,
        random: Random,
        sign_of_life: Callable[[], object],
    ) -> None:
        self._sign_of_life = sign_of_life
        self._game, self._findings, self._random = game, findings, random
        self._moves: list[str] = []
        self._looks: dict[int, str] = {}  # by the number of moves before it

    def play(self) -> None:
        self._sign_of_life()
        game, position, seen = self._game, self._game.initial(), set[Hashable]()
        while self._vet_turn(position):
            self._sign_of_life()
            length = len(self._moves)
            ending = (
                f"A random game had not ended after {MOST_MOVES:,} moves. Add a rule that ends it"
            )
            require(
                length < MOST_MOVES, ending + ", such as a draw at a limit of moves", game.legal
            )
            with suppress(TypeError):
                self._findings.has_repeats |= position in seen
                seen.add(position)
            move = self._choose(position)
            is_close = length < _CLOSE_LOOKS or self._random.random() * length < _CLOSE_LOOKS
            after = self._play_watched(position, move) if is_close else game.play(position, move)
            require(after is not None, "`play` must return the next position", game.play)
            position = after
            self._moves.append(move)
        self._vet_end(position)
        self._replay()

    def _vet_turn(self, position: Any) -> bool:
        """Whether the game goes on."""
        game = self._game
        if (color := game.color_to_move(position)) == CHANCE:
            require(
                game.has_chance, "Chance is to move, so it needs `chances` or `roll`", type(game)
            )
            return True
        legal = game.legal(position)
        require(isinstance(legal, list), "`legal` must return a list of strings", game.legal)
        require(
            len(legal) <= MOST_LEGAL,
            f"A position may have {MOST_LEGAL:,} legal moves at most",
            game.legal,
        )
        self._vet_texts(legal, game.legal)
        require(len(set(legal)) == len(legal), "`legal` lists a move twice", game.legal)
        is_over = game.is_over(position)
        require(
            is_over != bool(legal), "`legal` must be empty just when `is_over` is true", game.legal
        )
        known = f"`color_to_move` gave {color!r}, which is not one of `colors` or CHANCE"
        require(is_over or color in game.colors, known, game.color_to_move)
        self._findings.most_legal = max(self._findings.most_legal, len(legal))
        return not is_over

    def _vet_texts(self, moves: list[Any], source: Any) -> None:
        for move in moves:
            is_line = isinstance(move, str) and move.isprintable() and move == move.strip()
            if not (is_line and 0 < len(move) <= LONGEST_MOVE):
                form = f"one line of text, of 1 to {LONGEST_MOVE:,} characters, no spaces around"
                require(False, f"`{source.__name__}` gave {move!r:.80}. A move is {form}", source)
        require("resign" not in moves, 'The referee keeps the move "resign" for itself', source)
        is_free = PASS not in moves or not self._game.forced_passes
        require(is_free, 'To make "pass" a move, set `forced_passes = False`', source)

    def _choose(self, position: Any) -> str:
        game = self._game
        if game.color_to_move(position) != CHANCE:
            move = game.random_move(position, self._random)
            require(game.is_legal(position, move), f"`is_legal` refuses {move!r}", game.is_legal)
            return move
        weights, seed = game.chances(position), self._random.getrandbits(64)
        require(isinstance(weights, dict), "`chances` must return a dict of weights", game.chances)
        self._vet_texts(list(weights), game.chances)
        require(weights or game.defines("roll"), "`chances` lists no event", game.chances)
        are_weights = all(
            isinstance(weight, int | float) and weight > 0 for weight in weights.values()
        )
        require(are_weights, "Each weight in `chances` must be a number over 0", game.chances)
        self._vet_texts([event := game.roll(position, Random(seed))], game.roll)
        require(not weights or event in weights, f"`chances` does not list {event!r}", game.roll)
        is_repeatable = event == game.roll(position, Random(seed))
        require(
            is_repeatable, "`roll` must draw only from the `random` that it is given", game.roll
        )
        return event

    def _play_watched(self, position: Any, move: str) -> Any:
        game, is_chance = self._game, self._game.color_to_move(position) == CHANCE
        self._vet_views(position)
        vet_scene(game, position)
        before = self._looks[len(self._moves)] = self._look(position)
        if self._look(position) != before:
            raise self._unrepeatable()
        after = game.play(position, move)
        if self._look(position) != before:
            fresh = self._position_after(self._moves)
            before = self._look(fresh)
            line = line_that_changes(
                lambda: game.play(fresh, move), lambda: self._look(fresh) != before
            )
            raise FlawError(
                "`play` changed the position that it was given, or something that positions share. "
                "Copy it first, as with copy.deepcopy, and change the copy",
                line or place_of(game.play),
            )
        if after is not None:
            vet_scene(game, after)
            vet_touches(game, position, move)
            require(
                isinstance(game.notation(position, move), str),
                "`notation` must give text",
                game.notation,
            )
            mover = game.color_to_move(position)
            moves_again = (
                not (is_chance or game.is_over(after)) and game.color_to_move(after) == mover
            )
            self._findings.passes += moves_again and game.forced_passes
        return after

    def _vet_views(self, position: Any) -> None:
        game, tally = self._game, self._game.tally(position)
        is_tally = isinstance(tally, dict) and set(tally) == set(game.colors)
        require(
            is_tally and _are_whole(tally),
            "`tally` must give a whole number for each colour",
            game.tally,
        )
        if (color := game.color_to_move(position)) == CHANCE or game.is_over(position):
            return
        state = game.to_wire(position)
        require(isinstance(state, dict), "`to_wire` must return a dict", game.to_wire)
        taken = sorted(_KEYS_OF_A_TURN & set(state))
        require(not taken, f"`to_wire` gives {taken}, which a turn has already", game.to_wire)
        try:
            state = msgpack.unpackb(msgpack.packb(state))
        except (TypeError, ValueError, OverflowError) as error:
            raise FlawError(
                f"What `to_wire` gives cannot be sent: {error}", place_of(game.to_wire)
            ) from None
        if game.defines("from_wire"):
            view = game.from_wire(
                state, game.legal(position), History(game, self._moves).moves, color
            )
            require(
                isinstance(view, TurnView | None),
                "`from_wire` must give a TurnView",
                game.from_wire,
            )
        value = game.evaluate(position, color)
        require(hasattr(value, "__float__"), "`evaluate` must return a number", game.evaluate)

    def _vet_end(self, position: Any) -> None:
        game, outcome = self._game, self._game.outcome(position)
        require(isinstance(outcome, Outcome), "`outcome` must return an Outcome", game.outcome)
        winner, score, reason = outcome
        require(
            winner in (None, *game.colors),
            f"`outcome` names {winner!r}, which is no colour",
            game.outcome,
        )
        is_score = isinstance(score, dict) and set(score) == set(game.colors) and _are_whole(score)
        form = "A score is a dict with a whole number for each colour"
        require(is_score or score is None, form, game.outcome)
        require(
            score or game.forfeit_score is None,
            "With `forfeit_score`, it needs a score",
            game.outcome,
        )
        require(
            isinstance(reason, str) and reason == printable(reason),
            "A reason is plain text",
            game.outcome,
        )
        self._vet_views(position)
        vet_scene(game, position)
        self._looks[len(self._moves)] = self._look(position)
        self._findings.winners[winner] += 1
        self._findings.lengths.append(len(self._moves))

    def _replay(self) -> None:
        game, tries = self._game, 1 if self._findings.lengths[1:] else _FIRST_POSITIONS
        if any(self._look(game.initial()) != self._looks[0] for _ in range(tries)):
            raise self._unrepeatable()
        position = game.initial()
        for length, move in enumerate(self._moves, 1):
            self._sign_of_life()
            is_chance = game.color_to_move(position) == CHANCE
            if not (is_chance or game.is_legal(position, move)):
                raise self._unrepeatable()
            position = game.play(position, move)
            if length in self._looks and self._look(position) != self._looks[length]:
                raise self._unrepeatable()

    def _unrepeatable(self) -> FlawError:
        if line := line_that_draws(lambda: self._look(self._position_after(self._moves))):
            advice = "Let `color_to_move` give CHANCE there, and write `chances` or `roll`"
            return FlawError(f"It draws on chance that no record would hold. {advice}", line)
        return FlawError(
            "The same moves led to two different positions. Keep all that changes in the position, "
            "and nothing in the game or its module",
            place_of(self._game.play),
        )

    def _position_after(self, moves: list[str]) -> Any:
        position = self._game.initial()
        for move in moves:
            position = self._game.play(position, move)
        return position

    def _look(self, position: Any) -> str:
        game = self._game
        color = game.color_to_move(position)
        seen: list[object] = [game.tally(position), game.scene(position, None)]
        if color == CHANCE:
            seen.append(sorted(game.chances(position).items()))
        elif legal := game.legal(position):
            seen += [sorted(legal), game.to_wire(position)]
        else:
            seen.append(game.outcome(position))
        return _ADDRESS.sub("", repr([color, *seen]))


def _are_whole(by_color: dict[str, Any]) -> bool:
    return all(type(number) is int for number in by_color.values())
