"""What a roster does to a ladder's teams, their code and their entries."""

import tomllib
from pathlib import Path

import pytest

from referee.errors import InputError
from referee.ladder.enrolment import enrol
from referee.submissions.authors.roster import read_roster
from tests.support.commands import referee
from tests.support.files import write
from tests.support.still_ladder import StillLadder

HEADER = "Name,Student number,Team\n"


@pytest.fixture
def ladder():
    with StillLadder() as ladder:
        yield ladder


def give(ladder, rows, header=HEADER, regroup=False):
    roster = read_roster(write("roster.csv", header + rows.replace(" / ", "\n")))
    return " ".join([*roster.notes, *enrol(ladder.ladder, roster, regroup)])


def entries():
    referee("import", "course.ladder", "--into", "contest")
    return {
        "+".join(a["name"] for a in tomllib.loads((bot / "bot.toml").read_text())["authors"]): (
            (bot / "bot.py").read_text().split()[-1]
        )
        for bot in Path("contest/bots").iterdir()
    }


def test_a_new_pair_has_the_last_working_version_of_either(ladder):
    give(ladder, "Ada,101, / Eve,102, / Mia,103,")
    ladder.upload("Eve", "eve's")
    for code in ("broken", "broken too"):
        ladder.upload("Ada", code, works=False)
    listed = give(ladder, "Ada,101,T1 / Eve,102,T1 / Mia,103, / Zed,104,")
    assert "NOT DONE" in listed and "--regroup" in listed and "version 1 of eve" in listed
    assert ladder.teams() == ["Ada", "Eve", "Mia", "Zed"]
    done = give(ladder, "Ada,101,T1 / Eve,102,T1 / Mia,103, / Zed,104,", regroup=True)
    assert "A team: Ada and Eve. They have the versions of eve and ada" in done
    ladder.ladder.standings.rate()
    assert [team.names for team in ladder.ladder.standings.rows] == [["Ada", "Eve"]]
    assert entries() == {"Ada+Eve": "eve's"}


def test_a_roster_without_the_column_changes_nothing(ladder):
    give(ladder, "Ada,101,a@x.org,Bob / Bob,102,b@x.org,", "Name,ID,Email,Partner\n")
    ladder.upload("Ada", "theirs")
    give(ladder, "Ada,101 / Bob,102", "Name,ID\n", regroup=True)
    assert ladder.teams() == ["Ada+Bob"] and ladder.member("Bob").author.email == "b@x.org"


def test_one_who_moves_takes_no_code_to_a_stranger_and_keeps_an_entry(ladder):
    give(ladder, "Ada,101,T1 / Bob,102,T1 / Ed,103,")
    ladder.upload("Ada", "first")
    said = give(ladder, "Ada,101, / Bob,102,T2 / Ed,103,T2", regroup=True)
    assert "Bob loses the code of ada+bob" in said and not ladder.member("Ed").team.versions
    ladder.upload("Ada", "later")
    assert entries() == {"Ada": "later", "Bob": "first"}
    ladder.upload("Ed", "ed's")
    assert entries() == {"Ada": "later", "Bob+Ed": "ed's"}


def test_partners_who_part_both_keep_their_code(ladder):
    give(ladder, "Ada,101,T1 / Bob,102,T1")
    ladder.upload("Ada", "theirs")
    give(ladder, "Ada,101, / Bob,102,", regroup=True)
    assert entries() == {"Ada": "theirs", "Bob": "theirs"}


def test_a_namesake_does_not_get_the_first_students_link(ladder):
    header = "Name,ID,Email\n"
    give(ladder, "Ada,101,", header)
    first = ladder.member("Ada")
    give(ladder, "Ada,,other@x.org / Ada,101,", header)
    assert (first.author.id, first.author.email, ladder.teams()) == ("101", "", ["Ada", "Ada"])
    with pytest.raises(InputError, match="knows as Ada's"):
        give(ladder, "Bob,101,bob@x.org", header)


@pytest.mark.parametrize("word", ["solo", "TBD", "No group", "0", "Group 0", "geen", "see Ada"])
def test_a_placeholder_makes_no_strangers_partners(ladder, word):
    said = give(ladder, f"Ada,101,T1 / Bob,102,T1 / Cy,103,{word} / Di,104,{word}")
    assert ladder.teams() == ["Ada+Bob", "Cy", "Di"] and "Cy and Di stay apart" in said


@pytest.mark.parametrize(
    ("first", "second", "teams"),
    [("", "нет", []), ("Owls", "#REF!", []), ("Owls", "Foxes", ["Ada+Bob", "Cy+Di"])],
)
def test_names_without_numbers_make_teams_only_if_there_are_several(ladder, first, second, teams):
    give(ladder, f"Ada,101,{first} / Bob,102,{first} / Cy,103,{second} / Di,104,{second}")
    assert [team for team in ladder.teams() if "+" in team] == teams


@pytest.mark.parametrize(
    ("partners", "teams"),
    [
        ("Bob,Ada,Bob", ["Ada+Bob", "Cy"]),
        ("Bob,,Bob", ["Ada", "Bob", "Cy"]),
        ("Bob,Cy,Ada", ["Ada+Bob+Cy"]),
        ("Bob,,solo", ["Ada+Bob", "Cy"]),
    ],
)
def test_partners_are_believed_only_if_no_row_says_otherwise(ladder, partners, teams):
    rows = zip(("Ada", "Bob", "Cy"), "123", partners.split(","), strict=True)
    give(ladder, " / ".join(map(",".join, rows)), "Name,ID,Partner\n")
    assert ladder.teams() == teams


def test_a_revoked_student_who_is_off_the_roster_is_pointed_out(ladder):
    give(ladder, "Ada,101,T1 / Bob,102,T1")
    ladder.upload("Ada", "theirs")
    ladder.ladder.invitations.revoke(ladder.member("Bob"))
    assert "still an author of an entry: Bob" in give(ladder, "Ada,101,")
    report = referee("import", "course.ladder", "--into", "contest").stdout
    assert "Bob is an author, although their link is revoked" in " ".join(report.split())
