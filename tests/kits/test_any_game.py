# ruff: noqa: E501  (other languages' code)
"""The kits in their form for any game."""

import re
import runpy
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from referee import make_turn
from referee.entries.game_files import choose_game
from referee.entries.languages import LANGUAGES
from referee.entries.programs import describe
from referee.entries.snapshots import content
from referee.entries.starters import starter_files
from referee.games.catalogue import OWN_GAMES
from tests.support.commands import referee, referee_json
from tests.support.files import ROOT, write
from tests.support.machine import needs_program

GAMES = ROOT / "tests" / "support" / "games"
TOOLS = {"c": "cc", "cpp": "c++", "java": "javac", "javascript": "node", "rust": "rustc"}
each_kit = pytest.mark.parametrize(
    "language", [pytest.param(name, marks=needs_program(tool)) for name, tool in TOOLS.items()]
)
AWKWARD = "Jüri's 5% + depth=3 🙂 @move"
ODD = r'''
from referee.games import CHANCE, Game, Outcome


class Odd(Game):
    r"""Rules that would break a comment: */ /* C:\users\
    ??/
    fn main, find_best_move(board, me) { and findBestMove(board, me) {
    """

    name = "odd"
    colors = ("dark red", "blue")
    parameters = {"wide": 3, "motto": "a b"}
    forced_passes = False

    def initial(self):
        return 0

    def color_to_move(self, position):
        return self.colors[position // 2 % 2] if position % 2 else CHANCE

    def chances(self, position):
        return {"a die, cast": 1}

    def legal(self, position):
        return [] if position > 6 else [*(f"Move {n}" for n in range(self.wide)), "AWKWARD"]

    def play(self, position, move):
        return position + 1

    def outcome(self, position):
        return Outcome(None)

    def to_wire(self, position):
        return {"position": {"rows": [[1, None], [True, -7]], "by name": {"a=1": "x\n+%y"}, "half": 0.5}}
'''.replace("AWKWARD", AWKWARD)
# Each prints what it is given, proposes its last move, and then returns it or goes on for ever.
TELLERS = {
    "c": r"""#include <stdio.h>
        #include "kit.h"
        const char *find_best_move(const Turn *t) {
            printf("= %s|%s|%d|%d|%d|%s|%s|%d|%d|%d|%s|%s|%g|%d|%d\n", t->game, t->me, t->seat, t->legal_count,
                t->move_count, t->moves[t->move_count > 1], kit_text("parameters.motto"), kit_length("position.rows"),
                kit_int("position.rows[%d][%d]", 1, 1), kit_int("position.rows[0][1]"), kit_text("position.by name[0]"),
                kit_text("position.by name.a=1"), kit_number("position.half"), kit_has("no"), kit_option("depth", 0));
            kit_report(2, 3, 4);
            kit_propose(t->legal_moves[t->legal_count - 1]);
            while (t->move_count > 4 && kit_option("stall", 0));
            return kit_option("slip", 0) ? kit_text("position.rose") : t->legal_moves[t->legal_count - 1];
        }""",
    "cpp": r"""#include <cstdio>
        #include "kit.hpp"
        std::string find_best_move(const kit::Turn &t) {
            printf("= %s|%s|%d|%zu|%zu|%s|%s|%d|%d|%d|%s|%s|%g|%d|%d\n", t.game.c_str(), t.me.c_str(), t.seat, t.legal_moves.size(),
                t.moves.size(), t.moves[t.moves.size() > 1].c_str(), t.text("parameters.motto").c_str(), t.length("position.rows"),
                t.integers("position.rows", 1)[1], t.integer("position.rows", 0, 1), t.texts("position.by name")[0].c_str(),
                t.text("position.by name.a=1").c_str(), t.number("position.half"), t.has("no"), kit::option("depth", 0));
            kit::report(2, 3, 4);
            kit::propose(t.legal_moves.back());
            while (t.moves.size() > 4 && kit::option("stall", 0)) kit::time_left();
            return kit::option("slip", 0) ? t.text("position.rose") : t.legal_moves.back();
        }""",
    "java": r"""public class Bot { String findBestMove(Kit.Turn t) {
            String last = t.legalMoves.get(t.legalMoves.size() - 1);
            Object[] all = {t.game, t.me, t.seat, t.legalMoves.size(), t.moves.size(), t.moves.get(t.moves.size() > 1 ? 1 : 0),
                t.text("parameters.motto"), t.length("position.rows"), t.integers("position.rows", 1)[1], t.integer("position.rows", 0, 1),
                t.texts("position.by name")[0], t.text("position.by name.a=1"), t.number("position.half"), t.has("no") ? 1 : 0, Kit.option("depth", 0)};
            byte[] line = String.format("= " + "%s|".repeat(14) + "%s\n", all).getBytes(java.nio.charset.StandardCharsets.UTF_8);
            System.out.write(line, 0, line.length);
            Kit.report(2, 3, 4);
            Kit.propose(last);
            while (t.moves.size() > 4 && Kit.option("stall", 0) > 0) Kit.timeLeft();
            return Kit.option("slip", 0) > 0 ? t.text("position.rose") : last;
        } }""",
    "javascript": r"""const kit = require("./kit.js");
        const findBestMove = ({ game, me, seat, legalMoves, moves, parameters, position }) => {
            const { rows, half, "by name": named } = position;
            console.log("=", [game, me, seat, legalMoves.length, moves.length, moves[+(moves.length > 1)], parameters.motto, rows.length,
                rows[1][1], +rows[0][1], Object.keys(named)[0], named["a=1"], half, 0, kit.option("depth", 0)].join("|"));
            kit.report(2, 3, 4);
            kit.propose(legalMoves.at(-1));
            while (moves.length > 4 && kit.option("stall", 0)) kit.propose(legalMoves.at(-1));
            if (kit.option("slip", 0)) throw new Error("has no position.rose");
            return legalMoves.at(-1);
        };""",
    "rust": r"""fn find_best_move(t: &kit::Turn) -> String {
            println!("= {}|{}|{}|{}|{}|{}|{}|{}|{}|{}|{}|{}|{}|{}|{}", t.game, t.me, t.seat, t.legal_moves.len(), t.moves.len(),
                t.moves[(t.moves.len() > 1) as usize], t.get::<String>("parameters.motto"), t.length("position.rows"),
                t.list::<i32>("position.rows[1]")[1], t.get::<u8>("position.rows[0][1]"), t.list::<String>("position.by name")[0],
                t.get::<String>("position.by name.a=1"), t.get::<f64>("position.half"), t.has("no") as u8, kit::option("depth", 0));
            kit::report(2, 3, 4.0);
            kit::propose(t.legal_moves.last().unwrap());
            while t.moves.len() > 4 && kit::option("stall", 0) > 0 { kit::time_left(); }
            if kit::option("slip", 0) > 0 { t.get("position.rose") } else { t.legal_moves.last().unwrap().clone() }
        }""",
}


