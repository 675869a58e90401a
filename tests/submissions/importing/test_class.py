"""A whole untidy class, from each source."""

import json
import tomllib
from pathlib import Path

import pytest
import typer

from referee.cli.commands.course.import_ import import_
from referee.submissions.import_request import ImportRequest
from referee.submissions.importing.run import import_submissions
from referee.tournament.config.plan import Overrides, plan_tournament
from tests.support.classroom import ENTERED, SOURCES, Classroom
from tests.support.commands import referee


def import_shows(capsys, download, *flags):
    app = typer.Typer()
    app.command()(import_)
    words = (download.path, "--into", "out", *download.flags, *flags)
    assert not app(list(map(str, words)), standalone_mode=False)
    return capsys.readouterr().out


@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize("source", SOURCES)
def test_every_submission_of_a_class_of_60_is_accounted_for(source, capsys):
    download = Classroom(60, seed=1).write(source, "in")
    report = json.loads(import_shows(capsys, download, "--json"))
    assert report["source"] == source
    found = {each["origin"]: each for each in report["submissions"]}
    assert len(found) == len(report["submissions"])
    assert {
        origin: ENTERED if each["status"] in ("imported", "repaired") else each["status"]
        for origin, each in found.items()
    } == {origin: each.status for origin, each in download.expected.items()}

    entries = {entry.id: entry for entry in plan_tournament(Path("out"), Overrides()).entries}
    assert len(entries) == len(download.entries) >= 48
    text = Path("out/import-report.txt").read_text("utf-8")
    for origin, expected in download.expected.items():
        assert f"\n  {origin}" in text
        if expected.status != ENTERED:
            assert found[origin]["reason"]
            continue
        entry, students = entries[found[origin]["entry"]], expected.team.students
        assert {(a.name, a.id, a.email) for a in entry.authors} == {
            (s.name, s.id, s.email) for s in students
        }
        site_ids = {a.site_id for a in entry.authors} - {""}
        assert site_ids <= {s.site_id for s in students}
        assert bool(site_ids) == (source in ("moodle", "canvas"))
        assert not entry.program.problem
        assert entry.program.kit == ("java" if expected.team.bot == "java" else "")
        assert not any(character.isdigit() or character == "@" for character in entry.id)
        files = [path for path in entry.source.rglob("*") if path.is_file()]
        assert all(
            p.parent == entry.source and p.suffix in (".py", ".java", ".toml") for p in files
        )
        assert not any(b"DRAFT" in path.read_bytes() for path in files)
    assert not list(Path().rglob("outside.py"))


@pytest.mark.parametrize("source", SOURCES)
def test_without_a_roster_the_teams_are_the_same_and_keep_their_folders_when_one_comes(source):
    download = Classroom(20, seed=2).write(source, "in")
    options = {"deadline": download.flags[1], "subject": "reversi" if source == "mail" else None}
    first = import_submissions(ImportRequest(download.path, Path("out"), **options))
    assert {each.origin: len(each.authors) for each in first.entries} == {
        origin: len(each.team.students)
        for origin, each in download.expected.items()
        if each.status == ENTERED
    }
    roster = Path("in/roster.csv")
    again = import_submissions(ImportRequest(download.path, Path("out"), roster=roster, **options))
    assert {e.origin: e.entry for e in again.entries} == {e.origin: e.entry for e in first.entries}
    for path in Path("out/bots").glob("*/bot.toml"):
        assert all(a["id"].startswith("07") for a in tomllib.loads(path.read_text())["authors"])


def test_what_import_writes_runs_as_it_is(capsys):
    download = Classroom(4, java=0).write("canvas", "in")
    shown = import_shows(capsys, download)
    assert "4 submissions" in shown and "Next: referee run out" in shown
    played = referee("run", "out", "--move-time", "30")
    assert "4 entries" in played.stdout and "Skipped" not in played.stderr
    games = json.loads(referee("export", "out", "--to", "json").stdout)["games"]
    assert {game["ending"] for game in games} == {"finished"}
