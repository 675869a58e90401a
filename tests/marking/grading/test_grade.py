import csv
from pathlib import Path

import pytest

from tests.support.commands import await_games, referee, referee_json, start_referee
from tests.support.files import BROKEN, FIRST_MOVE, write

RULES = """
    entries = ["class/*", {{bot = "reference:depth=3", name = "=Strong"}}]
    [limits]
    grace = 30
    [grade]
    pairs = 2
    benchmarks = [
        {{bot = "quitter.py", points = {points}}}, {{bot = "reference:depth=1", points = 4}}
    ]
"""


def sheet(path="lab.grades/grades.csv"):
    with Path(path).open(encoding="utf-8-sig") as file:
        return {row["entry"]: row for row in csv.DictReader(file)}


def met(row):
    return [row[key] == "yes" for key in ("starts", "never_late", "never_illegal", "beats_sample")]


@pytest.mark.thorough
def test_each_requirement_and_rung_is_marked():
    write("quitter.py", "def find_best_move(turn):\n    return 'resign'\n")
    write("class/broken.py", BROKEN)
    write("class/weak/bot.py", FIRST_MOVE)
    write("class/weak/bot.toml", 'authors = [{name = "Jüri Tõnu", id = "073421"}]')
    write(
        "class/wild.py",
        """
        def find_best_move(turn):
            print("<script>")
            return turn.legal_moves[0] if len(turn.moves) < 12 else (0, 9)
        """,
    )
    write("lab.toml", RULES.format(points=1))
    run = start_referee("grade", "lab.toml")
    await_games(run, 3)
    run.kill()
    run.wait()
    assert "A benchmark bot forfeited" in referee("grade", "lab.toml").stdout

    rows = sheet()
    assert met(rows["broken"]) == [False] * 4
    assert met(rows["wild"]) == [True, True, False, False]
    assert met(rows["weak"]) == [True, True, True, False]
    assert met(rows["reference"]) == [True] * 4
    assert [row["ladder_points"] for row in rows.values()] == ["0", "1", "1", "5"]
    strong = rows["reference"]
    assert (strong["name"], strong["median_depth"], strong["minimax"]) == ("'=Strong", "3", "")
    assert int(strong["median_nodes"]) > 0
    assert (rows["weak"]["authors"], rows["weak"]["ids"]) == ("Jüri Tõnu", "073421")
    page = Path("lab.grades", rows["wild"]["feedback"]).read_text(encoding="utf-8")
    assert "(0, 9)" in page and "&lt;script&gt;" in page and "YOUR_BOT sample" in page
    assert "SyntaxError" in Path("lab.grades/feedback/broken.html").read_text(encoding="utf-8")

    games = referee_json("export", "lab.grades", "--to", "json")["games"]
    assert len(games) == 3 * 12 + 2
    tests = [
        {(g["opening"] == [], g["black"] == entry, g["seed"], *g["opening"]) for g in its_games}
        for entry in ("weak", "reference")
        for its_games in [[g for g in games if g["match"] == f"benchmark-1/{entry}"]]
    ]
    assert len(tests[0]) == 4 and tests[0] == tests[1]

    # New points and a disqualification cost no game, and the instructor's own marks are kept.
    write("lab.grades/grades.csv", "entry;study;total\nwild;7,5;-1\n")
    write("lab.toml", RULES.format(points=2))
    referee("disqualify", "lab.toml", "weak", "--reason", "copied")
    assert "grades-1.csv" in referee("grade", "lab.toml").stderr
    assert Path("lab.grades/grades-1.csv").read_text().startswith("entry;study")
    assert [sheet()["wild"][title] for title in ("study", "total")] == ["7,5", "-1"]
    assert [row["ladder_points"] for row in sheet().values()] == ["0", "0", "2", "6"]
    assert sheet()["weak"]["disqualified"] == "yes"
    assert f"Verified: {len(games)} games" in referee("verify", "lab.grades").stdout


def test_a_late_bot_is_marked_late():
    write("class/slow.py", "import time\ndef find_best_move(turn):\n    time.sleep(60)\n")
    write("rules.toml", 'entries = ["class/*"]\n[limits]\nmove_time = 0.001\ngrace = 0.5')
    referee("grade", "rules.toml")
    assert met(sheet("rules.grades/grades.csv")["slow"]) == [True, False, False, False]
    assert "lost on time" in Path("rules.grades/feedback/slow.html").read_text(encoding="utf-8")


@pytest.mark.thorough
def test_a_bot_replaced_in_the_tournament_is_graded_anew():
    write("class/ada.py", BROKEN)
    write("class/bob.py", BROKEN)
    referee("grade", "class")
    referee("replace", "class", "ada", write("mended.py", FIRST_MOVE))
    assert "ada is graded with the bot that replaced it" in referee("grade", "class").stderr
    assert [row["starts"] for row in sheet("class.grades/grades.csv").values()] == ["yes", "no"]
    assert "ada,,,ada,,3\nbob,,,bob,,0" in referee("points", "class.grades").stdout


def test_a_bad_rung_is_named():
    write("lab.toml", 'entries = ["random"]\n[grade]\nbenchmarks = ["refrence"]')
    assert "benchmark 1" in referee("grade", "lab.toml", status=2).stderr
    write("lab.toml", 'entries = ["random"]\n[grade]\nbenchmarks = ["reference:dept=2"]')
    assert "not dept" in referee("grade", "lab.toml", status=2).stderr
    assert not Path("lab.grades").exists()
