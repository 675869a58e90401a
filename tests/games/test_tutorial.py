import re
import shlex
from pathlib import Path

import pytest

from tests.support.commands import referee, referee_json
from tests.support.files import ROOT

GUIDE = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")


@pytest.mark.thorough
def test_the_tutorial_works_as_written():
    """Code is saved in the file that its first line names, and each command is run."""
    printed = []
    for language, code in re.findall(r"```(python|toml|sh)\n(.*?)```", GUIDE, re.DOTALL):
        if language != "sh":
            (file := Path(code.split()[1].rstrip(","))).parent.mkdir(parents=True, exist_ok=True)
            with file.open("a") as opened:
                opened.write(code)
        for line in code.splitlines() if language == "sh" else ():
            _, command, *arguments = shlex.split(line)
            patient = ["--limit", "grace=30"] * (command == "play")
            printed.append(referee(command, *arguments, *patient).stdout)
    assert "No fault was found" in printed[0] and "reference won" in printed[1]
    assert re.search("ada (is ready for|would survive) the contest", printed[3])
    for results in ("course.results", "race.results", "lab.results"):
        games = referee_json("export", results, "--to", "json")["games"]
        assert {game["ending"] for game in games} == {"finished"}
