"""The ranking of alike pairs, in words and as JSON."""

from typing import Any

from referee.submissions.similarity.ranking import AlikePair, Findings
from referee.text import counted, one_line

ADVICE = (
    "This is advice, not a ruling. Some pair is at the top in an honest class too, and a shared "
    "textbook makes bots alike. Read the evidence, and ask the authors."
)


def findings_summary(findings: Findings) -> str:
    entries = counted(findings.entries, "entry", "entries")
    if findings.earlier:
        entries += f", {findings.earlier:,} from earlier years"
    how = (
        f"source and {counted(findings.positions, 'position')}"
        if findings.positions
        else "source only"
    )
    usual = f"The middle pair scores {findings.usual_score * 100:.0f}"
    if findings.positions:
        same = findings.usual_same * findings.positions
        usual += f", and two bots choose the same move in {same:.0f} positions on average"
    pairs = counted(findings.compared, "pair")
    return f"{entries} and the built-in bots: {pairs}, by {how}. {usual}."


def pair_figures(pair: AlikePair) -> list[str]:
    moves = pair.moves
    played = [f"{moves.same} of {moves.asked}", str(len(moves.unusual))] if moves else ["-", "-"]
    return [
        f"{pair.score * 100:.0f}",
        "identical" if pair.is_identical else f"{pair.source:.0%}",
        *played,
    ]


def figure_titles(findings: Findings) -> list[str]:
    return ["Score", "Source", "Same move", "Unusual"][: 4 if findings.positions else 2]


def entry_notes(findings: Findings) -> list[str]:
    ids: dict[str, list[str]] = {}
    for entry_id, note in findings.notes:
        ids.setdefault(note, []).append(entry_id)
    return [f"{', '.join(its)}: {one_line(note)}." for note, its in ids.items()]


def findings_json(findings: Findings) -> dict[str, Any]:
    return {
        "advice": ADVICE,
        "entries": findings.entries,
        "earlier_entries": findings.earlier,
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
        "identical": pair.is_identical,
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
