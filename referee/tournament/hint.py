"""A built-in bot's move, for a person who asks for a hint."""

from referee.entries.make_entries import built_in_entry
from referee.execution import LocalPool, ask, carry_out
from referee.games import History
from referee.reporter import Reporter
from referee.tournament.settings import Plan, Settings
from referee.tournament.workbench import open_workbench


def hint(history: History) -> tuple[str, str]:
    """The bot's name, and its move if it made one."""
    game = history.game
    adviser = built_in_entry(game, "reference")
    plan = Plan(Settings("hint", str(game.game_id)), (adviser,))
    with open_workbench(plan, Reporter()) as bench, LocalPool(1) as pool:
        spec = bench.question(bench.bot(adviser), history.moves, start=history.start)
        (answer,) = carry_out(pool, ask([spec]))
    return adviser.name, answer.move.move if answer.move else ""
