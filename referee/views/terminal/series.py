"""What stays in the terminal after a friendly or a comparison."""

from rich.console import Console
from rich.table import Table

from referee.formats import Match, SequentialMatch, Verdict
from referee.tournament import Contest
from referee.views.account import series
from referee.views.account.games import game_result
from referee.views.account.matches import match_result
from referee.views.clipping import clip_name
from referee.views.ratings import too_few_games
from referee.views.terminal.explain import print_game
from referee.views.terminal.styles import BOLD, FAINT, GOOD, PLAYING

_GAMES_LISTED = 20


def print_friendly_report(contest: Contest, console: Console) -> None:
    """One game, or the first forfeit of each kind, is shown in full."""
    if len(contest.game_ids) == 1:
        print_game(contest, contest.store.game(contest.latest_id), console)
        return
    if console.is_interactive and len(contest.game_ids) <= _GAMES_LISTED:
        for game in contest.recent:
            console.print(f"Game {game.id}: {game_result(contest, game)}.", soft_wrap=True)
    kinds: dict[object, int] = {}
    for game in contest.forfeits:
        culprit = game.result.fixture[2 + game.at_fault.index(True)]
        kinds.setdefault((all(game.at_fault) or culprit, game.ending), game.id)
    for game_id in kinds.values():
        console.print()
        print_game(contest, contest.store.game(game_id), console)
    print_strength(contest, console)
    if doubt := too_few_games(contest, contest.standings()):
        console.print(doubt, style=PLAYING, soft_wrap=not console.is_terminal)


def print_strength(contest: Contest, console: Console) -> None:
    _print_efforts(contest, console)
    whole, as_is = contest.format, not console.is_terminal
    for match in whole.matches():
        console.print()
        if isinstance(whole, SequentialMatch):
            style = BOLD + GOOD if whole.verdict is Verdict.STRONGER else BOLD
            console.print(series.verdict(contest, whole), style=style, soft_wrap=as_is)
        elif match.decided_by:
            console.print(f"{match_result(contest, match)}.", style=BOLD, soft_wrap=as_is)
        if not isinstance(whole, SequentialMatch):
            console.print(_record(contest, match), soft_wrap=as_is)
        console.print(series.strength(series.pair_counts_of(contest, match)), soft_wrap=as_is)
        for caveat in series.caveats(contest, match):
            console.print(caveat, style=PLAYING, soft_wrap=as_is)


def _record(contest: Contest, match: Match) -> str:
    points = [result.points[number % 2] for number, result in match.results.items()]
    won, drawn, lost = map(points.count, (1, 0.5, 0))
    first, second = series.names_in(contest, match, 60)
    return f"{first}: {won:,} won, {drawn:,} drawn, {lost:,} lost, against {second}."


def _print_efforts(contest: Contest, console: Console) -> None:
    table = Table("Bot", box=None, pad_edge=False, header_style=FAINT)
    for title in ("Depth", "Nodes a second", "Time a move", "Longest"):
        table.add_column(title, justify="right", no_wrap=True)
    for entry, (depth, speed, ms, longest_ms) in series.efforts(contest).items():
        table.add_row(
            clip_name(contest.name(entry), max(console.width - 48, 12)),
            "·" if depth is None else _short(depth, ".1f"),
            "·" if speed is None else _short(speed, ",.0f"),
            *(f"{each / 1000:.3f} s" for each in (ms, longest_ms)),
        )
    if table.rows:
        console.print("", table)


def _short(figure: float, form: str) -> str:
    return format(figure, form if abs(figure) < 1e12 else ".1e")
