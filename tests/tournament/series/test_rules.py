"""Odds, adjudication, a draw on time, and keep-alive."""

import shlex

import pytest

import referee as api
from tests.support.commands import referee, referee_json
from tests.support.files import FIRST_MOVE, write
from tests.support.machine import needs_program

CHESS = "import chess\ndef find_best_move(turn):\n"


@pytest.mark.thorough
def test_odds_multiply_the_first_bots_time_in_either_seat():
    source = """
        import time
        def find_best_move(turn):
            turn.report(depth=round(turn.time_left() + turn.bank_left()), nodes=turn.opponent_bank)
            assert len(turn.moves) < 5
            return turn.legal_moves[0]
    """
    ada, bob = write("ada.py", source), write("bob.py", source)
    series = api.play(ada, bob, games=2, move_time=10, bank=20, odds=3, out="out")
    again = referee_json(*shlex.split(series[1].repeat[0])[1:], "--json")[0]["moves"]
    told = [[tuple(move.info.values()) for move in game.moves[:2]] for game in series]
    assert told == [[(90, 20), (30, 60)], [(30, 60), (90, 20)]] and api.verify("out") == []
    assert [tuple(move["info"].values()) for move in again[:2]] == told[1]


@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize(
    ("score", "limit", "moves", "winner"),
    [
        ("9 if turn.me == 2 else -9", "win_score=9", 6, "white"),
        ("0.1", "draw_score=0.1", 42, None),
        ("9", "win_score=9", None, "white"),  # each thinks that it is winning
    ],
)
def test_a_game_is_adjudicated_only_if_both_agree(score, limit, moves, winner):
    bot = write("ada.py", FIRST_MOVE.replace("return", f"turn.report(score={score}); return"))
    (game,) = api.play(bot, bot, limit=[limit], move_time=30, out="out")
    assert (game.reason == "by adjudication", game.winner) == (bool(moves), winner)
    assert moves in (None, len(game.moves)) and api.verify("out") == []


@pytest.mark.thorough
@pytest.mark.parametrize(("men", "points"), [("4k3", 0.5), ("3rk3", 0)])
def test_a_timeout_may_be_drawn_against_a_bare_king(men, points):
    late = write("late.py", f"{CHESS}    while True: pass")
    terms = {"position": f"{men}/8/8/8/8/8/4P3/4K3 w - - 0 1", "move_time": 0.05}
    with pytest.warns(UserWarning, match="late reads the board"):
        (game,) = api.play(late, "random", limit=["timeout_draws=true"], out="out", **terms)
    assert (game.ending, game.points["white"], api.verify("out")) == ("timeout", points, [])
    assert ("drew" in game.why) == ("drew" in referee("replay", "out").stdout) == bool(points)


def process_in(game):
    return next(move.info["nodes"] for move in game.moves if move.info)


@pytest.mark.thorough
def test_a_process_is_kept_until_it_fails():
    source = """
        import os, random
        games = set()
        def find_best_move(turn):
            games.add((turn.me, *turn.moves[:6]) if len(turn.moves) > 9 else None)
            assert len(games) < 4
            turn.report(nodes=os.getpid())
            return random.choice(turn.legal_moves)
    """
    terms = {"games": 5, "jobs": 1, "move_time": 30, "seed": 1}
    kept = api.play(write("ada.py", source), "random", keep_alive=True, **terms)
    processes = list(map(process_in, kept))
    assert [game.ending for game in kept] == ["finished"] * 2 + ["crash"] + ["finished"] * 2
    assert len(set(processes[:3])) == len(set(processes[3:])) == 1 < len(set(processes))
    afresh = api.play("ada.py", "random", **terms)
    assert [m.move for m in afresh[1].moves] == [m.move for m in kept[1].moves]
    assert len(set(map(process_in, afresh))) == 5


JSON_BOT = """
    import json, os, sys
    def send(**message): print(json.dumps(message), flush=True)
    send(type="hello", protocol=1)
    for message in map(json.loads, sys.stdin):
        if message["type"] == "start":
            send(type="ready", keep_alive=sys.argv[1] != "once")
        elif message["type"] == "turn":
            info = {"nodes": os.getpid()}
            send(type="move", id=message["id"], move=message["legal"][0], info=info)
        elif sys.argv[1] != "stays":
            break
"""


@pytest.mark.thorough
@pytest.mark.parametrize(("habit", "processes"), [("stays", 1), ("once", 2), ("leaves", 2)])
def test_a_program_is_kept_only_if_it_offers_and_does_stay(habit, processes):
    write("ada/run.py", JSON_BOT)
    write("ada/bot.toml", f'speaks = "json"\ncommand = ["python", "run.py", "{habit}"]')
    series = api.play("ada", "random", games=2, jobs=1, move_time=30, keep_alive=True)
    assert {game.ending for game in series} == {"finished"}
    assert len(set(map(process_in, series))) == processes


@pytest.mark.thorough
@needs_program("/usr/games/stockfish")
def test_an_engine_is_named_by_its_path_and_its_figures_are_in_the_pgn():
    bots = "/usr/games/stockfish:nodes=2000", "/usr/games/stockfish:nodes=20"
    flags = "--games", 2, "--jobs", 1, "--keep-alive", "--adjudicate", 5, "--move-time", 30
    games = referee_json("play", *bots, *flags, "--out", "out", "--json")
    assert [game[game["winner"]] for game in games] == ["stockfish"] * 2
    text = " ".join(referee("export", "out", "--to", "pgn").stdout.split())
    info = games[0]["moves"][0]["info"]
    assert f"{info['score']:+.2f}/{info['depth']} " in text and f"n={info['nodes']}" in text
    assert '[Termination "adjudication"]' in text
    analysis = referee_json("analyse", "out", 1, "--depth", 6, "--json")
    assert len(analysis["moves"]) == len(games[0]["moves"]) and "pawns" in analysis["detail"]
    assert "← lost the game" in referee("analyse", "out", 1, "--depth", 6).stdout
    assert "UCI engine" in referee("analyse", "out", "--engine", "true", status=2).stderr
