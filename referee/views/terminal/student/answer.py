"""One move in full, for `referee ask`."""

from rich.console import Console
from rich.table import Table

from referee.games.sight import seen_by
from referee.practice.ask import Answer, Profile
from referee.text import one_line
from referee.views.clipping import clip_name
from referee.views.notation import expected_line, written
from referee.views.terminal.explain import print_fact, print_trace
from referee.views.terminal.position import position_lines, print_lines
from referee.views.terminal.styles import BAD, BOLD, FAINT, HEADING
from referee.views.wording import time_control

_LEAST_SHARE = 0.005


def print_answer(answer: Answer, console: Console) -> None:
    history, move, name = answer.history, answer.game.move, clip_name(answer.entry.name, 40)
    names = dict.fromkeys(history.game.colors, "opponent") | {history.color: name}
    viewer = history.color if history.game.is_hidden else None
    print_lines(position_lines(seen_by(history, viewer), names, console, seen_by=viewer), console)
    if viewer and history.game.defines("scene"):  # or else the picture is the view
        print_fact("Its view", one_line(repr(history.view_of(viewer)), 2000), console)
    if not move:
        console.print(answer.game.record.detail, style=BAD, soft_wrap=True)
        print_trace(name, answer.output.rstrip(), console)
        return
    console.print(f"{name} plays {written(history, move.move)}.", style=BOLD)
    print_fact(
        "Time", f"{move.ms / 1000:.3f} s, of {time_control(answer.settings.limits)}", console
    )
    figures = [f"{key} {move.info[key]:,.10g}" for key in ("depth", "score") if key in move.info]
    if "nodes" in move.info:
        nodes = move.info["nodes"]
        figures.append(f"{nodes:,.0f} nodes, or {1000 * nodes / max(move.ms, 0.001):,.0f} a second")
    if figures:
        print_fact("Search", ", ".join(figures), console)
    if line := expected_line(history, move.info):
        print_fact("It expects", line, console)
    print_trace(name, answer.output.rstrip(), console)
    if answer.profile:
        _print_profile(answer.profile, console)


def _print_profile(profile: Profile, console: Console) -> None:
    console.print("\nWhere the time went", style=HEADING)
    table, whole = Table(box=None, pad_edge=False, header_style=FAINT), max(profile.ms, 0.001)
    for title in ("Itself", "In all", "Calls"):
        table.add_column(title, justify="right", no_wrap=True)
    table.add_column("Function", overflow="fold")
    table.add_column("Where", style=FAINT, overflow="fold")
    for each in profile.functions:
        if each.own_ms >= _LEAST_SHARE * whole:
            shares = (f"{ms / whole:.0%}" for ms in (each.own_ms, each.total_ms))
            table.add_row(*shares, f"{each.calls:,}", one_line(each.name), one_line(each.place))
    console.print(table)
    note = '"In all" includes what a function calls. This is a second try, slowed by the profiler.'
    console.print(note, style=FAINT)
