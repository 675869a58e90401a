"""Who are partners, by a roster. Where it leaves any doubt they stay apart, and a note says why."""

import re
from collections import defaultdict

from referee.submissions.authors.people import Person
from referee.text import folded_words, in_a_row, one_line

LARGEST_TEAM = 4
# What people type for "no team", in several languages. A phrase with one of these is none.
_NO_TEAM = re.compile(
    r"solo|alone|single|self|individu\w*|tb[acd]|todo|pending|unknown|unassigned|ungrouped|default"
    r"|no|not|non|none|nobody|nil|without|looking|needs?|open|free|dropped|withdrawn|audit\w*|yes"
    r"|true|false|allein\w*|einzel\w*|kein\w*|ohne|alleen|geen|seule?|sans|aucun\w*|sol[ao]s?|sin"
    r"|ningun\w*|sem|nenhum\w*|senza|nessun\w*|ingen|ensam|yksin|uksi|ei|puudub|brak"
)


def is_placeholder(text: str) -> bool:
    words = folded_words(text)
    if numbers := re.findall(r"\d+", text):
        return not any(map(int, numbers)) or bool(re.fullmatch(r"-\d+", text))
    is_error = re.fullmatch(r"#\w+[!?]", text)  # a spreadsheet's
    return bool(is_error) or words in ([], ["x"], ["n", "a"]) or any(map(_NO_TEAM.fullmatch, words))


def believed_teams(
    groups: dict[str, list[Person]], labels: dict[str, str], notes: list[str]
) -> dict[str, list[Person]]:
    """`labels` has each group's name as it was written."""
    teams = {}
    named = [key for key in groups if not is_placeholder(labels[key])]
    shared = [key for key in named if groups[key][1:]]
    numbered = sum(_is_numbered(labels[key]) for key in shared)
    for key, people in groups.items():
        if is_placeholder(labels[key]):
            why = "is no team's name"
        elif people[1:] and 2 * numbered >= len(shared) and not _is_numbered(labels[key]):
            why = "has no number, as the other teams do"
        elif shared == named == [key] and not numbered:  # no list has every word for "none"
            why = "is the only name in its column, and may mean no team"
        else:
            teams[key] = people
            continue
        if people[1:]:
            notes.append(
                f"{_names(people)} stay apart, since {one_line(labels[key], 40)!r} {why}. "
                "To make them a team, give it a number."
            )
    if any(len(team) > LARGEST_TEAM for team in teams.values()):
        notes.append(
            f"The roster has a group of more than {LARGEST_TEAM}, so its groups are taken for "
            "classes and not for teams."
        )
        return {}
    return teams


def believed_pairs(
    named: dict[Person, Person], teams: dict[str, list[Person]], notes: list[str]
) -> list[list[Person]]:
    """`named` has the partner in each student's row. Three may name each other in a ring."""
    team_of = {person: team for team in teams.values() if team[1:] for person in team}
    claimants: dict[Person, list[Person]] = defaultdict(list)
    for person, partner in named.items():
        claimants[partner].append(person)
    pairs = []
    for person, partner in named.items():
        if person is partner or partner in team_of.get(person, ()):
            continue
        chain = [partner]
        while chain[-1] in named and chain[-1] is not person and len(chain) < LARGEST_TEAM:
            chain.append(named[chain[-1]])
        is_undisputed = partner not in named and claimants[partner] == [person]
        if (person in chain or is_undisputed) and not {person, partner} & team_of.keys():
            pairs.append([person, partner])
        else:
            notes.append(
                f"{_names([person, partner])} stay apart: the first names the second as a partner, "
                "but other rows say otherwise. Give each team a number, in a Team column."
            )
    return pairs


def _is_numbered(label: str) -> bool:
    return any(map(str.isdigit, label))


def _names(people: list[Person]) -> str:
    return one_line(in_a_row([person.label for person in people], 8))
