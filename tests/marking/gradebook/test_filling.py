import io
from pathlib import Path

import pytest
from rich.console import Console

from referee.entries.entry import Author
from referee.errors import InputError
from referee.marking.gradebook.fill_points import Remark, fill, read_gradebook
from referee.tournament.points import Earner
from referee.views.terminal.instructor.gradebook import print_filled

MOODLE = """\
\ufeffIdentifier,"Full name","ID number","Email address",Status,Grade,"Maximum grade",\
"Grade can be changed","Last modified (grade)","Feedback comments"
"Participant 101","Ada Lee",073421,ada@example.org,Submitted,<ada>,20.00,Yes,-,"Good,
but slow"
"Participant 102","Jüri Tõnu",073422,juri@example.org,Submitted,<juri>,20.00,Yes,-,
"Participant 103","Kim Park",073423,kim@example.org,Submitted,,20.00,Yes,-,
"Participant 104","Park Kim",073424,park@example.org,Submitted,,20.00,Yes,-,
"Participant 105","Mei Roe",073425,mei@example.org,Submitted,,20.00,No,-,
"""
GERMAN_TEAMS = """\
ID,"Vollständiger Name",Matrikelnummer,Status,Gruppe,Bewertung,Bestwertung,\
"Bewertung kann geändert werden","Zuletzt geändert (Bewertung)"
Teilnehmer/in101,"Ada Lee",073421,"Zur Bewertung abgegeben","Team 1",<ada>,"20,00",Ja,-
Teilnehmer/in102,"Jüri Tõnu",073422,"Zur Bewertung abgegeben","Team 1",<juri>,"20,00",Ja,-
Teilnehmer/in103,"Kim Park",073423,"Keine Abgabe","Team 2",,"20,00",Ja,-
"""
ANONYMOUS = """\
Identifiant,Statut,Note,"Note maximale","La note peut être modifiée"
Participant101,Remis,<ada>,"20,00",Oui
Participant102,Remis,<juri>,"20,00",Oui
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Contest (502),Final Score (2026)\r
,,,,,,Manual Posting,\r
    Points Possible,,,,,,20.00,(read only)\r
"Lee, Ada",101,073421,ada@example.org,A,,<ada>,43.18\r
"Tõnu, Jüri",102,073422,juri@example.org,A,,<juri>,52.27\r
"Roe, Mei",105,073425,mei@example.org,B,,N/A,0.00\r
"""
CANVAS_SEMICOLONS = """\
\ufeffLastName;FirstName;ID;SIS Login ID;Section;Contest (502);Final Score
    Points Possible;;;;;20,00;(schreibgeschützt)
Lee;Ada;101;ada;A;<ada>;43,18
Tõnu;Jüri;102;juri;A;<juri>;52,27
"""
TWO_ASSIGNMENTS = CANVAS.replace("Notes", "Lab (501)")
ADA = Author("Ada Lee", site_id="101")


def graded(template, ada="", juri=""):
    return template.replace("<ada>", ada).replace("<juri>", juri).encode()


def filled(template, *earners, column=None, **grades):
    """Each earner is an author and points, and has an entry of its own."""
    Path("sheet.csv").write_bytes(graded(template, **grades))
    listed = [Earner(author, f"bot{n}", points) for n, (author, points) in enumerate(earners)]
    return fill(read_gradebook(Path("sheet.csv"), column), listed)


@pytest.mark.parametrize(
    ("template", "written"),
    [
        (MOODLE, "7.5"),
        (GERMAN_TEAMS, '"7,5"'),
        (ANONYMOUS, '"7,5"'),
        (CANVAS, "7.5"),
        (CANVAS_SEMICOLONS, "7,5"),
        ("Grades, autumn\n\n" + MOODLE[1:], "7.5"),
    ],
    ids=["moodle", "german", "anonymous", "canvas", "semicolons", "title"],
)
def test_only_the_grades_change(template, written):
    result = filled(template, (ADA, 7.5), (Author("tonujuri", site_id="102"), 0))
    assert result.content == graded(template, ada=written, juri="0")
    assert result.remarks == {}


@pytest.mark.parametrize("template", [MOODLE, CANVAS], ids=["moodle", "canvas"])
def test_a_zero_that_moodle_may_skip_is_pointed_out(template):
    console = Console(file=io.StringIO(), width=300)
    result = filled(template, (ADA, 0), (Author("Jüri Tõnu", site_id="102"), 0), ada="12")
    print_filled(result, Path("points.csv"), console)
    shown, is_moodle = console.file.getvalue(), template is MOODLE
    assert ("skips a grade of 0 when it is uploaded, and 2 rows have one" in shown) == is_moodle
    assert list(result.remarks) == [Remark.ZEROED if is_moodle else Remark.REPLACED]
    assert not filled(template, (ADA, 0), ada="0.00").zeros_at_risk


