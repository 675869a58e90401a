"""A ladder in words and as JSON: its standings, and what became of each upload."""

from typing import Any
from urllib.parse import quote

from referee.arena.verdicts import WHAT_IT_DID
from referee.games import find_game
from referee.ladder.answers import CheckItem, Failure, LadderStandings, Place, VersionReport
from referee.ladder.ladder import Ladder
from referee.ladder.teams import Status, Team, Version
from referee.practice.checking.checkup import CheckGame, Checkup
from referee.practice.checking.files import AUTHORS
from referee.text import counted
from referee.tournament import Settings
from referee.views.account.commands import repeat
from referee.views.account.faults import BOT, students_rules
from referee.views.account.marks import requirement_marks

ACTIVITIES = {
    "starting": "Starting",
    "checking": "Checking uploads",
    "playing": "Playing",
    "resting": "Resting until the next upload",
    "waiting": "Waiting for the cluster",
    "closed": "Closed",
}
HOUSE = "house bot"
_FAILURES_KEPT = 3


def ladder_standings(ladder: Ladder) -> LadderStandings:
    places = [
        Place(
            place=row.place,
            entry=team.entry,
            name=row.version.title,
            version=row.version.number,
            rating=row.rating,
            rating_low=row.rating - row.margin,
            rating_high=row.rating + row.margin,
            games=row.games,
            team=HOUSE if team.is_house else team.label,
        )
        for team, row in ladder.standings.rows.items()
    ]
    name, games = ladder.settings.name, ladder.standings.games
    return LadderStandings(standings=places, name=name, games=games, activity=ladder.activity)


def describe_check(settings: Settings, checkup: Checkup) -> dict[str, Any]:
    """The roster says who the authors are, so the bot need not."""
    failures = checkup.distinct_failures[:_FAILURES_KEPT]
    return {
        "checks": [
            {"title": item.title, "status": item.status, "note": item.note}
            for item in checkup.items()
            if item.title != AUTHORS
        ],
        "marks": [mark._asdict() for mark in requirement_marks(checkup.marks)]
        if checkup.marks
        else [],
        "failures": [_failure(settings, checkup, attempt).model_dump() for attempt in failures],
    }


def _failure(settings: Settings, checkup: Checkup, attempt: CheckGame) -> Failure:
    record, colors = attempt.record, find_game(settings.game).colors
    has_started = bool(record.usage[attempt.color]["start_ms"])
    bots = [BOT if color == attempt.color else "sample" for color in colors]
    ways = repeat(settings, record, bots, students_rules(settings), attempt.is_whole_game)
    return Failure(
        title=attempt.title if has_started else "builds and starts",
        detail=f"{record.detail} {attempt.whereabouts}",
        trace=attempt.game.trace,
        fix=checkup.fix(attempt),
        commands=[way.command for way in ways[:1]] if has_started else [],
        start=record.start,
        moves=record.all_moves if has_started else None,
    )


def version_report(ladder: Ladder, version: Version, url: str) -> VersionReport:
    with ladder.store.lock:
        team, so_far = version.team, ladder.checks.get(version)
        report = VersionReport(
            entry=team.entry,
            version=version.number,
            status=version.status,
            plays=team.playing is version,
            summary=_summary(ladder, version),
            ahead=ladder.queue.ahead_of(version) if version.status is Status.WAITING else 0,
            page=f"{url}/teams/{quote(team.entry)}",
            **ladder.store.check(version),
        )
        trouble = ladder.queue.troubles.get(version)
    if trouble and version.status is Status.WAITING:
        report.is_held_up, report.problem = True, trouble.cause * trouble.is_for_the_team
    elif so_far and version.status is Status.WAITING:
        games = list(so_far.games)
        report.done, report.total = len(games), so_far.total
        # One line for each kind of game, and a failure is never overwritten.
        latest = {game.title: game for game in sorted(games, key=lambda game: game.has_failed)}
        report.checks = list(map(_so_far, latest.values()))
    return report


def _so_far(game: CheckGame) -> CheckItem:
    if game.has_failed:
        return CheckItem(title=game.title, status="failed", note=WHAT_IT_DID[game.record.ending])
    return CheckItem(
        title=game.title, status="ok", note=f"played {counted(len(game.moves), 'move')}"
    )


def _summary(ladder: Ladder, version: Version) -> str:
    playing, name = version.team.playing, f"Version {version.number}"
    instead = f"Version {playing.number} plays" if playing else ""
    if not version.has_files:
        return f"{name} is gone."
    if version.status is Status.FAILED:
        return f"{name} failed its check. {instead and instead + ' on.'}".strip()
    if version.status is Status.WORKS:
        return f"{name} passed its check" + (
            ", and plays." if playing is version else f". {instead and instead + '.'}"
        )
    if version in ladder.queue.troubles:
        return (
            f"{name} is safe, with its time of upload. It could not be checked, which seems to be "
            "no fault of yours. Your instructor has been told, and it will be tried again."
        )
    if version in ladder.checks:
        return f"{name} is being checked."
    ahead = ladder.queue.ahead_of(version)
    return f"{name} is safe, and awaits its check" + (
        f", behind {counted(ahead, 'other')}." if ahead else "."
    )


def how_it_stands(team: Team) -> tuple[int, str]:
    """For the instructor, with a rank that puts those who need help first."""
    if team.disqualified:
        return 3, f"Disqualified: {team.disqualified}"
    if team.playing:
        has_failed = team.versions[-1].status is Status.FAILED
        return 4, f"Version {team.playing.number} plays" + ", and its latest failed" * has_failed
    if team.waiting:
        return 2, "Being checked"
    return (
        (0, f"{counted(len(team.versions), 'upload')}, and none works")
        if team.versions
        else (1, "No upload yet")
    )
