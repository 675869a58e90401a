"""Bots that speak the protocol badly. Only the sender loses, and the referee stays small."""

import mmap
import re
from pathlib import Path
from textwrap import indent

import pytest

from referee.arena.limits import MB, FloodGuard
from referee.protocol.codec import ProtocolError
from tests.support.commands import eventually
from tests.support.files import write
from tests.support.machine import needs_linux
from tests.support.table import ONE_MOVE_TO_WIN

SPEAKER = """
import os, time, msgpack, zmq
socket = zmq.Context().socket(zmq.PAIR)
socket.connect(os.environ["REFEREE_ENDPOINT"])
def send(**fields): socket.send(msgpack.packb(fields))
def receive(): return msgpack.unpackb(socket.recv())
def start():
    send(type="hello", protocol=1)
    receive()
    send(type="ready")
"""
# ZeroMQ itself holds back an unfinished message, so this one writes the wire format by hand.
RAW_SPEAKER = r"""
import os, socket, time, msgpack
wire = socket.socket(socket.AF_UNIX)
wire.connect(os.environ["REFEREE_ENDPOINT"].removeprefix("ipc://"))
def send(flags, body): wire.sendall(bytes([flags, len(body)]) + body)
def await_word(word):
    while word not in wire.recv(4096): pass
wire.sendall(b"\xff" + bytes(8) + b"\x7f\x03\x00NULL" + bytes(48))
send(4, b"\x05READY\x0bSocket-Type\x00\x00\x00\x04PAIR")
await_word(b"READY")
send(0, msgpack.packb({"type": "hello", "protocol": 1}))
await_word(b"start")
send(0, msgpack.packb({"type": "ready"}))
await_word(b"turn")
"""


def speaker(code, top=SPEAKER):
    write("eve/bot.toml", 'command = ["python", "eve.py"]')
    write("eve/eve.py", f"{top}\nif True:\n{indent(code, '    ')}\ntime.sleep(60)")
    return "eve"


def assert_white_broke_the_protocol(record, reason):
    assert (record.ending, record.fault, record.winner) == ("protocol", "white", "black"), (
        record.detail
    )
    assert reason in record.detail


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("socket.send(b'\\xc1junk')", "not one msgpack map"),
        ("send(type='ready')", 'sent "ready" when "hello" was due'),
        ("start(); receive(); socket.send(os.urandom(999) + b'\\xc1')", "it sent"),
        ("start(); receive(); send(type='ready')", 'sent "ready" when "move" was due'),
        ("start(); t = receive(); send(type='move', id=t['id'] + 1, move=t['legal'][0])", '"id"'),
        (
            "start(); t = receive(); send(type='move', id=t['id'], move=[2, 2])",
            'an array as "move"',
        ),
        ("start(); send(type='move', id=1, move='c3')", "before its turn"),
        ("start(); receive(); socket.send(bytes(65537))", "the limit is 65,536"),
        ("start(); receive(); socket.send(bytes(5 << 20))", "the limit is 65,536"),
        ("start(); receive(); socket.send_multipart([b'a', b'b'])", "several frames"),
        ("start(); receive(); socket.send(b'\\x91' * 60000)", "nested more than"),
    ],
)
def test_a_bad_message_loses_the_game_for_its_sender(table, code, reason):
    assert_white_broke_the_protocol(table.play("sample", speaker(code)), reason)
    assert table.play("sample").ending == "finished"


@pytest.mark.thorough
@needs_linux
@pytest.mark.parametrize(
    "flood",
    [
        r"for _ in range(20000): wire.sendall(b'\x03' + (50000).to_bytes(8) + bytes(50000))",
        r"for _ in range(300): wire.sendall(b'\x01\x01x' * 20000)",
        r"wire.sendall(b'\x02' + (1 << 31).to_bytes(8))"
        "\nfor _ in range(1000): wire.sendall(bytes(1 << 20))",
    ],
    ids=["endless large parts", "endless tiny parts", "one huge frame"],
)
def test_a_flood_grows_the_referee_by_less_than_64_mb(table, flood):
    status = Path(f"/proc/{table.worker().pid}/status")

    def peak_kb():
        return int(re.search(r"VmHWM:\s+(\d+)", status.read_text())[1])

    before = peak_kb()
    table.submit(table.spec("sample", speaker(flood, RAW_SPEAKER)))
    # Read before the pool hears of the verdict, since it then replaces this worker.
    eventually(lambda: not table.pool._ended.empty())
    assert peak_kb() - before < 64 * 1024
    assert_white_broke_the_protocol(table.outcome().record, "without finishing a message")


def test_a_buffer_that_the_referee_frees_between_moves_is_no_flood():
    guard = FloodGuard()

    def move_that_takes(size):
        guard.begin_move()
        guard.check()
        with mmap.mmap(-1, size) as buffer:
            buffer[:: mmap.PAGESIZE] = bytes(size // mmap.PAGESIZE)
            guard.check()

    for _ in range(20):
        move_that_takes(4 * MB)
    with pytest.raises(ProtocolError):
        move_that_takes(32 * MB)


def test_a_move_sent_just_before_exiting_counts(table):
    code = "start(); t = receive(); send(type='move', id=t['id'], move='c5')"
    code += "\nsocket.close(5000); socket.context.term(); os._exit(0)"
    assert table.play(speaker(code), opening=ONE_MOVE_TO_WIN).ending == "finished"


def test_escapes_in_output_moves_and_info_stay_text(table):
    code = r"""
start(); t = receive(); print("\x1b[2J\x9b\u202e")
send(type="move", id=t["id"], move=t["legal"][0], info={"depth": "\x1b[2J", "nodes": 3})
t = receive()
send(type="move", id=t["id"], move="\x1b]0;title\x07", note="\x1b[31m")
"""
    record = table.play(speaker(code))
    assert (record.ending, record.moves[0].info) == ("illegal_move", {"nodes": 3})
    assert "[2J" in record.logs["black"]
    assert (record.detail + record.logs["black"].replace("\n", "")).isprintable()
