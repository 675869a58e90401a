"""One game in full. For a forfeit, that is all that an appeal needs."""

import textwrap

from rich.console import Console
from rich.text import Text

from referee.arena import Ending
from referee.arena.record import Evidence, Readings
from referee.arena.verdicts import seconds
from referee.text import printable
from referee.tournament import Contest, StoredGame
from referee.views.account.commands import repeat_stored
from referee.views.account.games import why_score
from referee.views.clipping import clip_name
from referee.views.terminal.position import position_lines, print_lines
from referee.views.terminal.styles import BAD, BOLD, FAINT, HEADING

_UNITS = {
    "cpu_ms": "computing",
    "asleep_ms": "asleep",
    "paused_ms": "not charged, while the machine was paused",
    "core_share": "of its core free for it",
    "memory_mb": "MB of memory",
    "scratch_mb": "MB of files",
}


def print_game(contest: Contest, game: StoredGame, console: Console) -> None:
    record = game.record
    history = record.history()
    title = contest.title(game.fixture.match) + (
        ", superseded" if contest.is_superseded(game.id) else ""
    )
    console.print(f"Game {game.id} ({title})", style=HEADING)
    if record.ending != Ending.NO_START:
        names = {color: contest.name(entry) for color, entry in record.players.items()}
        people = (
            c for c, e in record.players.items() if contest.entries[e].program.guest == "human"
        )
        print_lines(position_lines(history, names, console, seen_by=next(people, None)), console)
    console.print(record.detail, style=BAD if record.fault else BOLD, soft_wrap=True)
    if score := why_score(contest.game, record):
        console.print(score, soft_wrap=True)
    if record.remote:
        console.print(
            f"{record.remote.capitalize()} played from another machine, by the wall clock."
        )
    for evidence in record.evidence:
        _print_evidence(contest, game, evidence, console)
    for color, entry in record.players.items():
        if (log := contest.store.log(game.id, color)).exists():
            print_fact(f"Output of {clip_name(contest.name(entry), 30)}", str(log), console)
    for way in repeat_stored(contest, game):
        print_fact(*way, console)


def _print_evidence(
    contest: Contest, game: StoredGame, evidence: Evidence, console: Console
) -> None:
    used, wall, allowed = (
        ms / 1000 for ms in (evidence.used_ms, evidence.wall_ms, evidence.allowed_ms)
    )
    clock = "wall" if evidence.color == game.record.remote else game.record.clock
    if wall:
        times = (
            f"{used:.3f} s charged by the {clock} clock ({wall:.3f} s passed), "
            f"{seconds(allowed, allowed)} allowed"
        )
        if game.record.ending == Ending.TIMEOUT:
            times += f" and {contest.settings.limits.grace:g} s of grace"
        print_fact("Time", times, console)
    if readings := _readings_in_words(evidence.readings):
        print_fact("Measured", readings, console)
    print_trace(contest.name(game.record.players[evidence.color]), evidence.trace, console)


def _readings_in_words(readings: Readings) -> str:
    def figure(kind: str, value: float) -> str:
        if kind.endswith("_ms"):
            return f"{value / 1000:.3f} s"
        return f"{value:.0%}" if kind == "core_share" else f"{value:,}"

    return ", ".join(
        f"{' and then '.join(figure(kind, value) for value in values)} {_UNITS.get(kind, kind)}"
        for kind, values in readings.items()
        if any(values)
    )


def print_trace(name: str, trace: str, console: Console) -> None:
    if trace:
        console.print(f"The last that {clip_name(name, 30)} printed:", style=FAINT)
        console.print(textwrap.indent(printable(trace), "    "), soft_wrap=True)


def print_fact(label: str, value: str, console: Console) -> None:
    console.print(Text.assemble((f"{label}: ", FAINT), printable(value)), soft_wrap=True)
