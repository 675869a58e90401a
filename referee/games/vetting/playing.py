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
from time import process_time
from typing import Any

from referee.games.base import Game
from referee.games.history import History
from referee.games.loading import FlawError, slip_behind
from referee.games.rules import CHANCE, MOST_MOVES
from referee.games.vetting import answers
from referee.games.vetting.declared import vet_attributes
from referee.games.vetting.places import flaw, line_that_changes, line_that_draws, require, watchdog
from referee.games.vetting.scenes import vet_scene, vet_touches
from referee.games.vetting.secrets import vet_telling, vet_twins

PATIENCE = 30  # seconds, with one position
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_QUICK_MOVES = 200
_CLOSE_LOOKS = 20  # at the start of a game, and about as many for each doubling of its length
_FIRST_POSITIONS = 20
_SECONDS_A_GAME = 2  # after which a slow one is only played to its end


@dataclass
class Findings:
    winners: Counter[str | None] = field(default_factory=Counter)
    lengths: list[int] = field(default_factory=list)
    most_legal: int = 0
    passes: int = 0
    has_repeats: bool = False  # a game came back to a position that it had had
    has_touches: bool = False
    odd_winners: int = 0  # whose score was not the highest
    seconds: float = 0


def _has_seen_enough(findings: Findings) -> bool:
    moves = sum(findings.lengths) + len(findings.lengths)
    return moves >= _QUICK_MOVES or findings.seconds > _SECONDS_A_GAME


def vet(game: Game[Any], is_enough: Callable[[Findings], bool] = _has_seen_enough) -> Findings:
    """Raises FlawError, or whatever the game's own code raises."""
    vet_attributes(game)
    findings, random, start = Findings(), Random(0), process_time()
    while not (findings.lengths and is_enough(findings)):
        try:
            with watchdog(PATIENCE) as sign_of_life:
                sign_of_life()
                _RandomGame(game, findings, random).play(sign_of_life)
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            doubt = f"One of its methods gave a value of the wrong kind ({error!r})"
            raise slip_behind(error) or FlawError(doubt) from error
        findings.seconds = process_time() - start
    return findings


