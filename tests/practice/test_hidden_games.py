"""A student's commands in a hidden game."""

import html
import re
import shlex
from pathlib import Path

import pytest

from referee import make_turn
from referee.entries.game_files import choose_game
from referee.entries.languages import LANGUAGES
from referee.entries.snapshots import content
from referee.entries.starters import starter_files
from referee.errors import InputError
from tests.support.commands import referee, referee_json
from tests.support.files import ROOT, write
from tests.support.machine import needs_program

HIGH_CARD = ROOT / "tests" / "support" / "games" / "high_card.py"
RULES = "--game", HIGH_CARD, "--move-time", 30
TOOLS = {"c": "cc", "cpp": "c++", "java": "javac", "javascript": "node", "rust": "rustc"}
# Its last words depend on every deal so far, and on its seed.
CRASHES = """
import random
cards = []

def find_best_move(turn):
    cards.append(turn.view["card"])
    if len(cards) == 3:
        raise ValueError(f"<{' '.join(cards + turn.moves)} {random.random()}>")
    return random.choice(turn.legal_moves)
"""
REMEMBERS = """
mine = []

def find_best_move(turn):
    assert turn.moves == mine
    mine.append("low")
    return "low"
"""


def assert_it_repeats(report):
    last_words = re.search(r"ValueError: <[\w .]+>", report)[0]
    command = re.search(r"referee (play [^\n<]*--events[^\n<]*)", report)[1]
    assert last_words in referee(*shlex.split(command.replace("YOUR_BOT", "ada.py"))).stdout


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_shows_the_view_and_no_secret(language):
    files = starter_files(choose_game(HIGH_CARD), language)
    code = content(files[LANGUAGES[language].usual_source]).decode()
    assert re.search(r"(?m)^\W+(turn\.view|view\.card) +\S", code)
    assert len(re.findall(r"\b(ace|deuce|trey|cater|cinque)\b", code)) == 1
    assert "turn.position" not in code and "$" not in code


@pytest.mark.thorough
@pytest.mark.parametrize(
    "language",
    ["python", *(pytest.param(name, marks=needs_program(tool)) for name, tool in TOOLS.items())],
)
def test_a_new_bot_reads_its_view(language):
    referee("new", "ada", "--game", HIGH_CARD, "--language", language)
    answer = referee_json("ask", "ada", *RULES, "--opening", '"ace trey" low', "--json")
    assert answer["move"] in ("low", "high") and re.search("south sees .*trey", answer["output"])


def test_a_turn_for_a_students_own_tests_has_no_secret():
    turn = make_turn('"ace trey" high low "deuce cater" low', game=HIGH_CARD)
    assert (turn.view, turn.moves, turn.guess()) == ({"card": "cater"}, ["low"], None)


@pytest.mark.thorough
def test_check_passes_a_bot_that_remembers_the_game():
    said = referee("check", write("ada.py", REMEMBERS), *RULES).stdout
    assert "the first move" in said and "FAIL" not in said


@pytest.mark.thorough
def test_checks_command_repeats_a_crash():
    assert_it_repeats(referee("check", write("ada.py", CRASHES), *RULES, status=1).stdout)


@pytest.mark.thorough
def test_explains_command_repeats_a_crash_in_a_later_game():
    referee("play", write("ada.py", CRASHES), "sample", *RULES, "--games", 4, "--out", "games")
    assert_it_repeats(referee("explain", "games", 4).stdout)


@pytest.mark.thorough
def test_the_command_in_a_students_feedback_repeats_a_crash():
    write("ada.py", CRASHES)
    referee("grade", write("class/ada.py", CRASHES).parent, *RULES)
    (page,) = Path("class.grades/feedback").glob("ada*")
    assert_it_repeats(html.unescape(page.read_text(encoding="utf-8")))


def test_a_built_in_bot_with_nothing_to_search_is_not_studied():
    assert "has no `guess`" in referee("study", "reference", "--game", HIGH_CARD, status=2).stderr


def test_an_engine_of_another_game_is_refused():
    write("ada/bot.toml", 'command = ["python", "-c", ""]\nspeaks = "gtp"')
    assert '"gtp" cannot play' in referee("ask", "ada", *RULES, status=1).stdout


@pytest.mark.parametrize("moves", ["up", '"start z9 walls"'])
def test_a_move_in_place_of_an_unlisted_event_is_refused_with_an_example(moves):
    with pytest.raises(InputError, match='Chance moves there, with an event like "start '):
        make_turn(moves, game="tron")
