"""No guess makes one student of two."""

from datetime import timedelta
from pathlib import Path

import pytest

from tests.support.classroom import DEADLINE, message
from tests.support.files import FIRST_MOVE, LAST_MOVE, write
from tests.support.imports import (
    authors,
    doubts,
    each_its_own,
    files_of,
    imported,
    mail,
    moodle,
    numbered_bot,
)

CLASS = "Name,ID\nMia Oakes,073421\nMia Lund,073422\nTom Reed,073423\n"


@pytest.mark.parametrize("has_roster", [False, True])
@pytest.mark.parametrize(
    ("form", "said"),
    [
        ("{name}_20261130.py", "Taken for a date"),
        ("{name}_2026112{n}.py", "Taken for a date"),
        ("{name} CS10123.py", "CS10123 goes with different names"),
        ("{name} {id} CS10123.py", "CS10123 goes with different names"),
        ("{id}_CS10123.py", "CS10123 goes with different names"),
        ("{name} course@example.org.py", "course@example.org goes with different names"),
        ("{squashed}_20261130_1200_bot.py", "20261130 goes with different names"),
    ],
)
def test_what_a_whole_class_has_in_its_file_names_is_no_ones(form, said, has_roster):
    students = [line.split(",") for line in CLASS.splitlines()[1:]]
    paths = [
        form.format(name=name, id=id_, n=n, squashed=name.replace(" ", "").lower())
        for n, (name, id_) in enumerate(students)
    ]
    outcome = imported(each_its_own(*paths), roster=write("r.csv", CLASS) if has_roster else None)
    numbers = [[id_] if has_roster or "{id}" in form else [""] for _, id_ in students]
    assert [[author.id for author in entry.authors] for entry in outcome.entries] == numbers
    assert any(said in note for note in outcome.notes)


def test_numbers_that_begin_with_a_year_stay_numbers_and_a_later_date_plays():
    paths = ("Mia Oakes 20261130.py", "Tom Reed 20264471.py")
    assert authors(imported(each_its_own(*paths)))["mia-oakes"] == [("Mia Oakes", "20261130")]
    imported(each_its_own("Eve_20261129.py", "Eve_20261130.py"))
    assert files_of("eve") == {"Eve_20261130.py": numbered_bot(1)}


@pytest.mark.parametrize(
    ("paths", "roster", "said"),
    [
        (["Mia Oakes 073423.py", "Tom Reed.py"], CLASS, "gives 073423 to Tom Reed"),
        (["Ada & Eve.py", "Ada & Mei.py"], "", "Ada is also named in Ada & Eve.py"),
        (["bot.py", "bot (1).py"], "", "does not say whose it is"),
    ],
)
def test_files_that_may_be_two_students_stay_two(paths, roster, said):
    outcome = imported(each_its_own(*paths), roster=write("r.csv", roster) if roster else None)
    assert len(outcome.entries) == 2
    assert said in doubts(outcome)[0]


def test_a_shared_first_name_and_a_copied_number_make_no_one_student():
    for number, name in enumerate(["Mia Lund", "Mia Oakes"]):
        write(f"in/{name}/bot.py", numbered_bot(number))
        write(f"in/{name}/bot.toml", f'authors = [{{ name = "{name}", id = "073421" }}]')
    assert len(imported("in").entries) == 2
    assert authors(imported("in", roster=write("r.csv", CLASS))) == {
        "mia-lund": [("Mia Lund", "073422")],
        "mia-oakes": [("Mia Oakes", "073421")],
    }


def test_a_placeholder_for_a_number_in_gradescope_joins_no_one():
    facts = "submission_{0}:\n  :submitters:\n  - :name: {1}\n    :sid: TBD\n"
    metadata = {"submission_metadata.yml": facts.format(0, "Ada") + facts.format(1, "Eve")}
    outcome = imported(metadata | each_its_own("submission_0/bot.py", "submission_1/bot.py"))
    assert authors(outcome) == {"ada": [("Ada", "")], "eve": [("Eve", "")]}


@pytest.mark.parametrize("sender", ["Kai Berg <help@example.org>", "help@example.org"])
def test_one_address_may_forward_a_class(sender):
    bodies = ("Mia Oakes 073421", "Tom Reed 073423")
    sent = [message(sender, body, {"bot.py": numbered_bot(n)}) for n, body in enumerate(bodies)]
    assert set(authors(imported(mail(*sent)))) == {"mia-oakes", "tom-reed"}


def test_a_partner_whom_a_later_message_drops_is_pointed_out():
    sent = [
        message("Ann Lee <a@example.org>", body, {"bot.py": FIRST_MOVE}, DEADLINE + timedelta(n))
        for n, body in enumerate(["Authors: Ann Lee and Eve Berg", "Author: Ann Lee"])
    ]
    [doubt] = doubts(imported(mail(*sent)))
    assert doubt.startswith("Eve Berg is named in 0.eml")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"Mia Oakes CS10123.py": FIRST_MOVE}, {"Tom Reed CS10123.py": LAST_MOVE}),
        (moodle("Mia Oakes", 7, {"bot.py": FIRST_MOVE}), {"reedtom_7_900_bot.py": LAST_MOVE}),
    ],
    ids=["course code", "two sites"],
)
def test_a_later_import_gives_no_one_anothers_folder(first, second):
    imported(first)
    imported(second)
    assert list(files_of("mia-oakes").values()) == [FIRST_MOVE]
    assert len(list(Path("out/bots").iterdir())) == 2
