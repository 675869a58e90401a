"""The outcome of grading: a sheet, a feedback page for each entry, and a table for the terminal."""

from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from referee.course.grading.marks import FOR_A_PERSON, BenchmarkGames, Marks
from referee.errors import InputError
from referee.files.sheets import as_csv, marked_for_excel, plain_number, read_sheet
from referee.files.writing import set_aside
from referee.text import counted
from referee.tournament.contest import Contest
from referee.views.clipping import clip_name
from referee.views.html.feedback import feedback_page
from referee.views.terminal.styled_lines import BAD, FAINT, GOOD

SHEET, FEEDBACK = "grades.csv", "feedback"
_TITLES = {
    "starts": "Starts",
    "never_late": "In time",
    "never_illegal": "Legal",
    "beats_sample": "Beats sample",
}


class Graded(NamedTuple):
    row: dict[str, object]
    gifts: int


def write_grades(
    contest: Contest, all_marks: Iterable[Marks], tell: Callable[[str], None]
) -> list[Graded]:
    folder, graded = contest.store.folder, []
    (folder / FEEDBACK).mkdir(exist_ok=True)
    for marks in all_marks:
        page = Path(FEEDBACK, f"{marks.entry.id.encode()[:250].decode(errors='ignore')}.html")
        (folder / page).write_text(feedback_page(contest, marks), encoding="utf-8")
        graded.append(
            Graded(
                _row(marks, page), sum(attempt.benchmark_forfeited for attempt in marks.attempts)
            )
        )
    sheet = folder / SHEET
    own_marks = _own_marks(sheet, set(graded[0].row).difference(FOR_A_PERSON))
    rows = [row | own_marks.get(str(row["entry"]), {}) for row, _ in graded]
    titles = list(dict.fromkeys(title for row in rows for title in row))
    text = marked_for_excel(as_csv([titles, *([*map(row.get, titles)] for row in rows)])).encode()
    if sheet.exists() and sheet.read_bytes() != text:
        kept = " Your own marks are in the new one too." if any(own_marks.values()) else ""
        tell(f"The old {SHEET} is now {set_aside(sheet)}.{kept}")
    sheet.write_bytes(text)
    return graded


def _own_marks(path: Path, measured: set[str]) -> dict[str, dict[str, str]]:
    """By entry, what the instructor typed into an earlier sheet, in any column but ours."""
    try:
        titles, *rows = read_sheet(path).rows
    except (InputError, ValueError):  # it is set aside all the same
        return {}
    records = (dict(zip(titles, row, strict=False)) for row in rows)
    return {
        record.get("entry", ""): {
            title: cell
            for title, cell in record.items()
            if cell and title not in measured and not title.startswith("against ")
        }
        for record in records
    }


def _row(marks: Marks, page: Path) -> dict[str, object]:
    entry, depths, nodes = marks.entry, marks.reported("depth"), marks.reported("nodes")
    row: dict[str, object] = {
        "entry": entry.id,
        "name": entry.name,
        "authors": "; ".join(author.name for author in entry.authors),
        "ids": "; ".join(author.id for author in entry.authors if author.id),
        "disqualified": "yes" if marks.is_disqualified else "",
        **{key: "yes" if is_met else "no" for key, is_met in marks.requirements.items()},
        "forfeits": sum(attempt.is_forfeit for attempt in marks.attempts),
    }
    for series in marks.series:
        title = f"against {series.opponent.name}"
        row[f"{title} ({series.opponent.id})" if title in row else title] = _result(series)
    slowest = max((move.ms for move in marks.moves), default=None)
    return row | {
        "ladder_points": plain_number(marks.ladder_points),
        "slowest_ms": None if slowest is None else round(slowest),
        "median_depth": plain_number(median_low(depths)) if depths else None,
        "greatest_depth": plain_number(max(depths)) if depths else None,
        "median_nodes": plain_number(median_low(nodes)) if nodes else None,
        **dict.fromkeys(FOR_A_PERSON),
        "feedback": page.as_posix(),
    }


def _result(series: BenchmarkGames) -> str:
    """In letters, since a spreadsheet takes 4-1-1 for a date."""
    return "W{} D{} L{}".format(*series.record) if series.attempts else ""


def print_grades(contest: Contest, graded: list[Graded], console: Console) -> None:
    has_ladder = len(contest.settings.benchmarks) > 1
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for title in ("Entry", *_TITLES.values()):
        table.add_column(title)
    for title in (*(["Ladder"] if has_ladder else []), "Depth"):
        table.add_column(title, justify="right")
    for row, _ in graded:
        name = clip_name(contest.name(str(row["entry"])), max(12, min(40, console.width - 56)))
        met = [Text(str(row[key]), GOOD if row[key] == "yes" else BAD) for key in _TITLES]
        figures = [*([row["ladder_points"]] if has_ladder else []), row["median_depth"]]
        numbers = [Text("" if figure is None else f"{figure:g}") for figure in figures]
        cells = [Text("disqualified", BAD)] if row["disqualified"] else [*met, *numbers]
        table.add_row(Text(name), *cells)
    console.print(table)
    console.print("Depth is the median of what the bot itself reported.", style=FAINT)
    if gifts := sum(one.gifts for one in graded):
        console.print(
            f"A benchmark bot forfeited {counted(gifts, 'game')}, which counted for the entries. "
            "Check it before you use these marks.",
            style=BAD,
        )
    passed = sum(
        all(row[key] == "yes" for key in _TITLES) and not row["disqualified"] for row, _ in graded
    )
    console.print(f"\nMeeting all four requirements: {passed} of {len(graded)}.", style="bold")
