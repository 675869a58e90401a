"""Each example course, from a download to a podium and grades."""

import re
import shutil
from pathlib import Path

import pytest

from tests.support.classroom import zipped
from tests.support.commands import referee, referee_json
from tests.support.imports import moodle
from tests.support.machine import needs_program

COURSES = Path(__file__).parents[2] / "tournaments/courses"
QUICK = """
[match]
pairs = 1
extra_pairs = 0

[grade]
pairs = 1
ladder = ["random"]
"""


def download(submissions):
    files = {}
    for number, folder in enumerate(sorted(submissions.iterdir()), 101):
        paths = [path for path in folder.rglob("*") if path.is_file()]
        own = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        files |= moodle(f"{folder.name.title()} Kask", number, {"lab.zip": zipped(own)})
    Path("moodle.zip").write_bytes(zipped(files))
    return "moodle.zip"


@needs_program("javac")
@needs_program("g++")
@needs_program("make")
@pytest.mark.parametrize("name", sorted(path.name for path in COURSES.iterdir() if path.is_dir()))
@pytest.mark.thorough(keep=1)
def test_a_course_goes_from_a_download_to_a_podium_and_grades(name):
    shutil.copytree(COURSES / name, ".", dirs_exist_ok=True)
    flags = "--starter", "handout", "--adapter", "adapter"
    printed = referee("import", download(Path("submissions")), "--into", "contest", *flags).stdout
    assert "2 entries" in printed and "To look at" not in printed

    # The example's other keys, with the paths that import wrote.
    own, written = (Path(each, "tournament.toml").read_text() for each in (".", "contest"))
    assert 'starter = "../handout"\nadapter = "../adapter"' in written
    own = re.sub(r'"(handout|adapter|models)', r'"../\1', own).replace("submissions/", "bots/")
    own += "" if "[limits]" in own else "[limits]\nmove_time = 0.02\n"
    Path("contest/tournament.toml").write_text(f"{own}grace = 30\n{QUICK}")

    referee("run", "contest")
    referee("grade", "contest", "--out", "marks")
    places = [row["place"] for row in referee_json("standings", "contest", "--json")["standings"]]
    assert len(places) == 2 and places[0] == 1
    for results in ("contest", "marks"):
        games = referee_json("export", results, "--to", "json")["games"]
        assert games and {game["ending"] for game in games} == {"finished"}
    assert Path("marks/grades.csv").read_text("utf-8-sig").count("Kask") == 2
