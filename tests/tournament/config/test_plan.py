from pathlib import Path

import pytest

from referee.errors import InputError
from referee.tournament.config.plan import Overrides, plan_tournament
from tests.support.files import FIRST_MOVE, ROOT, write, write_class

TWO = 'entries = ["sample", "random"]\n'


def plan(target, **overrides):
    return plan_tournament(Path(target), Overrides(**overrides))


def ids(target):
    return [entry.id for entry in plan(target).entries]


def test_the_course_file_shows_the_defaults():
    shown = plan(ROOT / "tournaments" / "course.toml").settings
    assert shown == plan(write("Reversi contest.toml", TWO)).settings
    assert (shown.prizes, shown.limits.move_time, shown.extra_pairs) == ((15, 10, 5), 1.0, 3)


def test_a_folder_enters_sources_and_sub_folders_and_lists_the_rest():
    for name in [
        "ada.py",
        "bob/bot.py",
        "notes.pdf",
        ".hidden.py",
        "__MACOSX/a.py",
        "env/pyvenv.cfg",
    ]:
        write(f"class/{name}", FIRST_MOVE)
    assert ids("class") == ["ada", "bob"]
    assert plan("class").notes == ("Skipped, as not bots: .hidden.py, __MACOSX, env, notes.pdf",)


def test_a_folder_uses_the_one_tournament_file_in_it():
    write_class("class", 3)
    write("class/rules.toml", 'entries = ["*", "sample"]\nseed = 4')
    write("class/rules.results/logs/1.txt", "")
    assert ids("class") == ["bot00", "bot01", "bot02", "sample"]
    assert (plan("class").settings.seed, plan("class", seed=0).settings.seed) == (4, 0)


def test_a_listed_bot_takes_the_place_of_its_match_in_a_pattern():
    write_class("all", 2)
    write(
        "t.toml",
        """
        entries = [
            "all/*", "reference:depth=2",
            { bot = "all/bot00.py", name = "Ada", authors = ["Ada L."], prize = false },
        ]
        """,
    )
    entries = plan("t.toml").entries
    assert [(e.id, e.name, e.prize) for e in entries] == [
        ("bot01", "bot01", True),
        ("reference", "reference:depth=2", False),
        ("bot00", "Ada", False),
    ]
    assert (entries[1].options, entries[2].authors[0].name) == ({"depth": 2}, "Ada L.")


def test_ids_that_clash_are_made_unique():
    for name in ["Ada.py", "ada/bot.py", "ada-2.py"]:
        write(f"class/{name}", FIRST_MOVE)
    assert ids("class") == ["Ada", "ada-3", "ada-2"]


def test_a_bare_name_is_the_built_in_with_a_warning():
    write("sample/bot.py", FIRST_MOVE)
    found = plan(write("t.toml", 'entries = ["sample", "./sample"]'))
    assert [entry.built_in for entry in found.entries] == [True, False]
    assert "write ./sample" in found.notes[0]


def test_a_colon_in_a_path_is_not_options():
    write("C:\\ada.py", FIRST_MOVE)
    found = plan(write("t.toml", "entries = ['C:\\ada.py', 'C:\\ada.py:depth=2']"))
    assert [entry.options for entry in found.entries] == [{}, {"depth": 2}]


def test_a_file_saved_by_notepad():
    Path("t.toml").write_bytes(b"\xef\xbb\xbf" + TWO.replace("\n", "\r\n").encode())
    assert ids("t.toml") == ["sample", "random"]


def test_a_link_out_of_an_entry_is_that_entrys_problem():
    write_class("class", 2)
    write("class/eve/bot.py", FIRST_MOVE)
    Path("class/eve/rival.py").symlink_to("../bot00.py")
    assert "rival.py is a link" in plan("class").entries[2].program.problem


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "t.toml: `entries` is missing"),
        ('entries = ["sample"]', "has 1 bot, and this needs at least 2"),
        ('entries = ["sample", "refrence"]', "t.toml, entry 2: .* Did you mean reference?"),
        ('entries = ["sample", "none/*"]', r"none/\* matches no bot"),
        ('entries = ["sample", "reference:4"]', "options are written like reference:depth=4"),
        (
            'entries = ["sample", {bot = "random", nmae = "x"}]',
            r"entries\[2\].nmae`. Did you mean name",
        ),
        (TWO + "# seeed = 1\nseeed = 1", "t.toml, line 3: unknown key `seeed`. Did you mean seed?"),
        (TWO + "move_time = 2", r"It belongs under \[limits\]"),
        (TWO + "[limits]\nseed = 2", "line 3: .* Move it to the top"),
        (TWO + "[limits]\nmove_time = -1", "line 3: `limits.move_time` is -1: should be greater"),
        (TWO + "[limits]\nmove_time = nan", "should be a finite number"),
        (TWO + "[limits]\nmove_time = true", "should be a number"),
        (TWO + "[limits]\nmove_time = 0,5", "Write a decimal point"),
        (TWO + "[limits]\nmove_time = 1s", "without a unit"),
        (TWO + "name = \u201cCup\u201d", "straight quotes"),
        (TWO + "match = 3", "should be a table"),
        (TWO + "format = 'knock-out'", "Did you mean knockout?"),
        (TWO + "game = 'reversy'", "t.toml: There is no game .* Did you mean reversi?"),
        (TWO + "openings = 'none.txt'", "none.txt cannot be read"),
        pytest.param(TWO + "x = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param(TWO + "#" * 2**20, "larger than the limit", id="large"),
    ],
)
def test_a_wrong_file_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        plan(write("t.toml", text))
