"""What is inside one submission."""

import io
import stat
import tarfile
import tomllib
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.course.importing import archives
from referee.course.importing.rewrite_bot_file import toml_value
from referee.errors import InputError
from referee.views.import_report import import_text
from tests.support.classroom import tarred, zipped
from tests.support.files import BROKEN, FIRST_MOVE, LAST_MOVE, write
from tests.support.imports import files_of, imported, moodle, statuses

BOT = {"bot.py": FIRST_MOVE}


def zip_with_link():
    link = zipfile.ZipInfo("bot.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({link: "../other.py"})


def tar_with_link():
    data, link = io.BytesIO(), tarfile.TarInfo("bot.py")
    link.type, link.linkname = tarfile.LNKTYPE, "other.py"
    with tarfile.open(fileobj=data, mode="w") as archive:
        archive.addfile(link)
    return data.getvalue()


def nested(depth):
    return {"a.zip": zipped(nested(depth - 1))} if depth else BOT


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"../bot.py": FIRST_MOVE}, "leaves its folder"),
        ({"a.zip": zipped({"..\\..\\bot.py": FIRST_MOVE})}, "leaves its folder"),
        ({"a.zip": zipped({"C:/bot.py": FIRST_MOVE})}, "leaves its folder"),
        ({"a.tgz": tarred({"/bot.py": FIRST_MOVE})}, "leaves its folder"),
        ({"a.zip": zip_with_link()}, "is a link"),
        ({"a.tar": tar_with_link()}, "is a link"),
        ({"a.zip": zipped(BOT | {"zeros": bytes(2 << 20)})}, "unpacks to more than the limit"),
        ({"a.tgz": tarred(BOT | {".zeros": bytes(3 << 20)})}, "tar files hold more than"),
        ({"a.zip": zipped({f"{n}.py": "" for n in range(5001)})}, "limit of 5,000 files"),
        (nested(5), "nested more than the limit of 4"),
        ({"a.zip": b"not a zip"}, "damaged"),
        ({"a.tgz": tarred(BOT)[:-30]}, "damaged"),
        (BOT | {"bot.py/inner.py": ""}, "cannot be written"),
        ({"a.rar": b"Rar!"}, "Only zip and tar"),
        ({"bot.ipynb": "{}"}, "saved as a .py"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_submission_is_refused_and_the_others_go_on(monkeypatch, files, reason):
    monkeypatch.setattr(archives, "MAX_ENTRY_BYTES", 1 << 20)
    monkeypatch.setattr(archives, "MAX_TAR_BYTES", 2 << 20)
    outcome = imported(moodle("Eve Berg", 1, files) | moodle("Ada Kask", 2, BOT))
    assert statuses(outcome) == {"Eve Berg_1": "not understood", "Ada Kask_2": "imported"}
    assert reason in outcome.submissions[0].reason
    assert [path.as_posix() for path in Path().rglob("*.py")] == ["out/bots/ada-kask/bot.py"]


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        (nested(4), BOT),
        ({"a.zip": zipped({"lab\\bot.py": FIRST_MOVE}), "README.md": ""}, BOT | {"README.md": ""}),
        (BOT | {"pyvenv.cfg": "", "bin/python": "", "lib/six.py": ""}, BOT),
        ({"bot.py.txt": FIRST_MOVE}, BOT),
        ({"v1.zip": zipped({"bot.py": LAST_MOVE}), "v10.zip": zipped(BOT)}, BOT),
        ({"a/b/bot.py": FIRST_MOVE, "a/b/bot.toml": "", "a/notes.txt": ""}, BOT),
        ({"lab/bot.py": BROKEN}, {"bot.py": BROKEN}),
    ],
)
def test_repairs(files, wanted):
    assert statuses(imported(moodle("Ada Kask", 2, files))) == {"Ada Kask_2": "repaired"}
    assert files_of("ada-kask") == wanted


def test_a_link_in_a_folder_is_not_followed_and_an_empty_folder_is_reported():
    write("in/ada.py", FIRST_MOVE)
    Path("in/eve.py").symlink_to("ada.py")
    Path("in/omar").mkdir()
    assert statuses(imported("in")) == {
        "ada.py": "imported",
        "eve.py": "not understood",
        "omar/": "not understood",
    }


def test_two_bots_that_are_not_numbered_are_left_for_the_instructor():
    [entry] = imported(moodle("Ada Kask", 2, {"a.py": FIRST_MOVE, "b.py": LAST_MOVE})).entries
    assert "a.py and b.py each define" in entry.doubts[0]


def test_canvas_names_are_undone_except_those_that_the_code_uses():
    code = f"{FIRST_MOVE}# weights-1.txt weights-2.txt\n"
    names = {"bot-3.py": code, "weights-1.txt": "1", "weights-2.txt": "2", "book-2.txt": "b"}
    outcome = imported(
        {f"kaskada_41_90{n}_{name}": data for n, (name, data) in enumerate(names.items())}
        | {"anon_x7Yq2_950_bot.py": FIRST_MOVE, "bergeve_42_link.html": ""}
    )
    assert list(statuses(outcome).values()) == ["repaired", "imported", "not understood"]
    assert set(files_of("kaskada")) == {"bot.py", "weights-1.txt", "weights-2.txt", "book.txt"}
    assert files_of("entry") == BOT


def test_a_students_own_keys_are_kept_and_a_wrong_one_is_reported():
    own = 'name = "Deep"\ncommand = ["./a"]\ncolour = 1\nauthors = ["Ada Kask"]\n[options]\nd = 6\n'
    [entry] = imported(moodle("Ada Kask", 2, {"bot.toml": own})).entries
    assert "`colour`" in entry.doubts[0]
    assert files_of("ada-kask") == {"bot.toml.submitted": own}
    assert tomllib.loads(Path("out/bots/ada-kask/bot.toml").read_text()) == {
        "name": "Deep",
        "command": ["./a"],
        "authors": [{"name": "Ada Kask", "id": "2", "site_id": "2"}],
        "options": {"d": 6},
    }


@given(
    st.recursive(
        st.text() | st.integers() | st.booleans() | st.floats(allow_nan=False),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=4,
    )
)
def test_any_option_is_written_as_it_was_read(value):
    assert tomllib.loads(f"key = {toml_value(value)}") == {"key": value}


def test_names_stay_text_in_the_report():
    assert "\x1b" not in import_text(imported(moodle("Eve\x1b[2J", 1, {"\x1b[0m.pdf": ""})))


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.zip", zipped(BOT)[:50], "Download it again"),
        ("a.pdf", b"%PDF", "is not a Moodle"),
        ("a.zip", zipped({}), "no submissions"),
        ("a.zip", zipped({"a_export/submission_1/bot.py": ""}), "no submission_metadata.yml"),
        ("a.zip", zipped({"submission_metadata.yml": "[" * 1000}), "nested more than"),
    ],
    ids=lambda _: "",
)
def test_a_source_that_cannot_be_read_leaves_nothing(name, data, message):
    Path(name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        imported(name)
    assert not Path("out").exists()
