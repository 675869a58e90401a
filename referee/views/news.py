"""What has lately happened in a game, in sentences for a person who plays it."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from referee.arena.verdicts import full_stop
from referee.games import CHANCE, History
from referee.games.history import Action
from referee.text import one_line
from referee.views.notation import numbered, written

_LONGEST_MOVE, _LONGEST_WORDS = 80, 300


def count_since(history: History, color: str) -> int:
    """Of the entries in the log, after the last move that this colour chose."""
    newest_first = enumerate(reversed(history.log))
    own = (n for n, action in newest_first if action.color == color and not action.is_forced)
    return next(own, len(history.log))


def news(
    history: History, count: int, names: Mapping[str, str], is_numbered: bool = False
) -> Iterator[str]:
    """Of the log's last entries. A run of events, or of one colour's moves, is one sentence."""
    latest = _as_written(history, count, is_numbered)
    for (color, is_forced), run in groupby(latest, lambda action: (action.color, action.is_forced)):
        texts = [action.move for action in run]
        if not color:
            yield from (full_stop(_as_sentence(text)) for text in texts)
        elif is_forced:
            yield f"{names[color]} had to pass."
        else:
            lead = "Chance:" if color == CHANCE else f"{names[color]} played"
            yield full_stop(f"{lead} {', then '.join(texts)}")


def _as_written(history: History, count: int, is_numbered: bool) -> Iterator[Action]:
    game, first = history.game, max(len(history.log) - count, 0)
    replayed = History(game, history.moves[:first], history.start)
    for action in history.log[first:]:
        if action.is_forced:
            yield action
            continue
        longest = _LONGEST_MOVE if action.color else _LONGEST_WORDS
        text = one_line(written(replayed, action.move), longest)
        if is_numbered and action.color != CHANCE:
            text = numbered(game, replayed.plies, text)
        yield action._replace(move=text)
        replayed.push(action.move)


def _as_sentence(words: str) -> str:
    """A capital would change the meaning of a square or a card, like "a1" or "qs"."""
    first = words.partition(" ")[0].rstrip(",:")
    return words[0].upper() + words[1:] if first.isalpha() and len(first) > 2 else words
