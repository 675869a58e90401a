"""Shows a run as it goes: on the whole terminal, or without one as plain lines."""

import time
from collections.abc import Iterable, Iterator
from itertools import chain

from rich.console import Console
from rich.control import Control
from rich.segment import Segment, Segments

from referee.entries.display_names import Names
from referee.execution.progress import RunProgress
from referee.tournament.contest import Contest
from referee.tournament.results.stored_game import GameSummary
from referee.views import wording
from referee.views.terminal.alert import alert_band
from referee.views.terminal.live.frame import Composer
from referee.views.terminal.position import is_colored
from referee.views.terminal.rulings import ruling_sentence
from referee.views.terminal.styled_lines import Line

_SHARE_OF_A_CORE = 0.03
_LEAST_INTERVAL = 0.08


def show(contest: Contest, states: Iterable[RunProgress | None], console: Console) -> None:
    """Consumes the states. Between two of them, the contest may take in more games."""
    if console.is_interactive:
        with console.screen():
            screen = _Screen(contest, console)
            for live in states:
                screen.update(live)
    else:
        tell_as_they_end(contest, states, console)


def tell_as_they_end(
    contest: Contest, states: Iterable[RunProgress | None], console: Console
) -> None:
    games_told, rulings_told = contest.latest_id, len(contest.rulings)
    for _ in chain(states, [None]):
        for game in contest.store.summaries(games_told) if contest.latest_id > games_told else ():
            if game.id <= contest.latest_id:
                print(*_lines_for(contest, game), sep="\n", file=console.file, flush=True)
        for ruling in contest.rulings[rulings_told:]:
            console.print(f"Ruling: {ruling_sentence(contest, ruling, False)}", soft_wrap=True)
        games_told, rulings_told = contest.latest_id, len(contest.rulings)


def _lines_for(contest: Contest, game: GameSummary) -> Iterator[str]:
    if contest.names is Names.OWN:
        verdict = contest.store.game(game.id).record.detail
    else:  # the whole verdict may quote a bot, so the class gets only its outline
        verdict = f"{wording.game_result(contest, game)}."
    first, second = map(contest.name, game.result.fixture[2:])
    aside = " (superseded)" if contest.is_superseded(game.id) else ""
    yield f"Game {game.id}{aside}, {first} v {second}: {verdict}"
    if contest.has_podium and (match := wording.match_decided_by(contest, game)):
        yield f"{match.title}: {wording.match_result(contest, match)}."


class _Screen:
    """Rewrites only the rows that changed, and skips frames that would cost too much."""

    def __init__(self, contest: Contest, console: Console) -> None:
        self._contest = contest
        self._composer = Composer(contest, is_colored(console))
        self._console = console
        self._size = console.size
        self._rows: list[Line] = []
        self._next_frame = 0.0
        self._alert_key: object = None
        self._alert: list[Line] = []

    def update(self, live: RunProgress | None) -> None:
        if (now := time.monotonic()) < self._next_frame:
            return
        self._composer.update_ratings()
        cpu = time.thread_time()
        size = self._console.size
        if size != self._size:
            self._size, self._rows = size, []
        self._update_alert(live, size.width)
        rows = self._alert + self._composer.frame(live, size.width, size.height - len(self._alert))
        changes: list[Segment] = []
        for number, row in enumerate(rows):
            if not self._rows or row != self._rows[number]:
                changes += [Control.move_to(0, number).segment, *row]
        self._rows = rows
        self._console.print(Segments(changes), end="", crop=False)
        cost = time.thread_time() - cpu
        self._next_frame = now + max(_LEAST_INTERVAL, cost / _SHARE_OF_A_CORE)

    def _update_alert(self, live: RunProgress | None, width: int) -> None:
        """A run may begin, or a machine join, while the screen is up."""
        key = (self._contest.latest_id, live and len(live.scenes), width)
        if key != self._alert_key:
            self._alert_key, self._alert = key, alert_band(self._contest, width)
