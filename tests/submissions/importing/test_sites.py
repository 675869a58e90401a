"""The shapes of the downloads, beyond those that a whole class is written in."""

from pathlib import Path

import pytest

from referee.marking.gradebook.fill_points import fill, read_gradebook
from referee.tournament.points import Earner
from tests.support.files import FIRST_MOVE, LAST_MOVE, write
from tests.support.imports import (
    authors,
    doubts,
    each_its_own,
    files_of,
    imported,
    moodle,
    numbered_bot,
    statuses,
)

NAMES = ("Anne-Marie Kask", "Tom Reed", "Eve Lund", "Raj Moss-Hill")
GROUPS = ("Lab-1", "Lab-1", "Deep Thought", "Deep Thought")


def worksheet(groups=("",) * 4):
    rows = [f"Participant {100 + n},{NAMES[n]},Submitted,{groups[n]},,20.00\n" for n in range(4)]
    return write("r.csv", "Identifier,Full name,Status,Group,Grade,Maximum Grade\n" + "".join(rows))


def participants(*labels, bots=range(9)):
    folders = [moodle(x, 100 + n, {"bot.py": numbered_bot(bots[n])}) for n, x in enumerate(labels)]
    return {path: data for folder in folders for path, data in folder.items()}


def copies(names=NAMES):
    return participants(*map("-".join, zip(GROUPS, names, strict=True)), bots=(0, 0, 1, 1))


@pytest.mark.parametrize("roster", ["groups", "ids", "names", None])
def test_moodle_3_has_a_copy_for_each_member(roster):
    path = worksheet(GROUPS if roster == "groups" else ("",) * 4)
    if roster == "names":
        write(path, "Name,Email\n" + "".join(f"{x},{x[0]}@example.org\n" for x in NAMES))
    outcome = imported(copies(), roster=roster and path)
    assert list(authors(outcome).values()) == [
        [(NAMES[0], "100"), (NAMES[1], "101")],
        [(NAMES[2], "102"), (NAMES[3], "103")],
    ]
    assert len(doubts(outcome)) == (0 if roster else 2)


def test_anonymous_copies_are_named_for_their_group():
    assert authors(imported(copies(["Osaleja"] * 4))) == {
        "lab-1": [("Unnamed", "100"), ("Unnamed", "101")],
        "deep-thought": [("Unnamed", "102"), ("Unnamed", "103")],
    }


@pytest.mark.parametrize(
    "labels", [("Team-Red", "Team-Blue"), ("Anne-Marie Kask", "Anne-Marie Berg", "Tom Reed")]
)
def test_other_identical_submissions_stay_apart_and_are_pointed_out(labels):
    outcome = imported(participants(*labels, bots=(0, 0, 1)))
    assert len(outcome.entries) == len(labels)
    assert any(f"the same files as {labels[0]}_100" in doubt for doubt in doubts(outcome))


def test_copies_that_were_taken_for_four_teams_become_two_entries():
    labels = [f"{group}-{name}" for group, name in zip(GROUPS, NAMES, strict=True)]
    imported(participants(*labels), teams=True)
    assert len(list(Path("out/bots").iterdir())) == 4
    imported(copies(), roster=worksheet(GROUPS))
    assert len(list(Path("out/bots").iterdir())) == len(list(Path("out/aside").iterdir())) == 2


@pytest.mark.parametrize(
    "label", ["Reed Tom__treed3ATexample.org_", "treed3 Tom Reed", "Tom Reed 073423", "Tom Reed 3"]
)
def test_a_digit_in_a_name_makes_no_team_of_a_student_on_the_roster(label):
    outcome = imported(moodle(label, 101, {"bot.py": FIRST_MOVE}), roster=worksheet())
    assert authors(outcome) == {"tom-reed": [("Tom Reed", "101")]}
    earner = Earner(outcome.entries[0].authors[0], "tom-reed", 15)
    [student] = fill(read_gradebook(Path("r.csv"), None), [earner]).points
    assert student.name == "Tom Reed"


def test_an_id_that_the_roster_gives_to_another_student_is_pointed_out():
    outcome = imported(moodle("Eve Lund", 101, {"bot.py": FIRST_MOVE}), roster=worksheet())
    assert doubts(outcome) == ["Eve Lund is taken to be Tom Reed, who has 101 on the roster"]


def test_a_groups_id_that_equals_a_participants_is_not_that_student():
    outcome = imported(moodle("Group 7", 101, {"bot.py": FIRST_MOVE}), roster=worksheet())
    assert authors(outcome) == {"group-7": []}


@pytest.mark.parametrize("ending", ["/bot.py", "_bot.py"])
def test_moodles_default_group_has_no_id(ending):
    files = {f"Vaikimisi grupp_assignsubmission_file{ending}": LAST_MOVE} | participants("Team 1")
    roster = write("r.csv", "Name,Group\nEve Lund,Vaikimisi grupp\nTom Reed,Team 1")
    assert set(authors(imported(files, roster=roster))) == {"eve-lund", "tom-reed"}
    assert files_of("eve-lund") == {"bot.py": LAST_MOVE}


@pytest.mark.parametrize("word", ["Participant", "Teilnehmerin", "Người tham gia"])
def test_anonymous_marking_names_entries_by_id(word):
    outcome = imported(participants(word, word, word))
    assert authors(outcome) == {f"participant-{n}": [("Unnamed", str(n))] for n in (100, 101, 102)}
    assert not doubts(outcome)


