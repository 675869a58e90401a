"""Two games that differ only in what a colour may not know send that colour the same bytes.

The twins are made from the rules as this file knows them, and never from `observe`.
"""

from pathlib import Path

import msgpack
import pytest
from hypothesis import Phase, assume, find, given, settings
from hypothesis import strategies as st

from referee.arena.seat import new_start, new_turn
from referee.arena.spec import GameSpec
from referee.games import History, find_game
from referee.games.sight import sight_of
from referee.protocol.codec import encode

DECK = ["Js", "Jh", "Qs", "Qh", "Ks", "Kh"]
CALLED = ["call call", "raise call", "call raise call", "raise raise call", "call raise raise call"]
FOLDED = ["raise fold", "call raise fold", "raise raise fold", "call raise raise fold"]
UNFINISHED = ["", "call", "raise", "call raise", "raise raise", "call raise raise"]
COLORS = ["red", "blue"]


def leduc_twins(random, game, viewer):
    """Each card that was never turned up is dealt again."""
    one, twin, hands = [], [], random.randint(1, game.hands)
    for number in range(1, hands + 1):
        endings = FOLDED + UNFINISHED * (number == hands)
        rounds = [random.choice(CALLED + endings)]
        if rounds[0] in CALLED:
            rounds.append(random.choice(CALLED + endings))
        cards = random.sample(DECK, 3)
        is_seen = [color == viewer or rounds[-1] in CALLED for color in COLORS] + [len(rounds) == 2]
        seen = [card for card, is_known in zip(cards, is_seen, strict=True) if is_known]
        rest = random.sample([card for card in DECK if card not in seen], 3)
        others = [card if card in seen else rest.pop() for card in cards]
        for moves, deal in (one, cards), (twin, others):
            moves += [" ".join(["deal", *deal]), *" ".join(rounds).split()]
    return one, twin


def squares_of(ship):
    (left, top), (right, bottom) = ship.split("-")
    files, ranks = range(ord(left), ord(right) + 1), range(int(top), int(bottom) + 1)
    return {f"{chr(file)}{rank}" for file in files for rank in ranks}


def battleships_twins(random, game, viewer):
    """Each rival ship goes anywhere that takes the same hits. The last two may change places."""
    history = History(game)
    for _ in range(random.randint(2, 40)):
        history.push_random(random)
    one, twin, seat = history.moves, history.moves[:], COLORS.index(viewer)
    shots, placings = set(one[6 + seat :: 2]), range(1 - seat, min(len(one), 6), 2)
    for turn in placings:
        hull = squares_of(twin[turn])
        taken = {name for other in placings if other != turn for name in squares_of(twin[other])}
        twin[turn] = random.choice(
            [
                ship
                for ship in game.hulls
                if len(squares := squares_of(ship)) == len(hull)
                and squares & shots == hull & shots
                and not squares & taken
            ]
        )
    if len(placings) == 3 and random.randint(0, 1):
        twin[3 - seat], twin[5 - seat] = twin[5 - seat], twin[3 - seat]
    return one, twin


def tron_twins(random, game, viewer):
    """The only secret is Red's move, until Blue has answered it."""
    history = History(game)
    history.settle(random)
    for _ in range(2 * random.randint(0, 6)):
        history.push_random(random)
    assume(len(history.legal) > 1)
    return tuple([*history.moves, move] for move in random.sample(history.legal, 2))


CASES = [
    *(("leduc:hands=4", leduc_twins, viewer) for viewer in COLORS),
    *(("battleships:size=5,fleet=322", battleships_twins, viewer) for viewer in COLORS),
    ("tron:size=6,walls=2", tron_twins, "blue"),
]
each_case = pytest.mark.parametrize(("name", "make", "viewer"), CASES)


def twins(name, make, viewer):
    pairs = st.randoms(use_true_random=True).map(lambda r: make(r, find_game(name), viewer))
    return pairs.filter(lambda pair: pair[0] != pair[1])


def bytes_sent(name, moves, viewer):
    """To a bot on each of its turns, and to a person or a guest after every move."""
    spec = GameSpec(name, (), Path(), events=tuple(m for m in moves if m.startswith("deal")))
    history, sent = spec.history(), [encode(new_start(spec, viewer, 1000, {}))]
    for move in [*moves, None]:
        sent.append(msgpack.packb(sight_of(history, viewer)))
        if history.color == viewer and not history.is_over:
            sent.append(encode(new_turn(history, 1000)._replace(id=0)))
        if move:
            assert history.allows(move)
            history.push(move)
    return sent


def can_tell_apart(name, pair, viewer):
    return bytes_sent(name, pair[0], viewer) != bytes_sent(name, pair[1], viewer)


@each_case
@pytest.mark.parametrize("examples", [6, pytest.param(80, marks=pytest.mark.thorough)])
def test_twins_send_the_same_bytes(name, make, viewer, examples):
    @settings(max_examples=examples)
    @given(twins(name, make, viewer))
    def check(pair):
        assert not can_tell_apart(name, pair, viewer)

    check()


@each_case
@pytest.mark.parametrize("method", ["observe", "seen_as", "scene"])
def test_a_leak_by_any_way_out_is_caught(name, make, viewer, method, monkeypatch):
    kind = type(find_game(name))
    scene = kind.scene
    leaks = {
        "observe": lambda game, position, color: position,
        "seen_as": lambda game, position, move, color: move,
        "scene": lambda game, position, viewer: scene(game, position, None),
    }
    monkeypatch.setattr(kind, method, leaks[method])
    assert find(
        twins(name, make, viewer),
        lambda pair: can_tell_apart(name, pair, viewer),
        settings=settings(max_examples=15, phases=[Phase.generate]),
    )
