from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.commands import referee
from tests.support.files import FIRST_MOVE, write


def rows(report, heading):
    section = report.split(f"## {heading}")[1].split("\n## ")[0]
    return [line.strip("| ").split(" | ") for line in section.splitlines() if line[:1] == "|"][2:]


@pytest.mark.thorough
def test_the_gap_widens_until_the_deeper_one_wins_both_games():
    flags = ("--depth", 1, "--max-depth", 4, "--openings", 3, "--compare", "search=minimax")
    referee("study", "reference", *flags)
    report = Path("reference.study/report.md").read_text(encoding="utf-8")
    games = rows(report, "Games")
    openings = {game[0] for game in games}
    assert len(openings) == 3
    for opening in openings:
        played = [game for game in games if game[0] == opening]
        assert [game[2] for game in played] == ["starter", "second"] * (len(played) // 2)
        pairs = zip(played[::2], played[1::2], strict=True)
        both_won = [all(game[4] == f"depth {game[1]}" for game in pair) for pair in pairs]
        assert not any(both_won[:-1]) and (both_won[-1] or played[-1][1] == "4")
    costs = rows(report, "The cost of depth")
    pruned, plain = ([int(row[column].replace(",", "")) for row in costs] for column in (1, 4))
    assert pruned == sorted(pruned) and pruned[0] == plain[0] and pruned[-1] < plain[-1]
    assert "effective branching factor" in report
    assert len(ElementTree.parse("reference.study/cost.svg").findall(".//{*}polyline")) == 2


@pytest.mark.thorough
def test_depth_and_not_the_clock_bounds_a_move():
    write("rules.toml", "[limits]\nmove_time = 0.001\ngrace = 0")
    write("out/report.md", "my own words")
    flags = (
        "--depth",
        2,
        "--max-depth",
        3,
        "--openings",
        1,
        "--rules",
        "rules.toml",
        "--out",
        "out",
    )
    referee("study", "reference", *flags)
    assert "timeout" not in Path("out/report.md").read_text(encoding="utf-8")
    assert Path("out/report-1.md").read_text() == "my own words"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("source", "sign"),
    [
        (FIRST_MOVE, "the same moves at depths 1 and 3"),
        (
            FIRST_MOVE.replace("return", "turn.report(nodes=9); return"),
            "54 nodes at depth 1, and 54",
        ),
        (
            "def find_best_move(turn):\n    while turn.time_left() > 0.1: pass",
            "gave no move in 2 s",
        ),
    ],
)
def test_it_says_when_a_bot_ignores_depth(source, sign):
    output = referee("study", write("ada.py", source), "--longest-move", 2, status=1).stdout
    assert "ada ignores the option `depth`" in output and sign in output
