"""One replay page, and the games as scripts that it loads on demand.

They are scripts because a page opened from a file may not fetch data. The browser knows no rules:
it is told which squares each move changes.
"""

import json
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any

from referee.arena.record import Ending, MoveRecord
from referee.arena.verdicts import illegal_move_in
from referee.course.analysis.saved import saved_analysis
from referee.games import PASS, AnyGame, Grid, History, Square
from referee.tournament.results.stored_game import StoredGame
from referee.views import wording
from referee.views.account.games import forfeit, why_game
from referee.views.analysis import lead, positions_before, turning_point
from referee.views.clipping import clip_name
from referee.views.diagram import diagram_of, shades
from referee.views.html.pages import render
from referee.views.html.site.folder import File
from referee.views.html.site.index import SiteIndex

GAMES_IN_A_SCRIPT = 50
_NEIGHBOURS = 8  # how many games of its match a replay links to
_FIGURES = ("depth", "nodes")
_ZERO = ord("0")


def replay_files(site: SiteIndex) -> Iterator[File]:
    contest, limits = site.contest, site.contest.settings.limits
    start = diagram_of(History(contest.game))
    shared = {
        "gamesInAScript": GAMES_IN_A_SCRIPT,
        "colors": contest.game.colors,
        "shades": list(shades(contest.game).values()),
        "pliesAMove": contest.game.plies_a_move,
        "start": start.grid,
        "startTally": list(_tally(contest.game, contest.game.initial())),
        "allowedMs": None if limits.untimed or limits.has_bank else limits.move_time * 1000,
        "entries": {p.number: [p.name, p.authors, p.page] for p in site.profiles.values()},
    }
    yield "replay.html", site.render("replay.html", shared=shared, start=start)
    yield "replay.js", render("site/graphs.js") + render("site/replay.js")
    places = _places_in_matches(site)
    for number, games in groupby(contest.games(), key=lambda game: game.id // GAMES_IN_A_SCRIPT):
        replays = {game.id: _replay(site, game) | places.get(game.id, {}) for game in games}
        yield f"games/{number}.js", f"addGames({json.dumps(replays, separators=(',', ':'))});\n"


def _places_in_matches(site: SiteIndex) -> dict[int, dict[str, Any]]:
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


def _replay(site: SiteIndex, game: StoredGame) -> dict[str, Any]:
    contest, record, fixture = site.contest, game.record, game.fixture
    moves = [move for move in record.moves if move.move != PASS]
    columns = _columns(record.history(()), record.all_moves)
    replay = {
        "title": contest.title(fixture.match),
        "entries": [site.profiles[entry].number for entry in (fixture.first, fixture.second)],
        "result": why_game(contest, record, 32),
        **columns,
        # These start after the opening, which nobody played.
        "ms": [round(move.ms, 1) if move.ms < 10 else round(move.ms) for move in moves],
        **_figures(moves),
    }
    if contest.settings.limits.has_bank:
        replay["banks"] = [wording.clock_face(move.bank_ms / 1000) for move in moves]
    if record.fault:
        replay["atFault"] = game.summary.at_fault
        replay["illegal"] = _number(contest.game, contest.game.square(illegal_move_in(record)))
    if record.fault in record.players:
        name = clip_name(contest.name(record.players[record.fault]), 32)
        replay["forfeit"] = f"{name} {forfeit(contest.game, record)}."
    if record.ending is Ending.TIMEOUT and record.evidence:
        replay["lateMs"] = round(record.evidence[0].used_ms)
    if analysis := saved_analysis(contest.store, game):
        losing, opening_plies = analysis.losing_move(record), len(columns["seats"]) - len(moves)
        before = positions_before(record)
        replay["analysis"] = {
            "leads": [round(lead(contest, move), 1) for move in analysis.moves],
            "exact": sum(move.exact for move in analysis.moves),  # how many, at the end
            "givenAway": [round(move.given_away, 1) for move in analysis.moves],
            "best": " ".join(map(contest.game.notation, before, (m.best for m in analysis.moves))),
            "bestSquares": [
                _number(contest.game, contest.game.square(move.best)) for move in analysis.moves
            ],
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
    game, shown, skipped = history.game, diagram_of(history), history.plies
    start = {"start": shown.grid, "startTally": _tally(game, history.position), "skipped": skipped}
    pieces: dict[str | None, int] = {}
    played, seats, squares, origins, changes, tallies, passes = [], [], [], [], [], [], []
    checks = {}
    for move in moves:
        if move == PASS:
            passes.append(history.plies - skipped)
            continue
        seats.append(str(history.seat))
        history.push(move)
        before, shown = shown, diagram_of(history)
        played.append(history.last_written.replace(" ", "\N{NO-BREAK SPACE}"))
        squares.append(_number(game, shown.landing))
        origins.append(_number(game, shown.origin))
        changes.append(_changes(before.grid, shown.grid, pieces))
        tallies.append(_tally(game, history.position))
        if shown.check:
            checks[history.plies - skipped] = _number(game, shown.check)
    columns: dict[str, Any] = {
        "moves": " ".join(played),
        "seats": "".join(seats),
        "squares": squares,
        "changes": " ".join(changes),
        "pieces": list(pieces),
        "tallies": [[tally[seat] for tally in tallies] for seat in (0, 1)],
        "passesAfter": passes,
    }
    if any(origin is not None for origin in origins):
        columns |= {"origins": origins, "checks": checks}
    return columns | start if history.start else columns


def _number(game: AnyGame, square: Square | None) -> int | None:
    return square[0] * len(game.files) + square[1] if square else None


def _changes(before: Grid, after: Grid, pieces: dict[str | None, int]) -> str:
    """Two characters for each square that changed: its number, and that of what is on it now."""
    return "".join(
        chr(_ZERO + row * len(new) + col) + chr(_ZERO + pieces.setdefault(piece, len(pieces)))
        for row, (old, new) in enumerate(zip(before, after, strict=True))
        if old != new
        for col, piece in enumerate(new)
        if piece != old[col]
    )


def _tally(game: AnyGame, position: object) -> tuple[int, int]:
    tally = game.tally(position)
    return tally[game.colors[0]], tally[game.colors[1]]
