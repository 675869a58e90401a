"""How people, their bots and other programs write a game's moves and scores."""

import re
from collections.abc import Mapping
from numbers import Integral

from referee.games.rules import P, Rules
from referee.games.transcript import Transcript
from referee.text import counted

_WORD = re.compile(r'"((?:[^"]|"")+)"|([^\s,]+)')


def as_typed(move: str) -> str:
    """In quotes, if `split` or a book's comment would otherwise cut it."""
    return '"' + move.replace('"', '""') + '"' if re.search(r'[\s,"#]', move) else move


def without_comment(line: str) -> str:
    return re.sub(r'("[^"]*")|#.*', r"\1", line)


class Notation(Rules[P]):
    score_unit: str = "points"  # of `tally`, and of the score if there is one
    move_form: str = "as text"  # completes "Return one of the legal moves, "
    move_separator: str = " "  # between the moves of an opening
    position_form: str = ""  # completes "A position is "
    file_format: str | None = None  # what `write_game` writes, as `export --to` names it

    def notation(self, position: P, move: str) -> str:
        """A legal move as people write it."""
        return move

    def read_move(self, position: P, text: str) -> str:
        """A move that a person typed, as it goes on the wire. It may be illegal."""
        return text.strip()

    def split(self, text: str) -> list[str]:
        """The moves in a line that a person typed, from the initial position. Maybe illegal."""
        return [word or quoted.replace('""', '"') for quoted, word in _WORD.findall(text)]

    def split_from(self, start: str, text: str) -> list[str]:
        return self.split(text)

    def move_text(self, answer: object) -> str | None:
        """What a Python bot returned in place of text; None if it is no kind of move."""
        return str(answer) if isinstance(answer, Integral) else None

    def misreadings(self, move: str) -> dict[str, str]:
        """What a bot meant by a move under each usual mistake, like "If it counts from 1"."""
        return {}

    def explain_score(self, score: Mapping[str, int], plies: int) -> str:
        """A sentence, if the score of a finished game is not what its board shows."""
        return ""

    def tally_in_words(self, tally: int) -> str:
        one = re.sub(r"(?<=[^aeiou])ies$", "y", self.score_unit)
        one = re.sub(r"(?:(?<=x)|(?<=[cs]h)|(?<=ss))es$|s$", "", one)
        return counted(tally, one, self.score_unit) if self.has_tally else ""

    def write_game(self, transcript: Transcript) -> str:
        """For a game that has a `file_format`."""
        raise NotImplementedError
