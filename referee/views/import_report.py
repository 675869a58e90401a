"""What `referee import` did: in short for the terminal, in full for a file, and as JSON."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.style import Style
from rich.text import Text

from referee.course.importing.destination import BOTS, REPORT
from referee.course.importing.run import Outcome
from referee.course.importing.submission import Kind, Status, Submission
from referee.text import counted, one_line, printable, quoted
from referee.views.lines import BAD, BOLD, GOOD, HEADING, PLAIN, PLAYING

_ENTERED = (Status.IMPORTED, Status.REPAIRED)
_STYLES = {Status.NOT_UNDERSTOOD: BAD, Status.LATE: PLAYING} | dict.fromkeys(_ENTERED, GOOD)
_KINDS = {Kind.MAIL: "mail", Kind.FOLDER: "one file or folder for each entry"}


def _totals(outcome: Outcome) -> list[str]:
    counts = Counter(submission.status for submission in outcome.submissions)
    noun = "message" if outcome.kind is Kind.MAIL else "submission"
    kind = _KINDS.get(outcome.kind, f"a {outcome.kind.title()} download")
    return [
        f"Read {one_line(str(outcome.request.source))} as {kind}.",
        f"{counted(len(outcome.submissions), noun)}: "
        + ", ".join(f"{counts[status]:,} {status}" for status in Status if counts[status])
        + ".",
    ]


def _with(outcome: Outcome, status: Status) -> list[Submission]:
    found = [submission for submission in outcome.submissions if submission.status is status]
    return sorted(found, key=lambda each: each.entry) if status in _ENTERED else found


def _label(submission: Submission) -> str:
    names = [a.name for a in submission.authors if a.name not in submission.origin]
    return submission.origin + f" ({', '.join(names)})" * bool(names)


def _why(submission: Submission) -> str:
    is_covered = submission.entry and submission.status is not Status.SUPERSEDED
    rival = submission.rival.origin if submission.rival else ""
    return submission.reason + f". {rival} plays instead" * bool(is_covered)


def print_report(outcome: Outcome, console: Console) -> None:
    """What needs the instructor comes last, where it stays on the screen."""

    def section(title: str, items: list[Text], number: int, style: Style = HEADING) -> None:
        if number:
            console.print(f"\n{title} ({number:,})", style=style + BOLD)
            for item in items:
                console.print(Padding(item, (0, 0, 0, 2), expand=False))

    def item(label: str, text: str) -> Text:
        return Text.assemble((one_line(label, 120), BOLD), f": {one_line(text)}.")

    source, totals = _totals(outcome)
    console.print(source, soft_wrap=True)
    for status in Status:
        found = _with(outcome, status)
        if status in _ENTERED:
            items = [Text(printable(", ".join(each.entry for each in found)))]
        elif status is Status.OTHER_MAIL:
            items = [Text(f"No {one_line(outcome.request.subject or '')} in the subject.")]
        else:
            items = [item(_label(each), _why(each)) for each in found]
        section(status.capitalize(), items, len(found), _STYLES.get(status, HEADING))
    absent = one_line(", ".join(author.name for author in outcome.absent), 4000)
    section("On the roster, with no entry", [Text(absent)], len(outcome.absent))
    doubts = [
        item(each.entry if each.status in _ENTERED else _label(each), doubt)
        for each in outcome.submissions
        for doubt in each.doubts
    ]
    section("To look at", doubts, len(doubts), PLAYING)
    changes = [Text(one_line(change, 4000)) for change in outcome.changes]
    section("Since the last import", changes, len(changes))
    console.print()
    for note in outcome.notes:
        console.print(one_line(note, 600), style=PLAIN)
    into = outcome.request.into
    console.print(totals, style=BOLD)
    entries = counted(len(outcome.entries), "entry", "entries")
    console.print(
        printable(f"{entries} in {into / BOTS}. Details: {into / REPORT}"), soft_wrap=True
    )
    if len(outcome.entries) > 1:
        console.print(f"Next: {quoted('referee', 'run', into)}", soft_wrap=True)


def report_text(outcome: Outcome) -> str:
    lines = [one_line(line, 600) for line in (*_totals(outcome), *outcome.notes)]
    sections = {"Since the last import": [[change] for change in outcome.changes]}
    for status in reversed(Status):
        sections[status.capitalize()] = [_facts(each) for each in _with(outcome, status)]
    sections["Other mail"] = sections.pop("Other mail")
    sections["On the roster, with no entry"] = [[f"{a.name} {a.id}"] for a in outcome.absent]
    for title, items in sections.items():
        lines += ["", f"{title} ({len(items):,})"] if items else []
        for first, *rest in items:
            lines += [
                f"  {one_line(first, 4000)}",
                *(f"      {one_line(line, 2000)}" for line in rest),
            ]
    return "\n".join(lines) + "\n"


def _facts(submission: Submission) -> list[str]:
    is_entered, time = submission.status in _ENTERED, submission.time
    authors = [" ".join(filter(None, (a.name, a.id, a.email))) for a in submission.authors]
    facts = {
        "by": "; ".join(authors),
        "at": f"{time:%Y-%m-%d %H:%M:%S} UTC{time:%z}" if time else "",
        "why": "" if is_entered else _why(submission),
        "repairs": "; ".join(submission.repairs) if is_entered else "",
    }
    return [
        submission.origin + f" -> {BOTS}/{submission.entry}" * is_entered,
        *(f"{label}: {text}" for label, text in facts.items() if text),
        *(f"look: {doubt}" for doubt in submission.doubts),
    ]


def report_json(outcome: Outcome) -> dict[str, Any]:
    return {
        "source": outcome.kind,
        "notes": outcome.notes,
        "submissions": [
            {
                "origin": each.origin,
                "status": each.status,
                "reason": each.reason,
                "entry": each.entry or None,
                "authors": [asdict(author) for author in each.authors],
                "time": each.time.isoformat() if each.time else None,
                "repairs": each.repairs if each.status in _ENTERED else [],
                "doubts": each.doubts,
            }
            for each in outcome.submissions
        ],
        "changes": outcome.changes,
        "absent": [asdict(author) for author in outcome.absent],
    }
