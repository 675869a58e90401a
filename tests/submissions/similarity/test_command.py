import json
import random
import re
import runpy
import shutil
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from types import GeneratorType

import pytest

from referee import make_turn
from referee.cli.commands.course.similar import similar
from referee.entries.languages.base import KITS_FOLDER
from referee.errors import InputError
from referee.submissions.similarity import ranking
from referee.submissions.similarity.quiz import Answers
from tests.support.commands import referee
from tests.support.files import BROKEN, FIRST_MOVE, ROOT, write, write_class

FIXTURES = ROOT / "tests" / "fixtures" / "similar"
# The built-in reference thinks for as long as it may.
QUICK = 'entries = ["{}"]\n[limits]\nmove_time = 0.1\ngrace = 30\n'


def ask_here(bench, entries, positions, executor, on_progress):
    """Spares 200 sandboxed games. The next test asks its bots through the arena."""
    answers = []
    for entry in entries:
        answers.append(its := Answers())
        if entry.built_in:
            continue
        main = entry.source / "bot.py" if entry.source.is_dir() else entry.source
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(main.parent)
            think = runpy.run_path(str(main))["find_best_move"]
        for number, history in enumerate(positions):
            random.seed(f"{entry.id} {number}")
            turn = make_turn(" ".join(history.moves))
            turn.time_left = partial(next, chain(repeat(1.0, 200), repeat(0.0)))
            move = think(turn)
            move = list(move)[-1] if isinstance(move, GeneratorType) else move
            its.moves[number] = move if isinstance(move, str) else bench.game.move_text(move)
            assert its.moves[number] in history.legal
    return answers


@pytest.mark.thorough
def test_three_disguised_copies_are_the_top_three_pairs(monkeypatch, capsys):
    monkeypatch.setattr(ranking, "ask_all", ask_here)
    shutil.copytree(FIXTURES / "class", "class")
    assert len(list(Path("class").iterdir())) >= 20
    for name in ("renamed", "reordered", "recommented"):
        shutil.copy(FIXTURES / "copies" / f"{name}.py", "class")
    target = write("class.toml", QUICK.format("class/*"))
    similar(target, positions=8, as_json=True)
    found = json.loads(capsys.readouterr().out)
    top, fourth = found["pairs"][:3], found["pairs"][3]
    assert {tuple(pair["entries"]) for pair in top} == {
        ("alder", "renamed"),
        ("hazel", "reordered"),
        ("fir", "recommented"),
    }
    assert top[-1]["score"] > 2 * fourth["score"]
    assert all(pair["moves"]["same"] == 8 and pair["moves"]["unusual"] for pair in top)
    page = Path(found["report"]).read_text(encoding="utf-8")
    assert (
        "<mark>def alphabeta(" in page and "<mark>def think(" in page and 'class="better"' in page
    )


def test_earlier_years_are_compared_with_this_class_and_not_with_each_other(monkeypatch, capsys):
    monkeypatch.setattr(ranking, "ask_all", ask_here)
    places = {
        "now/ada.py": "copies/renamed.py",
        "now/eve.py": "class/oak.py",
        "2024/bots/ada.py": "class/alder.py",
        "2024/bots/mei.py": "class/hazel.py",
        "2025/bots/ada.py": "class/hazel.py",
    }
    for place, fixture in places.items():
        write(place, (FIXTURES / fixture).read_text("utf-8"))
    write("2024/tournament.toml", 'entries = ["bots/*"]')
    years = [Path("2024"), Path("2025/bots"), Path("2024/bots")]
    similar(Path("now"), against=years, positions=8, top=500, as_json=True)
    found = json.loads(capsys.readouterr().out)
    assert (found["entries"], found["earlier_entries"]) == (2, 3)
    top = found["pairs"][0]
    assert top["entries"] == ["ada", "ada (2024)"] and top["moves"]["same"] == 8
    assert {pair["entries"][0] for pair in found["pairs"]} <= {"ada", "eve"}


def test_a_copy_that_several_share_with_earlier_years_is_not_common_code(capsys):
    for place in (*(f"now/{n}.py" for n in range(3)), *(f"old/{n}.py" for n in range(4))):
        write(place, (FIXTURES / "class" / "oak.py").read_text("utf-8"))
    similar(Path("now"), against=[Path("old")], source_only=True, top=500, as_json=True)
    pairs = json.loads(capsys.readouterr().out)["pairs"]
    assert sum(pair["score"] > 90 for pair in pairs) == 3 + 3 * 4


@pytest.mark.thorough
def test_plain_and_broken_bots_are_noted_and_not_suspected():
    for name in ("a", "b"):
        write(f"class/first_{name}.py", f"{FIRST_MOVE}# {name}")
        shutil.copytree(KITS_FOLDER / "reversi" / "python", f"class/kit_{name}")
        shutil.copytree(ROOT / "bots" / "any" / "random", f"class/dice_{name}")
        write(f"class/dice_{name}/mine.py", f"{name} = 1")
    write("class/broken.py", BROKEN)
    write("class/crash.py", "def find_best_move(turn):\n    return 1 / 0\n")
    done = referee("similar", write("class/class.toml", QUICK.format("*")), "--positions", 8)
    rows = re.findall(r"(?m)^ *\d+ +(\w+) .*? (\d+) +\d+% +(\d) of 8", done.stdout)
    assert rows and all(int(score) < 20 for _, score, _ in rows)
    assert all(int(same) < 6 for entry, _, same in rows if entry.startswith("dice"))
    assert "broken: did not start, so no moves were compared." in done.stdout
    assert "crash: crashed, so no moves were compared." in done.stdout
    assert "first_a, first_b: mostly plays the first legal move" in done.stdout
    assert "kit_a, kit_b: mostly plays the starter kit's move" in done.stdout
    assert "not a ruling" in done.stdout
    assert "13 bots for 8 moves each" in done.stderr
    assert Path("class/class.similar.html").is_file()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"out": Path("class/report.py")}, "ends in .html"),
        ({"out": Path("nowhere/report.html")}, "There is no folder nowhere"),
        ({"out": Path("class/ada/report.html")}, "part of the entry ada"),
        ({"starter": [Path("handout")]}, "handout does not exist"),
        ({"against": [Path("1999")]}, "--against: 1999 does not exist"),
        ({"against": [Path("class")]}, "no bots but this class's"),
        ({"starter": [Path("kit.zip")]}, "no source in a known language"),
    ],
)
def test_bad_paths_are_refused_before_any_work(arguments, message):
    write_class("class", 2)
    write("class/ada/bot.py", FIRST_MOVE)
    write("kit.zip", "")
    with pytest.raises(InputError, match=message):
        similar(Path("class"), **arguments)


def test_a_courses_handout_is_discounted_and_its_notebooks_and_encoding_are_read(capsys):
    own = (ROOT / "referee/text.py").read_text("utf-8")
    handout = (ROOT / "referee/tournament/results/checksums.py").read_text("utf-8")
    write("handout/player.py", handout)
    write("class/ada/player.py", handout + "pick = min")
    write("class/bob/player.py", handout + "pick = max")
    write("class/eve/mine.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": own}]}))
    write("class/mei/mine.py", "").write_text(own, "utf-16")
    write("t.toml", 'entries = ["class/*"]\n[course]\nstarter = "handout"\nencoding = "utf-16"')
    similar(Path("t.toml"), source_only=True, as_json=True)
    first, *others = json.loads(capsys.readouterr().out)["pairs"]
    assert first["entries"] in (["eve", "mei"], ["mei", "eve"]) and first["score"] > 90
    assert all(pair["score"] < 10 for pair in others)
