"""Results as CSV."""

from collections.abc import Iterator

from referee.files.sheets import as_csv, plain_number
from referee.tournament.contest import Contest
from referee.views.exports.results_json import standings_json

Row = list[object]


def table_csv(contest: Contest, table: str) -> str:
    rows = {"standings": _standings_rows, "games": _game_rows, "points": _point_rows}[table]
    return as_csv(rows(contest))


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
    for game in contest.counted_games():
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
