"""The ranking of alike pairs: for the terminal, as JSON, and as a page with the evidence."""

from collections.abc import Iterator
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from referee.course.similar.agreement import SharedMove
from referee.course.similar.passages import Excerpt
from referee.course.similar.ranking import AlikePair, Findings
from referee.text import counted, one_line, printable
from referee.views.diagram import diagram
from referee.views.pages import render

ADVICE = (
    "This is advice, not a ruling. Some pair is at the top in an honest class too, and a shared "
    "textbook makes bots alike. Read the evidence, and ask the authors."
)
_MOST_PASSAGES, _MOST_LINES, _LONGEST_LINE, _MOST_BOARDS = 12, 120, 300, 8


def summary(findings: Findings) -> str:
    entries = counted(findings.entries, "entry", "entries")
    how = f"source and {findings.positions} positions" if findings.positions else "source only"
    usual = f"The middle pair scores {findings.usual_score * 100:.0f}"
    if findings.positions:
        same = findings.usual_same * findings.positions
        usual += f", and two bots choose the same move in {same:.0f} positions on average"
    pairs = counted(findings.compared, "pair")
    return f"{entries} and the built-in bots: {pairs}, by {how}. {usual}."


def _figures(pair: AlikePair) -> list[str]:
    moves = pair.moves
    played = [f"{moves.same} of {moves.asked}", str(len(moves.unusual))] if moves else ["-", "-"]
    return [f"{pair.score * 100:.0f}", f"{pair.source:.0%}", *played]


def _titles(findings: Findings) -> list[str]:
    return ["Score", "Source", "Same move", "Unusual"][: 4 if findings.positions else 2]


def _notes(findings: Findings) -> list[str]:
    ids: dict[str, list[str]] = {}
    for entry_id, note in findings.notes:
        ids.setdefault(note, []).append(entry_id)
    return [f"{', '.join(its)}: {one_line(note)}." for note, its in ids.items()]


def _table(findings: Findings, is_stacked: bool) -> Table:
    table, titles = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False), _titles(findings)
    table.add_column("", justify="right", no_wrap=True)
    for title in ("Entries",) if is_stacked else ("Entry", "Is like"):
        table.add_column(title, overflow="ellipsis")
    for title in titles:
        table.add_column(title, justify="right", no_wrap=True)
    for rank, pair in enumerate(findings.pairs, 1):
        ids = [entry.id for entry in pair.entries]
        names = (Text(cell, no_wrap=True) for cell in (["\n".join(ids)] if is_stacked else ids))
        table.add_row(str(rank), *names, *_figures(pair)[: len(titles)])
    return table


def print_ranking(findings: Findings, console: Console) -> None:
    """Two ids that do not fit side by side get a line each."""
    table = _table(findings, is_stacked=False)
    roomy = console.options.update_width(console.width + 1)
    if console.measure(table, options=roomy).maximum > console.width:
        table = _table(findings, is_stacked=True)
    console.print(summary(findings), end="\n\n")
    console.print(table if findings.pairs else "No two have anything unusual in common.")
    console.print()
    for note in _notes(findings):
        console.print(note, style="dim", soft_wrap=True)
    console.print("\n" * bool(findings.notes) + ADVICE)


def as_json(findings: Findings) -> dict[str, Any]:
    return {
        "advice": ADVICE,
        "entries": findings.entries,
        "pairs_compared": findings.compared,
        "positions": findings.positions,
        "usual_score": round(findings.usual_score * 100, 1),
        "pairs": list(map(_pair_json, findings.pairs)),
        "notes": [{"entry": entry, "note": note} for entry, note in findings.notes],
    }


def _pair_json(pair: AlikePair) -> dict[str, Any]:
    return {
        "entries": [entry.id for entry in pair.entries],
        "score": round(pair.score * 100, 1),
        "source": round(pair.source, 3),
        "passages": [
            [{"file": side.file.name, "lines": side.lines} for side in passage]
            for passage in pair.passages
        ],
        "moves": pair.moves
        and {
            "alike": round(pair.moves.alike, 3),
            "same": pair.moves.same,
            "asked": pair.moves.asked,
            "unusual": [
                {"opening": one.position.moves, "move": one.move, "others": one.others}
                for one in pair.moves.unusual
            ],
        },
    }


def page(findings: Findings) -> str:
    titles = _titles(findings)
    pairs = [
        {
            "entries": pair.entries,
            "figures": _figures(pair)[: len(titles)],
            "passages": [list(map(_excerpt, one)) for one in pair.passages[:_MOST_PASSAGES]],
            "more_passages": max(len(pair.passages) - _MOST_PASSAGES, 0),
            "moves": pair.moves,
            "boards": list(map(_board, pair.moves.unusual[:_MOST_BOARDS])) if pair.moves else [],
        }
        for pair in findings.pairs
    ]
    return render(
        "similar.html",
        findings=findings,
        summary=summary(findings),
        advice=ADVICE,
        titles=titles,
        pairs=pairs,
        notes=_notes(findings),
    )


def _excerpt(excerpt: Excerpt) -> dict[str, Any]:
    first, last = excerpt.lines
    text, marks = excerpt.file.text, excerpt.marks
    start, lines = text.rfind("\n", 0, marks[0][0]) + 1, []
    for number, line in enumerate(text.split("\n")[first - 1 : last][:_MOST_LINES], first):
        lines.append((number, list(_pieces(line, start, marks))))
        start += len(line) + 1
    return {
        "file": printable(excerpt.file.name),
        "lines": lines,
        "more": last - first + 1 - len(lines),
    }


def _pieces(line: str, offset: int, marks: list[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    """The line in pieces, each with whether it is marked."""
    shown, done = line[:_LONGEST_LINE], 0
    indent = len(shown) - len(shown.lstrip())
    for start, end in marks:
        start, end = max(start - offset, indent), min(end - offset, len(shown))
        if start < end:
            yield printable(shown[done:start]), False
            yield printable(shown[start:end]), True
            done = end
    yield printable(shown[done:]) + "…" * (shown != line), False


def _board(shared: SharedMove) -> dict[str, Any]:
    history, game = shared.position, shared.position.game
    return {
        **shared._asdict(),
        "color": history.color,
        "written": game.notation(history.position, shared.move),
        "diagram": diagram(game, game.grid(history.position), shared.move),
    }
