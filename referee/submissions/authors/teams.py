"""Tells a team's name from a student's, and finds the copies that Moodle 3 makes for a team."""

import re
from collections import defaultdict
from dataclasses import replace

from referee.entries import Author
from referee.submissions.authors.people import public_name, same_name, share_a_word
from referee.submissions.authors.roster import Roster
from referee.submissions.submission import SourceKind, Submission
from referee.text import name_key

_TEAM_WORD = re.compile(r"(?i)\b(group|team|pair|gruppe|groupe|grupo|gruppo|grupp|rühm)\b")
_ANONYMOUS = "Participant"


def find_teams(
    submissions: list[Submission], kind: SourceKind, roster: Roster, all_teams: bool
) -> None:
    """Sets each `team`. A sender that turns out to be the team is no longer a sender."""
    if kind in (SourceKind.MAIL, SourceKind.GRADESCOPE, SourceKind.LADDER):
        return
    alone = [submission for submission in submissions if len(submission.senders) == 1]
    if kind is SourceKind.MOODLE:
        participants = [each for each in alone if each.senders[0].site_id]
        _split_copies(participants, roster)
        _drop_anonymous(participants)
        _gather_copies(participants)
    for submission in alone:
        sender = submission.senders[0]
        is_team = all_teams or name_key(sender.name) in roster.teams
        is_team = is_team or (kind is SourceKind.MOODLE and _is_moodle_team(sender, roster))
        if is_team and not submission.team:
            submission.team, submission.senders = sender.name, []


def _is_moodle_team(sender: Author, roster: Roster) -> bool:
    """Groups are numbered apart from participants, so an id shows a student only with the name."""
    if not sender.site_id:
        return True
    listed = roster.directory.identified(sender)
    if (listed and share_a_word(listed.name, sender.name)) or roster.called(sender.name):
        return False
    name = public_name(sender.name)  # a site may add the student's number or address
    has_digit = any(map(str.isdigit, name if " " in name else sender.name))
    return has_digit or bool(_TEAM_WORD.search(name))


def _splits(name: str) -> list[tuple[str, str]]:
    return [(name[: at.start()].strip(), name[at.end() :].strip()) for at in re.finditer("-", name)]


def _split_copies(submissions: list[Submission], roster: Roster) -> None:
    """Moodle 3 calls each copy `<group>-<member>`, and both may have hyphens of their own."""
    if not all("-" in each.listed_as for each in submissions):  # it does so for all, or for none
        return
    unlisted = []
    for each in submissions:
        if split := _split_by_roster(each.senders[0], roster):
            _take(each, split)
        elif not (roster.called(each.listed_as) or name_key(each.listed_as) in roster.teams):
            unlisted.append(each)
    sharers: dict[str, list[Submission]] = defaultdict(list)
    endings = {each.listed_as.rpartition("-")[2] for each in submissions}
    anonymous = endings if len(submissions) > 1 and len(endings) == 1 else {_ANONYMOUS}
    choices = {
        each: [
            (group, member)
            for group, member in _splits(each.listed_as)
            if group and (member in anonymous or _is_a_full_name(member))
        ]
        for each in unlisted
    }
    for each in submissions:
        for group, _ in _splits(each.listed_as):
            sharers[group].append(each)
    copied = {
        group
        for group, copies in sharers.items()
        if len(copies) > 1 and len({copy.digest for copy in copies}) == 1
    }
    is_shown = any(each.team for each in submissions) or any(
        group in copied for splits in choices.values() for group, _ in splits
    )
    for each, splits in choices.items() if is_shown else ():
        if splits:
            _take(each, next((split for split in splits[::-1] if split[0] in copied), splits[0]))
            each.guesses.append(
                f"{each.team} is taken for a group, and what follows it for a member's name"
            )


def _is_a_full_name(text: str) -> bool:
    name = public_name(text)
    return " " in name and not any(map(str.isdigit, name)) and not _TEAM_WORD.search(name)


def _split_by_roster(sender: Author, roster: Roster) -> tuple[str, str] | None:
    listed = roster.directory.identified(sender)
    if roster.called(sender.name) or name_key(sender.name) in roster.teams:
        return None
    for group, member in _splits(sender.name):
        if same_name(listed.name, member) if listed else roster.called(member):
            return group, member
    return None


def _take(submission: Submission, split: tuple[str, str]) -> None:
    submission.team, member = split
    submission.senders = [replace(submission.senders[0], name=member)]


def _drop_anonymous(submissions: list[Submission]) -> None:
    """With anonymous marking, all are called by the word for a participant, in any language."""
    names = [each.senders[0].name for each in submissions]
    is_one_word = len(set(names)) == 1 and len(names) > (2 if " " in names[0] else 1)
    for each in submissions:
        if is_one_word or each.senders[0].name == _ANONYMOUS:
            each.senders, each.guesses = [replace(each.senders[0], name="")], []
            each.is_anonymous = True


def _gather_copies(submissions: list[Submission]) -> None:
    """Two groups may have one name, so the files must be the same too."""
    teams: dict[tuple[str, str], list[Author]] = defaultdict(list)
    for each in submissions:
        if each.team:
            members = teams[each.team, each.digest]
            members += each.senders
            each.senders = members
