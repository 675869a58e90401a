"""The page with the evidence for each alike pair."""

from collections.abc import Iterator
from typing import Any

from referee.submissions.similarity.agreement import SharedMove
from referee.submissions.similarity.passages import Excerpt
from referee.submissions.similarity.ranking import Findings
from referee.text import printable
from referee.views import similarity
from referee.views.diagram import diagram_at
from referee.views.html.pages import render

_MOST_PASSAGES, _MOST_LINES, _LONGEST_LINE, _MOST_BOARDS = 12, 120, 300, 8


def similarity_page(findings: Findings) -> str:
    titles = similarity.figure_titles(findings)
    pairs = [
        {
            "entries": pair.entries,
            "figures": similarity.pair_figures(pair)[: len(titles)],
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
        summary=similarity.findings_summary(findings),
        advice=similarity.ADVICE,
        titles=titles,
        pairs=pairs,
        notes=similarity.entry_notes(findings),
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
    yield printable(shown[done:]) + ("…" if shown != line else ""), False


def _board(shared: SharedMove) -> dict[str, Any]:
    history, game = shared.position, shared.position.game
    cells = game.touches(history.position, shared.move)
    return {
        **shared._asdict(),
        "color": history.color,
        "written": game.notation(history.position, shared.move),
        "diagram": diagram_at(game, history.position, cells),
    }
