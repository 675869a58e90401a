import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.entries.locate import Locator
from referee.entries.options import with_options
from referee.errors import InputError
from tests.support.commands import referee
from tests.support.files import FIRST_MOVE, write
from tests.support.strategies import REVERSI

SCALARS = st.booleans() | st.integers(-(2**63), 2**63) | st.floats()  # TOML has inf and nan
TEXTS = st.text(max_size=8) | st.sampled_from(["4", "true", "a,b=1", " a", "{", "1e3"])
VALUES = st.recursive(
    SCALARS | TEXTS, lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=4
)


def options_in(text):
    return Locator(REVERSI, Path()).find_one(text).options


@given(st.dictionaries(TEXTS | st.just("depth"), VALUES, max_size=3))
def test_any_options_read_back_as_they_were(options):
    assert repr(options_in(with_options("sample", options))) == repr(options)


def test_plain_ones_stay_plain():
    assert (
        with_options("reference", {"depth": 4, "search": "minimax"})
        == "reference:depth=4,search=minimax"
    )


@pytest.mark.parametrize("text", ["{depth: 4}", '{"a": 1' + "0" * 30 + "}", '{"a":' + "[" * 5000])
def test_bad_json_is_refused(text):
    with pytest.raises(InputError, match="cannot be used"):
        options_in(f"sample:{text}")


@pytest.mark.thorough
def test_the_command_of_a_forfeit_repeats_it_with_a_list_among_the_options():
    write(
        "ada.py",
        """
        def find_best_move(turn):
            assert turn.options.get("weights") != [1, 2], "these weights"
            return turn.legal_moves[0]
        """,
    )
    write("bob.py", FIRST_MOVE)
    write("t.toml", 'entries = [{ bot = "ada.py", options = { weights = [1, 2] } }, "bob.py"]')
    referee("run", "t.toml")
    command = referee("explain", "t.toml", 1).stdout.rpartition("again: referee ")[2]
    assert "these weights" in referee(*shlex.split(command)).stdout
