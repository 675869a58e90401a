"""Decides whose each submission is. The source and the roster outweigh what a student wrote."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from referee.entries import Author
from referee.submissions.authors.people import (
    Person,
    identifiers,
    public_name,
    same_name,
    same_person,
    share_a_word,
)
from referee.submissions.authors.roster import Roster
from referee.submissions.authors.senders import sift_senders
from referee.submissions.authors.teams import find_teams
from referee.submissions.submission import ImportStatus, SourceKind, Submission
from referee.text import name_key

_SELF_NAMED = (SourceKind.FOLDER, SourceKind.GITHUB)  # the name in the source may be anything


@dataclass
class Credit:
    senders: list[Person] = field(default_factory=list)  # certain
    named: list[Person] = field(default_factory=list)  # partners, on the senders' word


class Authorship:
    def __init__(self, kind: SourceKind, roster: Roster, all_teams: bool) -> None:
        self._kind, self._roster, self._all_teams = kind, roster, all_teams
        self._directory = roster.directory
        self._has_roster = bool(roster.directory.people)
        self._site_ids: dict[str, set[str]] = defaultdict(set)
        self._ambiguous: set[Person] = set()  # each is one of several students of a name
        self._sent_as: dict[Person, str] = {}  # the name on each one's first submission
        self.notes: list[str] = []

    def credit(self, submissions: list[Submission]) -> dict[Submission, Credit]:
        credits = {submission: Credit() for submission in submissions}
        counting = [each for each in submissions if each.status is not ImportStatus.OTHER_MAIL]
        find_teams(counting, self._kind, self._roster, self._all_teams)
        for submission in counting:
            submission.senders = [self._as_on_roster(sender) for sender in submission.senders]
        self.notes = sift_senders(counting, self._kind, self._roster)
        for submission in submissions:
            for sender in submission.senders:
                self._site_ids[name_key(sender.name)].add(sender.site_id)
        claims = {submission: list(submission.claimed) for submission in counting}
        # Those who name themselves go first, so that no one else can pass for them.
        for submission in sorted(counting, key=lambda each: not _names_its_sender(each)):
            credits[submission].senders = self._senders(submission, claims[submission])
        for submission in counting:
            credit = credits[submission]
            for claim in claims[submission]:
                if self._is_bare(claim) and not self._is_partners(claim, submission, credit):
                    continue
                person = self._named(claim, submission)
                if person not in credit.senders + credit.named:
                    credit.named.append(person)
        return credits

    def _as_on_roster(self, sender: Author) -> Author:
        """A site may give a username in place of a name, or beside it."""
        roster, person = self._roster, None
        if self._kind is SourceKind.GITHUB:
            person = (roster.github or roster.usernames).get(sender.site_id.casefold())
        elif self._kind is SourceKind.BLACKBOARD:
            person = roster.usernames.get(sender.site_id.casefold())
            person = person or self._directory.identified(Author("", sender.site_id))
        if person:
            self._directory.learn(person, Author("", site_id=sender.site_id))
            return Author(person.name, site_id=person.site_id)
        if sender.site_id and not self._directory.namesakes(Author(sender.name)):
            return next((replace(sender, name=p.name) for p in roster.called(sender.name)), sender)
        return sender

    def _senders(self, submission: Submission, claims: list[Author]) -> list[Person]:
        """Takes from `claims` those that are about a sender."""
        if submission.team and not submission.senders:
            return self._team(submission, claims)
        people = []
        for sender in submission.senders:
            claim = self._own_claim(sender, submission, claims)
            if claim:
                claims.remove(claim)
            if not (claim and claim.id) and (own := self._own_number(sender, submission, claims)):
                claims.remove(own)
                claim = replace(claim or own, id=own.id)
            person = self._person(sender, claim, submission)
            people += [] if person in people else [person]
        if not people and claims:
            people = [self._named(claims.pop(0), submission)]
        return people

    def _team(self, submission: Submission, claims: list[Author]) -> list[Person]:
        if listed := self._roster.teams.get(name_key(submission.team)):
            return list(listed)
        if not claims and not submission.status:
            submission.doubts.append(
                f"{submission.team} is taken for a team, and its members are not known. "
                "Give a roster with a Team column"
            )
        return [self._named(claims.pop(0), submission)] if claims else []

    def _own_claim(
        self, sender: Author, submission: Submission, claims: list[Author]
    ) -> Author | None:
        """What the student wrote about themselves."""
        known = self._directory.find(sender)
        for claim in claims:
            if same_person(claim, sender) or (known and same_person(claim, known)):
                return claim
        claims = [claim for claim in claims if not self._is_bare(claim)]
        alike = [claim for claim in claims if share_a_word(claim.name, sender.name)]
        if len(alike) == 1 and not self._directory.find(alike[0]):
            guess = alike[0]  # such as a short form of the name
        elif not claims or (known and known.on_roster):
            return None
        elif not public_name(sender.name) and (len(claims) == 1 or self._kind is SourceKind.MAIL):
            guess = claims[0]
        elif self._kind in _SELF_NAMED and not self._directory.find(claims[0]):
            submission.repairs.append("took its authors from its bot.toml")
            return claims[0]
        elif self._kind is SourceKind.MAIL and (len(claims) > 1 or alike or " " not in sender.name):
            guess = claims[0]
        else:
            return None
        sent_as = sender.name or sender.email or submission.origin
        submission.guesses.append(f"{sent_as} is taken to be {guess.name or guess.id}")
        return guess

    def _is_bare(self, claim: Author) -> bool:
        """A number in a message, with no name beside it."""
        return self._kind is SourceKind.MAIL and not claim.name

    def _own_number(
        self, sender: Author, submission: Submission, claims: list[Author]
    ) -> Author | None:
        """A bare number is the sender's, if the sender has none and it is no one else's."""
        known = self._directory.find(sender)
        for claim in filter(self._is_bare, claims):
            if (known and known.id) or claim.id in submission.partner_ids:
                continue
            holder = self._directory.identified(claim)
            if not holder or (not known and self._may_be(holder, sender)):
                who = sender.name or sender.email
                submission.guesses.append(
                    f"{claim.id} in its text is taken for the student number of {who}"
                )
                return claim
        return None

    def _is_partners(self, claim: Author, submission: Submission, credit: Credit) -> bool:
        """Another student's bare number may be a slip, unless the sender's own is there too."""
        holder = self._directory.identified(claim)
        if holder in credit.senders + credit.named:
            return False
        gives_own = any(
            each.id and self._directory.identified(each) in credit.senders
            for each in submission.claimed
        )
        is_taken = claim.id in submission.partner_ids or bool(holder and gives_own)
        number = f"{claim.id} in its text"
        if holder and holder.name:
            number += f", the number of {holder.name},"
        verdict = "taken for a partner's" if is_taken else "not taken for an author's"
        submission.guesses.append(f"{number} is {verdict}")
        return is_taken

    def _person(self, sender: Author, claim: Author | None, submission: Submission) -> Person:
        directory, said = self._directory, claim or Author("")
        is_informal = self._kind in (SourceKind.MAIL, *_SELF_NAMED)
        full = replace(sender, id=sender.id or said.id, email=sender.email or said.email)
        if is_informal and said.name:
            full = replace(full, name=said.name)
        person = directory.identified(sender)
        if not person:
            namesakes = directory.namesakes(full) or directory.namesakes(sender)
            numbered = directory.identified(replace(said, site_id=sender.site_id))
            is_shared = len(namesakes) > 1 or len(self._site_ids[name_key(sender.name)]) > 1
            if numbered and (numbered in namesakes or self._may_send(numbered, full)):
                person = numbered
            elif namesakes and not is_shared:
                [person] = namesakes
                # Two students of one name, as their numbers show.
                person = None if _other_number(person, full) and not person.on_roster else person
            elif namesakes:
                self._ambiguous.add(person := directory.add(replace(sender, name=full.name)))
        person = person or directory.add(replace(sender, name=full.name))
        self._sent_as.setdefault(person, public_name(full.name))
        directory.learn(person, sender)
        directory.learn(person, said)
        if said.id and identifiers(said).get("id") != identifiers(person).get("id"):
            why = f"{person.id} is used" if person.id else "that is someone else's"
            submission.doubts.append(f"it gives the number {said.id} for {person.label}, but {why}")
        self._check_roster(person, submission)
        return person

    def _may_be(self, person: Person, author: Author) -> bool:
        """A number alone may be mistyped or copied, so the names must not be at odds."""
        name = public_name(author.name)
        return not (name and person.name) or share_a_word(person.name, name)

    def _may_send(self, person: Person, author: Author) -> bool:
        """A shared first name and a copied number must not make one student of two."""
        name, other = public_name(author.name), self._sent_as.get(person)
        is_another = bool(name and other and not same_name(other, name))
        is_listed = any(each is not person for each in self._roster.called(name))
        return self._may_be(person, author) and not (is_another or is_listed)

    def _named(self, claim: Author, submission: Submission) -> Person:
        directory = self._directory
        person = directory.identified(claim)
        if not (person and self._may_be(person, claim)):
            namesakes = directory.namesakes(claim) or [
                each for each in directory.namesakes(Author(claim.name)) if each.on_roster
            ]
            person = namesakes[0] if len(namesakes) == 1 else directory.add(claim)
            if len(namesakes) > 1:
                self._ambiguous.add(person)
        directory.learn(person, claim)
        self._check_roster(person, submission)
        return person

    def _check_roster(self, person: Person, submission: Submission) -> None:
        if person in self._ambiguous:
            submission.doubts.append(
                f"several students are called {person.label}. {_how_to_tell(person)}"
            )
        elif self._has_roster and not person.on_roster:
            submission.doubts.append(f"{person.label} was not found on the roster")


def _how_to_tell(person: Person) -> str:
    if not (person.site_id or person.email):
        return "To say which this is, put the student number in the entry's bot.toml"
    column, value = ("Site ID", person.site_id) if person.site_id else ("Email", person.email)
    return f"To say which this is, import again with {value} in the roster's column {column}"


def _names_its_sender(submission: Submission) -> bool:
    senders, claims = submission.senders, submission.claimed
    return not claims or any(same_person(s, claim) for s in senders for claim in claims)


def _other_number(person: Person, author: Author) -> bool:
    return len({identifiers(each).get("id") for each in (person, author)} - {None}) > 1
