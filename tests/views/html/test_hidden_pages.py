"""A hidden game's replay from each side, and the page on which a person plays one."""

import re

import pytest

from referee.games import find_game
from referee.views.diagram import diagram_at
from referee.views.html.board import board
from referee.views.html.site.replays import games_in_a_script
from tests.support.commands import eventually
from tests.support.ladder import Server, write_course
from tests.support.machine import needs_landlock, needs_program
from tests.support.pages import assert_sound, exported, open_game
from tests.views.html.test_any_game import DIFFERENCES, one_game, record_of

in_a_browser = needs_program("chromium")


@in_a_browser
@pytest.mark.thorough
def test_a_replay_switches_to_what_each_bot_saw_and_was_told(page):
    record = record_of(results := one_game("leduc:hands=3"))
    moves = [step.move for step in record.steps]
    histories = [record.history(moves[:n]) for n in range(len(moves) + 1)]
    game = histories[0].game
    with exported(results) as (_, site):
        open_game(page, site, 1)
    for viewer, button in ("blue", "Blue's view"), (None, "Audience"), ("red", "Red's view"):
        page.get_by_role("button", name=button).click()
        stills = [board(diagram_at(game, history.position, (), viewer)) for history in histories]
        assert page.evaluate(DIFFERENCES, stills) == []
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#told") == f"Red was told: {histories[1].seen['red'][0].move}"
    assert moves[0] not in page.inner_text("#replay")
    page.wait_for_url(re.compile("move=1&view=red$"))
    page.reload()
    assert page.inner_text("#viewers [aria-pressed=true]") == "Red's view"
    assert_sound(page)


@in_a_browser
@pytest.mark.thorough
def test_a_sealed_pair_is_one_step_in_both_directions(page):
    _, red, blue, *_ = record_of(results := one_game("tron")).steps
    with exported(results) as (_, site):
        open_game(page, site, 1, 1)
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#caption b") == f"1. Red {red.move}, Blue {blue.move}"
    assert page.locator(".latest").count() == 2
    page.keyboard.press("ArrowLeft")
    assert page.input_value("#slider") == "1"


def test_a_phone_loads_one_long_game_at_a_time():
    names = "reversi", "leduc:hands=1000"
    assert [games_in_a_script(find_game(name)) for name in names] == [50, 1]


@needs_landlock(1)
@pytest.mark.thorough
def test_the_play_page_and_all_that_it_fetches_are_the_same_whatever_the_bot_hides():
    def on_move():
        answer = person.get("/play")
        return "Your move" in answer.text and answer

    def fetched():
        """The bot lays its ships at random, and with another seed in each game."""
        person.post("/teams/random/play", seat=0)
        for ship in "a1-a5", "b1-b4":
            assert person.post("/play", move=ship).status == 303
            page = eventually(on_move, 120)
        links = re.findall(r'(?:src=|<link[^>]*href=)"(?!data:)\.?/?([^"]+)"', page.text)
        answers = {"play": page} | {link: person.get(f"/{link}") for link in links}
        assert {answer.status for answer in answers.values()} == {200}
        return {name: answer.data for name, answer in answers.items()}

    with Server(write_course(top='game = "battleships:fleet=54"')) as server:
        person = server.visitor("Ada")
        server.await_games("random", 0)
        first, second = fetched(), fetched()
    assert first == second and {"board.js", "live.js", "site.css"} <= first.keys()
    assert first["play"].count(b'data-piece="red block"') == 9
