import pytest

from referee.errors import InputError
from referee.games import History
from referee.games.openings import parse_openings
from tests.support.strategies import REVERSI


def test_the_book_has_500_distinct_openings_of_6_to_8_plies():
    book = parse_openings(REVERSI, REVERSI.book.read_text(), "book")
    assert len({History(REVERSI, opening).position for opening in book}) == len(book) >= 500
    assert {len(opening) for opening in book} == {6, 7, 8}


def test_openings_as_people_type_them():
    text = '# mine\r\nF5 D6, C3  # the tiger\r\n\r\n"f5-f6"\r\nf5d6c3\r\n'
    assert parse_openings(REVERSI, text, "mine.txt") == (("f5", "d6", "c3"), ("f5", "f6"))


@pytest.mark.parametrize(
    ("line", "message"),
    [("f5a1", "move 2, 'a1', is not legal"), ("e6f4e3f6g5d6e7f5c5", "these moves end the game")],
)
def test_a_bad_line_is_named(line, message):
    with pytest.raises(InputError, match=f"mine.txt, line 2: {message}"):
        parse_openings(REVERSI, f"f5d6\n{line}\n", "mine.txt")
