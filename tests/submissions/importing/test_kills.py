"""An import is stopped before each of its changes to the disk in turn. The next must be right."""

import os
import shutil
import sys
import warnings
from itertools import count
from pathlib import Path

import pytest

from referee.errors import InputError
from referee.submissions.importing.workspace import open_workspace
from tests.support.classroom import zipped
from tests.support.files import BROKEN, FIRST_MOVE, LAST_MOVE, write
from tests.support.imports import contents, imported, moodle
from tests.support.machine import needs_unix

STOPPED, CHANGES = 9, ("os.rename", "os.mkdir", "os.remove", "os.rmdir")


def download(code, *names):
    folders = [moodle(name, ord(name[0]), {"bot.py": f"{code}# {name}"}) for name in names]
    return {path: data for folder in folders for path, data in folder.items()}


def kill():
    os._exit(STOPPED)


def press_ctrl_c():
    raise KeyboardInterrupt


def import_until(step, stop, source):
    """In a fork. Returns whether it was stopped before it could end."""
    with warnings.catch_warnings(action="ignore"):  # the child uses none of pytest's threads
        child = os.fork()
    if child:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, STOPPED)
        return status == STOPPED
    steps, status = count(), 1

    def before(event, arguments):
        is_change = event in CHANGES or (event == "open" and arguments[2] & os.O_WRONLY)
        if is_change and next(steps) == step:
            stop()

    try:
        sys.addaudithook(before)
        imported(source)
        status = 0
    except KeyboardInterrupt:
        status = STOPPED
    finally:
        os._exit(status)


@pytest.fixture
def second_import():
    """It updates Ada, keeps a repair of Eve, withdraws Mei, adds Raj, and leaves Tom removed."""
    roster = write("r.csv", "Name,Partner\nAda,\nEve,\nMei,\nRaj,\nTom,\n")
    imported(download(FIRST_MOVE, "Ada", "Eve", "Mei", "Tom"), roster=roster)
    write("out/bots/eve/bot.py", BROKEN)
    write("out/aside/eve/bot.py", "# held back before")
    shutil.rmtree("out/bots/tom")
    imported(download(FIRST_MOVE, "Tom"), roster=write("r.csv", "Name,Partner\nAda,Mei\nMei,"))
    Path("new.zip").write_bytes(zipped(download(LAST_MOVE, "Ada", "Eve", "Mei", "Raj")))
    Path("out").rename("before")


def from_the_start():
    shutil.rmtree("out", ignore_errors=True)
    if Path("before").exists():
        shutil.copytree("before", "out")


def every_stop(stop):
    for step in count():
        from_the_start()
        if not import_until(step, stop, "new.zip"):
            assert step > 15
            return
        yield step


def state():
    return contents("out"), Path("out/.import.json").read_text()


@needs_unix
@pytest.mark.parametrize(("stop", "is_second"), [(kill, False), (kill, True), (press_ctrl_c, True)])
@pytest.mark.thorough
def test_the_next_import_ends_as_if_nothing_had_happened(request, stop, is_second):
    if is_second:
        request.getfixturevalue("second_import")
    else:
        Path("new.zip").write_bytes(zipped(download(FIRST_MOVE, "Ada", "Eve")))
    from_the_start()
    changes, wanted = imported("new.zip").changes, state()
    assert [change.split()[0] for change in changes] == (
        ["Updated", "Kept", "Added", "Moved", "Kept"] if is_second else []
    )
    for step in every_stop(stop):
        assert stop is kill or Path("out/bots/ada/bot.py").exists(), step
        said = imported("new.zip").changes
        assert state() == wanted, step
        assert {c for c in said if "your changes" in c or "removed" in c} <= set(changes), step
        assert not Path("out/.importing").exists()


@pytest.mark.thorough
@needs_unix
def test_a_student_whom_the_next_source_lacks_is_not_lost(second_import):
    Path("other.zip").write_bytes(zipped(download(FIRST_MOVE, "Zoe")))
    gaps = 0
    for _ in every_stop(kill):
        if not Path("out/bots/ada").exists():
            gaps += 1
            imported("other.zip")
            assert Path("out/bots/ada/bot.py").read_text() == f"{FIRST_MOVE}# Ada"
    assert gaps


def test_two_imports_do_not_share_a_folder():
    with open_workspace(Path("out")), pytest.raises(InputError, match="Another import"):
        imported(download(FIRST_MOVE, "Ada"))
