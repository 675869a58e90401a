"""Each shipped game, through every format, view and command."""

import pickle
import shutil
from pathlib import Path

import pytest

import referee as api
from referee.formats import TOURNAMENT_FORMATS
from referee.games import find_game
from referee.games.catalogue import OWN_GAMES
from referee.tournament import open_contest
from referee.views.window.pictures import picture_of
from tests.support.commands import referee, referee_json
from tests.support.files import FIRST_MOVE, write
from tests.support.ladder import Server, write_course
from tests.support.machine import needs_landlock
from tests.support.terminal import Terminal

# Small boards, and each parameter that changes the rules.
PARAMETERS = {
    "isolation": "size=5,blocked=3",
    "kalah": "pits=4,seeds=3,swap=true",
    "connect-four": "rows=4,columns=5,line=3",
    "hex": "size=4",
    "checkers": "size=6",
    "reversi": "size=6,reversed=true",
    "leduc": "hands=3",
}
GAMES = [
    f"{name}:{PARAMETERS.get(name, '')}".rstrip(":")
    for name in dict.fromkeys([*PARAMETERS, *OWN_GAMES])
    if name not in ("battleships", "tron")  # this is slow, so leduc stands for the hidden games
]
FAILS_LATE = """
    def find_best_move(turn):
        return turn.legal_moves[0] if len(turn.moves) < 3 else "nonsense"
"""


def only_finished(results, but=""):
    games = api.open_results(results).games
    return games and all(g.ending == "finished" or but in g.players.values() for g in games)


@needs_landlock(1)
@pytest.mark.thorough
@pytest.mark.parametrize("game", GAMES)
def test_every_format_view_and_command(game):
    course = write_course(entries='["class/*", "sample"]', top=f'game = "{game}"')
    rules = "--rules", course
    referee("games", game, "--games", 2)
    referee("new", "class/ada", *rules)
    write("class/bob.py", FIRST_MOVE), write("class/cy.py", FAILS_LATE)
    referee("check", "class/ada", *rules)
    assert "nonsense" in referee("check", "class/cy.py", *rules, status=1).stdout
    assert referee_json("ask", "mcts:playouts=9", *rules, "--json")["move"]
    referee("compare", "class/ada", "reference:depth=1", *rules, "--max-games", 4, status=(0, 1))
    referee("study", "reference", *rules, "--depth", 1, "--max-depth", 2, "--openings", 1)
    typed = "moves\nhint\nnonsense\nresign\n"
    assert "resigned" in referee("play", "human", "random", "--game", game, typed=typed).stdout

    for format_ in TOURNAMENT_FORMATS:
        referee("run", course, "--format", format_, "--out", format_)
        assert api.verify(format_) == [] and only_finished(format_, but="cy")

    shutil.copytree("round-robin", results := "course.results")
    played = api.open_results(results).games
    whole, lost = (next(g.id for g in played if (g.fault is None) == ok) for ok in (True, False))
    for command in ("standings", "--why"), ("explain", lost), ("replay", whole), ("points",):
        assert referee(command[0], results, *command[1:]).stdout
    engine = ["--engine", "/usr/games/stockfish"] * (game == "chess")
    if find_game(game).is_hidden:
        assert referee("analyse", results, whole, status=2).stderr
    else:
        assert referee_json("analyse", results, whole, "--depth", 2, *engine, "--json")
    referee("export", results, "--to", "csv", "--table", "games")
    referee("export", results, "--to", "html", "--out", "site")
    with Terminal("replay", results, whole) as terminal:
        terminal.wait_for("Game ")
        terminal.type("q")
        assert terminal.finish() == 0
    with open_contest(Path(results)) as contest:
        for history, _ in contest.store.game(whole).record.replay():
            assert pickle.dumps(picture_of("", history, "ab", "")) and history.legal
    referee("replace", results, "cy", "class/bob.py")
    referee("run", results)
    assert api.verify(results) == []

    assert {grade.entry for grade in api.grade(course)} >= {"ada", "bob", "cy"}
    referee("similar", course, "--move-time", 0.02, "--positions", 8)
    with Server(write_course(top=f'game = "{game}"')) as server:
        assert (ada := server.visitor("Ada")).submit(FIRST_MOVE)["status"] == "works"
        server.await_games("ada-kask")
        assert ada.get("/games/1.js").status == 200
