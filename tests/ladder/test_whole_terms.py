"""Whole terms on a real store, in any order of events. Only the games of a check are imagined."""

import tempfile
import tomllib
from collections import defaultdict
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from referee.ladder.closing import import_source
from referee.ladder.enrolment import enrol
from referee.ladder.ladder import Ladder
from referee.ladder.limits import Refusal
from referee.ladder.store import LadderStore
from referee.ladder.teams import Status
from referee.ladder.uploads import read_upload, unzipped
from referee.submissions.authors.roster import read_roster
from referee.submissions.import_request import ImportRequest
from referee.submissions.repairing import Wanted
from referee.tournament.config.plan import Overrides, read_target
from tests.support.files import FIRST_MOVE, write

NAMES = ["Ada Kask", "Bob Tamm", "Cy Mets", "Di Saar", "Ed Fox"]
students = st.sampled_from(NAMES)
# A row's team, or None for no row.
rosters = st.tuples(*[st.sampled_from([None, "", "solo", "T1", "T1", "T2", "T2"])] * len(NAMES))


class Term(RuleBasedStateMachine):
    @initialize(teams=rosters)
    def begin(self, teams):
        self._folder = tempfile.TemporaryDirectory()
        self.home, self._numbers = Path(self._folder.name), count()
        self.ladder, self.is_strict = None, False
        self.passed = set()  # the code that was acknowledged to work
        self.could_read = defaultdict(set)  # by student, at any time
        self.had_a_bot = defaultdict(set)  # by student: the teams in which they had one
        self.restart()
        self.give_roster([team or "" for team in teams], True, False)

    def members(self):
        return {m.author.name: m for m in self.ladder.store.members.values() if m.team}

    def code_of(self, version):
        return unzipped(self.ladder.store.upload(version))["bot.py"].decode()

    def readable(self):
        return {
            name: {self.code_of(v) for v in member.team.versions if v.has_files}
            for name, member in self.members().items()
        }

    def teams(self):
        return {name: frozenset(member.team.names) for name, member in self.members().items()}

    @rule()
    def restart(self):
        if self.ladder:
            self.ladder.store.close()
        file = write(self.home / "course.toml", f"[limits]\nmove_time = {2 - self.is_strict}")
        plan = read_target(file, Overrides(), least_entries=0)[1]
        self.ladder = Ladder(LadderStore(self.home / "course.ladder", "reversi"), plan, "http://x")
        self.ladder.invitations.invite_instructor()

    @rule()
    def change_the_course(self):
        self.is_strict = not self.is_strict
        self.restart()

    @rule(
        name=students,
        kind=st.sampled_from(["good", "good", "slow", "bad"]),
        is_checked=st.booleans(),
    )
    def upload(self, name, kind, is_checked):
        code = f"{FIRST_MOVE}# {kind} {next(self._numbers)}\n"
        team = self.members()[name].team
        version = self.ladder.add_version(team, read_upload([("bot.py", code.encode())], Wanted()))
        if is_checked:
            self._check(version)

    def _check(self, version):
        code = self.code_of(version)
        works = "good" in code or ("slow" in code and not self.is_strict)
        self.ladder.end_check(version, works, {})
        self.passed |= {code} if works else set()

    @rule(machine_fails=st.booleans())
    def check_the_next(self, machine_fails):
        for version in self.ladder.queue.next_of_each_team()[:1]:
            if machine_fails:
                before = version.status
                self.ladder.put_off_check(version, "A worker died.", False)
                assert version.status is before and version in self.ladder.queue
            else:
                self._check(version)

    @rule(name=students, which=st.integers(0, 9))
    def go_back(self, name, which):
        team = self.members()[name].team
        working = [version for version in team.versions if version.status is Status.WORKS]
        if working and not team.disqualified:
            self.ladder.go_back(chosen := working[which % len(working)])
            assert team.playing is chosen

    @rule(name=students, which=st.integers(0, 9))
    def remove(self, name, which):
        for version in self.members()[name].team.versions[which : which + 1]:
            code = version.has_files and self.code_of(version)
            try:
                self.ladder.remove(version)
                self.passed.discard(code)
            except Refusal:
                pass

    @rule(name=students, reason=st.sampled_from(["", "", "Copied"]))
    def make_a_ruling(self, name, reason):
        self.ladder.disqualify(self.members()[name].team, reason)

    @rule(teams=rosters, has_column=st.booleans(), regroup=st.booleans())
    def give_roster(self, teams, has_column, regroup):
        rows = [(NAMES[n], f"10000{n}", team) for n, team in enumerate(teams) if team is not None]
        if not rows:
            return
        lines = [",".join(row[: 2 + has_column]) for row in [("Name", "ID", "Team"), *rows]]
        before, old_teams = self.readable(), self.teams()
        roster = read_roster(write(self.home / "roster.csv", "\n".join(lines)))
        notes = " ".join(enrol(self.ladder, roster, regroup))
        after, new_teams = self.readable(), self.teams()
        for name in before:
            if not (regroup and has_column):
                assert after[name] == before[name], "nobody gains or loses code unasked"
            if not has_column:
                assert new_teams[name] == old_teams[name]
            for code in after[name] - before[name]:
                owners = {each for each in before if code in before[each]}
                assert owners & new_teams[name], "it comes only with a partner who had it"
            if new_teams[name] - old_teams[name]:
                assert name in notes, "every change is listed"

    @invariant()
    def no_working_version_is_lost(self):
        versions = self.ladder.store.versions.values()
        assert self.passed <= {self.code_of(v) for v in versions if v.has_files}

    @invariant()
    def take_note(self):
        for name, codes in self.readable().items():
            self.could_read[name] |= codes
            if (team := self.members()[name].team).playing:
                self.had_a_bot[name].add(team.id)

    def teardown(self):
        if not hasattr(self, "ladder"):
            return
        with self._folder:
            self.restart()
            while due := self.ladder.queue.next_of_each_team():
                self._check(due[0])
            self.take_note()
            out = {team.id for team in self.ladder.store.teams.values() if team.disqualified}
            entitled = {
                name
                for name, member in self.members().items()
                if self.had_a_bot[name] - out and member.team.id not in out
            }
            self.ladder.store.close()
            if self.ladder.store.versions and any(m.team.versions for m in self.members().values()):
                self._import(entitled)
            else:
                assert not entitled

    def _import(self, entitled):
        import_source(ImportRequest(self.home / "course.ladder", self.home / "contest"))
        authors = []
        for bot in self.home.glob("contest/bots/*"):
            names = [a["name"] for a in tomllib.loads((bot / "bot.toml").read_text())["authors"]]
            code = (bot / "bot.py").read_text()
            assert "bad" not in code and all(code in self.could_read[name] for name in names)
            authors += names
        assert entitled <= set(authors) and len(authors) == len(set(authors))


@pytest.mark.parametrize("terms", [8, 60])
@pytest.mark.thorough
def test_whole_terms(terms):
    run_state_machine_as_test(Term, settings=settings(max_examples=terms, stateful_step_count=25))
