"""The JSON of `check`, `analyse`, `similar` and `import`."""

from dataclasses import asdict
from typing import Any

from referee.course.analysis import Analysis
from referee.course.check import Checkup
from referee.course.importing.run import ImportResult
from referee.course.similarity.ranking import AlikePair, Findings
from referee.tournament.contest import Contest
from referee.tournament.results.stored_game import StoredGame
from referee.views.analysis import turning_point
from referee.views.import_report import ENTERED
from referee.views.similarity import ADVICE


def findings_json(findings: Findings) -> dict[str, Any]:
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


def checkup_json(checkup: Checkup) -> dict[str, Any]:
    return {
        "entry": checkup.entry.id,
        "name": checkup.entry.name,
        "status": checkup.status,
        "checks": [{"title": i.title, "status": i.status, "note": i.note} for i in checkup.items()],
        "failures": [
            {"title": attempt.title, "fix": attempt.fix, "game": attempt.record.to_json()}
            for attempt in checkup.failures
        ],
    }


def analysis_json(contest: Contest, game: StoredGame, analysis: Analysis) -> dict[str, Any]:
    losing = analysis.losing_move(game.record)
    return {
        "id": game.id,
        "depth": analysis.depth,
        "moves": [asdict(move) | {"given_away": move.given_away} for move in analysis.moves],
        "losing_move": losing and losing.number,
        "detail": turning_point(contest, game, analysis),
    }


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
