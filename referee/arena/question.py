"""Asks a bot for one move, by a game in which its opponent's seat is empty.

So the move is timed, confined and judged as any other is, here or on a cluster. The empty seat
starts no process, and resigns when its turn comes.
"""

from pathlib import Path

from referee.arena.bot_game import BotGame
from referee.arena.record import GameRecord
from referee.arena.spec import BotSpec, GameSpec, Program

NOBODY = BotSpec("nobody", "Nobody", Path(), Program(guest="nobody"))


def answer_to(question: GameSpec, record: GameRecord) -> BotGame:
    return BotGame(record, list(record.players)[question.bots[0] == NOBODY])
