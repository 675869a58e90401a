"""Checks an upload as `referee check` would."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

from referee.entries import Entry, require_tools
from referee.execution import Trial
from referee.ladder.ladder import CheckSoFar, Ladder
from referee.ladder.teams import Version
from referee.ladder.unpacked import UnpackedVersions
from referee.practice.checking.checkup import CheckGame, CheckStatus, Checkup
from referee.practice.checking.run import check_on
from referee.submissions import BAD_NAMES
from referee.tournament import Settings
from referee.tournament.blame import Blame

# What is kept of a check, for its team to see.
Describe = Callable[[Settings, Checkup], dict[str, Any]]


def check_version(
    ladder: Ladder, unpacked: UnpackedVersions, version: Version, describe: Describe, blame: Blame
) -> Trial[None]:
    """It raises, and leaves the version waiting, only if the fault is not the team's."""
    so_far = ladder.checks[version] = CheckSoFar()

    def note(game: CheckGame, _done: int, total: int) -> None:
        so_far.games.append(game)
        so_far.total = total
        version.team.revision += 1

    def classmates() -> Iterator[Entry]:
        for team in list(ladder.store.teams.values()):
            if team.playing and team.playing is not version:
                yield borrowed.enter_context(unpacked.borrow(team.playing))

    with ExitStack() as borrowed:
        borrowed.callback(ladder.checks.pop, version)
        try:
            entry = borrowed.enter_context(unpacked.borrow(version))
        except OSError as error:
            if error.errno not in BAD_NAMES:
                raise
            problem = f"Its files could not be unpacked: {error.strerror}."
            ladder.end_check(version, False, {"problem": problem})
            return
        require_tools([entry])
        (checkup,) = yield from check_on(unpacked.bench, [entry], note, blame, classmates)
        works = checkup.status is not CheckStatus.FAILED
        ladder.end_check(version, works, describe(unpacked.bench.settings, checkup))
