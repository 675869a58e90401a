from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.arena.spec import Program
from referee.entries.display_names import Names, entry_names
from referee.entries.entry import Author, Entry
from tests.support.commands import referee
from tests.support.files import FIRST_MOVE, write

JURI = Author("Jüri Tõnu", "7342", "juri@example.org")


def entry(entry_id, name="", authors=(JURI,)):
    return Entry(entry_id, name or entry_id, "", Program(), {}, authors, True, Path())


@pytest.mark.parametrize(
    ("entry_id", "name", "public", "anonymous"),
    [
        ("juri-tonu", "Deep Disc 2000", "Deep Disc 2000", "Deep Disc 2000"),
        ("juri-tonu", "", "juri-tonu", "Entry 1"),
        ("a", "TonuBot", "TonuBot", "Entry 1"),
        ("b073421", "", "Entry 1", "Entry 1"),
        ("x1", "Flip (7342)", "Flip", "Flip"),
        ("x1", "Flip by me@example.org", "Flip by", "Flip by"),
        ("Ada L_123_assignsubmission_file_", "", "Ada L", "Entry 1"),
    ],
)
def test_what_the_class_sees(entry_id, name, public, anonymous):
    shown = [entry_names([entry(entry_id, name)], names)[entry_id] for names in Names]
    assert shown == [name or entry_id, public, anonymous]


NAMES = st.sampled_from(["a", "b", "123456", "654321", "a (b)", "Entry 2", "Entry", "a 2"])


@given(st.dictionaries(NAMES, NAMES), st.sampled_from(Names))
def test_no_two_entries_look_alike(chosen, names):
    shown = entry_names([entry(*pair, authors=()) for pair in chosen.items()], names)
    assert len(set(shown.values())) == len(chosen) and all(shown.values())


def test_a_run_shows_no_number_or_output_and_can_hide_authors():
    write("class/ada-073421/bot.py", FIRST_MOVE)
    write("class/ada-073421/bot.toml", 'authors = [{name = "Ada Lovelace", id = "073421"}]')
    write("class/bob.py", "raise ValueError('rude words')")
    shown = referee("run", "class").stdout
    assert "Lovelace" in shown and "073421" not in shown and "rude" not in shown
    assert "ada" not in referee("watch", "class", "--hide-authors").stdout.lower()
