"""What `run --dry-run` prints."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from referee.entries import Entry
from referee.entries.languages import LANGUAGES
from referee.text import counted
from referee.tournament.forecast import Forecast
from referee.views import wording
from referee.views.clipping import clip, clip_name
from referee.views.terminal.styles import BAD, FAINT


def print_forecast(forecast: Forecast, jobs: int, pace: float, console: Console) -> None:
    settings, entries = forecast.settings, forecast.entries
    has_authors, width = any(entry.authors for entry in entries), max(console.width // 4, 16)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for title in ("Entry", *(["Authors"] if has_authors else []), "Bot"):
        table.add_column(title, no_wrap=title != "Bot")
    for entry in entries:
        authors = clip(", ".join(author.name for author in entry.authors), width)
        bot = Text("disqualified", BAD) if entry.id in forecast.disqualified else _kind(entry)
        table.add_row(
            Text(clip_name(entry.id, width)), *([Text(authors)] if has_authors else []), bot
        )
    console.print(table)
    summary = f"{settings.name}: {settings.format}, {counted(len(entries), 'entry', 'entries')}"
    console.print(f"\n{summary}", style="bold", soft_wrap=True)
    games = sum(forecast.games_left)
    if not games:
        console.print("This tournament has finished.")
        return
    played = f", after {forecast.played:,} played" if forecast.played else ""
    console.print(f"{counted(games, 'game')} to play{played}.")
    console.print(
        f"About {wording.duration(forecast.seconds(jobs, pace))}, {counted(jobs, 'game')} at a "
        f"time, if every bot uses its {wording.time_control(settings.limits)}.",
        soft_wrap=True,
    )
    if "elimination" in settings.format or "knockout" in settings.format:
        reset = (
            ", and so may a reset of the grand final" if "elimination" in settings.format else ""
        )
        console.print(f"Tied matches add games{reset}.", style=FAINT)


def _kind(entry: Entry) -> Text:
    program = entry.program
    if program.problem:
        return Text(f"cannot start: {program.problem}", BAD)
    language = (
        LANGUAGES[program.kit or "python"].title if program.kit or program.source else "command"
    )
    if entry.course and entry.course.adapter:
        language += " adapter"
    name = f", {clip(entry.name, 40)}" if entry.name != entry.id else ""
    return Text(f"{'built-in' if entry.built_in else language}{name}")
