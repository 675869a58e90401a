"""The ranking of alike pairs, in words."""

from referee.course.similarity.ranking import AlikePair, Findings
from referee.text import counted, one_line

ADVICE = (
    "This is advice, not a ruling. Some pair is at the top in an honest class too, and a shared "
    "textbook makes bots alike. Read the evidence, and ask the authors."
)


def findings_summary(findings: Findings) -> str:
    entries = counted(findings.entries, "entry", "entries")
    how = f"source and {findings.positions} positions" if findings.positions else "source only"
    usual = f"The middle pair scores {findings.usual_score * 100:.0f}"
    if findings.positions:
        same = findings.usual_same * findings.positions
        usual += f", and two bots choose the same move in {same:.0f} positions on average"
    pairs = counted(findings.compared, "pair")
    return f"{entries} and the built-in bots: {pairs}, by {how}. {usual}."


def pair_figures(pair: AlikePair) -> list[str]:
    moves = pair.moves
    played = [f"{moves.same} of {moves.asked}", str(len(moves.unusual))] if moves else ["-", "-"]
    return [f"{pair.score * 100:.0f}", f"{pair.source:.0%}", *played]


def figure_titles(findings: Findings) -> list[str]:
    return ["Score", "Source", "Same move", "Unusual"][: 4 if findings.positions else 2]


def entry_notes(findings: Findings) -> list[str]:
    ids: dict[str, list[str]] = {}
    for entry_id, note in findings.notes:
        ids.setdefault(note, []).append(entry_id)
    return [f"{', '.join(its)}: {one_line(note)}." for note, its in ids.items()]
