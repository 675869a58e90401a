"""Lays the panels out to fill a terminal of any size."""

import time
from itertools import count, islice
from math import prod

from rich.cells import cell_len
from rich.segment import Segment

from referee.execution import RunProgress
from referee.formats import League
from referee.games.scene import Scene
from referee.tournament import Contest
from referee.views.diagram import first_diagram
from referee.views.ratings import rating
from referee.views.terminal.board import extent, readable_scale
from referee.views.terminal.console import Colors
from referee.views.terminal.live import panels
from referee.views.terminal.live.boards import Cards, arrange, boards
from referee.views.terminal.live.chart import chart, part_in_play
from referee.views.terminal.live.pager import Pager, Room
from referee.views.terminal.live.strength import strength_panel
from referee.views.terminal.podium import podium
from referee.views.terminal.styled_lines import Line, beside, block

_SMALLEST = (40, 15)
_GAP = 2
_RATING_SHARE = 0.005  # of a core
_LEAST_BELOW = 11  # rows for a bracket of eight, and a verdict


class Composer:
    def __init__(self, contest: Contest, colors: Colors) -> None:
        self._contest = contest
        self._colors = colors
        self._scene = first_diagram(contest.game).scene  # the largest so far, so cards keep still
        self._need = self._room_for(self._scene)
        self._frames = count()
        self._cards: tuple[object, Cards] | None = None
        self.chart_pager, self.table_pager = Pager(), Pager()
        self._below_key: object = None
        self._below: list[Line] = []
        self._total = 0
        self._ratings: dict[str, str] = {}
        self._ratings_due = 0.0
        self._widest_name = max(cell_len(contest.name(entry)) for entry in contest.entries)
        if contest.settings.league_format:
            contest.ratings()  # so that loading NumPy is not taken for the cost of rating

    def update_ratings(self) -> None:
        """Only now and then, since a large class takes a while to rate."""
        contest, now, cpu = self._contest, time.monotonic(), time.thread_time()
        if contest.settings.league_format and now >= self._ratings_due:
            self._ratings = {entry: rating(contest.ratings(), entry) for entry in contest.entries}
            self._ratings_due = now + min((time.thread_time() - cpu) / _RATING_SHARE, 30)

    def frame(self, live: RunProgress | None, width: int, height: int) -> list[Line]:
        contest = self._contest
        if width < _SMALLEST[0] or height < _SMALLEST[1]:
            return block([[Segment("Make this window larger.")]], width, height)
        air: list[Line] = [[]] if height >= 30 else []
        room = height - 2 - 2 * len(air)
        top: list[Line] = []
        if contest.format.finished and contest.format.has_podium:
            top = podium(contest, contest.standings(), width)
        elif live and live.games:
            most = min(room - _LEAST_BELOW, room * (3 if contest.format.has_podium else 5) // 5)
            cards = self._arranged(live, width, most)
            top = boards(contest, live.games, cards, width, self._colors)
        self._update_below(live, width, max(room - len(top), 3))
        lines = [*panels.header(contest, live, self._total, width), *air, *top, *air, *self._below]
        return block(lines, width, height)

    def _arranged(self, live: RunProgress, width: int, height: int) -> Cards:
        """One game is measured for each frame, in turn."""
        progress = live.games[next(self._frames) % len(live.games)]
        if progress and (need := self._room_for(progress.scene)) > self._need:
            self._scene, self._need = progress.scene, need
        key = self._need, len(live.games), width, height
        if not self._cards or self._cards[0] != key:
            self._cards = key, arrange(self._scene, len(live.games), width, height, self._colors)
        return self._cards[1]

    def _room_for(self, scene: Scene) -> int:
        return prod(extent(scene, readable_scale(scene, self._colors)))

    def _update_below(self, live: RunProgress | None, width: int, height: int) -> None:
        """These panels change only when a game starts or ends."""
        contest = self._contest
        fixtures = [progress.key for progress in live.games if progress] if live else []
        shape = width, height, self.chart_pager.chosen, self.table_pager.chosen
        key = (contest.latest_id, len(contest.rulings), fixtures, self._ratings, shape)
        if key == self._below_key:
            return
        self._below_key = key
        self._total = len(contest.game_ids) + sum(contest.format.games_left())
        rows = contest.standings()
        players = {entry for fixture in fixtures for entry in (fixture.first, fixture.second)}

        def standings(width: int, height: int) -> list[Line]:
            lines = panels.standings(
                contest, rows, players, self._ratings, (width, height), self.table_pager
            )
            return block(lines, width, height)

        def verdicts(width: int, height: int) -> list[Line]:
            return block(list(islice(panels.verdicts(contest, width), height)), width, height)

        def tree(width: int, height: int) -> list[Line]:
            matches = {fixture.match for fixture in fixtures}
            return chart(contest, Room(matches, width, height, self.chart_pager))

        is_league = isinstance(part_in_play(contest), League)
        if contest.format.is_series and contest.settings.games > 1:
            panel = [*strength_panel(contest, width), []][:height]
            self._below = panel + verdicts(width, height - len(panel))
        elif not contest.format.has_podium or height < 8:
            table = min(len(rows) + 2, height)
            self._below = standings(width, table) + verdicts(width, height - table)
        elif width >= 150 and not is_league:
            side = width * 3 // 8
            table = min(len(rows) + 2, height * 2 // 3)
            column = standings(side, table) + verdicts(side, height - table)
            wide = width - side - _GAP
            self._below = beside([block(tree(wide, height), wide, height), column], _GAP)
        else:
            side = (
                min(width * 9 // 20, max(48, min(self._widest_name, 30) + 36))
                if is_league
                else width * 3 // 10
            )
            wide, most = width - side - _GAP, height - max(2, height // 5)
            drawn = tree(wide, most)
            upper = min(most, max(len(drawn), len(rows) + 1) + 1)
            pair = beside([block(drawn, wide, upper), standings(side, upper)], _GAP)
            self._below = pair + verdicts(width, height - upper)
