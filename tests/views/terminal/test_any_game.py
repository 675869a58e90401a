"""The live screen and a replay, in games of every look."""

from random import Random
from types import SimpleNamespace

import pytest
from rich.segment import Segment

from referee.arena import Ending, GameRecord, MoveRecord
from referee.execution.progress import GameProgress, RunProgress, SideProgress
from referee.games import History
from referee.tournament.contest import Contest
from referee.tournament.results.store import Store
from referee.views.terminal import replay
from referee.views.terminal.console import Colors
from referee.views.terminal.live.frame import Composer
from referee.views.terminal.replay_steps import Table, steps_of
from tests.support.results import entry, new_results
from tests.support.terminal_scenes import console_of, sample_game, text_of

GAMES = ["kalah", "connect-four", "hex", "hex:size=19", "checkers", "nim", "pig", "walls"]
SIZES = [(80, 24), (120, 35), (200, 60), (41, 16)]


@pytest.fixture
def stored():
    """Gives a contest, and the one game that it has stored."""

    def stored(game, history):
        field = [entry("ada", "Ada"), entry("bob", "Bob")]
        folder = new_results("r", field, 0, game=str(game.game_id), book=((),))
        opened.append(store := Store(folder, writing=True))
        contest, info = Contest(store), {"depth": 7}
        moves = tuple(MoveRecord(a.move, a.color, 5, 5, info, 0, a.is_forced) for a in history.log)
        fixture = next(iter(contest.format.due()))
        players = dict(zip(game.colors, fixture[2:], strict=True))
        drawn = None, dict.fromkeys(game.colors, 0.5), None, Ending.FINISHED, None, "A draw."
        record = GameRecord(str(game.game_id), 0, players, (), moves, *drawn)
        return contest, store.add_game(fixture, record, 0)

    opened = []
    yield stored
    opened[0].__exit__(None, None, None)


def some_moves(game):
    history, random = History(game), Random(2)
    for _ in range(6):
        history.push_random(random)
    return history


def replayed(contest, game, at, size):
    steps, console = list(steps_of(contest, game, None)), console_of(*size, "256")
    return replay._frame(contest, game, steps, Table(contest, steps), at, console, size)


@pytest.mark.thorough(keep=2)
@pytest.mark.parametrize("name", GAMES)
def test_both_screens_are_filled_exactly_and_show_the_players(stored, name):
    game = sample_game(name)
    contest, played = stored(game, history := some_moves(game))
    scene, sides = game.scene(history.position, None), (SideProgress(0, 5.0),) * 2
    live = RunProgress([GameProgress(played.fixture, scene, sides, 6, 0, None, "x" * 900)] * 2)
    for width, height in SIZES:
        frames = [Composer(contest, colors).frame(live, width, height - 1) for colors in Colors]
        for frame in *frames, replayed(contest, played, 5, (width, height - 1)):
            assert [Segment.get_line_length(line) for line in frame] == [width] * (height - 1)
            text = text_of(frame)
            assert "Ada" in text and (width < 80 or "Bob" in text)
            assert game.has_tally or "0 points" not in text
        for note in scene.notes.values() if width >= 80 else ():
            assert note in text_of(frames[0])


def test_a_replay_lists_events_apart_and_cuts_a_long_move_only_on_the_screen(stored, monkeypatch):
    pig, long = sample_game("pig"), "Roll " + "and roll " * 8 + "again"
    monkeypatch.setattr(type(pig), "notation", lambda _, at, m: m if m == "pass" else long)
    contest, game = stored(pig, History(pig, ["rolls 5", "Roll, once more", "rolls 1", "pass"]))
    replay.print_moves(contest, game, None, console := console_of())
    assert [" ".join(line.split()) for line in console.file.getvalue().splitlines()[2:6]] == [
        "chance: rolls 5",
        f"1 red {long} 0.005 s 7",
        "chance: rolls 1",
        "2 red pass 0.005 s 7",
    ]
    text = text_of(replayed(contest, game, 2, (80, 23)))
    assert "…" in text and f"red {long}" in " ".join(text.split())


@pytest.mark.thorough
def test_a_replay_plays_each_move_of_a_long_game_once(stored, monkeypatch):
    nim, calls = sample_game("nim:stones=20000"), SimpleNamespace(play=0)
    contest, game = stored(nim, History(nim, ["1"] * 20_000))
    play = type(nim).play

    def counted(*arguments):
        calls.play += 1
        return play(*arguments)

    monkeypatch.setattr(type(nim), "play", counted)
    text = text_of(replayed(contest, game, 19_999, (80, 23)))
    assert "19999 first 1" in text and "(1, 'second')" in text and calls.play == 20_000
