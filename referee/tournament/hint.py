"""A built-in bot's move, for a person who asks for a hint."""

from contextlib import suppress

from referee.arena.game import Arena
from referee.arena.verdicts import Forfeit
from referee.entries.make_entries import built_in_entry
from referee.games import History
from referee.games.sight import SeenGame
from referee.reporter import Reporter
from referee.tournament.settings import Plan, Settings
from referee.tournament.workbench import open_workbench


def hint(history: History) -> tuple[str, str]:
    """The bot's name, and its move if it made one."""
    game = history.game.whole if isinstance(history.game, SeenGame) else history.game
    adviser = built_in_entry(game, "reference")
    plan = Plan(Settings("hint", str(game.game_id)), (adviser,))
    with open_workbench(plan, Reporter()) as bench, Arena() as arena, suppress(Forfeit):
        spec = bench.spec(bot := bench.bot(adviser), bot, (), start=history.start)
        with arena.seat(spec, history.color, lambda: None) as seat:
            return adviser.name, seat.ask(history, []).move
    return adviser.name, ""
