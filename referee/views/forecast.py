"""What `run --dry-run` prints."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from referee.text import counted
from referee.tournament.forecast import Forecast
from referee.tournament.kits import KITS
from referee.tournament.settings import Entry
from referee.views import wording
from referee.views.lines import BAD, FAINT, clip, clip_name


def print_forecast(forecast: Forecast, jobs: int, pace: float, console: Console) -> None:
    settings, entries = forecast.settings, forecast.entries
    has_authors, width = any(entry.authors for entry in entries), max(console.width // 4, 16)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for title in ("Entry", *["Authors"] * has_authors, "Bot"):
        table.add_column(title, no_wrap=title != "Bot")
    for entry in entries:
        authors = clip(", ".join(author.name for author in entry.authors), width)
        bot = Text("disqualified", BAD) if entry.id in forecast.disqualified else _kind(entry)
        table.add_row(Text(clip_name(entry.id, width)), *[Text(authors)] * has_authors, bot)
    console.print(table)
    summary = f"{settings.name}: {settings.format}, {counted(len(entries), 'entry', 'entries')}"
    console.print(f"\n{summary}", style="bold", soft_wrap=True)
    games = sum(forecast.games_left)
    if not games:
        console.print("This tournament has finished.")
        return
    played = f", after {forecast.played:,} played" * bool(forecast.played)
    console.print(f"{counted(games, 'game')} to play{played}.")
    console.print(
        f"About {wording.duration(forecast.seconds(jobs, pace))}, {counted(jobs, 'game')} at a "
        f"time, if every move takes its {settings.limits.move_time:g} s.",
        soft_wrap=True,
    )
    if "elimination" in settings.format or "knockout" in settings.format:
        reset = ", and so may a reset of the grand final" * ("elimination" in settings.format)
        console.print(f"Tied matches add games{reset}.", style=FAINT)


def _kind(entry: Entry) -> Text:
    program = entry.program
    if program.problem:
        return Text(f"cannot start: {program.problem}", BAD)
    language = (
        KITS[program.kit or "python"].language if program.kit or program.source else "command"
    )
    name = f", {clip(entry.name, 40)}" * (entry.name != entry.id)
    return Text(f"{'built-in' if entry.built_in else language}{name}")
