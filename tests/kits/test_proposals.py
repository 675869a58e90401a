"""A proposed move is played when time runs out, and the bot is ready for its next turn."""

import pytest

from referee.games import History, find_game
from tests.support.files import write
from tests.support.machine import needs_linux, needs_program
from tests.support.table import ONE_MOVE_TO_WIN, TEN_EMPTIES

JAVA, C, JAVASCRIPT = needs_program("javac"), needs_program("cc"), needs_program("node")
FOUR_EMPTIES = TEN_EMPTIES + "e7f7g7g8b8c8"
# Each proposes its first legal move, then its last, and goes on with the given code.
BOTS = {
    "bot.py": """
        import threading, time
        def find_best_move(turn):
            turn.propose(turn.legal_moves[0])
            turn.propose(turn.legal_moves[-1])
            THEN
    """,
    "Bot.java": """
        public class Bot {
            static volatile Object kept;
            static int[] findBestMove(int[][] board, int me) throws Exception {
                var moves = Kit.legalMoves(board, me);
                Kit.propose(moves.get(0));
                Kit.propose(moves.get(moves.size() - 1));
                THEN
            }
        }
    """,
    "bot.c": """
        #include <signal.h>
        #include <stdlib.h>
        #include <unistd.h>
        #include "kit.h"
        Move find_best_move(int board[8][8], int me) {
            Move moves[64];
            int count = kit_legal_moves(board, me, moves);
            kit_propose(moves[0]);
            kit_propose(moves[count - 1]);
            THEN
        }
    """,
    "bot.cpp": """
        #include "kit.hpp"
        kit::Move find_best_move(const kit::Board &board, int me) {
            auto moves = kit::legal_moves(board, me);
            kit::propose(moves.front());
            kit::propose(moves.back());
            THEN
        }
    """,
    "bot.rs": """
        fn find_best_move(board: &kit::Board, me: u8) -> kit::Move {
            let moves = kit::legal_moves(board, me);
            kit::propose(moves[0]);
            kit::propose(moves[moves.len() - 1]);
            THEN
        }
    """,
    "bot.js": """
        const kit = require("./kit.js");
        async function findBestMove(board, me) {
            const moves = kit.legalMoves(board, me);
            kit.propose(moves[0]);
            kit.propose(moves.at(-1));
            THEN
        }
    """,
}
MARKS = {
    "bot.py": (),
    "Bot.java": JAVA,
    "bot.cpp": needs_program("c++"),
    "bot.rs": needs_program("rustc"),
    "bot.c": (C, needs_linux),
    "bot.js": (JAVASCRIPT, needs_linux),
}


def cases(*rows):
    return pytest.mark.parametrize(
        ("name", "then"), [pytest.param(*row, marks=MARKS[row[0]]) for row in rows]
    )


def picks(table, name, then, **limits):
    """Black's moves, each as its place among the legal ones, counted from either end."""
    bot = write(f"ada/{name}", BOTS[name].replace("THEN", then))
    record = table.play(bot.parent, opening=FOUR_EMPTIES, **limits)
    assert record.ending == "finished", record.detail
    history, places = History(find_game("reversi"), record.opening), []
    for move in record.moves:
        if move.move != "pass":
            if move.color == "black":
                place = history.legal.index(move.move)
                places.append((place, len(history.legal) - 1 - place))
            history.push(move.move)
    assert len(places) > 1 and max(map(sum, places)) > 0, "the opening gives no choice"
    return places


@cases(
    ("bot.py", "while True: pass"),
    ("bot.py", "time.sleep(100)"),
    ("bot.py", "pass"),
    ("Bot.java", "while (true) kept = new int[100];"),
    ("Bot.java", "Thread.sleep(100_000); return null;"),
    ("bot.c", "for (;;) {}"),
    ("bot.c", "for (;;) { void *volatile block = malloc(5000); free(block); }"),
    ("bot.c", "for (;;) sleep(100);"),
    ("bot.js", "for (;;);"),
    ("bot.js", "for (;;) console.log();"),
    ("bot.js", "for (;;) { await null; kit.propose(moves.at(-1)); }"),
)
@pytest.mark.thorough
def test_the_last_proposal_is_played_at_every_turn(table, name, then):
    assert {from_end for _, from_end in picks(table, name, then, move_time=0.25)} == {0}


@cases(
    ("bot.py", "while True: pass"),
    ("Bot.java", "while (true) Kit.timeLeft();"),
    ("bot.c", "for (;;) {}"),
    ("bot.cpp", "for (;;) kit::legal_moves(board, me);"),
    ("bot.rs", "loop { kit::legal_moves(board, me); }"),
    ("bot.js", "for (;;);"),
)
@pytest.mark.thorough
def test_a_search_that_proposes_gets_a_share_of_the_bank(table, name, then):
    bot = write(f"ada/{name}", BOTS[name].replace("THEN", then))
    record = table.play(bot.parent, opening=FOUR_EMPTIES, move_time=0.001, bank=1.5)
    first, *_, last = record.moves_by("black")
    assert record.ending == "finished" and first.wall_ms > 200 and last.bank_ms > 0, record.detail


@pytest.mark.thorough
@cases(
    ("bot.py", "return turn.legal_moves[0]"),
    ("Bot.java", "return moves.get(0);"),
    ("bot.c", "return moves[0];"),
    ("bot.js", "return moves[0];"),
)
def test_an_answer_in_time_comes_before_a_proposal(table, name, then):
    assert {from_start for from_start, _ in picks(table, name, then)} == {0}


@needs_linux
@cases(
    ("bot.py", "if len(turn.moves) < 58: __import__('ctypes').PyDLL(None).usleep(700_000)"),
    (
        "Bot.java",
        "synchronized (Kit.class) { if (Kit.count(board, 0) == 4) Thread.sleep(700); }"
        "while (Kit.timeLeft() > 0) {} return null;",
    ),
    (
        "bot.c",
        "sigset_t all, before; sigfillset(&all); sigprocmask(SIG_BLOCK, &all, &before);"
        "if (kit_count(board, 0) == 4) usleep(700000);"
        "sigprocmask(SIG_SETMASK, &before, NULL); for (;;) {}",
    ),
    (
        "bot.js",
        "if (kit.count(board, 0) === 4) require('child_process').execSync('sleep 0.7'); for (;;);",
    ),
)
@pytest.mark.thorough(keep=1)
def test_a_pause_that_runs_into_the_next_turn_loses_nothing(table, name, then):
    """As a collector's does, during which nothing can stop the search."""
    assert {from_end for _, from_end in picks(table, name, then, move_time=0.5)} == {0}


def test_any_thread_may_propose(table):
    move = """
        threading.Thread(target=turn.propose, args=["c5"]).start()
        time.sleep(100)
    """
    bot = table.bot(move, "import threading, time")
    record = table.play(bot, opening=ONE_MOVE_TO_WIN, move_time=0.5, grace=5)
    assert record.ending == "finished" and record.moves[0].ms < 5000, record.detail


def test_an_illegal_proposal_is_an_illegal_move(table):
    bot = table.bot("turn.propose('a1')\nwhile True: pass")
    assert table.play(bot, move_time=0.3).ending == "illegal_move"
