"""`play --3d`: the window is the person's keyboard, and shows the game while a bot thinks."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import compress
from time import monotonic

from referee.arena import GameRecord, GameSpec, MoveRecord
from referee.arena.game import Spectator
from referee.arena.guests import Keyboard, TakeBack
from referee.games import CHANCE, History, find_game
from referee.protocol.messages import RESIGN
from referee.views.diagram import offers_in
from referee.views.news import count_since, news
from referee.views.window.link import WindowClosed, WindowLink
from referee.views.window.messages import MOVE, Button, Picture, Question
from referee.views.window.pictures import final_picture, picture_of, short

_LEAST_PACE = 0.7  # seconds, so that one move has settled before the answer to it
_LONGEST_NEWS = 140  # its type shrinks to fit one line
_UNDO, _RESIGN = Button("Undo", "undo", ("U",)), Button("Resign", "ask to resign")
_REALLY = Question("Resign this game?", (Button("Resign", RESIGN), Button("Play on", "play on")))


class WindowSeat(Spectator):
    may_undo = True
    hint: Callable[[History], tuple[str, str]]

    def __init__(self, window: WindowLink, terminal: Keyboard, games: int, pace: float) -> None:
        self.announce = terminal.announce
        self._window = window
        self._games = games
        self._pace = max(pace, _LEAST_PACE)
        self._number = 0
        self._people: list[bool] = []  # by seat
        self._shown_at = 0.0

    def begin(self, spec: GameSpec) -> None:
        if self._number:
            self._await_next_game()
        self._people = [bot.program.guest == "human" for bot in spec.bots]
        self._number += 1
        self._game = game = find_game(spec.game)
        self._title = f"Game {self._number} of {self._games}" if self._games > 1 else ""
        names = [color.capitalize() for color in game.colors] if all(self._people) else ["You"] * 2
        self._names = [
            name if is_person else bot.name
            for name, is_person, bot in zip(names, self._people, spec.bots, strict=True)
        ]
        self._show(self._position(spec.history(), "Starting…"))

    def before_move(self, history: History, moves: list[MoveRecord]) -> None:
        mover = self._picture.to_move
        if moves and mover in (0, 1) and not self._people[mover]:
            self._window.idle(self._shown_at + self._pace - monotonic())
        # A person is told that it is their move by `choose`, once the pieces can be moved.
        if not history.is_over and not self._people[history.seat]:
            self._show(self._position(history, self._news(history, moves)))

    def on_idle(self) -> None:
        self._window.idle()

    def end(self, record: GameRecord) -> None:
        self._show(final_picture(self._title, self._game, record, self._names, self._lone_person))

    def choose(self, history: History, moves: list[MoveRecord], names: Mapping[str, str]) -> str:
        has_moved = self.may_undo and any(
            move.color == history.color and not move.is_forced for move in moves
        )
        buttons = (_UNDO, _RESIGN) if has_moved else (_RESIGN,)
        position = self._position(history, self._news(history, moves))
        asking = position._replace(offers=offers_in(history, position.diagram), buttons=buttons)
        self._window.idle()
        self._show(asking)
        answers = {MOVE + move: move for move in history.legal} | {RESIGN: RESIGN}
        while (action := self._window.action() or "") not in answers:
            if action == _UNDO.action and has_moved:
                raise TakeBack
            is_resigning = action == _RESIGN.action
            self._show(position._replace(question=_REALLY) if is_resigning else asking)
        return answers[action]

    def asks_for_more(self) -> bool:
        """After the last game. It waits until the person does, or closes the window."""
        with suppress(WindowClosed):
            self._window.idle()
            self._show(self._picture._replace(buttons=(Button("New game", "new", ("ENTER",)),)))
            return bool(self._window.action())
        return False

    def _await_next_game(self) -> None:
        if any(self._people):
            self._window.idle()
            self._show(self._picture._replace(buttons=(Button("Next game", "next", ("ENTER",)),)))
            self._window.action()
        else:
            self._window.idle(5 * self._pace)

    @property
    def _lone_person(self) -> str | None:
        people = list(compress(self._game.colors, self._people))
        return people[0] if len(people) == 1 else None

    def _position(self, history: History, status: str) -> Picture:
        is_persons_turn = history.color in compress(self._game.colors, self._people)
        viewer = history.color if is_persons_turn else self._lone_person
        return picture_of(self._title, history, self._names, status, viewer)

    def _show(self, picture: Picture) -> None:
        is_turned = self._people == [False, True] and picture.diagram.scene.has_sides
        self._picture, self._shown_at = picture._replace(facing=int(is_turned)), monotonic()
        self._window.show(self._picture)

    def _news(self, history: History, moves: list[MoveRecord]) -> str:
        """All since a lone person's last move, or else the last move. Then whose turn it is."""
        colors, color, log = self._game.colors, history.color, history.log
        names = dict(zip(colors, map(short, self._names), strict=True))
        last = next((move for move in reversed(moves) if move.color != CHANCE), None)
        count = min(count_since(history, each) for each in colors) + 1
        if person := self._lone_person:
            since = count_since(history, person)
            is_retold = not all(action.color for action in log[-since - 1 :])
            count = since if is_retold else max(since, count)
        # In a hidden game, the other may have moved unseen.
        is_again = last and last.color == color and not (last.is_forced or self._game.is_hidden)
        again = " again" * bool(is_again)
        if not self._people[history.seat]:
            turn = f"{names[color]} is thinking{again}…"
        else:
            turn = f"{names[color]} to move{again}." if all(self._people) else f"Your move{again}."
        text = " ".join([*news(history, min(count, len(moves)), names), turn])
        return text if len(text) <= _LONGEST_NEWS else f"…{text[-_LONGEST_NEWS:]}"
