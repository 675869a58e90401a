import pytest

from referee.errors import InputError
from referee.games import History
from referee.games.openings import parse_lines
from tests.support.strategies import REVERSI


def parse_openings(text):
    return tuple(opening for _, opening in parse_lines(REVERSI, text.splitlines(), "mine.txt"))


def test_the_book_has_500_distinct_openings_of_6_to_8_plies():
    book = parse_openings(REVERSI.book.read_text())
    assert len({History(REVERSI, opening).position for opening in book}) == len(book) >= 500
    assert {len(opening) for opening in book} == {6, 7, 8}


def test_openings_as_people_type_them():
    text = '# mine\r\nF5 D6, C3  # the tiger\r\n\r\n"f5-f6"\r\n'
    assert parse_openings(text) == (("f5", "d6", "c3"), ("f5", "f6"))


@pytest.mark.parametrize(
    ("line", "message"),
    [("f5a1", "move 2, 'a1', is not legal"), ("e6f4e3f6g5d6e7f5c5", "these moves end the game")],
)
def test_a_bad_line_is_named(line, message):
    with pytest.raises(InputError, match=f"mine.txt, line 2: {message}"):
        parse_openings(f"f5d6\n{line}\n")
