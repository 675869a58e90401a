"""One replay page, and the games as scripts that it loads on demand.

They are scripts because a page opened from a file may not fetch data. The browser knows no rules:
it is told which cells each move changes.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, pairwise
from typing import Any

from referee.arena import Ending, GameRecord, Limits, MoveRecord
from referee.games import AnyGame, History, find_game
from referee.practice.analysis.saved import saved_analysis
from referee.tournament import StoredGame
from referee.views import wording
from referee.views.account.games import forfeit, outcome, why_score
from referee.views.analysis import lead, positions_before, turning_point, unit_of
from referee.views.clipping import clip_name
from referee.views.diagram import Diagram, diagram_of, first_diagram
from referee.views.html.pages import render
from referee.views.html.site.folder import File
from referee.views.html.site.index import SiteIndex

GAMES_IN_A_SCRIPT = 50
_NEIGHBOURS = 8  # how many games of its match a replay links to
_FIGURES = ("depth", "nodes")
_ZERO = ord("0")


def replay_files(site: SiteIndex) -> Iterator[File]:
    yield from replay_page(site)
    places = places_in_matches(site)
    for number, games in groupby(site.contest.games(), lambda game: game.id // GAMES_IN_A_SCRIPT):
        yield f"games/{number}.js", script_of(site, games, places)


def replay_page(site: SiteIndex) -> Iterator[File]:
    entries = {p.number: [p.name, p.authors, p.page] for p in site.profiles.values()}
    values = page_values(
        site.contest.game, site.contest.settings.limits, GAMES_IN_A_SCRIPT, entries
    )
    yield "replay.html", site.render("replay.html", **values)
    yield "replay.js", replay_script()


def page_values(
    game: AnyGame, limits: Limits, games_in_a_script: int, entries: Mapping[int, object]
) -> dict[str, Any]:
    start = first_diagram(game)
    shared = {
        "gamesInAScript": games_in_a_script,
        "colors": game.colors,
        "shades": list(start.shades.values()),
        "pliesAMove": game.plies_a_move,
        "start": _pictures(start),
        "startTally": list(_tally(game, game.initial())),
        "allowedMs": None if limits.untimed or limits.has_bank else limits.move_time * 1000,
        "entries": entries,
        "unit": unit_of(game),
    }
    return {"shared": shared, "start": start}


def replay_script() -> str:
    return render("site/graphs.js") + render("site/replay.js")


def script_of(
    site: SiteIndex, games: Iterable[StoredGame], places: dict[int, dict[str, Any]]
) -> str:
    return as_script({game.id: _replay(site, game) | places.get(game.id, {}) for game in games})


def as_script(replays: dict[int, dict[str, Any]]) -> str:
    return f"addGames({json.dumps(replays, separators=(',', ':'))});\n"


def places_in_matches(site: SiteIndex) -> dict[int, dict[str, Any]]:
    """`previous` and `next` go on from match to match."""
    places: dict[int, dict[str, Any]] = {}
    for match in site.contest.format.matches():
        games = site.game_ids(match)
        for index, game_id in enumerate(games):
            first = max(0, min(index - _NEIGHBOURS // 2, len(games) - _NEIGHBOURS))
            places[game_id] = {"neighbours": games[first : first + _NEIGHBOURS]}
    for earlier, later in pairwise(places):
        places[earlier]["next"], places[later]["previous"] = later, earlier
    return places


def replay_of(record: GameRecord, names: Mapping[str, str], limits: Limits) -> dict[str, Any]:
    """All that needs no contest. `names` go by colour."""
    game, moves = find_game(record.game), record.played
    names = {color: clip_name(name, 32) for color, name in names.items()}
    replay = {
        "result": f"{outcome(game, record, names)} {why_score(game, record)}".strip(),
        **_columns(
            record.history(()), [*record.history(record.opening).played, *(m.move for m in moves)]
        ),
        # These start after the opening, which nobody played.
        "ms": [round(move.ms, 1) if move.ms < 10 else round(move.ms) for move in moves],
        **_figures(moves),
    }
    if limits.has_bank:
        replay["banks"] = [wording.clock_face(move.bank_ms / 1000) for move in moves]
    if record.fault:
        replay["atFault"] = list(map(record.at_fault, record.players))
        replay["illegal"] = _number(game, record.illegal_move)
    if record.fault in record.players:
        replay["forfeit"] = f"{names[record.fault]} {forfeit(game, record)}."
    if record.ending is Ending.TIMEOUT and record.evidence:
        replay["lateMs"] = round(record.evidence[0].used_ms)
    return replay


def _replay(site: SiteIndex, game: StoredGame) -> dict[str, Any]:
    contest, record, fixture = site.contest, game.record, game.fixture
    names = {color: contest.name(entry) for color, entry in record.players.items()}
    replay = replay_of(record, names, contest.settings.limits) | {
        "title": contest.title(fixture.match),
        "entries": [site.profiles[entry].number for entry in (fixture.first, fixture.second)],
    }
    if analysis := saved_analysis(contest.store, game):
        losing = analysis.losing_move(record)
        opening_plies = len(replay["seats"]) - len(replay["ms"])
        before = positions_before(record)
        replay["analysis"] = {
            "leads": [round(lead(contest, move), 1) for move in analysis.moves],
            "exact": sum(move.exact for move in analysis.moves),  # how many, at the end
            "givenAway": [round(move.given_away, 1) for move in analysis.moves],
            "best": " ".join(map(contest.game.notation, before, (m.best for m in analysis.moves))),
            "bestSquares": [_number(contest.game, move.best) for move in analysis.moves],
            "losing": losing and opening_plies + analysis.moves.index(losing) + 1,
            "summary": turning_point(contest, game, analysis),
        }
    if contest.is_superseded(game.id):
        replay["superseded"] = True
    return replay


def _figures(moves: list[MoveRecord]) -> dict[str, list[Any]]:
    columns = {key: [move.info.get(key) for move in moves] for key in _FIGURES}
    return {key: column for key, column in columns.items() if any(column)}


def _columns(history: History, moves: list[str]) -> dict[str, Any]:
    """A column for each kind of value is far shorter than a table a move."""
    game, skipped, shown = history.game, history.plies, diagram_of(history)
    numbers, pictures = shown.numbers, _pictures(shown)
    start = {"start": pictures, "startTally": _tally(game, history.position), "skipped": skipped}
    pieces: dict[str | None, int] = {}
    played, seats, touched, changes, tallies, passes, alerts = [], [], [], [], [], [], []
    for count, move in enumerate(moves, 1):
        seats.append(str(history.seat))
        history.push(move)
        shown = diagram_of(history)
        before, pictures = pictures, _pictures(shown)
        played.append(history.last_written.replace(" ", "\N{NO-BREAK SPACE}"))
        touched.append("".join(chr(_ZERO + numbers[place]) for place in shown.touched))
        changes.append(_changes(before, pictures, pieces))
        tallies.append(_tally(game, history.position))
        passes += [count] * history.has_just_passed
        alerts += [(count, numbers[at]) for at, piece in shown.pieces.items() if piece.alert]
    columns: dict[str, Any] = {
        "moves": " ".join(played),
        "seats": "".join(seats),
        "touched": " ".join(touched),
        "changes": " ".join(changes),
        "pieces": list(pieces),
        "tallies": [[tally[seat] for tally in tallies] for seat in (0, 1)],
        "passesAfter": passes,
        "alerts": dict(alerts),
    }
    return columns | start if history.start else columns


def _number(game: AnyGame, move: str) -> int | None:
    """Of the cell where it lands."""
    start, cell = first_diagram(game), game.square(move)
    return start.numbers[start.places[cell]] if cell and cell in start.places else None


def _pictures(shown: Diagram) -> list[str | None]:
    return [shown.picture(shown.pieces.get(place)) for place in shown.numbers]


def _changes(
    before: list[str | None], after: list[str | None], pieces: dict[str | None, int]
) -> str:
    """Two characters for each cell that changed: its number, and that of what is on it now."""
    return "".join(
        chr(_ZERO + number) + chr(_ZERO + pieces.setdefault(new, len(pieces)))
        for number, (old, new) in enumerate(zip(before, after, strict=True))
        if old != new
    )


def _tally(game: AnyGame, position: object) -> tuple[int, int]:
    tally = game.tally(position)
    return tally[game.colors[0]], tally[game.colors[1]]
