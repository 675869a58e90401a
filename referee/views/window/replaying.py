"""`replay --3d`: steps through stored games."""

from contextlib import suppress

from referee.tournament import Contest, StoredGame
from referee.views.window.link import WindowClosed, WindowLink
from referee.views.window.messages import Button, Picture
from referee.views.window.pictures import final_picture, picture_of, short

_SECONDS_A_MOVE = 1.2
_STEPS = {"start": -(10**6), "back": -1, "forward": 1, "end": 10**6}
_OTHER_GAME = Button("Next game", "next game", ("TAB",))


def replay_in(window: WindowLink, contest: Contest, first: StoredGame) -> None:
    """Until the window is closed."""
    ids, game = [summary.id for summary in contest.store.summaries()], first
    with suppress(WindowClosed):
        while True:
            _step_through(window, _pictures(contest, game), (_OTHER_GAME,) if len(ids) > 1 else ())
            game = contest.store.game(next((later for later in ids if later > game.id), ids[0]))


def _step_through(window: WindowLink, pictures: list[Picture], more: tuple[Button, ...]) -> None:
    at, last, is_playing = 0, len(pictures) - 1, False
    while True:
        is_playing &= at < last
        buttons = (
            Button("Start", "start", ("HOME",)),
            Button("Back", "back", ("BACKSPACE", "PAGEUP")),
            Button("Pause" if is_playing else "Play", "play", ("P",)),
            Button("Forward", "forward", ("SPACE", "PAGEDOWN")),
            Button("End", "end", ("END",)),
        )
        window.show(pictures[at]._replace(buttons=buttons + more))
        action = window.action(_SECONDS_A_MOVE if is_playing else None)
        if action == _OTHER_GAME.action:
            return
        if action == "play":
            is_playing = not is_playing
            action = "" if not is_playing else "start" if at == last else "forward"
        elif action:
            is_playing = False
        at = min(max(at + (1 if action is None else _STEPS.get(action, 0)), 0), last)


def _pictures(contest: Contest, game: StoredGame) -> list[Picture]:
    record, history = game.record, game.record.history(game.record.opening)
    names = [contest.name(entry) for entry in record.players.values()]
    title = f"Game {game.id} · {contest.title(game.fixture.match)}"
    title += " · superseded" if contest.is_superseded(game.id) else ""
    pictures = [picture_of(title, history, names, "After the opening" if record.opening else "")]
    for move in record.played:
        number, name = history.move_number, contest.name(record.players[move.color])
        history.push(move.move)
        status = f"Move {number}: {short(name)} played {history.last_written}"
        pictures.append(picture_of(title, history, names, status))
    if history.is_over:
        pictures.pop()
    return [*pictures, final_picture(title, contest.game, record, names)]
