"""`analyse`, `study` and `similar`, in games with chance, with no tally, and of a few moves."""

import re
from pathlib import Path

import pytest

from referee.submissions.similarity.agreement import Agreement
from referee.submissions.similarity.quiz import draw_positions
from tests.support.commands import referee, referee_json
from tests.support.files import FIRST_MOVE, ROOT, write
from tests.support.games.nim import Nim
from tests.support.games.pig import Pig

NIM, PIG = (ROOT / "tests" / "support" / "games" / f"{name}.py" for name in ("nim", "pig"))


def play(game, first):
    flags = ("--games", 1, "--move-time", 30, "--out", "game")
    referee("play", first, "reference:depth=3", "--game", game, *flags)


def words(*arguments):
    return " ".join(referee(*arguments).stdout.split())


def test_reference_finds_the_move_that_lost_a_short_game():
    play(f"{NIM}:stones=6", write("first.py", FIRST_MOVE))
    said = words("analyse", "game", 1, "--depth", 6)
    assert "first lost the game at move 1: 1 loses, and 2 wins. That is exact." in said
    assert "Every value is exact." in said


@pytest.mark.thorough
def test_an_analysis_with_chance_says_how_little_it_saw():
    play(f"{PIG}:goal=14", "sample")
    quick = referee_json("analyse", "game", 1, "--json")
    assert quick["depth"] >= 1 and not quick["moves"][0]["exact"]
    assert {move["color"] for move in quick["moves"]} <= {"red", "blue"}
    assert all(-30 <= move["value"] <= move["best_value"] <= 30 for move in quick["moves"])
    Path("game/analyses/1.json").unlink()
    assert "`reference` saw as little as 2 moves ahead" in words("analyse", "game", 1, "--depth", 2)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "game", [f"{PIG}:goal=10", f"{NIM}:stones=2", "isolation:size=4,blocked=2"]
)
def test_a_study_ends_in_a_report(game):
    referee("study", "reference", "--game", game, "--depth", 1, "--max-depth", 2, "--openings", 2)
    report = Path("reference.study/report.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (.+?) \| 2 \| starter", report)
    assert len(set(rows)) == len(rows) > 0 and re.search(r"(?m)^\| 2 \| \d", report)


@pytest.mark.parametrize("game", [Pig(), Nim(), Nim(stones=1)])
def test_a_quiz_has_distinct_positions_with_a_colour_to_move(game):
    positions = draw_positions(game, 0, 8)
    assert len({tuple(history.moves) for history in positions}) == len(positions) > 0
    assert all(history.legal and history.color in game.colors for history in positions)


def test_without_a_tally_no_move_takes_most():
    positions = draw_positions(Nim(stones=30), 0, 12)
    moves = {number: history.legal[number % 3] for number, history in enumerate(positions)}
    assert Agreement(positions, [moves], {}).plain_rule == [""]
