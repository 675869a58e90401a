"""Helpers for pages in a browser. The fixtures are in views/html/conftest.py."""

from contextlib import contextmanager

from referee.entries.display_names import Names
from referee.tournament.contest import Contest
from referee.tournament.results.store import Store
from referee.views.html.site import write_site


@contextmanager
def exported(results):
    with Store(results) as store:
        contest = Contest(store, Names.PUBLIC)
        yield contest, write_site(contest, results.with_name("site")).resolve().parent.as_uri()


def open_game(page, site, game_id, move=0):
    page.goto(f"{site}/replay.html#game={game_id}&move={move}")
    page.wait_for_function("title => document.title.startsWith(title)", arg=f"Game {game_id} ")


def assert_sound(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert page.locator("img").count() == 0, page.url
