"""The [course] table, in the commands that play."""

import shlex
import shutil
import socket
import venv
from pathlib import Path

import pytest

from tests.support.commands import referee, referee_json
from tests.support.courses import write_course, write_wheel
from tests.support.files import FIRST_MOVE, write
from tests.support.machine import needs_landlock, needs_program


def endings(results):
    return {game["ending"] for game in referee_json("export", results, "--to", "json")["games"]}


@pytest.mark.thorough
def test_a_forfeit_repeats_after_the_course_has_gone():
    write_course()
    write(
        "class/bob/player.py", "def pick(moves):\n    return moves[0] if len(moves) < 6 else 1 / 0"
    )
    referee("run", "t.toml")
    shutil.rmtree("adapter")
    lines = referee("explain", "t.results", 1).stdout.splitlines()
    for line in lines[-2:]:
        (game,) = referee_json(*shlex.split(line.partition(": referee ")[2]), "--json")
        assert "ZeroDivisionError" in game["detail"]
    assert "adapter, " in referee("replace", "t.results", "bob", "class/ada", status=2).stderr


@pytest.mark.thorough
def test_a_resubmission_and_a_late_entry_get_the_course():
    write_course('format = "round-robin"')
    referee("run", "t.toml")
    write("late/player.py", "def pick(moves):\n    return moves[len(moves) // 2]")
    referee("replace", "t.results", "bob", "late")
    referee("admit", "t.results", "late")
    referee("run", "t.results")
    assert endings("t.results") == {"finished"} and "Verified" in referee("verify", "t.toml").stdout


@pytest.mark.thorough
def test_a_moved_course_resumes_and_a_changed_one_is_named():
    write_course(course='read = ["handout"]')
    referee("run", "t.toml")
    Path("moved").mkdir()
    for name in ("t.toml", "t.results", "class", "handout", "adapter"):
        shutil.move(name, "moved")
    referee("run", "moved/t.toml")
    write("moved/adapter/more.py", "")
    assert "ada has another starter or adapter" in referee("run", "moved/t.toml", status=2).stderr


@pytest.mark.thorough
def test_an_entry_may_have_its_own_adapter_or_none():
    write_course()
    write("plain.py", FIRST_MOVE)
    write("odd/odd.py", "choose = min")
    write(
        "other/a.py",
        "from odd import choose\nfind_best_move = lambda turn: choose(turn.legal_moves)",
    )
    rows = '{bot = "plain.py", adapter = false}, {bot = "odd", adapter = "other"}, "sample"'
    Path("t.toml").write_text(Path("t.toml").read_text().replace('"class/*"', rows))
    referee("run", "t.toml")
    assert endings("t.toml") == {"finished"}
    (game,) = referee_json("play", "odd", "plain.py", "--rules", "t.toml", "--json")
    assert game["ending"] == "finished"
    assert not list(Path("t.results/snapshots").glob("sample*/player.py"))


@pytest.mark.thorough
def test_a_student_starts_from_the_handout_and_hears_of_files_and_packages():
    write_course("openings = false")
    assert "check cy --rules t.toml" in referee("new", "cy", "--rules", "t.toml").stdout
    write("cy/glue.py", "mine = 1")
    write("cy/player.py", "pick = min")
    write(
        "cy/requirements.txt",
        "NumPy>=1\nno_such.thing[x]==2  # why\n-e .\nwin; os_name=='nt'\ngit+https://a.example/b",
    )
    text = " ".join(referee("check", "cy", "--rules", "t.toml").stdout.split())
    assert "the course replaces glue.py" in text and "lacks no_such.thing ok" in text
    assert "cy would survive" in text and "far ahead" not in text


@pytest.mark.thorough
def test_an_entry_that_gets_the_handouts_stub_is_named():
    write_course()
    write("class/cy/my_player.py", "")
    said = referee("check", "t.toml", status=1).stderr
    assert "player.py. These get the handout's: cy" in said


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("adapter/glue.py", "def find_best_move(turn)\n", "glue.py, line 1"),
        ("adapter/glue.py", "def findBestMove(turn): pass", "none of its Python files defines"),
        ("adapter/bot.toml", "comand = []", "Did you mean command?"),
        ("adapter/bot.toml", 'build = ["no-such-make"]', "needs the program no-such-make"),
        ("adapter/glue.py", "import playr\n" + FIRST_MOVE, "No student is blamed"),
        ("requirements.txt", "--no-index\nno-such-package", "could not be installed"),
    ],
)
def test_a_fault_of_the_course_costs_no_student_a_game(name, text, words):
    write_course(course='requirements = "requirements.txt"')
    write("requirements.txt", "")
    write(name, text)
    assert words in referee("run", "t.toml", status=2).stderr
    assert not Path("t.results").exists()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('requirements = "requirments.txt"', "there is nothing at"),
        ('encoding = "baltic"', "should name an encoding"),
        ('encoding = "hex"', "should name an encoding"),
        ('read = ["nowhere"]', "not on this machine"),
        ('read = ["/"]', "holds the folders that bots play in"),
        ('env = {REFEREE_CLOCK = "x"}', "not begin with REFEREE_"),
    ],
)
def test_a_mistake_in_the_table_is_named(line, words):
    write_course(course=line)
    assert words in referee("run", "t.toml", status=2).stderr


