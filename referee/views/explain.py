"""One game in full. For a forfeit, that is all that an appeal needs."""

import textwrap

from rich.console import Console
from rich.segment import Segment, SegmentLines
from rich.text import Text

from referee.arena.record import Ending, Evidence
from referee.arena.verdicts import seconds
from referee.games import PASS, History
from referee.text import printable, quoted
from referee.tournament.contest import Contest
from referee.tournament.locate import with_options
from referee.tournament.programs import MANIFEST
from referee.tournament.store import StoredGame
from referee.views.board import board_lines, disc
from referee.views.lines import BAD, BOLD, FAINT, HEADING, Line, beside, block, clip_name


def print_game(contest: Contest, game: StoredGame, console: Console) -> None:
    record = game.record
    history = History(contest.game, record.all_moves)
    title = contest.format.match(game.fixture.match).title
    console.print(f"Game {game.id} ({title})", style=HEADING)
    if record.ending != Ending.NO_START:
        console.print(SegmentLines(_position(contest, game, history, console), new_lines=True))
    console.print(record.detail, style=BAD if record.fault else BOLD, soft_wrap=True)
    for evidence in record.evidence:
        _print_evidence(contest, game, evidence, console)
    for color, entry in record.players.items():
        if (log := contest.store.log(game.id, color)).exists():
            _print_fact(f"Output of {clip_name(contest.name(entry), 30)}", str(log), console)
    if record.fault:
        if record.moves:
            _print_fact("To play from this position", command(contest, game, True), console)
        _print_fact("To play the game again", command(contest, game, False), console)


def command(contest: Contest, game: StoredGame, from_the_end: bool) -> str:
    """Plays the same snapshots again, with the same options, limits and seed."""
    record = game.record
    moves = record.all_moves if from_the_end else record.opening
    words = ["referee", "play", *(_bot_argument(contest, e) for e in record.players.values())]
    if moves:
        words += ["--opening", "".join(move for move in moves if move != PASS)]
    return quoted(*words, "--seed", record.seed, "--rules", contest.store.folder)


def _bot_argument(contest: Contest, entry_id: str) -> str:
    entry = contest.entries[entry_id]
    path = contest.store.snapshot(entry)
    contents = [file.name for file in path.glob("*")]
    if len(contents) == 1 and MANIFEST not in contents and not entry.built_in:
        path /= contents[0]  # so that it keeps its name
    # Lists and tables cannot be typed, but those of bot.toml are in the snapshot.
    options = {k: v for k, v in entry.options.items() if isinstance(v, (int, float, str))}
    return with_options(entry.source.name if entry.built_in else path, options)


def _position(contest: Contest, game: StoredGame, history: History, console: Console) -> list[Line]:
    rules, colored = contest.game, console.color_system is not None and not console.no_color
    last = rules.square(history.last_move) if history.last_move else None
    rows = board_lines(rules.grid(history.position), last, 1, colored)
    board = [[Segment("  a b c d e f g h ", FAINT)]]
    board += [[Segment(f"{number} ", FAINT), *row] for number, row in enumerate(rows, 1)]
    legend: list[Line] = [[]]
    for color, entry in game.record.players.items():
        tally = f"{rules.tally(history.position)[color]} {rules.score_unit}"
        turn = ", to move" if not history.is_over and history.color == color else ""
        times = [m.ms for m in game.record.moves if m.color == color and m.move != PASS]
        slowest = f"; slowest move {max(times) / 1000:.3f} s" if times else ""
        legend.append(
            [*disc(color, colored), Segment(f" {clip_name(contest.name(entry), 50)}", BOLD)]
        )
        legend += [[Segment(f"   {color}, {tally}{turn}{slowest}")], []]
    return beside([board, block(legend, 56, len(board))], 2)


def _print_evidence(
    contest: Contest, game: StoredGame, evidence: Evidence, console: Console
) -> None:
    used, wall, allowed = (
        ms / 1000 for ms in (evidence.used_ms, evidence.wall_ms, evidence.allowed_ms)
    )
    if wall:
        times = (
            f"{used:.3f} s charged by the {game.record.clock} clock ({wall:.3f} s passed), "
            f"{seconds(allowed, allowed)} allowed"
        )
        if game.record.ending == Ending.TIMEOUT:
            times += f" and {contest.settings.limits.grace:g} s of grace"
        _print_fact("Time", times, console)
    if evidence.trace:
        name = clip_name(contest.name(game.record.players[evidence.color]), 30)
        console.print(f"The last that {name} printed:", style=FAINT)
        console.print(textwrap.indent(printable(evidence.trace), "    "), soft_wrap=True)


def _print_fact(label: str, value: str, console: Console) -> None:
    console.print(Text.assemble((f"{label}: ", FAINT), printable(value)), soft_wrap=True)
