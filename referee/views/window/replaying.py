"""`replay --3d`: steps through stored games."""

from contextlib import suppress

from referee.arena import MoveRecord
from referee.tournament import Contest, StoredGame
from referee.views.viewpoint import Follower
from referee.views.window.link import WindowClosed, WindowLink
from referee.views.window.messages import Button, Picture
from referee.views.window.pictures import deed, final_picture, picture_of

_SECONDS_A_MOVE = 1.2
_STEPS = {"start": -(10**6), "back": -1, "forward": 1, "end": 10**6}
_OTHER_GAME = Button("Next game", "next game", ("TAB",))


def replay_in(window: WindowLink, contest: Contest, first: StoredGame) -> None:
    """Until the window is closed."""
    ids, game = [summary.id for summary in contest.store.summaries()], first
    with suppress(WindowClosed):
        while True:
            _step_through(window, _Pictures(contest, game), (_OTHER_GAME,) if len(ids) > 1 else ())
            game = contest.store.game(next((later for later in ids if later > game.id), ids[0]))


def _step_through(window: WindowLink, pictures: "_Pictures", more: tuple[Button, ...]) -> None:
    at, last, is_playing = 0, pictures.last, False
    while True:
        is_playing &= at < last
        buttons = (
            Button("Start", "start", ("HOME",)),
            Button("Back", "back", ("BACKSPACE", "PAGEUP")),
            Button("Pause" if is_playing else "Play", "play", ("P",)),
            Button("Forward", "forward", ("SPACE", "PAGEDOWN")),
            Button("End", "end", ("END",)),
        )
        window.show(pictures.after(at)._replace(buttons=buttons + more))
        action = window.action(_SECONDS_A_MOVE if is_playing else None)
        if action == _OTHER_GAME.action:
            return
        if action == "play":
            is_playing = not is_playing
            action = "" if not is_playing else "start" if at == last else "forward"
        elif action:
            is_playing = False
        at = min(max(at + (1 if action is None else _STEPS.get(action, 0)), 0), last)


class _Pictures:
    """Each is made when it is wanted, since a game may have thousands of moves."""

    def __init__(self, contest: Contest, game: StoredGame) -> None:
        self._record = record = game.record
        follower, self._steps = Follower(record.history(record.opening)), list[list[MoveRecord]]()
        for move in record.steps:  # a sealed move makes one step with the next
            if not follower.is_sealed:
                self._steps.append([])
            self._steps[-1].append(move)
            follower.push(move.move)
        self._names = {color: contest.name(entry) for color, entry in record.players.items()}
        self._title = f"Game {game.id} · {contest.title(game.fixture.match)}"
        self._title += " · superseded" if contest.is_superseded(game.id) else ""
        self._final = final_picture(self._title, contest.game, record, list(self._names.values()))
        self.last = len(self._steps) + (not record.history().is_over)  # a forfeit takes a picture
        self._history, self._taken = record.history(record.opening), 0

    def after(self, steps: int) -> Picture:
        if steps == self.last:
            return self._final
        if steps < self._taken:
            self._history, self._taken = self._record.history(self._record.opening), 0
        history = self._history
        for step in self._steps[self._taken : steps]:
            number, deeds = history.move_number, []
            for move in step:
                history.push(move.move)
                deeds.append(
                    deed(move.color, self._names.get(move.color, ""), history.last_written)
                )
            self._status = f"Move {number}: " * step[0].is_chosen + ", and ".join(deeds)
        self._taken = steps
        status = self._status if steps else "After the opening" * bool(self._record.opening)
        return picture_of(self._title, history, list(self._names.values()), status)
