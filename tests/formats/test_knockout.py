import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.formats.knockout import Knockout, seed_order
from referee.formats.lots import nth_distinct
from referee.formats.match import FormatOptions, GameResult
from referee.formats.prizes import award

PRIZES = (15, 10, 5)
SIZES = range(2, 66)


def field(size):
    return [f"e{number}" for number in range(size)]


def by_strength(strength, broken=()):
    def play(fixture):
        players = (fixture.first, fixture.second)
        failed = tuple(entry in broken for entry in players)
        ranks = [
            (entry not in broken, strength[entry], -seat) for seat, entry in enumerate(players)
        ]
        points = tuple(int(rank == max(ranks) and rank[0]) for rank in ranks)
        return GameResult(fixture, points, tuple(64 * point for point in points), failed)

    return play


def play_out(entries, play, order=0, rules=FormatOptions()):  # noqa: B008
    knockout, dice = Knockout(entries, rules), random.Random(order)
    while due := list(knockout.due()):
        assert not knockout.finished
        knockout.record(play(dice.choice(due)))
    assert knockout.finished and not any(knockout.games_left())
    return knockout


def top_seeds_win(size, broken=()):
    entries = field(size)
    return play_out(entries, by_strength({e: -n for n, e in enumerate(entries)}, broken))


def places(knockout):
    return {placing.entry: placing.place for placing in knockout.placings()}


def prizes(knockout, ineligible=()):
    placings = knockout.placings()
    shares = award(placings, PRIZES, {p.entry for p in placings} - set(ineligible))
    awards = {entry: share.points for entry, share in shares.items()}
    return {entry: prize for entry, prize in awards.items() if prize}


@pytest.mark.parametrize("size", SIZES)
def test_every_field_finishes_with_the_right_matches(size):
    knockout = top_seeds_win(size)
    played = [match for match in knockout.matches() if match.results]
    assert len(played) == size - 1 + (size >= 4)
    assert sum(Knockout(field(size), FormatOptions()).games_left()) == 2 * len(played)
    byes = {match.winner for match in knockout.matches() if match.decided_by == "bye"}
    assert byes == set(field(2 * len(knockout.rounds[0]) - size))
    assert knockout.final.entries == ["e0", "e1"]
    expected = [n + 1 if n < 4 else 2 ** (n.bit_length() - 1) + 1 for n in range(size)]
    assert places(knockout) == dict(zip(field(size), expected, strict=True))


@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize("size", SIZES)
@settings(max_examples=5)
@given(st.randoms(use_true_random=True), st.integers())
def test_the_podium_is_right_in_any_order_of_finishing(size, dice, order):
    entries = field(size)
    strength = dict(zip(entries, dice.sample(range(size), size), strict=True))
    knockout = play_out(entries, by_strength(strength), order)

    line_up = [entries[n] if n < size else None for n in seed_order(2 * len(knockout.rounds[0]))]

    def best_of_each(parts):
        step = max(len(line_up) // parts, 1)
        groups = (line_up[start : start + step] for start in range(0, len(line_up), step))
        return {max(filter(None, group), key=strength.get) for group in groups if any(group)}

    finalists = sorted(best_of_each(2), key=strength.get, reverse=True)
    others = sorted(best_of_each(4) - set(finalists), key=strength.get, reverse=True)
    assert prizes(knockout) == dict(zip(finalists + others, PRIZES, strict=False))


@settings(max_examples=150)
@given(st.integers(2, 65), st.integers(), st.floats(0, 1), st.integers())
def test_with_draws_and_void_entries_order_changes_nothing(size, seed, share_broken, order):
    entries = field(size)
    broken = {e for e in entries if random.Random(f"{seed}{e}").random() < share_broken}

    def play(fixture):
        if broken & {fixture.first, fixture.second}:
            return by_strength(Counter(), broken)(fixture)
        discs = random.Random(f"{seed}{fixture}").choice([20, 32, 32, 44])
        point = (discs > 32) + (discs == 32) / 2
        return GameResult(fixture, (point, 1 - point), (discs, 64 - discs), (False, False))

    knockout = play_out(entries, play, order)
    assert knockout.placings() == play_out(entries, play, order + 1).placings()
    assert sorted(places(knockout)) == sorted(entries)
    for entry, place in places(knockout).items():
        assert place == 1 + sum(other < place for other in places(knockout).values()), entry
    assert not broken & set(prizes(knockout))
    assert sum(prizes(knockout).values()) == pytest.approx(sum(PRIZES[: size - len(broken)]))


@pytest.mark.parametrize("size", [2, 3, 4, 5, 9, 33])
def test_if_every_entry_is_void_nobody_wins(size):
    knockout = top_seeds_win(size, broken=field(size))
    assert (knockout.final.winner, prizes(knockout)) == (None, {})


def test_two_void_entries_give_a_walkover_and_others_move_up():
    knockout = top_seeds_win(4, broken={"e1", "e2"})
    assert len(knockout.match("semi-final-2").results) == 2
    assert (knockout.final.decided_by, knockout.final.winner) == ("walkover", "e0")
    assert places(knockout) == {"e0": 1, "e3": 2, "e1": 3, "e2": 3}
    assert prizes(knockout) == {"e0": 15, "e3": 10}


def test_the_only_working_entry_wins_after_a_trial():
    knockout = top_seeds_win(3, broken={"e1", "e2"})
    assert len(knockout.match("trial").results) == 1
    assert prizes(knockout) == {"e0": 15}


def test_prizes_pass_down_and_are_shared():
    shared = dict.fromkeys(["e4", "e5", "e6", "e7"], 1.25)
    assert prizes(top_seeds_win(8), ineligible={"e0", "e2"}) == {"e1": 15, "e3": 10, **shared}


def test_a_match_starts_as_soon_as_its_entries_are_known():
    entries = field(8)
    knockout, play = Knockout(entries, FormatOptions()), by_strength({e: e for e in entries})
    for fixture in list(knockout.due())[:4]:
        knockout.record(play(fixture))
    assert {f.match for f in knockout.due()} == {
        "quarter-final-3",
        "quarter-final-4",
        "semi-final-1",
    }
    assert set(places(knockout).values()) == {None}


@given(st.integers(1, 40), st.integers())
def test_the_pairs_of_a_match_get_different_openings(book, seed):
    assert {nth_distinct(book, pair, seed, "final") for pair in range(book)} == set(range(book))
