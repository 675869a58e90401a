"""From a download to a podium and a grade sheet."""

import csv
import re
import shlex
from pathlib import Path

import pytest

from tests.support.classroom import SOURCES, Classroom
from tests.support.commands import referee, referee_json
from tests.support.files import ROOT, write
from tests.support.machine import needs_program


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@needs_program("javac")
@pytest.mark.thorough
def test_a_class_of_sixty():
    """Each source has a test of what it is imported as. Once imported, they are played alike."""
    download = Classroom(60, seed=2, java=1).write(SOURCES[0], "download")
    report = referee_json("import", download.path, "--into", "contest", *download.flags, "--json")
    assert {each["origin"] for each in report["submissions"]} == set(download.expected)
    rules = Path("contest/tournament.toml")
    rules.write_text(rules.read_text() + "\n[match]\nextra_pairs = 0\n[grade]\npairs = 1\n")
    teams = {frozenset(s.id for s in team.students): team for team in download.entries}
    assert {team.bot for team in teams.values()} > {"python", "java", "syntax error"}

    referee("run", "contest")
    standings = referee_json("standings", "contest", "--json")["standings"]
    placed = [teams[frozenset(author["id"] for author in row["authors"])] for row in standings]
    assert len(set(placed)) == len(standings) == len(teams)
    assert [row["prize"] for row in standings[:4]] == [15, 10, 5, 0]
    assert all(team.bot in ("python", "java") for team in placed[:3])

    referee("grade", "contest")
    sheet = rows_of("contest.grades/grades.csv")
    assert len(sheet) == len(teams)
    for row in sheet:
        works = teams[frozenset(row["ids"].split("; "))].bot in ("python", "java")
        assert (row["starts"] == row["never_illegal"] == "yes" and row["forfeits"] == "0") == works


@pytest.mark.thorough
def test_the_instructor_guide_works_as_written():
    room = Classroom(6, seed=1, java=0)
    room.write("moodle", ".").path.rename("submissions.zip")
    header = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,"
    header += "Last modified (submission),Last modified (grade),Feedback comments"
    rows = [f"Participant {s.site_id},{s.name},Submitted,,15.00,Yes,-,-," for s in room.students]
    for sheet in ("worksheet.csv", "lab.csv"):
        write(sheet, "\n".join([header, *rows]))

    guide = (ROOT / "docs" / "instructor-guide.md").read_text(encoding="utf-8")
    commands = [
        shlex.split(line, comments=True)[1:] for line in re.findall(r"(?m)^referee .*", guide)
    ]
    for arguments in commands[1:]:  # what `doctor` finds depends on the machine
        if "ada-kask" in arguments:
            winner = referee_json("standings", "contest", "--json")["standings"][0]
            arguments[arguments.index("ada-kask")] = winner["entry"]
        referee(*arguments)

    points = {row["Full name"]: row["Grade"] for row in rows_of("worksheet-points.csv")}
    assert {"15", "10", "5"} <= set(points.values())
    assert points[winner["authors"][0]["name"]] == "0"
    assert sum(row["disqualified"] == "yes" for row in rows_of("contest.grades/grades.csv")) == 1
    assert all(Path(path).exists() for path in ("site/index.html", "contest.similar.html"))
