"""Each person's private link. The store has only its hash, and the links are in two files."""

import hashlib
import re
import secrets
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path

from referee.course.importing.authors.people import People, Person
from referee.course.importing.authors.roster import Roster
from referee.course.importing.naming import slug
from referee.entries.entry import Author
from referee.errors import InputError
from referee.files.sheets import as_csv, marked_for_excel
from referee.files.writing import write_whole
from referee.ladder import limits
from referee.ladder.store import LadderStore
from referee.ladder.teams import Member, Team
from referee.text import in_a_row

INVITATIONS, INSTRUCTOR = "invitations.csv", "instructor.txt"
DOOR = "in"  # a link is the ladder's address, this, and the token
_TOKEN = re.compile(rf"/{DOOR}/([\w-]{{32}})", re.ASCII)


def hashed(token: str) -> str:
    """A token is random and long, so it needs no salt and no slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def links_in(folder: Path) -> dict[str, str]:
    """By their tokens' hashes, whatever a spreadsheet has done to the rest of the file."""
    files = [folder / name for name in (INVITATIONS, INSTRUCTOR) if (folder / name).exists()]
    text = "\n".join(file.read_text("utf-8", "replace") for file in files)
    found = re.finditer(rf"https?://[^\s,;\"]+?{_TOKEN.pattern}", text, re.ASCII)
    return {hashed(link[1]): link[0] for link in found}


class Invitations:
    def __init__(self, store: LadderStore, url: str) -> None:
        self._store, self._url = store, url
        self._tokens = {
            key: link.rpartition("/")[2] for key, link in links_in(store.folder).items()
        }
        self._holders = {m.token_hash: m for m in store.members.values() if m.token_hash}

    def holder(self, token: str) -> Member | None:
        return self._holders.get(hashed(token))

    def link(self, member: Member) -> str:
        """Nothing if it is revoked, or its file was deleted."""
        token = self._tokens.get(member.token_hash)
        return f"{self._url}/{DOOR}/{token}" if token else ""

    @property
    def instructor(self) -> Member:
        return next(member for member in self._store.members.values() if not member.team)

    def enrol(self, roster: Roster) -> list[str]:
        """Those who are known keep their links. Returns notes for the instructor."""
        store, known = self._store, self._directory()
        students = [member for member in store.members.values() if member.team]
        present: set[Member] = set()
        taken: set[Team] = set()
        if len(teams := list(_teams_in(roster))) > limits.TEAMS:
            raise InputError(
                f"The roster has {len(teams):,} teams, and the limit is {limits.TEAMS:,}."
            )
        with store.saving():
            if len(students) == len(store.members):
                self._add(Author("Instructor"), None)
            elif not self.link(self.instructor):  # or nobody could ever get in again
                self._renew(self.instructor)
            for people in teams:
                authors = [Author(p.name, p.id, p.email, p.site_id) for p in people]
                members = [known(author, present) for author in authors]
                theirs = [m.team for m in members if m and m.team and m.team not in taken]
                team = max(theirs, key=lambda team: len(team.versions), default=None)
                taken.add(team := team or self._new_team(authors))
                for author, member in zip(authors, members, strict=True):
                    present.add(
                        self._move(member, author, team) if member else self._add(author, team)
                    )
            self._write()
        gone = [m.author.name for m in students if m not in present and m.token_hash]
        return [f"Not on the roster, but with a link that works: {in_a_row(gone, 8)}."] * bool(gone)

    def add(self, author: Author, team: Team | None) -> Member:
        """A student who comes late, to a team or alone."""
        if not author.name or (team and team.is_house):
            raise limits.Refusal("A student needs a name, and cannot join a house bot.")
        if known := self._directory()(author, set()):
            raise limits.Refusal(
                f"{known.author.name} is here already. Give them a new link instead."
            )
        with self._store.saving():
            member = self._add(author, team or self._new_team([author]))
            self._write()
        return member

    def renew(self, member: Member) -> None:
        with self._store.saving():
            self._renew(member)
            self._write()

    def revoke(self, member: Member) -> None:
        with self._store.saving():
            self._holders.pop(member.token_hash, None)
            member.token_hash = ""
            self._store.save_member(member)
            self._write()

    def as_csv(self) -> str:
        rows: list[Sequence[str]] = [("name", "id", "email", "team", "link")]
        for member in self._store.members.values():
            if member.team:
                who = member.author
                rows.append((who.name, who.id, who.email, member.team.entry, self.link(member)))
        return marked_for_excel(as_csv(rows))

    def _directory(self) -> Callable[[Author, set[Member]], Member | None]:
        """Finds a student as `import` would, among those who are not yet accounted for."""
        people = People()
        members = {people.add(m.author): m for m in self._store.members.values() if m.team}

        def find(author: Author, present: set[Member]) -> Member | None:
            sure = people.identified(author)
            found = (members[person] for person in ([sure] if sure else people.namesakes(author)))
            return next((member for member in found if member not in present), None)

        return find

    def _new_team(self, authors: Sequence[Author]) -> Team:
        teams = self._store.teams
        name = "+".join(filter(None, (slug(a.name) for a in authors[:3])))
        team = Team(len(teams) + 1, free_entry(self._store, name or "team"))
        self._store.save_team(team)
        return team

    def _add(self, author: Author, team: Team | None) -> Member:
        member = Member(len(self._store.members) + 1, author, None, "")
        self._move(member, author, team)
        self._renew(member)
        return member

    def _move(self, member: Member, author: Author, team: Team | None) -> Member:
        if member.team is not team:
            if member.team:
                member.team.members.remove(member)
            if team:
                team.members.append(member)
        member.author, member.team = author, team
        self._store.save_member(member)
        return member

    def _renew(self, member: Member) -> None:
        self._holders.pop(member.token_hash, None)
        token = secrets.token_urlsafe(24)
        member.token_hash = hashed(token)
        self._tokens[member.token_hash], self._holders[member.token_hash] = token, member
        self._store.save_member(member)

    def _write(self) -> None:
        """Before the store commits, so that no link can exist that nobody knows."""
        files = {INVITATIONS: self.as_csv(), INSTRUCTOR: f"{self.link(self.instructor)}\n"}
        for name, text in files.items():
            write_whole(self._store.folder / name, text, private=True)


def free_entry(store: LadderStore, name: str) -> str:
    taken = {team.entry for team in store.teams.values()}
    return next(each for n in count(1) if (each := f"{name}-{n}" if n > 1 else name) not in taken)


def _teams_in(roster: Roster) -> Iterator[list[Person]]:
    seen: set[Person] = set()
    for person in roster.directory.people:
        team = [] if person in seen else [person]
        for member in team:
            team += [partner for partner in member.partners if partner not in team]
        seen.update(team)
        if team:
            yield team