@pytest.mark.parametrize("joint", ["/", " - "])
@pytest.mark.parametrize(
    "times",
    [
        ("Nov 2, 2026 1205 AM", "Nov 2, 2026 105 PM", "Nov 2, 2026 905 PM"),
        ("2 November, 2026 0005", "2 November, 2026 1305", "2 November, 2026 2105"),
        ("30 oct. 2026 0h05", "2 novembre 2026 13h05", "1 décembre 2026 21h05"),
        ("3 mrt 2026 0005", "2 de noviembre de 2026 1305", "1. Dez. 2026 2105"),
    ],
)
def test_brightspace_has_a_folder_or_a_prefix_for_each_attempt(joint, times):
    paths = [f"41-900 - Mia Oakes - {time}{joint}bot.py" for time in times]
    others = {
        f"42-900 - 073423 - Tom Reed - {times[0]}{joint}a - b.py": LAST_MOVE,
        "index.html": "",
    }
    outcome = imported(each_its_own(*paths) | others, deadline="2026-11-02 17:00 Pacific/Fiji")
    assert list(statuses(outcome).values()) == ["superseded", "imported", "late", "imported"]
    assert authors(outcome)["tom-reed"] == [("Tom Reed", "073423")]
    assert files_of("mia-oakes") == {"bot.py": numbered_bot(1)}
    assert files_of("tom-reed") == {"a - b.py": LAST_MOVE}


def test_a_time_in_an_unknown_language_is_not_guessed():
    paths = [f"41-900 - Mia Oakes - {day} elokuuta 2026 2105/bot.py" for day in (2, 3)]
    said = doubts(imported(each_its_own(*paths), deadline="2026-11-02"))
    assert "no time that can be read" in said[0] and "nothing says which is later" in said[1]


@pytest.mark.parametrize("attempt", ["attempt", "poging", "Versuch", "försök", "尝试"])
def test_blackboard_has_files_and_a_receipt_for_each_attempt(attempt):
    mia, tom = (f"Lab_3_{who}_{attempt}_2026-11-02-10-00-00" for who in ("m_oakes", "treed"))
    receipt = (
        "Name: Mia Oakes (m_oakes)\r\nAssignment: Lab_3\r\n\r\nFiles:\r\n"
        f"\tOriginal filename: mõte.py \r\tFilename: {mia}_m-f5te.py \r\n"
    )
    files = {
        f"{mia}.txt": receipt,
        f"{mia}_bot.py": FIRST_MOVE,
        f"{mia}_m-f5te.py": "",
        f"{tom}_bot.py": LAST_MOVE,
        f"{tom}_notes.txt": "",
        f"Lab_3_treed_{attempt}_2026-11-03-10-00-00_bot.py": FIRST_MOVE,
        f"Lab_3_elund_{attempt}_2026-11-02-10-00-00.txt": "Name: Eve Lund (elund)",
    }
    outcome = imported(files, deadline="2026-11-02")
    assert list(statuses(outcome).values()) == ["repaired", "imported", "late", "not understood"]
    assert authors(outcome) == {
        "mia-oakes": [("Mia Oakes", "m_oakes")],
        "treed": [("treed", "treed")],
    }
    assert set(files_of("mia-oakes")) == {"bot.py", "mõte.py"}
    assert set(files_of("treed")) == {"bot.py", "notes.txt"}
    roster = write("r.csv", "Last Name,First Name,Username,Student ID\nReed,Tom,TReed,073423")
    assert authors(imported(files, roster=roster))["treed"] == [("Tom Reed", "073423")]


@pytest.mark.parametrize(
    "roster",
    [
        "Name,ID,github_username\nAnn Lee,073421,Ann-Lee\nKim Lee,073422,@lee\n",
        '"identifier","github_username","github_id","name"\n'
        '"Lee, Ann (073421)","ann-lee","501","annie"\n"073422","lee","502","Kim Lee"\n'
        '"new@example.org","","",""\n',
    ],
    ids=["own", "classroom's"],
)
def test_clones_are_matched_by_github_username(roster):
    for number, user in enumerate(["ann-lee", "lee", "lee-ann"]):
        write(f"in/lab-3-submissions/lab-3-{user}/bot.py", numbered_bot(number))
    for options in ({"roster": write("r.csv", roster)}, {}):
        outcome = imported("in", **options)
        assert authors(outcome) == {
            "ann-lee": [("Ann Lee", "073421")],
            "kim-lee": [("Kim Lee", "073422")],
            "lee-ann": [("lee-ann", "lee-ann")],
        }
        assert doubts(outcome) == ["lee-ann was not found on the roster"]


def test_a_teams_clone_is_matched_and_keeps_the_folder_that_it_had_without_a_roster():
    files = each_its_own("lab-deep-thought/bot.py", "lab-emoss/bot.py")
    imported(files)
    roster = "identifier,github_username,group_name\n"
    roster += "Ann Lee,al,Deep Thought\nTom Reed,tr,Deep Thought\nEve Moss,emoss,\n"
    assert authors(imported(files, roster=write("r.csv", roster))) == {
        "lab-deep-thought": [("Ann Lee", ""), ("Tom Reed", "")],
        "lab-emoss": [("Eve Moss", "emoss")],
    }


def test_the_roster_says_who_shares_moodles_default_group():
    roster = write("r.csv", "Name,ID,Team\nAda,11,Default group\nEve,22,Default group")
    outcome = imported(moodle("Default group", "", {"bot.py": FIRST_MOVE}), roster=roster)
    assert list(authors(outcome).values()) == [[("Ada", "11"), ("Eve", "22")]]
