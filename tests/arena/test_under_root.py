"""Root's bots are other users."""

import tempfile
from pathlib import Path

import pytest

from tests.support.commands import referee, referee_json
from tests.support.files import write
from tests.support.machine import needs_landlock, needs_namespaces, needs_program, needs_root
from tests.support.table import ONE_MOVE_TO_WIN

pytestmark = [needs_root, needs_landlock(1)]
# What Docker leaves to root.
IN_A_CONTAINER = [
    "setpriv",
    "--bounding-set=-all,+chown,+dac_override,+fowner,+fsetid,+kill,+setgid,+setuid,+setpcap",
]


@needs_namespaces
def test_without_landlock_a_bot_has_no_more_rights_than_any_other_user(table, monkeypatch):
    monkeypatch.setenv("REFEREE_DISABLE", "landlock")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        results = write(Path(folder, "results.json"), "whole")
        write(Path(folder, "secret"), "").chmod(0o600)
        move = f"""
            import multiprocessing, numpy
            multiprocessing.Manager().dict()
            open("own", "w").write(open("{results}").read())
            for path, mode in (("results.json", "w"), ("new", "w"), ("secret", "r")):
                try: open("{folder}/" + path, mode)
                except PermissionError: print("refused")
            print(open("/proc/self/status").read().partition("CapPrm:")[2].split()[0])
            return "c5"
        """
        record = table.play(table.bot(move), opening=ONE_MOVE_TO_WIN)
        assert record.logs["black"].split()[-4:] == ["refused"] * 3 + ["0" * 16], record.detail
        assert results.read_text() == "whole"


def test_no_student_is_blamed_for_a_folder_that_only_root_can_enter(monkeypatch, tmp_path):
    monkeypatch.setenv("REFEREE_DISABLE", "landlock,namespaces")
    write("closed/lib/runtime", "").parents[1].chmod(0o700)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path / "closed/lib"))
    assert "chmod o+x /" in " ".join(referee("play", "sample", "random", status=3).stderr.split())


@pytest.mark.thorough
@needs_program("setpriv")
def test_root_in_a_container_confines_bots():
    held = referee_json("doctor", "--json", prefix=IN_A_CONTAINER)["protections"]
    assert all(held.values())