@each_kit
@pytest.mark.thorough
def test_a_bot_is_given_the_whole_turn_and_may_answer_any_text(table, language):
    source, game = LANGUAGES[language].usual_source, choose_game(write("odd.py", ODD))
    starter = content(starter_files(game, language)[source]).decode()
    write(f"ada/{source}", re.match(r"(//.*\n)+", starter)[0] + TELLERS[language])
    write("ada/bot.toml", 'game = "odd:wide=3000"')
    spec = table.spec("ada", "ada")

    def play(limits=spec.limits, **options):  # all with one build
        bots = (replace(bot, options=options, keep_alive=True) for bot in spec.bots)
        table.submit(replace(spec, bots=tuple(bots), limits=limits))
        return table.outcome().record

    for _ in range(2):  # the second game is in the processes of the first
        record = play(depth=5)
        assert [move.move for move in record.played] == [AWKWARD] * 3, record.detail
        assert record.played[0].info == {"depth": 2, "nodes": 3, "score": 4}
        data = "a b|2|-7|0|a=1|x\n+%y|0.5|0|5\n"
        assert f"= odd|blue|1|3001|3|{AWKWARD}|{data}" in record.logs["blue"]
        assert f"= odd|dark red|0|3001|5|{AWKWARD}|{data}" in record.logs["dark red"]
    record = play(replace(spec.limits, move_time=0.5, grace=30), stall=1)
    assert [move.move for move in record.played] == [AWKWARD] * 3, record.detail
    record = play(slip=1)
    assert record.ending == "crash" and "has no position.rose" in record.detail


@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize(
    ("language", "game"),
    [
        ("python", GAMES / "pig.py"),
        ("python", "reversi:size=6"),
        pytest.param("c", "reversi:size=6", marks=needs_program("cc")),
        pytest.param("cpp", "connect-four", marks=needs_program("c++")),
        pytest.param("java", "kalah:pits=3", marks=needs_program("javac")),
        pytest.param("javascript", "chess", marks=needs_program("node")),
        pytest.param("rust", GAMES / "nim.py", marks=needs_program("rustc")),
    ],
)
def test_a_new_bot_plays_its_game_unedited(table, language, game):
    referee("new", "ada", "--game", game, "--language", language)
    assert "@" not in Path("ada/bot.toml").read_text().partition("#")[0]
    record = table.play("ada", "random")
    assert record.ending == "finished", record.detail
    assert language == "python" or " sees " in "".join(record.logs.values())


