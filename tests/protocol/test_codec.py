import json

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.protocol.codec import ProtocolError, decode_from_bot, decode_from_referee, encode
from referee.protocol.messages import End, Hello, Move, Ready, Start, Turn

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
        Turn(7, ["d3"], ["f5"], 1000, {"board": [[0]]}),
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
        assert str(error).isprintable()
    else:
        assert type(move.id) is int
        json.dumps([move.move, move.info, move.note], allow_nan=False)
