"""Brings a ladder's students and teams in line with a roster, and says all that it did."""

from collections import Counter
from dataclasses import astuple

from referee.entries import Author
from referee.errors import InputError
from referee.ladder import limits
from referee.ladder.ladder import Ladder
from referee.ladder.regrouping import Regrouping, plan_regrouping
from referee.ladder.teams import Member
from referee.submissions import People, Person, Roster, identifiers, share_a_word
from referee.text import counted, in_a_row, one_line


def enrol(ladder: Ladder, roster: Roster, regroup: bool) -> list[str]:
    """A team that has uploaded changes only with `regroup`. Returns notes for the instructor."""
    store, invitations = ladder.store, ladder.invitations
    groups = _groups_in(roster)
    if len(groups) > limits.TEAMS:
        raise InputError(
            f"The roster has {len(groups):,} teams, and the limit is {limits.TEAMS:,}."
        )
    students = [member for member in store.members.values() if member.team]
    known, unclear = _recognise(roster.directory.people, students)
    notes = [
        f"{one_line(name)} is left as before: several students have that name, and no number or "
        "address tells them apart."
        for name in dict.fromkeys(person.name for person in unclear)
    ]
    with store.saving():
        notes += filter(None, (_update(ladder, known[person], person) for person in known))
        new = [p for p in roster.directory.people if p not in known and p not in unclear]
        members = known | {p: invitations.add_alone(_author(p)) for p in new}
        notes += [f"Added {counted(len(new), 'student')}: {_names(new)}."] if new else []
        wanted = [[members[p] for p in group if p in members] for group in groups]
        changes = plan_regrouping(store, wanted) if roster.gives_teams else []
        held = _held_back(changes, regroup)
        for change in changes:
            notes += [] if change in held else [change.describe(store)]
        ladder.regroup([change for change in changes if change not in held])
        invitations.write()
    if held:
        advice = "Reinstate the disqualified team first" if regroup else "To do it, add --regroup"
        notes += [f"NOT DONE, since there is code at stake. {advice}:"]
        notes += [f"  {change.describe(store)}" for change in held]
    absent = [member for member in students if member not in known.values()]
    return notes + _about_absent(
        [m for m in absent if all(m.author.name != p.name for p in unclear)]
    )


def _groups_in(roster: Roster) -> list[list[Person]]:
    groups, seen = [], set[Person]()
    for person in roster.directory.people:
        group = [] if person in seen else [person]
        for member in group:
            group += [partner for partner in member.partners if partner not in group]
        seen.update(group)
        groups += [group] if group else []
    return groups


def _recognise(
    people: list[Person], students: list[Member]
) -> tuple[dict[Person, Member], list[Person]]:
    """By number or address, and only then by a name that fits one row and one student."""
    directory = People()
    members = {directory.add(member.author): member for member in students}
    known: dict[Person, Member] = {}
    for person in people:
        if (found := directory.identified(_author(person))) is None:
            continue
        shared = identifiers(found).items() & identifiers(person).items()
        is_another = len(shared) < 2 and not share_a_word(found.name, person.name)
        if is_another or members[found] in known.values():
            raise InputError(
                f"On the roster, {one_line(person.label)} has a number or address that the ladder "
                f"knows as {one_line(found.label)}'s. Correct the roster."
            )
        known[person] = members[found]
    taken = set(known.values())
    fits = {
        person: [
            members[other]
            for other in directory.namesakes(_author(person))
            if members[other] not in taken and not (other.email and person.email)
        ]
        for person in people
        if person not in known
    }
    claims = Counter(member for found in fits.values() for member in found)
    known |= {p: found[0] for p, found in fits.items() if len(found) == 1 == claims[found[0]]}
    return known, [person for person in fits if fits[person] and person not in known]


def _update(ladder: Ladder, member: Member, person: Person) -> str:
    """A column that the roster lacks changes nothing."""
    pairs = list(zip(astuple(member.author), astuple(_author(person)), strict=True))
    if not (
        changed := [
            f"{new} for {old}" if old else new for old, new in pairs if new not in ("", old)
        ]
    ):
        return ""
    note = one_line(f"{member.author.name} now has {in_a_row(changed)}.")
    member.author = Author(*(new or old for old, new in pairs))
    ladder.store.save_member(member)
    return note


def _held_back(changes: list[Regrouping], regroup: bool) -> list[Regrouping]:
    """With every other change that takes from the same teams."""
    at_stake = {
        team
        for change in changes
        for team in change.touched
        if team.disqualified or (team.versions and not regroup)
    }
    held: list[Regrouping] = []
    while more := [c for c in changes if c not in held and not at_stake.isdisjoint(c.touched)]:
        held += more
        at_stake.update(*(change.touched for change in more))
    return [change for change in changes if change in held]


def _about_absent(absent: list[Member]) -> list[str]:
    able = [member.author.name for member in absent if member.token_hash]
    authors = [m.author.name for m in absent if not m.token_hash and m.team and m.team.versions]
    notes = [f"Not on the roster, but with a link that works: {in_a_row(able, 20)}."] * bool(able)
    return notes + [
        f"Not on the roster and revoked, but still an author of an entry: {in_a_row(authors, 20)}."
    ] * bool(authors)


def _author(person: Person) -> Author:
    return Author(person.name, person.id, person.email, person.site_id)


def _names(people: list[Person]) -> str:
    return in_a_row([person.label for person in people], 20)