@pytest.mark.parametrize("template", [MOODLE, CANVAS], ids=["moodle", "canvas"])
@pytest.mark.parametrize(
    ("author", "remarks"),
    [
        (Author("J. Tõnu", id="73422"), []),
        (Author("Jüri", id="102"), []),
        (Author("Jüri", email="JURI@example.org"), []),
        (Author("tonu, juri", email="home@example.org"), [Remark.NAME_ONLY]),
        (Author("Jüri Tõnu", site_id="from another assignment"), [Remark.NAME_ONLY]),
        (Author("Someone Else", id="073422"), [Remark.DOUBTFUL]),
        (Author("Jüri Tõnu", site_id="102", id="073421"), [Remark.DOUBTFUL]),
    ],
)
def test_ways_to_find_a_row(template, author, remarks):
    result = filled(template, (author, 15))
    assert result.content == graded(template, juri="15")
    assert list(result.remarks) == remarks


@pytest.mark.parametrize(
    ("authors", "why"),
    [
        ([Author("Kim Park")], "2 rows have this name"),
        ([Author("Jüri Tõnu"), Author("Juri Tonu")], "another author has this name"),
        ([Author("Jüri Tõnu", id="999999")], "has another id"),
        ([Author("Jüri Tõnu", site_id="999")], "has another id"),
        ([Author("Someone Else", id="102")], "10 points"),
    ],
)
def test_no_row_is_guessed(authors, why):
    result = filled(MOODLE, (ADA, 15), *((author, 10) for author in authors))
    assert result.content == graded(MOODLE, ada="15")
    assert result.loses_points
    assert [line.endswith(why) for line in result.remarks[Remark.POINTS_LOST]] == [True] * len(
        authors
    )


def test_an_author_without_row_or_points_loses_nothing():
    result = filled(MOODLE, (ADA, 15), (Author("Bo"), 0))
    assert result.remarks == {Remark.NO_ROW: ["Bo (entry bot1)"]}
    assert not result.loses_points


def test_a_group_id_is_not_taken_for_a_participant_id():
    result = filled(GERMAN_TEAMS, (Author("Team 1", site_id="103"), 15))
    assert result.content == graded(GERMAN_TEAMS, ada="15", juri="15")
    assert list(result.remarks) == [Remark.TEAM]


def test_replaced_grades_are_listed_and_equal_ones_are_kept():
    result = filled(CANVAS, (ADA, 15), (Author("Jüri", id="073422"), 0), ada="15.00", juri="EX")
    assert result.content == graded(CANVAS, ada="15.00", juri="0")
    assert result.remarks == {Remark.REPLACED: ["Tõnu, Jüri: was EX, now 0"]}


def test_an_author_of_two_entries_gets_the_higher_points():
    result = filled(MOODLE, (ADA, 10), (Author("Ada", id="073421"), 0))
    assert result.content == graded(MOODLE, ada="10")
    assert result.remarks == {Remark.TWO_ENTRIES: ["Ada Lee: bot0 (10), bot1 (0)"]}


@pytest.mark.parametrize(
    ("template", "remark"), [(MOODLE, Remark.TOO_HIGH), (CANVAS, Remark.EXTRA)], ids=["m", "c"]
)
def test_points_that_the_site_may_not_take(template, remark):
    result = filled(template, (ADA, 25), (Author("Mei", id="073425"), 5))
    assert result.content == graded(template, ada="25")
    assert list(result.remarks) == [remark, Remark.POINTS_LOCKED]


@pytest.mark.parametrize("column", ["contest", "Contest (502)", "502"])
def test_choosing_an_assignment(column):
    result = filled(TWO_ASSIGNMENTS, (ADA, 15), column=column)
    assert result.content == graded(TWO_ASSIGNMENTS, ada="15")


def test_equal_grades_are_not_taken_for_the_maximum():
    result = filled(GERMAN_TEAMS.replace("Team ", ""), (ADA, 15), ada="0", juri="0")
    assert (result.book.title, result.book.maximum) == ("Bewertung", "20,00")


@pytest.mark.parametrize(
    ("template", "column", "message"),
    [
        (TWO_ASSIGNMENTS, None, r"(?s)2 assignments.*Lab \(501\).*Contest \(502\)"),
        (CANVAS, "Reversi", "no assignment 'Reversi'"),
        (CANVAS, "Final Score (2026)", "takes no grades from that column"),
        (CANVAS.replace('"Lee, Ada"', "Lee, Ada"), None, "line 4 has 9 cells under 8 titles"),
        (MOODLE, "Maximum grade", "--column Grade"),
        (MOODLE.replace("073423,", ""), None, "line 5: the maximum grade is 'Yes'"),
        (ANONYMOUS.replace('"20,00"', '"Bad\nGood"'), None, "scale"),
        (MOODLE.splitlines()[0], None, "no participants"),
        (MOODLE.replace("Participant 1", "Participant 9").replace("Ada", "Eve"), None, "No author"),
        ("name,id,email\nAda,1,a@example.org\n", None, "not a grade sheet"),
        ("", None, "is empty"),
    ],
    ids=lambda _: "",
)
def test_a_sheet_that_cannot_be_filled_says_why(template, column, message):
    with pytest.raises(InputError, match=message):
        filled(template, (ADA, 15), column=column)
