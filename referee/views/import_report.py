"""What `referee import` did, in words, in full, and as JSON."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from referee.entries import Author
from referee.submissions.authors.people import UNNAMED
from referee.submissions.importing.run import ImportResult
from referee.submissions.importing.workspace import BOTS
from referee.submissions.submission import ImportStatus, SourceKind, Submission
from referee.text import counted, one_line

ENTERED = (ImportStatus.IMPORTED, ImportStatus.REPAIRED)
_KINDS = {
    SourceKind.MAIL: "mail",
    SourceKind.LADDER: "a ladder",
    SourceKind.FOLDER: "one file or folder for each entry",
    SourceKind.GITHUB: "clones from GitHub Classroom",
}


def import_totals(outcome: ImportResult) -> list[str]:
    counts = Counter(submission.status for submission in outcome.submissions)
    noun = "message" if outcome.kind is SourceKind.MAIL else "submission"
    kind = _KINDS.get(outcome.kind, f"a {outcome.kind.site} download")
    return [
        f"Read {one_line(str(outcome.request.source))} as {kind}.",
        f"{counted(len(outcome.submissions), noun)}: "
        + ", ".join(f"{counts[status]:,} {status}" for status in ImportStatus if counts[status])
        + ".",
    ]


def with_status(outcome: ImportResult, status: ImportStatus) -> list[Submission]:
    found = [submission for submission in outcome.submissions if submission.status is status]
    return sorted(found, key=lambda each: each.entry) if status in ENTERED else found


def student_label(student: Author) -> str:
    return (student.id or student.email or UNNAMED) if student.name == UNNAMED else student.name


def submission_label(submission: Submission) -> str:
    names = [a.name for a in submission.authors if a.name not in submission.origin]
    lead = "with " if len(names) < len(submission.authors) else ""
    return submission.origin + (f" ({lead}{', '.join(names)})" if names else "")


def why_not_entered(submission: Submission) -> str:
    is_covered = submission.entry and submission.status is not ImportStatus.SUPERSEDED
    rival = submission.rival.origin if submission.rival else ""
    return submission.reason + (f". {rival} plays instead" if is_covered else "")


def import_text(outcome: ImportResult) -> str:
    lines = [one_line(line, 600) for line in (*import_totals(outcome), *outcome.notes)]
    sections = {"Since the last import": [[change] for change in outcome.changes]}
    for status in reversed(ImportStatus):
        sections[status.capitalize()] = [_facts(each) for each in with_status(outcome, status)]
    sections["Other mail"] = sections.pop("Other mail")
    sections["On the roster, with no entry"] = [[_in_full(a)] for a in outcome.absent]
    for title, items in sections.items():
        lines += ["", f"{title} ({len(items):,})"] if items else []
        for first, *rest in items:
            lines += [
                f"  {one_line(first, 4000)}",
                *(f"      {one_line(line, 2000)}" for line in rest),
            ]
    return "\n".join(lines) + "\n"


def _in_full(author: Author) -> str:
    return " ".join(filter(None, (author.name, author.id, author.email)))


def _facts(submission: Submission) -> list[str]:
    is_entered, time = submission.status in ENTERED, submission.time
    facts = {
        "by": "; ".join(map(_in_full, submission.authors)),
        "at": f"{time:%Y-%m-%d %H:%M:%S} UTC{time:%z}" if time else "",
        "why": "" if is_entered else why_not_entered(submission),
        "repairs": "; ".join(submission.repairs) if is_entered else "",
    }
    return [
        submission.origin + (f" -> {BOTS}/{submission.entry}" if is_entered else ""),
        *(f"{label}: {text}" for label, text in facts.items() if text),
        *(f"look: {doubt}" for doubt in submission.doubts),
    ]


def import_json(outcome: ImportResult) -> dict[str, Any]:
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
                "repairs": each.repairs if each.status in ENTERED else [],
                "doubts": each.doubts,
            }
            for each in outcome.submissions
        ],
        "changes": outcome.changes,
        "absent": [asdict(author) for author in outcome.absent],
    }
