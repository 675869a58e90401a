from pathlib import Path

import pytest

from tests.support.commands import await_games, outcome, referee, referee_json, start_referee
from tests.support.files import BROKEN, FIRST_MOVE, LAST_MOVE, write, write_class


def export(results="class"):
    return referee_json("export", results, "--to", "json")


def counted_games(results):
    keys = ("match", "black", "white", "opening", "score")
    games = (game for game in export(results)["games"] if not game["superseded"])
    return sorted([game[key] for key in keys] for game in games)


def podium(results="class"):
    return [(row["entry"], row["prize"]) for row in export(results)["standings"][:3]]


@pytest.mark.thorough
def test_disqualifying_the_winner_of_sixteen_and_reinstating_it():
    write_class("class", 16)
    referee("run", "class")
    first = export()
    winner = first["standings"][0]["entry"]

    told = referee("disqualify", "class", winner, "--reason", "copied").stdout
    assert "referee run class.results" in told
    referee("run", "class")
    after = export()
    assert "1 ruling and every placing agree" in referee("verify", "class").stdout

    # The same draw, with a bot that cannot start in the winner's place, must go the same way.
    write(write_class("control", 16) / f"{winner}.py", BROKEN)
    referee("run", "control")
    assert podium() == podium("control") and winner not in dict(podium())
    assert counted_games("class") == [g for g in counted_games("control") if winner not in g]
    last = after["standings"][-1]
    assert (last["entry"], last["place"], last["prize"]) == (winner, None, 0)
    opener = next(m for m in first["matches"] if winner in m["entries"])
    assert next(m for m in after["matches"] if m["id"] == opener["id"])["decided_by"] == "walkover"

    old, new = after["games"][: len(first["games"])], after["games"][len(first["games"]) :]
    assert [game | {"superseded": False} for game in old] == first["games"]
    assert all(game["superseded"] for game in old if winner in (game["black"], game["white"]))
    played_before = {(game["match"], game["black"], game["white"]) for game in old}
    assert new and not any((g["match"], g["black"], g["white"]) in played_before for g in new)
    assert after["rulings"][0]["reason"] == "copied"

    assert "No game needs to be played" in referee("reinstate", "class", winner).stdout
    referee("run", "class")
    again = export()
    assert (again["standings"], again["matches"]) == (first["standings"], first["matches"])
    assert len(again["games"]) == len(after["games"])
    referee("verify", "class")
    assert "superseded" in referee("explain", "class", new[0]["id"]).stdout
    assert "copied" in referee("standings", "class").stdout


@pytest.mark.thorough
def test_a_replaced_bot_plays_as_if_it_had_been_entered():
    write(write_class("class", 4) / "bot02.py", BROKEN)
    referee("run", "class")
    first = export()
    write("class/bot02.py", LAST_MOVE)
    assert "referee replace" in referee("run", "class", status=2).stderr
    referee("replace", "class", "bot02", "class/bot02.py", "--reason", "wrong file sent")
    referee("run", "class")
    referee("run", "class", "--out", "control")
    assert counted_games("class") == counted_games("control")
    assert export()["standings"] == export("control")["standings"]
    assert "5 snapshots" in referee("verify", "class").stdout

    forfeit = next(game for game in first["games"] if game["fault"])
    command = referee("explain", "class", forfeit["id"]).stdout.splitlines()[-1]
    assert any(Path(word).read_text() == BROKEN for word in command.split() if "bot02" in word)

    referee("replace", "class", "bot02", write("old/bot02.py", BROKEN))
    assert export()["standings"] == first["standings"]


@pytest.mark.thorough
def test_a_ruling_before_the_run_leaves_the_rest_open():
    write_class("class", 3)
    referee("disqualify", "class", "bot01", "--reason", "late")
    write("class/bot09.py", FIRST_MOVE)
    referee("run", "class", "--move-time", "2")
    results = export()
    assert [row["place"] for row in results["standings"]] == [1, 2, 3, None]
    assert not any("bot01" in (game["black"], game["white"]) for game in results["games"])
    assert "do not apply" in referee("run", "class", "--fresh").stderr


@pytest.mark.thorough
def test_a_ruling_during_a_run_takes_effect_in_that_run():
    write_class("class", 4)
    write(
        "class/bot00.py",
        "import time\ndef find_best_move(turn):\n    time.sleep(600)\n",
    )
    run = start_referee("run", "class", "--jobs", 3, "--move-time", 900)
    try:
        await_games(run, 2)  # of the other semi-final
        assert "under way" in referee("disqualify", "class", "bot00", "--reason", "x").stdout
        assert "Ruling: bot00 was disqualified." in run.communicate(timeout=120)[0]
    finally:
        run.kill()
    assert run.returncode == 0
    referee("verify", "class")
    referee("disqualify", write_class("control", 4), "bot00", "--reason", "x")
    referee("run", "control")
    assert outcome("class") == outcome("control")


def test_a_ruling_that_makes_no_sense_is_refused_by_name():
    write_class("class", 2)
    for arguments, message in [
        (("disqualify", "class", "bot01.py", "--reason", "x"), "Did you mean bot01?"),
        (("disqualify", "class", "bot01", "--reason", " "), "--reason is empty"),
        (("reinstate", "class", "bot01"), "is not disqualified"),
        (("replace", "class", "bot01", "class/bot01.py"), "same files and options"),
        (("replace", "class", "bot01", write("notes/a.txt", "").parent), "cannot take the place"),
    ]:
        assert message in referee(*arguments, status=2).stderr
    assert export()["rulings"] == []


@pytest.mark.thorough
def test_corrected_prizes_and_authors_are_taken_over_without_a_game():
    write("class/ada/bot.py", FIRST_MOVE)
    write("class/ada/bot.toml", 'authors = [{name = "Ada", id = "1111"}]')
    write("class/bob.py", BROKEN)
    write("class/cup.toml", 'entries = ["*"]')
    referee("run", "class")
    write("class/ada/bot.toml", 'authors = [{name = "Ada", id = "2222"}]')
    write("class/cup.toml", 'entries = ["*"]\nprizes = [9]')
    assert "prizes was [15, 10, 5], and is now [9]" in referee("points", "class", status=2).stderr
    assert "referee amend" in referee("run", "class/cup.toml", status=2).stderr
    referee("amend", "class")
    assert "has finished" in referee("run", "class/cup.toml").stderr
    assert "Ada,2222,,ada,1,9" in referee("points", "class").stdout
    referee("verify", "class")
