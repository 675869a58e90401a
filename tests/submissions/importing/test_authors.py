"""Whose a submission is, and whether it was on time."""

import time
from datetime import timedelta
from pathlib import Path

import pytest

from referee.errors import InputError
from referee.files.deadlines import read_deadline
from referee.submissions.authors.mentions import read_body
from referee.submissions.authors.roster import read_roster
from tests.support.classroom import DEADLINE, message
from tests.support.files import FIRST_MOVE, LAST_MOVE, write
from tests.support.imports import authors, files_of, imported, mail, moodle, statuses
from tests.support.machine import needs_unix

ADA, OMAR = ("Ada Kask", "073421"), ("Omar van Dijk", "073422")


def bot(*named, code=FIRST_MOVE):
    tables = ", ".join(f'{{ name = "{name}", id = "{number}" }}' for name, number in named)
    return {"bot.py": code, "bot.toml": f"authors = [{tables}]"}


@pytest.mark.parametrize(
    "body",
    [
        "Hello Dr Quill,\nAuthors: Ada Kask (073421) and Omar van Dijk (073422)\nAda Kask",
        "Ada Kask and Omar van Dijk\n073421, 073422\n\nTel 55512345",
        "1. Ada Kask - 073421 - a@example.org\n2. Omar van Dijk - 073422\n> Eve Berg 099999",
        "My name is Ada Kask, student number 073421. My partner is Omar van Dijk, 073422.",
        "Name: Ada Kask\nID: 073421\nName: Omar van Dijk\nID: 073422\n\nOn Monday E wrote:\n12345",
    ],
)
def test_authors_are_found_in_a_message(body):
    assert [(author.name, author.id) for author in read_body(body).authors] == [ADA, OMAR]


ANN, BOT = "Ann Lee <ann@example.org>", {"bot.py": FIRST_MOVE}
CLASS = "Name,ID,Email\nAnn Lee,201177,ann@example.org\nEve Berg,100000,eve@example.org\n"


@pytest.mark.parametrize(
    ("body", "numbers", "doubt"),
    [
        ("My student number is 201177.", ["201177"], "taken for the student number of Ann Lee"),
        ("201177", ["201177"], "taken for the student number of Ann Lee"),
        ("Name: Ann Lee\n\n201177", ["201177"], "taken for the student number of Ann Lee"),
        ("ann lee 201177", ["201177"], "taken for the student number of ann lee"),
        ("Depth 201177\nAnn Lee", ["201177"], "taken for the student number of Ann Lee"),
        ("It searches 100000 nodes.", [""], "100000 in its text is not taken"),
        ("It searches 100000\nAnn Lee", [""], "100000 in its text is not taken"),
        ("Nodes: 100000\nAnn Lee", [""], "100000 in its text is not taken"),
        ("It is Monte Carlo, 100000 playouts.", [""], "100000 in its text is not taken"),
        ("Ann Lee 201177\n\n100000", ["201177"], "100000 in its text is not taken"),
        ("My partner's number is 100000", ["", "100000"], "taken for a partner's"),
    ],
)
def test_a_number_with_no_name_is_never_taken_in_silence(body, numbers, doubt):
    [entry] = imported(mail(message(ANN, body, BOT))).entries
    assert [author.id for author in entry.authors] == numbers
    [said] = entry.doubts
    assert doubt in said


@pytest.mark.parametrize(
    ("body", "names", "doubts"),
    [
        ("My number is 201177", ["Ann Lee"], 0),
        ("It searches 100000 nodes.", ["Ann Lee"], 1),
        ("My number is 100000", ["Ann Lee"], 1),
        ("Our numbers are 201177 and 100000.", ["Ann Lee", "Eve Berg"], 1),
    ],
)
def test_another_students_number_alone_makes_no_partner(body, names, doubts):
    [entry] = imported(mail(message(ANN, body, BOT)), roster=write("r.csv", CLASS)).entries
    assert [author.name for author in entry.authors] == names
    assert len(entry.doubts) == doubts


