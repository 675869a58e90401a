import json
import random
import unicodedata
from collections import Counter

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.protocol.codec import ProtocolError, decode_from_bot, decode_from_referee, encode
from referee.protocol.messages import End, Hello, Move, Ready, Start, TurnMessage

MOVE = {"type": "move", "id": 7, "move": "d3"}

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text()
    | st.binary(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["depth", "score", ""]), inner),
    max_leaves=8,
)


@pytest.mark.parametrize("message", [Hello(), Ready(), Move(7, "d3", {"depth": 6, "score": 2.5})])
def test_a_bots_message_survives_the_wire(message):
    assert decode_from_bot(encode(message)) == message


@pytest.mark.parametrize(
    "message",
    [
        Start("reversi", "black", None, 5, {"depth": 2}),
        TurnMessage(7, ["d3"], ["f5"], 1000, {"board": [[0]]}),
        End(None, "finished"),
    ],
)
def test_the_referees_message_survives_the_wire(message):
    assert decode_from_referee(encode(message)) == message


def test_unknown_keys_and_odd_figures_are_ignored():
    info = {"depth": "\x1b[2J", "nodes": 5, "score": float("nan"), "pv": ["d3"]}
    frame = msgpack.packb(MOVE | {"mood": [1], "info": info})
    assert decode_from_bot(frame) == Move(7, "d3", {"nodes": 5})


@pytest.mark.parametrize(
    ("frame", "reason"),
    [
        (b"", "not one msgpack map"),
        (b"\xc1", "not one msgpack map"),
        (json.dumps(MOVE).encode(), "not one msgpack map"),
        (msgpack.packb(MOVE) * 2, "not one msgpack map"),
        (msgpack.packb([1]), "an array in place of a msgpack map"),
        (msgpack.packb({"id": 7}), 'no "type"'),
        (msgpack.packb({"type": "turn"}), 'unknown type "turn"'),
        (msgpack.packb({"type": "hello", "protocol": 2}), "speaks protocol 2"),
        (msgpack.packb(MOVE | {"id": True}), 'a boolean as "id"'),
        (msgpack.packb(MOVE | {"move": b"d3"}), 'binary data as "move"'),
        (msgpack.packb(MOVE | {"info": 3}), 'an integer as "info"'),
        (msgpack.packb(MOVE | {"x": "x" * 65536}), "the limit is 65,536"),
        (b"\x81\xa1x" + b"\x91" * 16 + b"\x01", "nested more than 16"),
        (b"\x91" * 60000, "nested more than 16"),
        (b"\xdc\xff\xff" * 20000, "not one msgpack map"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_frame_is_explained(frame, reason):
    with pytest.raises(ProtocolError, match=reason):
        decode_from_bot(frame)


@given(st.dictionaries(st.sampled_from(["type", "id", "move", "info", "note", "x"]), values))
def test_whatever_is_accepted_can_be_stored(changes):
    try:
        move = decode_from_bot(msgpack.packb(MOVE | changes))
    except ProtocolError as error:
        assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, str(error)))
    else:
        assert type(move.id) is int
        json.dumps([move.move, move.info, move.note], allow_nan=False)


def test_100_000_generated_and_mutated_messages_give_only_verdicts():
    dice = random.Random(1)
    atoms = [None, True, -1, 2**64 - 1, 1.5, float("nan"), "", "move", "hello", "李", b"\xff"]
    atoms += [msgpack.ExtType(5, b"x"), msgpack.Timestamp(2**40, 1), "d3", 1, 7]
    keys = ["type", "id", "move", "info", "note", "protocol", "depth", "score", b"id", 1]

    def value(depth):
        kind, size = dice.random(), dice.randrange(4)
        if depth and kind < 0.3:
            return {dice.choice(keys): value(depth - 1) for _ in range(size)}
        return (
            [value(depth - 1) for _ in range(size)] if depth and kind < 0.5 else dice.choice(atoms)
        )

    outcomes = Counter()
    for _ in range(100_000):
        base = dice.choice([MOVE, {"type": "hello", "protocol": 1}, {"type": "ready"}])
        frame = bytearray(msgpack.packb(base | {dice.choice(keys): value(4)}))
        for _ in range(dice.choice([0, 1, 1, 2, 8])):
            start = dice.randrange(len(frame) + 1)
            frame[start : start + dice.randrange(3)] = dice.randbytes(dice.randrange(3))
        try:
            outcomes[type(decode_from_bot(bytes(frame)))] += 1
        except ProtocolError as verdict:
            assert str(verdict).encode()
            outcomes[ProtocolError] += 1
    assert min(outcomes[kind] for kind in (Hello, Ready, Move, ProtocolError)) > 1000
