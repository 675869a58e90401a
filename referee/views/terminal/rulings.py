"""Rulings in words."""

from rich.console import Console

from referee.text import counted, printable, quoted
from referee.tournament import Contest
from referee.tournament.rulings.make_ruling import Effect
from referee.views.account.notices import ruling_sentence
from referee.views.terminal.podium import podium
from referee.views.terminal.position import print_lines
from referee.views.terminal.styles import FAINT, HEADING


def print_rulings(contest: Contest, console: Console) -> None:
    """With their reasons, so never on the projector."""
    rulings = [ruling for ruling in contest.rulings if ruling.entry in contest.entries]
    if rulings:
        console.print("\nRulings", style=HEADING)
    for ruling in rulings:
        when = f"{ruling.at[:16].replace('T', ' ')} UTC"
        console.print(f"{when}  {ruling_sentence(contest, ruling, True)}", soft_wrap=True)


def print_effect(effect: Effect, console: Console) -> None:
    contest, superseded, restored, to_run = effect
    ruling = contest.rulings[-1]
    console.print(ruling_sentence(contest, ruling, True), style="bold", soft_wrap=True)
    if ruling.replacement and ruling.entry in contest.disqualified:
        console.print("It is still disqualified.")
    if superseded:
        console.print(f"Superseded, but kept: {counted(superseded, 'game')}.")
    if restored:
        console.print(f"Counted again: {counted(restored, 'game')}.")
    if not to_run:
        console.print("The run under way takes this into account.")
    elif not contest.format.finished or not contest.format.has_podium:
        games = counted(sum(contest.format.games_left()), "game")
        command = printable(quoted("referee", contest.settings.kind.verb, to_run))
        console.print(f"About {games} to play. To go on: {command}", soft_wrap=True)
    else:
        console.print("No game needs to be played.\n", style=FAINT)
        print_lines(podium(contest, contest.standings(), max(min(console.width, 120), 20)), console)
