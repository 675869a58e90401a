import json
import re

import pytest

import referee as api
from tests.support.commands import await_games, referee, referee_json, start_referee
from tests.support.files import FIRST_MOVE, LAST_MOVE, write
from tests.support.machine import needs_linux
from tests.support.terminal import Terminal

QUICK = ("--move-time", 30, "--keep-alive", "--margin", 200)
CORNERS = """
    def find_best_move(turn):
        def worth(move):
            after = turn.position.play(move)
            is_corner = set(move) <= {0, 7}
            return turn.options.get("corner", 50) * is_corner - after.mobility(turn.opponent)

        turn.report(depth=1, nodes=len(turn.legal_moves))
        return max(turn.legal_moves, key=worth)
"""


def compared(*arguments, status=1):
    return json.loads(referee("compare", *arguments, "--json", status=status).stdout)


@pytest.mark.thorough
def test_a_killed_comparison_ends_as_an_unbroken_one_does():
    bots = write("new.py", CORNERS), write("old.py", FIRST_MOVE)
    whole = compared(*bots, *QUICK, "--jobs", 1, "--out", "whole", status=0)
    with start_referee("compare", *bots, *QUICK, "--jobs", 3, "--pace", 0.002) as run:
        await_games(run, 3)
        run.kill()
    done = referee("compare", *bots, *QUICK, "--json")
    resumed, keys = json.loads(done.stdout), ("verdict", "games", "elo", "llr", "pairs")
    assert "Going on after" in done.stderr
    assert [resumed[key] for key in keys] == [whole[key] for key in keys]
    assert whole["verdict"] == "stronger" and whole["games"] == 2 * sum(whole["pairs"])
    assert whole["why"].startswith("new is stronger than old.") and whole["llr"] > 2.94
    assert [bot["depth"] for bot in whole["bots"]] == [1, None]
    assert api.verify(resumed["folder"]) == []


@pytest.mark.thorough
def test_an_undecided_one_is_extended_and_an_edit_starts_afresh():
    new, old = write("new.py", LAST_MOVE), write("old.py", CORNERS)
    report = referee("compare", new, old, *QUICK, "--max-games", 2, status=1).stdout
    assert "too early to tell" in report and "--max-games 4" in report
    longer = api.compare(new, old, move_time=30, keep_alive=True, margin=200)
    assert (longer.verdict, f"{longer.folder}" in report) == ("not_stronger", True)
    write(new, FIRST_MOVE)
    assert compared(new, old, *QUICK, "--max-games", 2)["folder"] != str(longer.folder)


@pytest.mark.thorough
def test_two_versions_with_one_name_are_called_as_they_were_typed():
    bots = write("new/bot.py", CORNERS), write("old/bot.py", FIRST_MOVE)
    result = compared(*bots, *QUICK, status=0)
    assert result["why"].startswith("new/bot.py is stronger than old/bot.py.")
    assert [bot["entry"] for bot in result["bots"]] == ["bot", "bot-2"]

    for version in ("new", "old"):
        write(f"{version}/bot.toml", 'name = "Ada"')
    assert compared("new", "old", *QUICK, status=0)["why"].startswith("new is stronger than old.")


@pytest.mark.thorough
def test_a_copy_of_a_bot_is_not_called_by_the_old_name():
    for folder in ("ada", "ada-old"):
        write(f"{folder}/bot.py", CORNERS)
        write(f"{folder}/bot.toml", 'name = "ada"')
    why = compared("ada-old:x=1", "ada", *QUICK, "--max-games", 2)["why"]
    assert "whether ada-old:x=1 is stronger than ada" in why
    assert "ada-old v ada:" in referee("play", "ada-old", "ada", *QUICK[:3]).stdout


@pytest.mark.thorough
def test_a_mistyped_option_is_named_when_the_bots_play_alike():
    write("ada.py", CORNERS)
    report = referee("play", "ada.py:cornr=90", "ada.py", "--games", 8, *QUICK[:3]).stdout
    assert "played alike in every pair" in report
    assert "cornr is never read" in report and "Did you mean corner?" in report
    result = compared("ada.py:corner=50", "ada.py", *QUICK)
    assert result["verdict"] == "identical" and "never read" not in result["why"]


@pytest.mark.thorough
def test_a_forfeit_is_a_loss_and_is_reported_too():
    source = CORNERS.replace("turn.report", "assert turn.moves[:1] != ['d3']; turn.report")
    write("book.txt", "d3c3\nf5d6\nc4e3\ne6f4")
    bots = write("new.py", source), write("old.py", FIRST_MOVE)
    result = compared(*bots, *QUICK, "--book", "book.txt")
    assert result["bots"][0]["forfeits"] == 2 * result["forfeited_pairs"] > 0
    assert result["verdict"] == "not_stronger" and result["pairs"][0] >= result["forfeited_pairs"]
    assert "new forfeited" in result["why"] and "The book ran out" in result["why"]


def test_games_that_only_repeat_give_no_verdict():
    bots = write("new.py", CORNERS), write("old.py", FIRST_MOVE)
    result = compared(*bots, *QUICK, "--opening", "f5")
    assert (result["verdict"], sum(result["pairs"])) == ("undecided", 1)
    assert "only repeat" in result["why"]


@pytest.mark.thorough
def test_a_series_has_one_elo_and_can_be_extended():
    bots = write("a.py", LAST_MOVE), write("b.py", FIRST_MOVE), *QUICK[:3]
    short = referee_json("play", *bots, "--games", 3, "--out", "out", "--json")
    report = referee("play", *bots, "--games", 16, "--out", "out").stdout
    results = api.open_results("out")
    at_once = api.play(*bots[:2], games=16, seed=results.seed, move_time=30)
    assert {(g.opening, g.seed) for g in results.games} == {(g.opening, g.seed) for g in at_once}
    assert {game["id"] for game in short} == {1, 2, 3} and len(results.games) == 16
    printed = re.search(r"difference (\S+), 95% interval (\S+) to (\S+),", report).groups()
    (match,), first = results.matches, next(row for row in results.standings if row.entry == "a")
    assert tuple(map(int, printed)) == (first.rating, first.rating_low, first.rating_high)
    assert abs(match.elo - first.rating) <= 0.5 and api.verify("out") == []
    assert f"difference {printed[0]}," in referee("standings", "out").stdout
    assert "played before" in referee("play", *bots, "--games", 2, "--out", "out").stderr


@pytest.mark.thorough
def test_a_gauntlet_gives_each_opponent_the_same_openings():
    bots = write("a.py", CORNERS), write("b.py", FIRST_MOVE), write("c.py", LAST_MOVE)
    report = referee("play", *bots, "--games", 4, "--out", "out", *QUICK[:3]).stdout
    assert report.count("Elo difference") == 2 and re.search(r"a +1\.0 +[\d,]+ +0\.0", report)
    games = api.open_results("out").games
    openings = [sorted(g.opening for g in games if bot in g.players.values()) for bot in "bc"]
    assert openings[0] == openings[1] and len(games) == 8 and api.verify("out") == []
    referee("export", "out", "--to", "html", "--out", "site")
    assert "in the gauntlet" in referee("standings", "out", "--why").stdout


@pytest.mark.thorough
@needs_linux
def test_the_live_screen_shows_the_elo_and_the_way_to_each_verdict():
    bots = write("new.py", CORNERS), write("old.py", FIRST_MOVE)
    with Terminal("compare", *bots, *QUICK[:3], "--pace", 0.005) as terminal:
        terminal.wait_for("Strength of new", "Not stronger", " to +", "of about", "left")
        terminal.type("+++++")
        assert terminal.finish() == 0
