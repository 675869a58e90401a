import os
import shutil
import stat
import subprocess
from pathlib import Path

import pytest

from referee.files.writing import Drafts, write_whole
from tests.support.commands import referee
from tests.support.files import ROOT, write
from tests.support.machine import needs_namespaces, small_disk

RESULTS = ROOT / "tests" / "fixtures" / "format-1-course" / "knockout-finished.results"


def test_no_file_changes_unless_all_are_written():
    def failing():
        yield "half"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), Drafts() as drafts:
        drafts.add(write("a", "old"), "new")
        drafts.add(Path("b"), failing())
    assert {file.name: file.read_text() for file in Path().iterdir()} == {"a": "old"}


@pytest.mark.only_on("linux", "darwin")
def test_a_link_stays_a_link_and_a_private_file_stays_private():
    write("real", "old").chmod(0o600)
    Path("link").symlink_to("real")
    write_whole(Path("link"), "new")
    assert Path("link").is_symlink() and Path("real").read_text() == "new"
    assert stat.S_IMODE(Path("real").stat().st_mode) == 0o600


@pytest.mark.only_on("linux", "darwin")
def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    with subprocess.Popen(["cat", "pipe"], stdout=subprocess.PIPE) as reader:
        write_whole(Path("pipe"), "text")
        assert reader.stdout.read() == b"text"


def test_a_missing_folder_is_named_without_the_draft():
    told = referee("export", RESULTS, "--to", "csv", "--out", "nowhere/a.csv", status=2).stderr
    assert told.startswith(f"{Path('nowhere/a.csv')}: No such file")


@pytest.mark.thorough
@needs_namespaces
def test_a_full_disk_leaves_every_earlier_file_as_it_was(tmp_path):
    results, disk = shutil.copytree(RESULTS, "cup.results"), tmp_path / "disk"
    exports = [
        ("export", results, "--to", "json", "--out", disk / "cup.json"),
        ("export", results, "--to", "html", "--out", disk / "site"),
    ]
    new = [("points", results, "--out", disk / "points.csv"), ("new", disk / "ada")]
    with small_disk(disk) as (prefix, set_full):

        def listing():
            script = f"find '{disk}' -type f ! -name filler -exec cksum {{}} + | sort"
            return subprocess.check_output([*prefix, "sh", "-c", script])

        for command in exports:
            referee(*command, prefix=prefix)
        before = listing()
        set_full(True)
        for command in (*exports, *new):
            assert "No space left" in referee(*command, prefix=prefix, status=3).stderr
        assert listing() == before != b""
        set_full(False)
        for command in new:
            referee(*command, prefix=prefix)