def test_a_guess_outlasts_its_message_and_a_bare_number_keeps_the_partner():
    bodies = ("Authors: Ann Lee and Eve Berg", "201177", "Sorry, a bug.")
    sent = [message(ANN, b, BOT, DEADLINE + timedelta(hours=n)) for n, b in enumerate(bodies)]
    outcome = imported(mail(*sent))
    assert authors(outcome) == {"ann-lee+eve-berg": [("Ann Lee", "201177"), ("Eve Berg", "")]}
    assert "201177 in its text is taken" in outcome.entries[0].doubts[0]


def test_a_partner_with_no_name_is_called_by_number():
    sent = [message(who, "Partner: 100000", BOT) for who in (ANN, "Mei Wu <mei@example.org>")]
    doubts = imported(mail(*sent)).entries[1].doubts
    assert "it names 100000, who is an author of another entry" in doubts


def test_a_quick_second_message_keeps_the_partner_and_an_empty_third_is_pointed_out():
    sender, hour = "Ada Kask <a@example.org>", timedelta(hours=1)
    outcome = imported(
        mail(
            message(sender, "Ada Kask 073421\nOmar van Dijk 073422", {"bot.py": FIRST_MOVE}),
            message(sender, "Sorry, a bug.", {"bot.py": LAST_MOVE}, DEADLINE + hour),
            message(sender, "And another.", {}, DEADLINE + 2 * hour),
        )
    )
    assert list(statuses(outcome).values()) == ["superseded", "imported", "not understood"]
    assert authors(outcome) == {"ada-kask+omar-van-dijk": [ADA, OMAR]}
    assert files_of("ada-kask+omar-van-dijk") == {"bot.py": LAST_MOVE}
    assert outcome.entries[0].doubts == ["2.eml is later, but was not understood"]


def test_naming_someone_does_not_take_their_entry_away():
    eve = bot(("Eve Berg", "073421"), ADA, code=LAST_MOVE)
    outcome = imported(moodle("Ada Kask", 2, bot(ADA)) | moodle("Eve Berg", 1, eve))
    assert authors(outcome) == {"ada-kask": [ADA], "eve-berg": [("Eve Berg", "1")]}
    assert "someone else's" in outcome.entries[1].doubts[0]
    assert "handed in Ada Kask_2 separately" in outcome.entries[1].doubts[1]


def test_partners_whose_files_differ_with_no_times_are_pointed_out():
    omar = moodle(OMAR[0], 3, bot(ADA, OMAR, code=LAST_MOVE))
    [entry] = imported(moodle("Ada Kask", 2, bot(ADA, OMAR)) | omar).entries
    assert [author.site_id for author in entry.authors] == ["2", "3"]
    assert "nothing says which is later" in entry.doubts[0]


def test_two_students_of_one_name_stay_two():
    roster = write("r.csv", "Name,ID\nAda Kask,11111\nAda Kask,22222\n")
    second = bot(("Ada Kask", "22222"), code=LAST_MOVE)
    files = moodle("Ada Kask", 1, bot()) | moodle("Ada Kask", 2, second)
    outcome = imported(files, roster=roster)
    assert sorted(authors(outcome).values()) == [[("Ada Kask", "1")], [("Ada Kask", "22222")]]
    [doubt] = outcome.entries[0].doubts
    assert "several students are called Ada Kask" in doubt
    assert "1 in the roster's column Site ID" in doubt
    outcome = imported(
        files, roster=write("r.csv", "Name,ID,Site ID\nAda Kask,11111,1\nAda Kask,22222,")
    )
    assert [(e.authors[0].id, e.doubts) for e in outcome.entries] == [("11111", []), ("22222", [])]


def test_a_partner_who_is_on_the_roster_twice_is_not_called_missing():
    roster = write("r.csv", CLASS + "Eve Berg,100001,berg@example.org")
    [entry] = imported(mail(message(ANN, "Partner: Eve Berg", BOT)), roster=roster).entries
    [doubt] = entry.doubts
    assert "several students are called Eve Berg" in doubt