NOSY = """
    import os, socket, subprocess, sys
    from pathlib import Path
    from tiny_package import last

    assert Path(os.environ["MODEL"]).read_text() == "weights"
    subprocess.run([sys.executable, "-c", "import tiny_package"], check=True)
    for attempt in (
        Path("RIVAL/class/bob/player.py").read_text,
        Path("RIVAL/t.results/results.sqlite").read_bytes,
        Path("RIVAL/old.results/snapshot.py").read_bytes,
        lambda: Path(os.environ["MODEL"]).write_text("spoilt"),
        lambda: socket.create_connection(ADDRESS, 5),
    ):
        try:
            attempt()
        except PermissionError:
            continue
        raise AssertionError(f"{attempt} worked")
    pick = last
"""


@pytest.mark.thorough
@needs_landlock(4)
def test_a_bot_has_the_packages_and_the_model_and_nothing_else():
    write_course(course='requirements = "r.txt"\nread = ["."]\nenv = {MODEL = "models/small.pt"}')
    write("r.txt", f"--no-index\n./{write_wheel()}")
    write("models/small.pt", "weights")
    write("old.results/snapshot.py", "")
    with socket.create_server(("127.0.0.1", 0)) as server:
        source = NOSY.replace("RIVAL", str(Path.cwd())).replace(
            "ADDRESS", str(server.getsockname())
        )
        write("class/ada/player.py", source)
        told = referee("run", "t.toml").stderr
        assert "Installing" in told and "which holds entries" in told
        assert (
            "Installing"
            not in referee("play", "class/bob", "sample", "--rules", "t.results").stderr
        )
    export = referee_json("export", "t.toml", "--to", "json")
    assert {game["ending"] for game in export["games"]} == {"finished"}, export["games"][0][
        "detail"
    ]
    assert export["runs"][0]["packages"] == {"tiny-package": "1.5"}


@needs_landlock(1)
def test_another_environments_python_runs_and_a_blocked_path_is_named(table):
    venv.create("other", symlinks=True)
    (packages,) = Path("other/lib").glob("python*/site-packages")
    write(
        packages / "mine.py", "print('@ready', flush=True); input(); input(); print('@move resign')"
    )
    manifest = (
        f'command = ["{Path("other/bin/python").absolute()}", "-m", "mine"]\nspeaks = "lines"'
    )
    assert table.play(write("ada/bot.toml", manifest).parent).ending == "resigned"

    model = write("models/big one.pt", "").absolute()
    detail = table.play(table.bot(f"open({str(model)!r})", name="bob")).detail
    assert f"keeps a bot from {model}. If" in detail and "`read` under [course]" in detail
    tool = Path(shutil.copy(shutil.which("true"), "tool")).absolute()
    detail = table.play(write("cy/bot.toml", f'command = ["{tool}"]').parent).detail
    assert f"keeps a bot from {tool}. If" in detail


@pytest.mark.parametrize(
    ("name", "source", "encoding"),
    [
        ("bot.py", "tänu = 1\n" + FIRST_MOVE, "cp1257"),
        ("bot.py", FIRST_MOVE, "utf-16"),
        pytest.param(
            "Bot.java",
            "class Bot { int[] findBestMove(int[][] b, int käik) { "
            "return Kit.legalMoves(b, käik).get(0); } }",
            "cp1252",
            marks=needs_program("javac"),
        ),
    ],
)
@pytest.mark.thorough
def test_source_in_another_encoding_plays_once_that_is_stated(name, source, encoding):
    Path(name).write_bytes(source.encode(encoding))
    (game,) = referee_json("play", name, "sample", "--json")
    assert game["ending"] == "no_start" and f"{name} is not UTF-8: save it as" in game["detail"]
    write("t.toml", f'[course]\nencoding = "{encoding}"\n[limits]\nmove_time = 30')
    (game,) = referee_json("play", name, "sample", "--rules", "t.toml", "--json")
    assert game["ending"] == "finished", game["detail"]
