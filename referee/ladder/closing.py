"""Each team's version as it stood at a deadline, for `referee import`."""

import math
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import takewhile

from referee.course.importing.authors.roster import Roster
from referee.course.importing.lateness import Deadlines
from referee.course.importing.submission import ImportStatus, Member, Submission
from referee.errors import InputError
from referee.ladder.store import LadderStore
from referee.ladder.teams import Status, Team
from referee.ladder.uploads import unzipped


class LadderSource:
    def __init__(self, store: LadderStore) -> None:
        self._store = store
        self._teams = [team for team in store.teams.values() if team.members]
        self.roster = Roster()
        self._people = {}
        for team in self._teams:
            people = [self.roster.directory.add(member.author) for member in team.members]
            for person in people:
                person.on_roster, person.partners = True, [p for p in people if p is not person]
            self._people[team] = people

    def submissions(self, deadlines: Deadlines) -> Iterator[Submission]:
        extended = deadlines.extensions(self.roster)
        for team in (team for team in self._teams if team.versions):
            own = [extended[person] for person in self._people[team] if person in extended]
            until = max([deadlines.deadline, *own]).timestamp() if deadlines.deadline else math.inf
            yield self._submission(team, until)

    def _submission(self, team: Team, until: float) -> Submission:
        version = self._store.version_at(team, until)
        origin = f"{team.entry}, version {version.number}" if version else team.entry
        submission = Submission(origin, senders=[member.author for member in team.members])
        on_time = [(each, at) for each, at in self._store.choices(team) if at <= until]
        if team.disqualified:
            return submission.settle(
                ImportStatus.LEFT_OUT, f"it is disqualified: {team.disqualified}"
            )
        if not on_time:
            return submission.settle(ImportStatus.LEFT_OUT, "its first upload came too late")
        later = list(takewhile(lambda each: each is not version, (each for each, _ in on_time)))
        if unchecked := [each for each in later if each.status is Status.WAITING]:
            raise InputError(
                f"Version {unchecked[0].number} of {team.entry} came in time, and has not been "
                "checked yet. Let `referee serve` finish its checks, and import again."
            )
        if not version:
            return submission.settle(ImportStatus.LEFT_OUT, "no version of it passed its check")
        if later:
            submission.doubts.append(f"version {later[0].number} is later, but failed its check")
        submission.time = datetime.fromtimestamp(
            next(at for each, at in on_time if each is version), UTC
        )
        files = unzipped(self._store.upload(version)).items()
        submission.members = [Member(name, len(data), data.__bytes__) for name, data in files]
        return submission
