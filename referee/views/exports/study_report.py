"""A depth study as Markdown, with its plot as SVG."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from referee.entries.options import with_options
from referee.files.writing import Drafts, set_aside
from referee.games import find_game
from referee.practice.study import Cost, Duel, Study
from referee.reporter import Reporter
from referee.views.html.pages import render
from referee.views.notation import written_line

PLOT_FILE = "cost.svg"


def summary(study: Study) -> str:
    base, depths = study.question.depth, sorted(study.winning_depths.values())
    deepest = max(duel.deeper for duel in study.duels)
    sentences = []
    if depths:
        needed = f"{depths[0]}" if depths[0] == depths[-1] else f"{depths[0]} to {depths[-1]}"
        sentences.append(
            f"To beat depth {base} both as starter and as second took depth {needed}, "
            f"in {len(depths)} of {len(study.openings)} openings."
        )
    if undecided := len(study.openings) - len(depths):
        sentences.append(
            f"In {undecided} of {len(study.openings)} openings, no depth to {deepest} won both."
        )
    if any(duel.record.ending == "timeout" for duel in study.duels):
        sentences.append(
            f"It went no deeper, since a move took over {study.question.longest_move:g} s."
        )
    sentences.append(f"A position had {study.legal_moves:.1f} legal moves on average.")
    if not _has_nodes(study):
        sentences.append("The bot does not report its nodes, so its cost is shown as time.")
    elif len(study.costs) > 1:
        first, last = study.costs[1].nodes or 1, study.costs[len(study.costs)].nodes or 1
        factor = (last / first) ** (1 / (len(study.costs) - 1))
        sentences.append(
            f"Each extra ply multiplied the nodes by {factor:.1f}: the effective branching factor."
        )
    return " ".join(sentences)


def markdown(study: Study) -> str:
    question, measured = study.question, f"the same {study.positions} middle-game positions"
    if not study.positions:
        measured = "its moves in one game against `sample`,"
    parts = [
        f"# Depth study of {_inert(study.entry.name)}",
        summary(study),
        "## Games",
        f"Depth {question.depth} plays a deeper version of itself, twice from each opening. "
        "The gap widens until the deeper one wins both games. The starter moves first after the "
        "opening. There is no clock. Nodes are each side's total for the game.",
        _table(
            [
                "Opening",
                "Deeper",
                "Plays as",
                "Final score" if any(duel.record.score for duel in study.duels) else "Ended",
                "Winner",
                "Nodes, deeper",
                f"Nodes, depth {question.depth}",
            ],
            (
                _duel_row(study, duel)
                for opening in study.openings
                for duel in study.duels
                if duel.opening == opening
            ),
        ),
        "## The cost of depth",
        f"Means over {measured} at every depth. Growth is the ratio of nodes to the row above.",
        _table(
            ["Depth", "Nodes", "Growth", "Seconds", *_compared_titles(study)], _cost_rows(study)
        ),
        f"![The cost of a move at each depth, on a logarithmic scale]({PLOT_FILE})",
    ]
    return "\n\n".join(parts) + "\n"


def _inert(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|#&!])", r"\\\1", text)


def _table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [titles, ["---"] * len(titles), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _count(nodes: float | None) -> str:
    return f"{nodes:,.0f}" if nodes else "-"


def _final(duel: Duel) -> str:
    record = duel.record
    if record.fault:
        return record.ending
    if not record.score:
        return record.reason or "-"
    own = record.score[duel.deeper_color]
    return f"{own}-{sum(record.score.values()) - own}"


def _duel_row(study: Study, duel: Duel) -> list[object]:
    record, base = duel.record, study.question.depth
    winner = f"depth {duel.deeper if record.winner == duel.deeper_color else base}"
    return [
        written_line(find_game(record.game), duel.opening) or "initial position",
        duel.deeper,
        "starter" if duel.deeper_starts else "second",
        _final(duel),
        winner if record.winner and record.fault is None else "-" if record.fault else "draw",
        _count(duel.nodes(of_deeper=True)),
        _count(duel.nodes(of_deeper=False)),
    ]


def _compared_name(study: Study) -> str:
    return with_options("", study.question.compare).removeprefix(":")


def _compared_titles(study: Study) -> list[str]:
    return [f"Nodes with {_inert(_compared_name(study))}", "Saved"] if study.compared_costs else []


def _cost_rows(study: Study) -> Iterator[list[object]]:
    previous = None
    for depth, cost in study.costs.items():
        growth = f"{cost.nodes / previous:.1f}" if cost.nodes and previous else "-"
        row: list[object] = [depth, _count(cost.nodes), growth, f"{cost.seconds:.3f}"]
        if study.compared_costs:
            other = study.compared_costs.get(depth, Cost(None, 0)).nodes
            row += [_count(other), f"{1 - cost.nodes / other:.0%}" if cost.nodes and other else "-"]
        previous = cost.nodes
        yield row


def _has_nodes(study: Study) -> bool:
    return all(cost.nodes for cost in study.costs.values())


def plot(study: Study) -> str:
    by_nodes = _has_nodes(study)
    series = {
        name: {
            d: math.log10(max((c.nodes or 0) if by_nodes else c.seconds * 1000, 0.1))
            for d, c in costs.items()
        }
        for name, costs in (
            (study.entry.name[:30], study.costs),
            (f"with {_compared_name(study)[:30]}", study.compared_costs),
        )
        if costs
    }
    values = [value for points in series.values() for value in points.values()] or [0]
    return render(
        "cost.svg",
        title="Nodes a move" if by_nodes else "Milliseconds a move",
        series=series,
        low=math.floor(min(values)),
        high=math.floor(max(values)) + 1,
        deepest=max([2, *study.costs]),
    )


def write_study(study: Study, folder: Path, reporter: Reporter) -> Path:
    """Returns the report. An earlier one is kept, since its author may have written in it."""
    files = {folder / "report.md": markdown(study), folder / PLOT_FILE: plot(study)}
    folder.mkdir(parents=True, exist_ok=True)
    with Drafts() as drafts:
        for file, text in files.items():
            drafts.add(file, text)
        for file in filter(Path.exists, files):
            reporter.tell(f"The old {file.name} is now {set_aside(file)}")
    return next(iter(files))