class _RandomGame:
    def __init__(self, game: Game[Any], findings: Findings, random: Random) -> None:
        self._game, self._findings, self._random = game, findings, random
        self._hurry_at = process_time() + _SECONDS_A_GAME
        self._moves: list[str] = []
        self._looks: dict[int, str] = {}  # by the number of moves before it

    def play(self, sign_of_life: Callable[[], object]) -> None:
        game, findings, seen = self._game, self._findings, set[Hashable]()
        position = game.initial()
        while move := self._choose(position):
            sign_of_life()
            if (length := len(self._moves)) == MOST_MOVES:
                advice = "Add a rule that ends it, such as a draw at a limit of moves"
                raise flaw(
                    f"A random game had not ended after {length:,} moves. {advice}", game.legal
                )
            with suppress(TypeError):
                findings.has_repeats |= position in seen
                seen.add(position)
            is_close = self._random.random() * length < _CLOSE_LOOKS
            if is_close and not (length and process_time() > self._hurry_at):
                position = self._play_watched(position, move)
            else:
                position = self._after(position, move)
            self._moves.append(move)
        answers.vet_outcome(game, outcome := game.outcome(position))
        answers.vet_tally(game, position)
        vet_scene(game, position)
        self._looks[len(self._moves)] = self._look(position)
        self._replay(sign_of_life)
        if game.is_hidden:
            vet_twins(game, self._moves, self._random)
        if outcome.score and outcome.winner:
            own, other = (outcome.score[c] for c in (outcome.winner, game.other(outcome.winner)))
            findings.odd_winners += own <= other
        findings.winners[outcome.winner] += 1
        findings.lengths.append(len(self._moves))

    def _choose(self, position: Any) -> str | None:
        game = self._game
        if game.color_to_move(position) == CHANCE:
            if game.is_over(position):
                return None
            return answers.vetted_event(game, position, self._random.getrandbits(64))
        legal = answers.vetted_legal(game, position)
        self._findings.most_legal = max(self._findings.most_legal, len(legal))
        return self._random.choice(sorted(legal)) if legal else None

    def _after(self, position: Any, move: str) -> Any:
        after = self._game.play(position, move)
        require(after is not None, "`play` must return the next position", self._game.play)
        return after

    def _play_watched(self, position: Any, move: str) -> Any:
        game, mover = self._game, self._game.color_to_move(position)
        answers.vet_tally(game, position)
        if game.is_hidden:
            vet_telling(game, position, move, self._random)
        vet_scene(game, position)
        before = self._looks[len(self._moves)] = self._look(position)
        if self._look(position) != before:
            raise self._unrepeatable()
        after = self._after(position, move)
        if self._look(position) != before:
            raise self._changed_in_place(move)
        vet_scene(game, after)
        self._findings.has_touches |= vet_touches(game, position, move)
        if mover != CHANCE:
            require(game.is_legal(position, move), f"`is_legal` refuses {move!r}", game.is_legal)
            written, value = game.notation(position, move), game.evaluate(position, mover)
            require(isinstance(written, str), "`notation` must give text", game.notation)
            require(hasattr(value, "__float__"), "`evaluate` must return a number", game.evaluate)
            is_again = game.color_to_move(after) == mover and not game.is_over(after)
            self._findings.passes += is_again and game.forced_passes
        return after

    def _replay(self, sign_of_life: Callable[[], object]) -> None:
        game, history = self._game, History(self._game)
        for _ in range(1 if self._findings.lengths else _FIRST_POSITIONS):
            if self._look(game.initial()) != self._looks[0]:
                raise self._unrepeatable()
            if process_time() > self._hurry_at:
                break
        is_hurried = process_time() > self._hurry_at
        for length, move in enumerate(self._moves, 1):
            sign_of_life()
            if length - 1 in self._looks:
                answers.vet_for_bots(history)
            elif is_hurried:
                return
            if not history.allows(move):
                raise self._unrepeatable()
            history.push(move)
            if length in self._looks and self._look(history.position) != self._looks[length]:
                raise self._unrepeatable()

    def _changed_in_place(self, move: str) -> FlawError:
        game, fresh = self._game, self._position_now()
        before = self._look(fresh)
        line = line_that_changes(
            lambda: game.play(fresh, move), lambda: self._look(fresh) != before
        )
        cause = (
            "`play` changed the position that it was given, or something that positions share. "
            "Copy it first, as with copy.deepcopy, and change the copy"
        )
        return FlawError(cause, line) if line else flaw(cause, game.play)

    def _unrepeatable(self) -> FlawError:
        if line := line_that_draws(lambda: self._look(self._position_now())):
            advice = "Let `color_to_move` give CHANCE there, and write `chances` or `roll`"
            return FlawError(f"It draws on chance that no record would hold. {advice}", line)
        advice = "Keep all that changes in the position, and nothing in the game or its module"
        return flaw(f"The same moves led to two different positions. {advice}", self._game.play)

    def _position_now(self) -> Any:
        position = self._game.initial()
        for move in self._moves:
            position = self._game.play(position, move)
        return position

    def _look(self, position: Any) -> str:
        game = self._game
        color = game.color_to_move(position)
        seen: list[object] = [color, game.tally(position), game.scene(position, None)]
        if color == CHANCE and not game.is_over(position):
            seen.append(sorted(game.chances(position).items()))
        elif color != CHANCE and (legal := game.legal(position)):
            told = game.observe(position, color) if game.is_hidden else game.to_wire(position)
            seen += [sorted(legal), told]
        else:
            seen.append(game.outcome(position))
        return _ADDRESS.sub("", repr(seen))
