from pathlib import Path

import pytest

from referee.tournament.contest import open_contest
from referee.tournament.results import saved_pairings
from tests.support.results import entry, new_results


@pytest.fixture
def swiss():
    entries = [entry(f"e{n}", f"e{n}", fails="crash", at=n % 5 + 1) for n in range(110)]
    return new_results("swiss", entries, 130, format="swiss", rounds=3)


def games_due(folder):
    with open_contest(folder) as contest:
        return list(contest.format.due())


def test_opening_a_large_swiss_pairs_no_round_again(swiss, monkeypatch):
    monkeypatch.setattr(saved_pairings, "best_pairs", lambda *_: pytest.fail("it paired again"))
    assert len(games_due(swiss)) == 90


@pytest.mark.parametrize("damage", ["", "[[0, 1]]", "null", '[["a", 1]]'])
def test_damaged_pairs_are_worked_out_again(swiss, damage):
    due, files = games_due(swiss), list(Path(swiss, "pairings").iterdir())
    for file in files:
        file.write_text(damage)
    assert files and games_due(swiss) == due
