"""One ladder, and all that its people can do to it. Any thread may call these."""

import json
import math
import re
import shutil
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from time import time
from typing import Any

from referee.course.checking.checkup import CheckGame
from referee.course.importing.naming import slug
from referee.entries.display_names import without_private
from referee.entries.entry import Entry
from referee.ladder import limits
from referee.ladder.invitations import Invitations, free_entry
from referee.ladder.limits import Closed, Hourly, Refusal, TooLarge, TooOften
from referee.ladder.standings import Standings
from referee.ladder.store import LadderStore
from referee.ladder.teams import Status, Team, Version
from referee.ladder.uploads import Upload
from referee.text import one_line
from referee.tournament.settings import Plan


@dataclass
class CheckSoFar:
    total: int = 0  # of its games
    games: list[CheckGame] = field(default_factory=list)


class Ladder:
    def __init__(self, store: LadderStore, plan: Plan, url: str) -> None:
        self.store, self.settings = store, plan.settings
        self.invitations = Invitations(store, url)
        self.standings = Standings(store, len(plan.settings.prizes))
        self.activity = "starting"
        self.checks: dict[Version, CheckSoFar] = {}  # those that are under way
        self.challenges: deque[tuple[Team, Team]] = deque()  # until their games have begun
        self.house: dict[Team, Entry] = {}
        self._waiting = [v for v in store.versions.values() if v.status is Status.WAITING]
        self._uploads = Hourly(limits.UPLOADS_AN_HOUR, "uploads")
        self._challenges = Hourly(limits.CHALLENGES_AN_HOUR, "challenges")
        self._seat_house_bots(plan.entries)

    def team(self, entry: str) -> Team | None:
        with self.store.lock:
            return next((team for team in self.store.teams.values() if team.entry == entry), None)

    @property
    def closed(self) -> str:
        """Why it takes no uploads, and plays no games; or nothing."""
        is_full = shutil.disk_usage(self.store.folder).free < limits.LEAST_FREE_MB << 20
        return "The server's disk is nearly full." * is_full

    def expect_upload(self, team: Team, size: int) -> None:
        """Before any of it is read."""
        self._require_open(team)
        if size > limits.UPLOAD_MB << 20:
            raise TooLarge(
                f"An upload may have {limits.UPLOAD_MB} MB, and this has {size / 2**20:.1f}."
            )
        self._require_room(team, 0)
        self._uploads.take(team.id)

    def add_version(self, team: Team, upload: Upload) -> Version:
        """Once this returns, it is safe. It plays as soon as it has passed its check."""
        with self.store.saving():
            self._require_room(team, len(upload.zipped))
            name = without_private(upload.name, (member.author for member in team.members))
            version = self._new_version(
                team, name, upload.digest, len(upload.zipped), Status.WAITING
            )
            self.store.add_upload(version, upload.zipped)
            self.store.save_check(version, {"notes": upload.notes})
            self._waiting.append(version)
        return version

    def unchecked(self) -> list[Version]:
        """Each team's oldest, in the order of their coming."""
        firsts: dict[Team, Version] = {}
        for version in list(self._waiting):
            firsts.setdefault(version.team, version)
        return list(firsts.values())

    def ahead_of(self, version: Version) -> int:
        """How many teams await a check that came before this one."""
        return sum(other.id < version.id for other in self.unchecked())

    def end_check(self, version: Version, works: bool, report: dict[str, Any]) -> None:
        with self.store.saving():
            self.store.save_check(version, self.store.check(version) | report)
            version.status = Status.WORKS if works else Status.FAILED
            self.store.save_version(version)
            self._update(version.team)
            self._waiting.remove(version)

    def go_back(self, version: Version) -> None:
        self._require_open(version.team)
        if version.status is not Status.WORKS:
            raise Refusal(f"Version {version.number} has not passed its check, so it cannot play.")
        self._uploads.take(version.team.id)
        with self.store.saving():
            self.store.add_choice(version, time())
            self._update(version.team)

    def challenge(self, team: Team, other: Team) -> None:
        self._require_open(team)
        if team is other or not (team.playing and other.playing):
            raise Refusal("A challenge needs your own working bot, and another that plays.")
        with self.store.lock:
            if any(challenger is team for challenger, _ in self.challenges):
                raise TooOften("Your last challenge has not begun yet.")
            self._challenges.take(team.id)
            self.challenges.append((team, other))
            team.revision += 1

    def disqualify(self, team: Team, reason: str) -> None:
        """Without a reason, it is reinstated."""
        with self.store.saving():
            team.disqualified = one_line(reason)
            self.store.save_team(team)
            self._update(team)

    def _update(self, team: Team) -> None:
        is_in = not team.disqualified and (team in self.house or not team.is_house)
        self.standings.switch(team, self.store.version_at(team, math.inf) if is_in else None)

    def _require_open(self, team: Team) -> None:
        if reason := self.closed:
            raise Closed(f"{reason} Nothing was lost. Tell your instructor, if it lasts.")
        if team.disqualified:
            raise Refusal(f"Your team is disqualified: {team.disqualified}")

    def _require_room(self, team: Team, size: int) -> None:
        if len(team.waiting) >= limits.WAITING_CHECKS:
            raise TooOften(
                f"{len(team.waiting)} of your versions await their checks. Let one end first."
            )
        if size + sum(version.size for version in team.versions) > limits.TEAM_MB << 20:
            raise TooLarge(
                f"A team's versions may have {limits.TEAM_MB} MB in all, and yours are too large."
            )

    def _new_version(
        self, team: Team, name: str, digest: str, size: int, status: Status
    ) -> Version:
        id_, number = len(self.store.versions) + 1, len(team.versions) + 1
        version = Version(id_, team, number, time(), name, digest, size, status)
        self.store.save_version(version)
        self.store.add_choice(version, version.at)
        return version

    def _seat_house_bots(self, entries: Sequence[Entry]) -> None:
        """One that has changed in the tournament file goes on as a new version."""
        store = self.store
        earlier = [team for team in store.teams.values() if team.is_house]
        with store.saving():
            for entry in entries:
                free = (t for t in earlier if t.title == entry.name and t not in self.house)
                if not (team := next(free, None)):
                    name = free_entry(store, slug(re.sub(r"\W+", " ", entry.name)) or "house")
                    store.save_team(team := Team(len(store.teams) + 1, name, entry.name, True))
                self.house[team] = entry
                digest = f"{entry.digest} {json.dumps(entry.options, sort_keys=True)}"
                if not team.versions or team.versions[-1].digest != digest:
                    self._new_version(team, "", digest, 0, Status.WORKS)
            for team in {*earlier, *self.house}:
                self._update(team)
        self.standings.rate()
