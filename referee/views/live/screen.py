"""Shows a run as it goes: on the whole terminal, or without one as plain lines."""

import time
from collections.abc import Iterable

from rich.console import Console
from rich.control import Control
from rich.segment import Segment, Segments

from referee.tournament.contest import Contest
from referee.tournament.scene import Live
from referee.views import wording
from referee.views.lines import Line
from referee.views.live.frame import Composer
from referee.views.position import is_colored

_SHARE_OF_A_CORE = 0.03
_LEAST_INTERVAL = 0.08


def show(contest: Contest, states: Iterable[Live | None], console: Console) -> None:
    """Consumes the states. Between two of them, the contest may take in more games."""
    if console.is_interactive:
        with console.screen():
            screen = _Screen(contest, console)
            for live in states:
                screen.update(live)
    else:
        tell_as_they_end(contest, states, console)


def tell_as_they_end(contest: Contest, states: Iterable[Live | None], console: Console) -> None:
    told = max(contest.game_ids.values(), default=0)
    for _ in states:
        told = _tell_new_games(contest, told, console)
    _tell_new_games(contest, told, console)


def _tell_new_games(contest: Contest, told: int, console: Console) -> int:
    latest = contest.recent[-1].id if contest.recent else 0
    for game in contest.store.games(told + 1, latest) if latest > told else ():
        match = contest.format.match(game.fixture.match)
        first, second = map(contest.name, game.record.players.values())
        console.print(f"Game {game.id}, {first} v {second}: {game.record.detail}", soft_wrap=True)
        if wording.match_decided_by(contest, game.summary) and not contest.is_friendly:
            console.print(f"{match.title}: {wording.match_result(contest, match)}.", soft_wrap=True)
    return latest


class _Screen:
    """Rewrites only the rows that changed, and skips frames that would cost too much."""

    def __init__(self, contest: Contest, console: Console) -> None:
        self._composer = Composer(contest, is_colored(console))
        self._console = console
        self._size = console.size
        self._rows: list[Line] = []
        self._next_frame = 0.0

    def update(self, live: Live | None) -> None:
        now, cpu = time.monotonic(), time.thread_time()
        if now < self._next_frame:
            return
        size = self._console.size
        if size != self._size:
            self._size, self._rows = size, []
        rows = self._composer.frame(live, size.width, size.height)
        changes: list[Segment] = []
        for number, row in enumerate(rows):
            if not self._rows or row != self._rows[number]:
                changes += [Control.move_to(0, number).segment, *row]
        self._rows = rows
        self._console.print(Segments(changes), end="", crop=False)
        cost = time.thread_time() - cpu
        self._next_frame = now + max(_LEAST_INTERVAL, cost / _SHARE_OF_A_CORE)
