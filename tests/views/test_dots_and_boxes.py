"""A board whose squares lie between its points."""

import referee as api
from referee.entries.game_files import choose_game
from referee.games import History
from referee.views.diagram import diagram_of, offers_in
from referee.views.html.board.layout import Layout
from referee.views.terminal.console import console_for
from referee.views.terminal.position import position_lines
from tests.support.files import GAMES

DOTS = GAMES / "dots.py"


def one_box():
    return History(choose_game(DOTS), ["a1-b1", "a1-a2", "a2-b2", "b1-b2"])


def test_every_line_shows_without_colour():
    lines = position_lines(one_box(), {"red": "Ada", "blue": "Bob"}, console_for())
    text = "\n".join("".join(segment.text for segment in line) for line in lines)
    assert text.count("│") == 2 and text.count("──") == 2 and "1 box," in text


def test_a_page_names_the_rows_of_points():
    layout = Layout(diagram_of(one_box()).scene.cells, has_rims=False)
    named = {name: spot.y for name, spot in layout.row_names("123")}
    assert named == {str(row + 1): layout.centres[row, 0].y for row in range(3)}


def test_a_line_may_be_clicked_from_either_end():
    offers = offers_in(history := one_box(), diagram_of(history))
    assert {o.path for o in offers if o.move == "b1-c1"} == {((0, 1), (0, 2)), ((0, 2), (0, 1))}


def test_a_seed_repeats_a_game_whose_moves_come_from_a_set(monkeypatch):
    games = []
    for hashing in "12":
        monkeypatch.setenv("PYTHONHASHSEED", hashing)
        (game,) = api.play("random", "random", game=DOTS, seed=5, move_time=30)
        games.append([move.move for move in game.moves])
    assert games[0] == games[1]
