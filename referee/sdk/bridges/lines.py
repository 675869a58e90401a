"""The line protocol of protocol.md, which the kits speak. It has a form for Reversi alone too."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote

from referee.games import GameId, find_game
from referee.games.notation import as_typed
from referee.protocol.codec import INFO_KEYS
from referee.protocol.messages import Start
from referee.sdk.bridges.data import as_json, data_of, flattened
from referee.sdk.bridges.engine import Engine
from referee.sdk.loader import BotError, Thinker
from referee.sdk.turn import Turn

_READY, _ANSWER = re.compile("(@ready)"), re.compile("(@move |@propose (?!.*@move ))")
_ROW_AND_COLUMN = re.compile(r"(-?\d{1,10}),(-?\d{1,10})")
_FIGURES = re.compile(r"(?:^| )(?=(?:depth|nodes|score|pv)=)")


class LinesBot:
    def __init__(self, command: Sequence[str]) -> None:
        self._engine = Engine(command)
        self.can_play_again = False

    def load(self, start: Start) -> Thinker:
        game = find_game(str(GameId.of(start.game, start.digest, start.parameters)))
        self._time_ms = -1 if start.time_ms is None else start.time_ms
        self._seat, self._moves_sent = game.colors.index(start.color), 0
        words = ["start", *map(_word, (start.game, start.color, self._time_ms, start.seed))]
        options = (f"{_word(key)}={_word(value)}" for key, value in start.options.items())
        self._engine.send(" ".join([*words, start.clock, *options]))
        self._wishes = self._await(_READY)[1].split()
        self.can_play_again = "keep-alive" in self._wishes
        if "any-game" not in self._wishes and "lines" not in game.bridges:
            raise BotError(
                f"it is written in the form for Reversi on 8x8, and the game is "
                f"{game.game_id.label}. A bot for any game takes one `turn`, and returns text: "
                "`referee new` makes one, with --game and --language."
            )
        return self._think

    def _think(self, turn: Turn) -> object:
        is_any_game = "any-game" in self._wishes
        self._engine.send("\n".join(self._lines(turn) if is_any_game else self._reversi(turn)))
        while True:
            marker, words = self._await(_ANSWER)
            move = _read_move(words, turn) if is_any_game else _read_square(words, turn)
            if marker == "@move ":
                return move
            turn.propose(move)

    def _lines(self, turn: Turn) -> list[str]:
        new, self._moves_sent = turn.moves[self._moves_sent :], len(turn.moves)
        data = data_of(turn.game, turn.wire)
        if "with-json" in self._wishes:
            words = [as_json(data)]
        else:
            words = [f"{quote(path, '[]')}={quote(text, '')}" for path, text in flattened(data)]
        return [
            _game_line(turn, new),
            " ".join(["data", *words]),
            _with_moves(f"turn {self._time_ms} {self._seat}", turn.legal_names),
        ]

    def _reversi(self, turn: Turn) -> list[str]:
        squares = "".join(str(disc) for row in turn.board for disc in row)
        legal = " ".join(f"{row},{col}" for row, col in turn.legal_moves)
        line = f"turn {self._time_ms} {turn.me} {squares} {legal}"
        return [_game_line(turn, turn.moves), line] if "with-game" in self._wishes else [line]

    def _await(self, marker: re.Pattern[str]) -> tuple[str, str]:
        """The marker, and what follows. All else is the bot's own printing, and goes to its log."""
        while True:
            printed, *found = marker.split(self._engine.read(), maxsplit=1)
            if printed or not found:
                print(printed)
            if found:
                return found[0], found[1]


def _game_line(turn: Turn, moves: Sequence[str]) -> str:
    bank, share = (round(1000 * seconds) for seconds in (turn.bank_left(), turn.bank_share))
    return _with_moves(f"game {bank} {share}", moves)


def _with_moves(head: str, moves: Sequence[str]) -> str:
    """They are encoded all at once, since 50,000 calls of `quote` would be on the bot's clock."""
    text = "\n".join(["", *moves])
    for letter in "% +=@":
        text = text.replace(letter, quote(letter))
    return head + text.replace("\n", " ")


def _read_move(words: str, turn: Turn) -> str | None:
    move, *figures = _FIGURES.split(words)
    _report(" ".join(figures).split(), turn)
    return unquote(move.strip()) or None


def _read_square(words: str, turn: Turn) -> object:
    move, *figures = words.split() or [""]
    _report(figures, turn)
    if move in ("null", "undefined"):
        return None
    found = _ROW_AND_COLUMN.fullmatch(move)
    return (int(found[1]), int(found[2])) if found else move


def _report(figures: Sequence[str], turn: Turn) -> None:
    for key, _, text in (figure.partition("=") for figure in figures):
        if key == "pv":
            turn.report(pv=" ".join(as_typed(unquote(move)) for move in text.split(",")))
        elif key in INFO_KEYS:
            with suppress(ValueError, OverflowError):
                number = float(text)
                figure: dict[str, Any] = {key: int(number) if number.is_integer() else number}
                turn.report(**figure)


def _word(value: object) -> str:
    return quote(str(value).lower() if isinstance(value, bool) else str(value), safe="")
