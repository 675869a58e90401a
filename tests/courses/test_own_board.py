"""A bot that keeps its own board, from the opponent's last moves."""

from pathlib import Path

import pytest

from tests.support.commands import referee, referee_json
from tests.support.files import write

OWN_BOARD = """
    from referee.games.reversi.position import Position
    from referee.sdk.adapters import opponent_moves

    position = Position.initial()

    def find_best_move(turn):
        global position
        for move in filter(None, opponent_moves(turn)):
            if move in position.legal_names:
                position = position.play(move)
        depth = turn.options.get("depth", 1)
        turn.report(nodes=3**depth)
        move = position.legal_moves[-1 if depth > 1 else 0]
        position = position.play(move)
        return move
"""


@pytest.mark.thorough
def test_check_and_grade_recognise_it_and_offer_no_false_theory():
    write("class/ada.py", OWN_BOARD)
    checked = " ".join(referee("check", "class/ada.py", status=1).stdout.split())
    referee("grade", "class", "--move-time", 30)
    for text in (checked, Path("class.grades/feedback/ada.html").read_text("utf-8")):
        assert "keeps its own board" in text and "openings = false" in text
        assert "swapped" not in text and "counts from 1" not in text


@pytest.mark.thorough
def test_with_no_openings_every_command_plays_from_the_start():
    write("ada.py", OWN_BOARD)
    rules = "openings = false\n[match]\npairs = 2\n[limits]\nmove_time = 30"
    write("t.toml", f'entries = ["ada.py", "random"]\n{rules}')
    referee("check", "ada.py", "--rules", "t.toml")
    referee("study", "ada.py", "--rules", "t.toml", "--depth", 1, "--max-depth", 2)
    for command, folder in (("run", "t.results"), ("grade", "t.grades")):
        referee(command, "t.toml")
        games = referee_json("export", folder, "--to", "json")["games"]
        assert len(games) >= 4 and {(g["ending"], *g["opening"]) for g in games} == {("finished",)}
