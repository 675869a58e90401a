"""What stays in the terminal after a run: bracket, standings, forfeits and podium."""

from rich.console import Console
from rich.text import Text

from referee.formats import Decider
from referee.text import in_a_row, quoted
from referee.tournament import Contest, Standing
from referee.views import wording
from referee.views.account.matches import match_result
from referee.views.account.notices import forfeits_by_kind, order_of_a_league
from referee.views.account.places import news_of, why_places
from referee.views.clipping import clip_name
from referee.views.terminal.alert import print_alert
from referee.views.terminal.console import print_hanging
from referee.views.terminal.live.chart import chart
from referee.views.terminal.live.pager import Pager, Room
from referee.views.terminal.podium import podium
from referee.views.terminal.position import print_lines
from referee.views.terminal.series import print_strength
from referee.views.terminal.standings import print_standings_table
from referee.views.terminal.styles import BAD, FAINT, HEADING

_WIDEST = 120
_TIE_BREAKS_SHOWN = 6
_REASONS_SHOWN = 6
_GAMES_LISTED = 8
_CHART_ROWS = 19
_TIE_BREAKS = (Decider.SCORE, Decider.EXTRA_PAIRS, Decider.LOT)


def print_final_report(contest: Contest, console: Console) -> None:
    width, rows = min(console.width, _WIDEST), contest.standings()
    if width >= 40 and (lines := chart(contest, Room((), width, _CHART_ROWS, Pager()))):
        print_lines(lines, console)
        console.print()
    print_standings_table(contest, rows, console, rate=contest.settings.league_format is not None)
    _print_why(contest, rows, console, every_place=False)
    _print_tie_breaks(contest, console)
    _print_forfeits(contest, console)
    if contest.format.has_podium:
        console.print()
        print_lines(podium(contest, rows, max(width, 20)), console)
    print_alert(contest, console)


def print_results(contest: Contest, console: Console) -> None:
    is_final = contest.format.finished and not contest.format.is_series
    (print_final_report if is_final else print_standings)(contest, console)


def print_standings(contest: Contest, console: Console, every_place: bool = False) -> None:
    played, left = len(contest.game_ids), sum(contest.format.games_left())
    state = f"{played:,} games played, about {left:,} to go" if left else "finished"
    console.print(Text.assemble((contest.settings.name, "bold"), f": {state}\n"))
    rows = contest.standings()
    print_standings_table(contest, rows, console, rate=contest.format.has_podium)
    _print_why(contest, rows, console, every_place)
    if contest.format.is_series:
        print_strength(contest, console)
    _print_tie_breaks(contest, console)
    print_alert(contest, console)


def _print_why(contest: Contest, rows: list[Standing], console: Console, every_place: bool) -> None:
    """By default, only what the table does not tell, and for the best few."""
    whys = why_places(contest, rows)
    in_full = (([row], whys[row.entry.id].full) for row in rows)
    if not (told := list(in_full if every_place else news_of(rows, whys))):
        return
    console.print("\nWhy", style=HEADING)
    for number, (alike, text) in enumerate(told):
        if number >= _REASONS_SHOWN and not (every_place or alike[0].prize):
            command = quoted("referee", "standings", contest.store.folder, "--why")
            console.print(f"For every place: {command}", style=FAINT, soft_wrap=True)
            break
        names = in_a_row([clip_name(contest.name(row.entry.id), 40) for row in alike])
        label = f"{wording.place(alike[0].placing)} {names}"
        print_hanging(console, Text.assemble((label, "bold"), f": {text}"))
    if order := order_of_a_league(contest):
        console.print(order, style=FAINT, soft_wrap=not console.is_terminal)


def _print_tie_breaks(contest: Contest, console: Console) -> None:
    matches = [match for match in contest.format.matches() if match.decided_by in _TIE_BREAKS]
    if matches:
        console.print("\nTie-breaks", style=HEADING)
    if (earlier := len(matches) - _TIE_BREAKS_SHOWN) > 0:
        console.print(f"The {earlier} earlier ones are in: referee export --to json", style=FAINT)
    for match in matches[-_TIE_BREAKS_SHOWN:]:
        line = f"{match.title}: {match_result(contest, match, 40)}."
        console.print(line, soft_wrap=not console.is_interactive)


def _print_forfeits(contest: Contest, console: Console) -> None:
    """Without the bots' own words, since this may still be on the projector."""
    if games := forfeits_by_kind(contest):
        console.print("\nForfeits", style=HEADING)
        for what, ids in games.items():
            listed = (
                f" in game{'s' if ids[1:] else ''} {in_a_row(list(map(str, ids)), _GAMES_LISTED)}"
            )
            console.print(Text.assemble((what, BAD), listed))
        why = f"For the cause: referee explain {quoted(contest.store.folder)} GAME"
        console.print(why, style=FAINT, soft_wrap=True)
