"""Every command that `explain` or a feedback page prints gives the forfeit that it is for."""

import html
import json
import re
import shlex
from pathlib import Path

import pytest

from referee.arena.verdicts import WHAT_IT_DID
from tests.support.commands import referee, referee_json
from tests.support.files import write

# Each fails only with its option, under the tournament's limits, and in the middle of a game.
BOT = """
    import gc, time, zmq

    def find_best_move(turn):
        if len(turn.moves) >= turn.options.get("at", [99])[0]:
            {}
        return turn.legal_moves[0]
"""
OWN_SOCKET = "next(each for each in gc.get_objects() if isinstance(each, zmq.Socket))"
FAULTS = {
    "timeout": "time.sleep(0.8)",
    "illegal_move": "return 'd4'",
    "crash": "1 / 0",
    "resigned": "return 'resign'",
    "protocol": f"gc.unfreeze(); {OWN_SOCKET}.send(b'nonsense')",
    "limit": "open('hoard', 'wb').write(b'x' * (40 << 20)); time.sleep(0.3)",
    "no_start": "]",
}
LIMITS = "[limits]\nmove_time = 0.5\nscratch_mb = 8\n"


def commands_in(text):
    return [shlex.split(command) for command in re.findall(r"referee (play [^<\n]*)", text)]


def test_there_is_a_bot_for_each_kind_of_forfeit():
    assert set(FAULTS) == set(WHAT_IT_DID)


@pytest.mark.parametrize("ending", FAULTS)
@pytest.mark.thorough
def test_each_command_repeats_its_forfeit(ending):
    write("ada.py", BOT.format(FAULTS[ending]))
    entry = '{bot = "ada.py", options = {at = [20]}}'
    write("t.toml", f"entries = [{entry}]\n{LIMITS}[grade]\npairs = 1")
    referee("grade", "t.toml")
    page = Path("t.grades/feedback/ada.html").read_text("utf-8")
    on_page = commands_in(html.unescape(page).replace("YOUR_BOT", "ada.py"))
    explained = commands_in(referee("explain", "t.grades", 1).stdout)
    (first, *_) = referee_json("export", "t.grades", "--to", "json")["games"]
    assert explained == commands_in("\n".join(first["repeat"]))
    assert on_page and len(on_page) == len(explained)
    for command in (*on_page, *explained):
        (game,) = referee_json(*command, "--json")
        assert (game["ending"], game[game["fault"]][:3]) == (ending, "ada"), command
        assert len(game["opening"] + game["moves"]) in (0, 20, 21)


@pytest.mark.thorough
def test_a_page_has_each_distinct_fault_and_none_is_hidden_by_a_private_benchmark():
    source = """
        def find_best_move(turn):
            if turn.moves[:2] == ["d3", "c3"] and turn.me == 2 or len(turn.moves) == 40:
                return {}[turn.me] if turn.me == 2 else 1 / 0
            return turn.legal_moves[0]
    """
    write("ada.py", source)
    write("secret.py", "def find_best_move(turn): return turn.legal_moves[0]")
    grade = '[grade]\npairs = 1\nbenchmarks = ["secret.py"]\n[limits]\nmove_time = 30'
    referee("grade", write("t.toml", f'entries = ["ada.py"]\n{grade}'))
    page = html.unescape(Path("t.grades/feedback/ada.html").read_text("utf-8"))
    faults = re.findall(r'(?s)<section class="card forfeit">.*?</section>', page)
    assert len(faults) == 2
    for fault in faults:
        error = re.search(r"\w+Error", fault)[0]
        for command in commands_in(fault.replace("YOUR_BOT", "ada.py")) or pytest.fail(fault):
            assert error in json.dumps(referee_json(*command, "--json"))