@pytest.mark.parametrize("name", OWN_GAMES)
def test_each_starter_opens_with_the_rules_and_comes_with_its_own_form_of_the_kit(name):
    game = choose_game(name)
    for language, kit in LANGUAGES.items():
        files = starter_files(game, language)
        code = content(files[kit.usual_source]).decode()
        assert "$" not in code and all(line in code for line in game.rules_text.splitlines())
        kits = b"".join(content(files[name]) for name in kit.kit_files)
        assert (b"any-game" in kits) == (name != "reversi" and language != "python")


@pytest.mark.parametrize(
    ("code", "is_for_any_game"),
    [
        ("function findBestMove(board, me) {}", False),
        ("function findBestMove(b) {} // not findBestMove(turn) {", False),
        ("const findBestMove = (turn, me) => 0", False),
        ("const findBestMove = search", False),
        ("exports.findBestMove = async function (turn) {}", True),
        ("const findBestMove = turn => 0", True),
    ],
)
def test_the_function_decides_the_form_of_the_kit(code, is_for_any_game):
    kit = describe(write("bot.js", code)).files["kit.js"]
    assert (b"any-game" in content(kit)) == is_for_any_game


def test_an_unchanged_kit_follows_its_bot_from_form_to_form():
    referee("new", "ada", "--language", "js", "--game", "kalah")
    for parameters, is_for_any_game in ("t", True), ("board, me", False):
        write("ada/bot.js", f"function findBestMove({parameters}) {{}}")
        assert (b"any-game" in content(describe(Path("ada")).files["kit.js"])) == is_for_any_game


@needs_program("cc")
@pytest.mark.thorough
@pytest.mark.parametrize("lost", ["kit.h", "kit.c"])
def test_half_of_a_released_kit_fits_the_other_half_of_this_one(table, lost):
    released = ROOT / "tests" / "fixtures" / "format-1-course" / "kits.results" / "snapshots"
    shutil.copytree(next(released.glob("c-*")), "ada", ignore=shutil.ignore_patterns(lost))
    assert (record := table.play("ada")).ending == "finished", record.detail


@needs_program("node")
@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize("game", ["kalah", "reversi:size=6", "reversi:reversed=true"])
def test_a_bot_in_reversis_form_plays_only_on_that_board(table, game):
    referee("new", "ada", "--language", "js")
    write("ada/bot.toml", f'game = "{game}"')
    record = table.play("ada", "random")
    if "reversed" in game:
        assert record.ending == "finished", record.detail
    else:
        assert record.ending == "no_start"
        assert f"in the form for Reversi on 8x8, and the game is {game}." in record.detail


def test_the_python_starter_suits_a_game_with_a_view_of_its_own():
    view = "    def from_wire(self, *_): return TurnView(list, None, [0], 1, 2)\n"
    write("nim.py", f"from referee.games import TurnView\n{(GAMES / 'nim.py').read_text()}{view}")
    referee("new", "ada", "--game", "nim.py:stones=3")
    find_best_move = runpy.run_path("ada/bot.py")["find_best_move"]
    assert find_best_move(make_turn(game="nim.py:stones=3")) == "3"


def test_a_games_own_starter_takes_the_place_of_ours():
    code = (GAMES / "nim.py").read_text() + "\n    starters = Path(__file__).with_name('ours')\n"
    write("nim/nim.py", f"from pathlib import Path\n{code}")
    write("nim/ours/c/bot.c", "// $rules\nconst char *find_best_move(const Turn *turn) {}\n")
    referee("new", "ada", "--game", "./nim", "--language", "c")
    assert re.fullmatch(r"(//.*\n)+const.*\n", Path("ada/bot.c").read_text())
    assert "any-game" in Path("ada/kit.c").read_text()


@pytest.mark.thorough
def test_a_new_game_works_with_the_commands_that_it_prints():
    told = referee("new", "four-square", "--as-game").stdout
    assert "class FourSquare(Game)" in Path("four-square.py").read_text()
    vet, play = (line.split()[1:] for line in told.splitlines()[1:])
    assert "four-square" in referee(*vet, "--games", 20).stdout
    (game,) = referee_json(*play, "--json", "--move-time", 0.2, "--limit", "grace=30")
    assert game["ending"] == "finished"


def test_a_new_game_takes_no_file_and_no_name_that_is_in_use():
    for name in "game", "position", "none", "my_game.py":
        referee("new", name, "--as-game")
        assert choose_game(Path(name).with_suffix(".py")).name == Path(name).stem
    for name, why in ("game", "already exists"), ("hex", "already"), ("3 men", "cannot name"):
        assert why in referee("new", name, "--as-game", status=2).stderr
    assert "Drop" in referee("new", "x", "--as-game", "--language", "c", status=2).stderr