@pytest.mark.parametrize(
    ("team", "options", "files"),
    [
        ("Group 7", {}, bot(ADA, OMAR)),
        ("Deep Thought", {"teams": True}, bot(ADA, OMAR)),
        ("Deep Thought", {"roster": Path("r.csv")}, bot()),
    ],
)
def test_a_moodle_teams_id_is_no_authors(team, options, files):
    write("r.csv", "Name,ID,Group\nAda Kask,073421,Deep Thought\nOmar van Dijk,073422,Deep Thought")
    [entry] = imported(moodle(team, 9, files), **options).entries
    assert [(a.name, a.id, a.site_id) for a in entry.authors] == [(*ADA, ""), (*OMAR, "")]


def test_no_folder_is_named_for_a_number_or_an_address():
    write("in/073421.py", FIRST_MOVE)
    write("in/omar@example.org.py", FIRST_MOVE)
    assert set(authors(imported("in"))) == {"entry", "entry-2"}


@pytest.mark.parametrize(
    "text",
    [
        "Class list\n\nSurname;First name;Student No.;Notes\nKask;Ada;073421;\n;;;\nTotal;;1;\n",
        'Student,ID,SIS User ID,Section\n  Points Possible,,,\n"Kask, Ada",41,073421,A\n',
        "Identifier,Full name,ID number\nParticipant 41,Ada Kask,'073421\n",
    ],
)
def test_rosters_as_they_are_saved(text):
    [person] = read_roster(write("r.csv", text)).directory.people
    assert (person.name, person.id, person.site_id) == (*ADA, "41" * ("41" in text))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Ada Kask,073421\n", "no header row"),
        ("Name,ID\nAda Kask,7.34E+10\n", "line 2: the spreadsheet shortened"),
        ("Name,ID\nAda Kask,#REF!\n", "line 2: '#REF!' is not a student number"),
        ("Name,ID\nAda Kask,1\nEve Berg,1\n", "line 3: Eve Berg has the same number"),
        ("Name,ID,Partner\nAda Kask,1,Eve\n", "line 2: the partner 'Eve' has no row"),
    ],
)
def test_a_roster_in_doubt_is_refused(text, problem):
    with pytest.raises(InputError, match=problem):
        read_roster(write("r.csv", text))


@needs_unix  # elsewhere, the zone cannot be set
@pytest.mark.parametrize(
    ("text", "last_second"),
    [
        ("2026-11-30", "2026-11-30T23:59:59-05:00"),
        ("2026-11-30 9:00", "2026-11-30T09:00:59-05:00"),
        ("2026-11-30T00:00:00Z", "2026-11-30T00:00:00+00:00"),
        ("2026-07-01 17:00 Europe/Tallinn", "2026-07-01T17:00:59+03:00"),
    ],
)
def test_a_deadline_is_the_end_of_what_is_written(monkeypatch, text, last_second):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5")
        time.tzset()
        deadline = read_deadline(text)
    time.tzset()
    assert deadline.isoformat(timespec="seconds") == last_second


@pytest.mark.parametrize("text", ["01/02/2026", "2026-02-30", "2026-11-30 Mars/Base", ""])
def test_a_deadline_in_doubt_is_refused(text):
    with pytest.raises(ValueError, match="write it like"):
        read_deadline(text)


def test_a_source_without_times_says_so():
    outcome = imported(moodle("Ada Kask", 2, bot()), deadline="1999-01-01")
    assert outcome.entries and "--deadline was not applied" in outcome.notes[0]


def test_a_time_that_only_the_sender_vouches_for_is_pointed_out():
    unstamped = message("Ada Kask <a@example.org>", "", {"bot.py": FIRST_MOVE})
    del unstamped["Received"]
    assert (
        "the Date that the sender set" in imported(mail(unstamped), deadline="2027-01-01").notes[0]
    )
