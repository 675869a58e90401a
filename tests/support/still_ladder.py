"""A real ladder in the current folder, with no server. The test says how each check ends."""

from pathlib import Path

from referee.ladder.ladder import Ladder
from referee.ladder.store import LadderStore
from referee.ladder.uploads import read_upload
from referee.submissions.repairing import Wanted
from referee.tournament.config.plan import Overrides, read_target
from tests.support.files import FIRST_MOVE, write


class StillLadder:
    def __init__(self, rules=""):
        plan = read_target(write("course.toml", rules), Overrides(), least_entries=0)[1]
        self.ladder = Ladder(LadderStore(Path("course.ladder"), "reversi"), plan, "http://x")
        self.ladder.invitations.invite_instructor()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.ladder.store.close()

    def member(self, name):
        return next(m for m in self.ladder.store.members.values() if m.author.name == name)

    def teams(self):
        teams = self.ladder.store.teams.values()
        return sorted("+".join(sorted(team.names)) for team in teams if team.members)

    def upload(self, name, remark, works=True, data=b""):
        files = [("bot.py", f"{FIRST_MOVE}# {remark}".encode()), ("data.bin", data)]
        version = self.ladder.add_version(self.member(name).team, read_upload(files, Wanted()))
        if version in self.ladder.queue:
            self.ladder.end_check(version, works, {})
        return version
