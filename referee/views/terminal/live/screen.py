"""Shows a run as it goes: on the whole terminal, or without one as plain lines."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from rich.console import Console

from referee.entries import Names
from referee.execution import RunProgress
from referee.tournament import Contest, GameSummary
from referee.tournament.pacing import Pacing
from referee.views.account.games import game_result
from referee.views.account.matches import match_decided_by, why_match
from referee.views.account.notices import ruling_sentence
from referee.views.terminal.alert import alert_band
from referee.views.terminal.console import Colors, colors_of
from referee.views.terminal.full_screen import QUIT_KEYS, FullScreen
from referee.views.terminal.live.frame import Composer
from referee.views.terminal.styled_lines import Line, key_line

_SHARE_OF_A_CORE = 0.03
_LEAST_INTERVAL = 0.08
# A presenter's remote sends the page keys.
_CHART_KEYS = {"left": -1, "right": 1, "page up": -1, "page down": 1}
_TABLE_KEYS = {"up": -1, "down": 1, "page up": -1, "page down": 1}
_PACE_KEYS = {"-": 1, "_": 1, "+": -1, "=": -1}
_PAUSE_KEYS = (" ", "p")


def show(
    contest: Contest,
    states: Iterable[RunProgress | None],
    console: Console,
    pacing: Pacing | None = None,
) -> None:
    """Consumes the states. Without `pacing` it only watches, and a key may end that."""
    if not console.is_interactive:
        tell_as_they_end(contest, states, console)
        return
    with FullScreen(console) as terminal:
        screen = _Screen(contest, terminal, colors_of(console), pacing)
        for live in states:
            keys = screen.keys()
            if not pacing and set(keys) & set(QUIT_KEYS):
                return
            for key in keys:
                screen.press(key)
            screen.update(live)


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
        verdict = f"{game_result(contest, game)}."
    first, second = map(contest.name, game.result.fixture[2:])
    aside = " (superseded)" if contest.is_superseded(game.id) else ""
    yield f"Game {game.id}{aside}, {first} v {second}: {verdict}"
    if contest.format.has_podium and (match := match_decided_by(contest, game)):
        yield f"{match.title}: {why_match(contest, match)}"


class _Screen:
    """Skips frames that would cost too much."""

    def __init__(
        self, contest: Contest, terminal: FullScreen, colors: Colors, pacing: Pacing | None
    ) -> None:
        self._contest = contest
        self._composer = Composer(contest, colors)
        self._terminal = terminal
        self._pacing = pacing
        self._live: RunProgress | None = None
        self._is_held = False  # a watcher's boards; the games go on
        self._next_frame = 0.0
        self._alert_key: object = None
        self._alert: list[Line] = []

    def keys(self) -> list[str]:
        with suppress(EOFError):  # a run outlives its terminal's input
            return self._terminal.keys()
        return []

    def press(self, key: str) -> None:
        chart, table, pacing = self._composer.chart_pager, self._composer.table_pager, self._pacing
        if key in _CHART_KEYS or key in _TABLE_KEYS:
            for pager, ways in ((chart, _CHART_KEYS), (table, _TABLE_KEYS)):
                if key in ways:
                    pager.turn(ways[key])
        elif key == "home":
            chart.chosen = table.chosen = None
        elif key in _PAUSE_KEYS and pacing:
            pacing.is_paused = not pacing.is_paused
        elif key in _PAUSE_KEYS:
            self._is_held = not self._is_held
        elif key in _PACE_KEYS and pacing:
            pacing.step(_PACE_KEYS[key])
        else:
            return
        self._next_frame = 0

    def update(self, live: RunProgress | None) -> None:
        if (now := time.monotonic()) < self._next_frame:
            return
        if not self._is_held:
            self._live = live
            self._composer.update_ratings()
        elif self._live:
            games = [each and replace(each, thinking_since=None) for each in self._live.games]
            self._live = replace(self._live, games=games)
        cpu, (width, height) = time.thread_time(), self._terminal.size
        self._update_alert(live, width)
        room = height - len(self._alert) - self._terminal.has_keys
        rows = self._alert + self._composer.frame(self._live, width, room)
        if self._terminal.has_keys:
            rows.append(key_line(list(self._hints()), width))
        self._terminal.draw(rows[:height])
        cost = time.thread_time() - cpu
        self._next_frame = now + max(_LEAST_INTERVAL, cost / _SHARE_OF_A_CORE)

    def _hints(self) -> Iterator[tuple[str, str]]:
        chart, table = self._composer.chart_pager, self._composer.table_pager
        if pacing := self._pacing:
            yield "Space", "play on" if pacing.is_paused else "pause"
            yield "- +", f"pace {pacing.pace:g} s" if pacing.pace else "full speed"
        else:
            yield "q", "quit"
            yield "Space", "boards are held: release" if self._is_held else "hold boards"
        if chart.pages > 1:
            yield "← →", "matches"
        if table.pages > 1:
            yield "↑ ↓", "standings"
        if chart.chosen is not None or table.chosen is not None:
            yield "Home", "follow"
        if pacing:
            yield "Ctrl-C", "stop"

    def _update_alert(self, live: RunProgress | None, width: int) -> None:
        """A run may begin, or a machine join, while the screen is up."""
        key = (self._contest.latest_id, live and len(live.games), width)
        if key != self._alert_key:
            self._alert_key, self._alert = key, alert_band(self._contest, width)
