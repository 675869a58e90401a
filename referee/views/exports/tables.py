"""Results as CSV."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from referee.files.sheets import as_csv, marked_for_excel, plain_number
from referee.files.writing import write_whole
from referee.games.notation import as_typed
from referee.tournament import Contest
from referee.tournament.points import Earner
from referee.views.exports.results_json import standings_json

Row = list[object]
_KEY = "key.csv"


def standings_rows(contest: Contest) -> Iterator[Row]:
    rows = standings_json(contest)
    yield list(rows[0])
    for row in rows:
        row["authors"] = "; ".join(author["name"] for author in row["authors"])
        row["prize"] = round(row["prize"], 2)
        yield list(row.values())


def game_rows(contest: Contest) -> Iterator[Row]:
    colors = contest.game.colors
    scores = [f"{color}_score" for color in colors]
    has_starts = contest.settings.openings.has_starts
    verdict = ["winner", *scores, "ending", "fault", "detail"]
    yield ["id", "match", *colors, *verdict, "opening", "moves", *["start"] * has_starts]
    for game in contest.counted_games():
        record = game.record
        yield [
            *(game.id, game.fixture.match, *record.players.values(), record.winner),
            *(record.score[color] if record.score else None for color in colors),
            *(record.ending, record.fault, record.detail, " ".join(map(as_typed, record.opening))),
            " ".join(as_typed(move.move) for move in record.moves),
            *[record.start] * has_starts,
        ]


def point_rows(earners: Iterable[Earner]) -> Iterator[Row]:
    yield ["author", "id", "email", "entry", "place", "points"]
    for each in earners:
        who = each.author
        yield [who.name, who.id, who.email, each.entry, each.place, plain_number(each.points)]


def write_key(contest: Contest) -> Path:
    """Who is behind each name that the class sees. It goes with the results, which are private."""
    rows: list[Row] = [["shown_as", "entry", "name", "authors"]]
    for entry in map(contest.entries.__getitem__, contest.drawn):
        authors = "; ".join(author.name for author in entry.authors)
        rows.append([contest.name(entry.id), entry.id, entry.name, authors])
    write_whole(path := contest.store.folder / _KEY, marked_for_excel(as_csv(rows)))
    return path
