"""A later deadline for one student."""

from pathlib import Path

import pytest

from referee.errors import InputError
from tests.support.classroom import zipped
from tests.support.commands import referee
from tests.support.files import write
from tests.support.imports import contents, doubts, each_its_own, imported, statuses

CLASS = """
Name,ID,Email,Username,Partner
Mia Oakes,073421,mia@example.org,moakes,
Tom Reed,073422,tom@example.org,treed,Eve Lund
Eve Lund,073423,eve@example.org,elund,
Kim Park,073424,kim@example.org,kpark,
Kim Park,073425,park@example.org,kpark2,
"""


def attempts(**days):
    return each_its_own(*(f"Lab_{u}_attempt_2026-11-{d}-10-00-00_bot.py" for u, d in days.items()))


def first_import(files, *extensions, deadline="2026-11-20"):
    return imported(files, deadline=deadline, roster=write("r.csv", CLASS), extensions=extensions)


def playing():
    return sorted(path.name for path in Path("out/bots").iterdir())


@pytest.mark.parametrize("who", ["oakes, mia", "73421", "Mia@example.org", "moakes"])
def test_it_is_for_one_student(who):
    outcome = first_import(attempts(moakes=22, treed=22), f"{who}=2026-11-22")
    assert list(statuses(outcome).values()) == ["imported", "late"]
    assert "Mia Oakes has an extension, up to 2026-11-22 23:59:59" in outcome.notes[1]


def test_it_covers_a_partner_and_has_an_end():
    outcome = first_import(attempts(moakes=23, treed=22), "elund=2026-11-22", "moakes=2026-11-22")
    assert playing() == ["eve-lund+tom-reed"]
    assert outcome.submissions[0].reason.endswith("too late, even with its extension")


def test_later_imports_keep_both_until_they_are_taken_back():
    first_import(attempts(kpark=19), "Mia Oakes = 2026-11-22")
    Path("new.zip").write_bytes(zipped(attempts(moakes=22, treed=22)))
    assert "The deadline is an earlier import's" in imported("new.zip").notes[1]
    assert playing() == ["kim-park", "mia-oakes"]
    referee("import", "new.zip", "--into", "out", "--extend", "moakes=none", status=1)
    assert playing() == ["kim-park"]
    imported("new.zip", deadline="none")
    assert playing() == ["eve-lund+tom-reed", "kim-park", "mia-oakes"]


def test_an_older_download_does_not_replace_work_from_an_extension():
    first_import(attempts(treed=19, moakes=22), "moakes=2026-11-22")
    assert "which is later" in imported(attempts(moakes=19)).changes[0]


def test_for_canvas_it_admits_what_is_marked_late():
    files = each_its_own("oakesmia_LATE_41_900_bot.py", "reedtom_LATE_42_901_bot.py")
    outcome = imported(files, deadline="2026-11-20", extensions=["41=2026-11-22"])
    assert list(statuses(outcome).values()) == ["imported", "late"]
    assert "Canvas does not say how late" in doubts(outcome)[0]


@pytest.mark.parametrize(
    ("extension", "deadline", "problem"),
    [
        ("Mia Oaks=2026-11-22", "2026-11-20", "nor on the roster. Did you mean Mia Oakes?"),
        ("Kim Park=2026-11-22", "2026-11-20", "fits 2 students. Give one of these: 073424, 073425"),
        ("Mia Oakes 2026-11-22", "2026-11-20", "Write it like"),
        ("moakes=Friday", "2026-11-20", "--extend 'Friday' is not understood"),
        ("moakes=2026-11-19", "2026-11-20", "is before the deadline"),
        ("moakes=2026-11-22", None, "Give --deadline too"),
    ],
)
def test_one_in_doubt_is_refused_and_changes_nothing(extension, deadline, problem):
    imported(attempts(moakes=19))
    before = contents("out"), Path("out/.import.json").read_text()
    with pytest.raises(InputError, match=problem):
        first_import(attempts(treed=19), extension, deadline=deadline)
    assert (contents("out"), Path("out/.import.json").read_text()) == before
