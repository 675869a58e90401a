"""What is inside one submission."""

import io
import re
import stat
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import py7zr
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.errors import InputError
from referee.submissions import archives
from referee.submissions.importing.rewrite_bot_file import toml_value
from referee.views.import_report import import_text
from tests.support.classroom import tarred, zipped
from tests.support.files import BROKEN, FIRST_MOVE, LAST_MOVE, write
from tests.support.imports import authors, doubts, files_of, imported, moodle, statuses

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


def seven_zipped(files, **options):
    data = io.BytesIO()
    filters = None if options else [{"id": py7zr.FILTER_LZMA2, "preset": 0}]
    with py7zr.SevenZipFile(data, "w", filters=filters, **options) as archive:
        for name, content in files.items():
            archive.writestr(content, name)
    return data.getvalue()


def from_windows(files, encoding):
    """A zip whose names are in a code page, with no flag to say so."""
    stand_ins = {name: re.sub("[^ -~]", "~", name) for name in files}
    data = zipped({stand_ins[name]: content for name, content in files.items()})
    for name, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), name.encode(encoding))
    return data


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
        ({"a.tgz": tarred(BOT | {".zeros": bytes(3 << 20)})}, "expand past the limit"),
        ({"a.zip": zipped({f"{n}.py": "" for n in range(5001)})}, "limit of 5,000 files"),
        (nested(5), "nested more than the limit of 4"),
        ({"a.zip": b"not a zip"}, "damaged"),
        ({"a.tgz": tarred(BOT)[:-30]}, "damaged"),
        ({"a.7z": seven_zipped(BOT)[:-30]}, "damaged"),
        ({"a.7z": re.sub(b"(?s)(?<=^.{45}).", b"#", seven_zipped(BOT))}, "damaged"),
        ({"a.7z": seven_zipped(BOT | {"zeros": bytes(3 << 19)})}, "unpacks to more than the limit"),
        ({"a.7z": seven_zipped(BOT | {".zeros": bytes(3 << 20)})}, "expand past the limit"),
        ({"a.7z": seven_zipped(nested(4))}, "nested more than the limit of 4"),
        (BOT | {"bot.py/inner.py": ""}, "cannot be written"),
        ({"a.rar": b"Rar!"}, "Only zip, tar and 7z"),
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
        (
            {
                "a.7z": seven_zipped(
                    {"t/ö.txt": "ö", "t/e": "", "t/.x": "x", "t/bot.py": FIRST_MOVE}
                )
            },
            BOT | {"ö.txt": "ö", "e": ""},
        ),
        ({"bot.py.txt": FIRST_MOVE}, BOT),
        ({"v1.zip": zipped({"bot.py": LAST_MOVE}), "v10.zip": zipped(BOT)}, BOT),
        ({"a/b/bot.py": FIRST_MOVE, "a/b/bot.toml": "", "a/notes.txt": ""}, BOT),
        ({"lab/bot.py": BROKEN}, {"bot.py": BROKEN}),
    ],
)
def test_repairs(files, wanted):
    assert statuses(imported(moodle("Ada Kask", 2, files))) == {"Ada Kask_2": "repaired"}
    assert files_of("ada-kask") == wanted


def test_a_7z_that_cannot_be_opened_says_why(monkeypatch):
    locked = moodle("Eve", 1, {"a.7z": seven_zipped(BOT, password="x")}) | moodle("Ada", 2, BOT)
    assert imported(locked).submissions[0].reason == "a.7z is locked with a password"
    monkeypatch.setitem(sys.modules, "py7zr", None)
    outcome = imported(locked)
    assert "pip install '.[7z]'" in outcome.submissions[0].reason and outcome.entries


@pytest.mark.parametrize("encoding", ["cp775", "cp850"])
def test_names_from_windows_are_read_as_stated_or_pointed_out(encoding):
    inner = from_windows({"Töö/bot.py": FIRST_MOVE, "Töö/mõte.py": ""}, encoding)
    harmless = from_windows({"Töö/bot.py": LAST_MOVE}, encoding)
    files = {"Jüri Tõnu/bot.py": BROKEN, "Ada/a.zip": inner, "Eve/a.zip": harmless}
    Path("class.zip").write_bytes(from_windows(files, encoding))
    first, second = (doubt for doubt in doubts(imported("class.zip")) if "--encoding" in doubt)
    assert "wrong in Jüri T" in first and "wrong in m" in second
    for options in ({"encoding": encoding}, {}):  # it is remembered
        outcome = imported("class.zip", **options)
        assert [("Jüri Tõnu", "")] in authors(outcome).values() and not doubts(outcome)
        assert set(files_of("ada")) == {"bot.py", "mõte.py"}
        assert {path.name for path in Path("out/bots").iterdir()} == {"ada", "eve", "juri-tonu"}


@pytest.mark.parametrize("encoding", ["cp9999", "utf-16", "hex", ""])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(InputError, match="is not an encoding of file names"):
        imported(moodle("Ada", 2, BOT), encoding=encoding)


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


def test_canvas_puts_its_mark_before_the_first_dot():
    code = f"{FIRST_MOVE}# weights.v2.txt\n"
    imported({"kaskada_41_900_bot-1.py": code, "kaskada_41_901_weights-1.v2.txt": "1"})
    assert set(files_of("kaskada")) == {"bot.py", "weights.v2.txt"}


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
