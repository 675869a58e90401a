"""What works in another way on each operating system. scripts/try-setups runs these under Wine."""

import sys
from pathlib import Path

import psutil
import pytest

from tests.support.commands import REFEREE, eventually, press_ctrl_c, referee, referee_json, start
from tests.support.files import FIRST_MOVE, ROOT, write
from tests.support.machine import is_gone, needs_program
from tests.support.table import TEN_EMPTIES

# It never moves, and says that it is thinking in the one way that any sandbox allows.
THINKER = """
    import subprocess, sys, time
    def find_best_move(turn):
        subprocess.run([sys.executable, "-c", "import time; time.sleep(600)", "thinking"])
"""


def family_once_a_bot_thinks(run):
    assert run.poll() is None, run.stdout.read()
    try:
        family = psutil.Process(run.pid).children(recursive=True)
        return any("thinking" in process.cmdline() for process in family) and family
    except psutil.Error:
        return None


@pytest.mark.thorough
@pytest.mark.parametrize("through_a_script", [False, True], ids=["directly", "through a script"])
def test_ctrl_c_says_how_to_resume_and_leaves_no_bot(through_a_script):
    write("class/ada.py", THINKER)
    write("class/bob.py", FIRST_MOVE)
    script = write(
        "script.py",
        f"""
        import sys
        sys.path.append({str(ROOT / "scripts")!r})
        import environment
        environment.PYTHON = sys.executable
        environment.hand_over("-m", "referee", *sys.argv[1:])
        """,
    )
    program = [sys.executable, script] if through_a_script else REFEREE
    with start(*program, "run", "class", "--trust", "--move-time", 300, "--jobs", 2) as run:
        try:
            family = eventually(lambda: family_once_a_bot_thinks(run), timeout=200)
            press_ctrl_c(run)
            output = run.communicate(timeout=60)[0]
        finally:
            run.kill()
    assert "To go on: referee run class.results --trust" in output and "Traceback" not in output
    assert run.returncode == 130
    eventually(lambda: all(map(is_gone, family)))
    assert not referee_json("export", "class", "--to", "json")["games"], "no bot is blamed"


@needs_program("cc")
def test_the_c_kit_is_built_and_found(table):
    """On Windows, the compiler adds .exe to the program's name."""
    referee("new", "ada", "--language", "c")
    record = table.play(Path("ada"), opening=TEN_EMPTIES)
    assert record.ending == "finished", record.detail
