"""PGN, the game format that chess programs read."""

from collections.abc import Iterable, Mapping

import chess.pgn

_RESERVED = str.maketrans('"\\', "'/")  # readers do not agree on how to escape these


def pgn(tags: Mapping[str, str], moves: Iterable[tuple[str, float | None]], verdict: str) -> str:
    """From the initial position. Each move comes with its seconds, unless it is the opening's."""
    game = chess.pgn.Game()
    game.headers.update({tag: value.translate(_RESERVED) for tag, value in tags.items()})
    node: chess.pgn.GameNode = game
    for move, seconds in moves:
        node = node.add_variation(chess.Move.from_uci(move))
        node.set_emt(seconds)
    # A verdict may quote a bot, and [% starts a command to the reader.
    node.comments.append(verdict.replace("[%", "[ %"))
    return game.accept(chess.pgn.StringExporter(columns=80))
