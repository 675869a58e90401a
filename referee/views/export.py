"""Results as JSON and CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from referee.formats.match import Match
from referee.tournament.contest import Contest, Standing
from referee.tournament.rulings import Ruling
from referee.tournament.store import StoredGame
from referee.views import wording

_FORMULA = re.compile(r"(?!-\d+(?:[.,]\d+)?\Z)[-=+@\t\r]")  # a negative number is none

Row = list[object]


def game_json(game: StoredGame, superseded: bool = False) -> dict[str, Any]:
    return {
        "id": game.id,
        "match": game.fixture.match,
        "superseded": superseded,
        **game.record.to_json(),
    }


def standings_json(contest: Contest) -> list[dict[str, Any]]:
    return [_standing_json(row) | _rating_json(contest, row) for row in contest.standings()]


def everything_json(contest: Contest) -> Iterator[str]:
    """In pieces, so that the games are never all in memory."""
    yield '{"games": ['
    for number, game in enumerate(contest.games()):
        yield (
            ("," if number else "")
            + "\n"
            + json.dumps(game_json(game, contest.is_superseded(game.id)))
        )
    matches = [_match_json(contest, match) for match in contest.format.matches()]
    yield f'\n],\n"matches": {json.dumps(matches, indent=1)},'
    yield f'\n"rulings": {json.dumps(list(map(_ruling_json, contest.rulings)), indent=1)},'
    yield f'\n"runs": {json.dumps(contest.store.runs(), indent=1)},'
    yield f'\n"standings": {json.dumps(standings_json(contest), indent=1)}}}\n'


def table_csv(contest: Contest, table: str) -> str:
    rows = {"standings": _standings_rows, "games": _game_rows, "points": _point_rows}[table]
    return as_csv(rows(contest))


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def marked_for_excel(text: str) -> str:
    """Excel reads accents rightly only from a file that starts with this mark."""
    return text if text.isascii() else f"\ufeff{text}"


def counted_games(contest: Contest) -> Iterable[StoredGame]:
    """Those that the standings count."""
    return (game for game in contest.games() if not contest.is_superseded(game.id))


def plain_number(value: float) -> float:
    return int(value) if value == int(value) else value


def _standing_json(row: Standing) -> dict[str, Any]:
    league = row.placing.league
    return {
        "place": row.placing.place,
        "entry": row.entry.id,
        "name": row.entry.name,
        "authors": [
            {k: v for k, v in vars(a).items() if v or k == "name"} for a in row.entry.authors
        ],
        "prize": plain_number(row.prize),
        "status": row.placing.status,
        "void": row.placing.is_void,
        **vars(row.tally),
        "league_points": league and plain_number(league.points),
        "tie_break": league and plain_number(league.tie_break),
    }


def _rating_json(contest: Contest, row: Standing) -> dict[str, float | None]:
    ratings, entry = contest.ratings(), row.entry.id
    if entry not in ratings:
        return dict.fromkeys(("rating", "rating_low", "rating_high", "top_three"))
    elo, margin = ratings.elo(entry), ratings.margin(entry)
    return {
        "rating": round(elo),
        "rating_low": round(elo - margin),
        "rating_high": round(elo + margin),
        "top_three": ratings.top_three(entry),
    }


def _ruling_json(ruling: Ruling) -> dict[str, Any]:
    snapshot = ruling.replacement and ruling.replacement.snapshot_name
    fields = {key: getattr(ruling, key) for key in ("kind", "entry", "reason", "at")}
    return {**fields, "snapshot": snapshot}


def _match_json(contest: Contest, match: Match) -> dict[str, Any]:
    return {
        "id": match.id,
        "title": match.title,
        "entries": match.entries,
        "games": [contest.game_ids[match.results[n].fixture] for n in sorted(match.results)],
        "points": list(map(plain_number, match.points)),
        "score": match.score,
        "winner": match.winner,
        "void": match.void,
        "decided_by": match.decided_by,
        "detail": f"{wording.match_result(contest, match)}." if match.decided_by else None,
    }


def _standings_rows(contest: Contest) -> Iterator[Row]:
    rows = standings_json(contest)
    yield list(rows[0])
    for row in rows:
        row["authors"] = "; ".join(author["name"] for author in row["authors"])
        row["prize"] = round(row["prize"], 2)
        yield list(row.values())


def _game_rows(contest: Contest) -> Iterator[Row]:
    colors = contest.game.colors
    scores = [f"{color}_score" for color in colors]
    yield [
        "id",
        "match",
        *colors,
        "winner",
        *scores,
        "ending",
        "fault",
        "detail",
        "opening",
        "moves",
    ]
    for game in counted_games(contest):
        record = game.record
        yield [
            *(game.id, game.fixture.match, *record.players.values(), record.winner),
            *(record.score[color] if record.score else None for color in colors),
            *(record.ending, record.fault, record.detail, " ".join(record.opening)),
            " ".join(move.move for move in record.moves),
        ]


def _point_rows(contest: Contest) -> Iterator[Row]:
    """A row for each author. An entry that names none stands for itself."""
    yield ["author", "id", "email", "entry", "place", "points"]
    for row in contest.standings():
        authors = [(author.name, author.id, author.email) for author in row.entry.authors]
        for author in authors or [(row.entry.name, "", "")]:
            yield [*author, row.entry.id, row.placing.place, plain_number(round(row.prize, 2))]


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
