import pytest

from referee.games import History
from tests.support.files import FIRST_MOVE, write
from tests.support.strategies import REVERSI
from tests.support.table import ONE_MOVE_TO_WIN, TEN_EMPTIES


def test_what_a_turn_holds(table):
    move = """
        assert (turn.me, turn.opponent) == (2, 1)
        assert turn.board == turn.position.board and turn.board[4][5] == 1
        assert turn.legal_moves == turn.position.legal_moves == [(3, 5), (5, 3), (5, 5)]
        assert turn.options == {"depth": 4, "fast": True, "share": 0.5, "style": "wild"}
        assert 0 < turn.time_left() <= 30
        turn.board[0][0] = 2
        assert turn.position.board[0][0] == 0
        return "resign"
    """
    bot = f"{table.bot(move)}:depth=4,fast=true,share=0.5,style=wild"
    record = table.play("sample", bot, opening="f5")
    assert record.ending == "resigned", record.detail


def test_reported_figures_are_stored(table):
    move = """
        turn.report(depth=1, score=float("inf"))
        turn.report(nodes=numpy.int64(7))
        turn.report(depth=2)
        return "c5"
    """
    record = table.play(table.bot(move, top="import numpy"), opening=ONE_MOVE_TO_WIN)
    assert record.moves[0].info == {"depth": 2, "nodes": 7}


@pytest.mark.thorough
@pytest.mark.parametrize(
    "search",
    [
        "while True: pass",
        "time.sleep(1000)",
        "while True: yield 'c5'",
        "while True:\n    try: spin()\n    except Exception: pass",
        "while True:\n    try: spin()\n    except: pass",
        "hashlib.pbkdf2_hmac('sha256', b'', b'', 10**9)",
        "return",
    ],
)
def test_the_last_yield_is_played_whatever_the_search_does_next(table, search):
    top = "import hashlib, time\ndef spin():\n    while True: pass"
    bot = table.bot(f"yield 'a1'\nyield 'c5'\n{search}", top)
    record = table.play(bot, opening=ONE_MOVE_TO_WIN, move_time=0.3, grace=3)
    assert record.ending == "finished", record.detail


def test_a_search_that_swallows_the_interruption_still_plays_its_next_move(table):
    top = """
        def search(depth):
            while True:
                try:
                    if depth: search(depth - 1)
                    else: [abs(n) for n in range(1000)]
                except:
                    continue
    """
    bot = table.bot("yield turn.legal_moves[0]\nsearch(5)", top)
    record = table.play(bot, bot, opening=TEN_EMPTIES, move_time=0.1, grace=10)
    assert record.ending == "finished", record.detail


def test_no_yield_by_the_deadline_is_a_timeout(table):
    record = table.play(table.bot("while True: pass\nyield 'd3'"), move_time=0.2)
    assert record.ending == "timeout"


def test_helpers_data_files_and_global_state(table):
    write("ada/src/data/choice.txt", "-1")
    write("ada/src/helpers/pick.py", "INDEX = int(open('data/choice.txt').read())")
    write(
        "ada/src/player.py",
        """
        from dataclasses import dataclass
        from helpers.pick import INDEX

        @dataclass
        class Memory:
            calls: "int" = 0

        memory = Memory()

        def find_best_move(turn):
            memory.calls += 1
            turn.report(nodes=memory.calls)
            return turn.legal_moves[INDEX]

        if __name__ == "__main__":
            raise SystemExit("its own test code must not run")
        """,
    )
    record = table.play("ada")
    assert record.moves[0].move == "e6"
    assert [move.info["nodes"] for move in record.moves[:5:2]] == [1, 2, 3]


@pytest.mark.parametrize(
    "name", ["random.py", "statistics.py", "my bot (1).py", "v1.2.py", "李雷.py"]
)
def test_any_file_name_will_do(table, name):
    bot = write(
        f"class/{name}", f"from random import choice\nfrom statistics import mean\n{FIRST_MOVE}"
    )
    assert table.play(bot, opening=TEN_EMPTIES).ending == "finished"


def test_numpy_is_seeded_too(table):
    move = "return turn.legal_moves[numpy.random.randint(len(turn.legal_moves))]"
    bot = table.bot(move, top="import numpy")
    assert table.play(bot, bot).all_moves == table.play(bot, bot).all_moves


def test_a_yield_counts_even_if_python_then_goes_deaf(table):
    """As in a long garbage collection. PyDLL keeps Python's lock during the call."""
    move = """
        if turn.position.count(0) == 10:
            yield turn.legal_moves[-1]
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            ctypes.PyDLL(None).usleep(1_300_000)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        yield turn.legal_moves[0]
    """
    bot = table.bot(move, "import ctypes, signal")
    record = table.play(bot, bot, opening=TEN_EMPTIES, move_time=1)
    assert record.ending == "finished", record.detail
    first = next(move for move in record.moves if move.move != "pass")
    assert (first.move, first.ms) == (History(REVERSI, record.opening).legal[-1], 1020)


def test_a_full_collection_waits_for_the_next_move(table):
    top = """
        import gc, time
        gc.set_threshold(100, 2, 2)
        kept, full = [], []
        gc.callbacks.append(lambda _, info: info["generation"] == 2 and full.append(info))

        def collects():
            full.clear()
            kept.extend([] for _ in range(20_000 + len(kept)))
            return bool(full)
    """
    move = """
        assert collects() and gc.get_threshold() == (100, 2, 2)
        if len(kept) > 20_000:
            return "resign"
        while turn.time_left() > 0.45:
            time.sleep(0.005)
        assert not collects()
        return turn.legal_moves[0]
    """
    record = table.play(table.bot(move, top), move_time=1)
    assert record.ending == "resigned", record.detail


def test_a_helper_may_have_the_name_of_a_module_that_the_sdk_uses(table):
    write("ada/bot.py", "from referee import find_best_move")
    write("ada/referee.py", FIRST_MOVE)
    assert table.play("ada", opening=TEN_EMPTIES).ending == "finished"
