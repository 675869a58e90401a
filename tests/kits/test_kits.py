import shutil
from pathlib import Path

import pytest

from tests.support.commands import referee, referee_json
from tests.support.files import write
from tests.support.machine import needs_program
from tests.support.table import ONE_MOVE_TO_WIN

JAVA, C, JAVASCRIPT = needs_program("javac"), needs_program("cc"), needs_program("node")
LANGUAGES = [
    pytest.param("java", marks=JAVA),
    pytest.param("c", marks=C),
    pytest.param("javascript", marks=JAVASCRIPT),
]
SOURCES = {"java": "Bot.java", "c": "bot.c", "javascript": "bot.js"}
FRAMES = {
    "java": "public class Bot {{\n static int[] findBestMove(int[][] board, int me) {{\n{}\n}} }}",
    "c": '#include <stdio.h>\n#include "kit.h"\nMove find_best_move(int b[8][8], int me) {{ {} }}',
    "javascript": 'const kit = require("./kit.js");\nfunction findBestMove(board, me) {{\n{}\n}}',
}


def lone_file(language, body):
    return write(f"ada/{SOURCES[language]}", FRAMES[language].format(body)).parent


@pytest.mark.parametrize("language", ["python", *LANGUAGES])
def test_a_new_bot_passes_its_check_unedited(language):
    assert "referee check x" in referee("new", "x", "--language", language).stdout
    assert "x is ready for the contest" in referee("check", "x").stdout


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_kit_plays_the_python_kits_games(table, language):
    """So its move generator, move maker and evaluator agree with the referee's rules."""
    referee("new", "python")
    referee("new", "kit", "--language", language)
    Path("alone").mkdir()
    shutil.copy(Path("kit", SOURCES[language]), "alone")
    for seed, seat in ((1, 0), (2, 1), (3, 0)):
        games = [
            table.play(*[bot, "random"][:: -1 if seat else 1], seed=seed)
            for bot in ("python", "alone")
        ]
        moves = [[(move.move, move.info) for move in game.moves] for game in games]
        assert moves[0] == moves[1] and games[1].ending == "finished"


@pytest.mark.parametrize(
    ("language", "body"),
    [
        pytest.param(
            "java",
            'System.out.print("= hm"); double left = Kit.timeLeft();'
            "while (Kit.timeLeft() > left - 0.05) {}"
            'Kit.report(Kit.option("depth", 1), 7, left); return new int[] {4, 2};',
            marks=JAVA,
        ),
        pytest.param(
            "c",
            'printf("= hm"); double left = kit_time_left(); while (kit_time_left() > left - 0.05);'
            'kit_report(kit_option("depth", 1), 7, left); return (Move){4, 2}; } int main(void) {',
            marks=C,
        ),
        pytest.param(
            "javascript",
            'process.stdout.write("= hm"); const left = kit.timeLeft();'
            "while (kit.timeLeft() > left - 0.05);"
            'kit.report(kit.option("depth", 1), 7, left); return [4, 2];',
            marks=JAVASCRIPT,
        ),
    ],
    ids=lambda value: value[:10],
)
def test_printing_options_time_and_figures(table, language, body):
    record = table.play(f"{lone_file(language, body)}:depth=5,motto=a b", opening=ONE_MOVE_TO_WIN)
    assert record.ending == "finished", record.detail
    (move,) = record.moves
    assert (move.info["depth"], move.info["nodes"]) == (5, 7) and 25 < move.info["score"] <= 30
    assert move.wall_ms >= 50 and "= hm" in record.logs["black"]


@pytest.mark.parametrize(
    ("language", "body", "ending", "phrase"),
    [
        pytest.param(
            "java", "return nope;", "no_start", "Bot.java:3: error: cannot find", marks=JAVA
        ),
        pytest.param(
            "java",
            "return board[8];",
            "crash",
            "length 8. It was in findBestMove() at Bot.java:3",
            marks=JAVA,
        ),
        pytest.param("java", "return null;", "illegal_move", "is a `return` missing?", marks=JAVA),
        pytest.param("java", "return new int[] {2, 4};", "illegal_move", "swapped", marks=JAVA),
        pytest.param(
            "java",
            "new java.util.Scanner(System.in).next(); return null;",
            "crash",
            "NoSuchElement",
            marks=JAVA,
        ),
        pytest.param(
            "javascript", "}\nexport default 1; {", "no_start", "ES modules", marks=JAVASCRIPT
        ),
        pytest.param("c", "return nope;", "no_start", "bot.c:3:", marks=C),
        pytest.param("c", "return *(volatile Move *)0;", "crash", "SIGSEGV", marks=C),
        pytest.param("javascript", "return (;", "no_start", "SyntaxError", marks=JAVASCRIPT),
        pytest.param(
            "javascript",
            "nope;",
            "crash",
            "not defined. It was in findBestMove() at bot.js:3",
            marks=JAVASCRIPT,
        ),
        pytest.param("javascript", "", "illegal_move", "is a `return` missing?", marks=JAVASCRIPT),
    ],
)
def test_a_mistake_is_told_in_the_languages_own_words(table, language, body, ending, phrase):
    record = table.play(lone_file(language, body), opening="f5d6")
    assert record.ending == ending and phrase in record.detail, record.detail


@JAVA
def test_a_java_file_as_it_comes_from_an_ide_and_a_mailbox(table):
    source = (
        "package ee.lab;\r\n// class Decoy\r\nclass Helper {}\r\npublic class Player {\r\n"
        "  private int[] findBestMove(int[][] board, int me) {\r\n"
        "    return Kit.legalMoves(board, me).get(0); // J"
    )
    Path("Player (1).java").write_bytes(b"\xef\xbb\xbf" + source.encode() + b"\xfcri\r\n}}")
    record = table.play("Player (1).java")
    assert record.ending == "finished", record.detail


def test_a_missing_compiler_is_reported_before_any_game(monkeypatch):
    write("class/Bot.java", FRAMES["java"].format("return null;"))
    referee("new", "class/ada")
    monkeypatch.setenv("PATH", "/nonexistent")
    assert (
        "Bot is written in Java. This machine has no javac"
        in referee("run", "class", status=2).stderr
    )
    assert not Path("class.results").exists()


def test_new_overwrites_nothing_and_knows_its_languages():
    write("x/notes.txt", "mine")
    assert "already exists" in referee("new", "x", status=2).stderr
    assert "Did you mean java?" in referee("new", "y", "--language", "jave", status=2).stderr
    referee("new", 'Jüri\'s "bot"')
    (game,) = referee_json("play", 'Jüri\'s "bot"', "sample", "--json", "--move-time", 30)
    assert game["ending"] == "finished"


@pytest.mark.parametrize(
    ("language", "prefix", "other", "text"),
    [
        pytest.param("java", "package lab;\n", "BotTest.java", "import org.junit.*;", marks=JAVA),
        pytest.param("c", "int main(void) {}\n", "test.c", "int main(void) {}", marks=C),
    ],
)
def test_a_new_bot_survives_what_an_ide_adds(table, language, prefix, other, text):
    referee("new", "ada", "--language", language)
    source = Path("ada", SOURCES[language])
    source.write_text(prefix + source.read_text())
    write(f"ada/{other}", text)
    assert (record := table.play("ada")).ending == "finished", record.detail
