"""A depth study as Markdown, with its plot as SVG."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

from referee.arena import BotGame
from referee.entries import with_options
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
    duels = sorted(study.duels, key=lambda duel: study.openings.index(duel.opening))
    return render(
        "study.md",
        study=study,
        name=_inert(study.entry.name),
        summary=summary(study),
        has_scores=any(duel.record.score for duel in duels),
        games=[_duel_row(study, duel) for duel in duels],
        compared=study.compared_costs and _inert(_compared_name(study)),
        costs=list(_cost_rows(study)),
        plot=PLOT_FILE,
    )


def _inert(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|#&!])", r"\\\1", text)


def _count(nodes: float | None) -> str:
    return f"{nodes:,.0f}" if nodes else "-"


def _duel_row(study: Study, duel: Duel) -> list[object]:
    record, base = duel.record, study.question.depth
    winner = f"depth {duel.deeper if record.winner == duel.deeper_color else base}"
    return [
        _inert(written_line(find_game(record.game), duel.opening)) or "initial position",
        duel.deeper,
        "starter" if duel.deeper_starts else "second",
        record.ending
        if record.fault
        else BotGame(record, duel.deeper_color).score or _inert(record.reason) or "-",
        winner if record.winner and record.fault is None else "-" if record.fault else "draw",
        _count(duel.nodes(of_deeper=True)),
        _count(duel.nodes(of_deeper=False)),
    ]


def _compared_name(study: Study) -> str:
    return with_options("", study.question.compare).removeprefix(":")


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
    other = f"with {_compared_name(study)[:30]}"
    named = {study.entry.name[:30]: study.costs, other: study.compared_costs}

    def power(cost: Cost) -> float:
        return math.log10(max((cost.nodes or 0) if by_nodes else cost.seconds * 1000, 0.1))

    series = {name: {d: power(c) for d, c in its.items()} for name, its in named.items() if its}
    values = [value for points in series.values() for value in points.values()] or [0]
    title = "Nodes a move" if by_nodes else "Milliseconds a move"
    scale = {"low": math.floor(min(values)), "high": math.floor(max(values)) + 1}
    return render("cost.svg", title=title, series=series, deepest=max([2, *study.costs]), **scale)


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
