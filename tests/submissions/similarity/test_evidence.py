"""The two kinds of evidence, with no bot running."""

import random
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from rich.console import Console

from referee.games import find_game
from referee.practice.new import new_bot
from referee.submissions.similarity.agreement import Agreement
from referee.submissions.similarity.quiz import draw_positions
from referee.submissions.similarity.ranking import Similarities
from referee.tournament.config.plan import Overrides, plan_tournament
from referee.views.html.similarity import similarity_page
from referee.views.similarity import findings_json
from referee.views.terminal.instructor.similarity import print_ranking
from tests.support.files import FIRST_MOVE, ROOT, write

FIXTURES = ROOT / "tests" / "fixtures" / "similar"
OAK = (FIXTURES / "class" / "oak.py").read_text(encoding="utf-8")
POSITIONS = draw_positions(find_game("reversi"), 1, 24)


def findings(target="class", starters=()):
    plan = plan_tournament(Path(target), Overrides())
    return Similarities(plan, starters, lambda *_: None).findings(top=50)


def scores(**how):
    return {
        tuple(pair["entries"]): pair["score"] for pair in findings_json(findings(**how))["pairs"]
    }


def test_source_alone_finds_every_disguise_and_all_three_at_once():
    for part in ("class", "languages", "copies"):
        shutil.copytree(FIXTURES / part, "class", dirs_exist_ok=True)
    ranked = scores()
    assert set(list(ranked)[:4]) == {
        ("alder", "renamed"),
        ("hazel", "reordered"),
        ("fir", "recommented"),
        ("all_three", "juniper"),
    }
    fourth, fifth = list(ranked.values())[3:5]
    assert fourth > 2 * fifth


@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize(
    ("bot", "file", "name"),
    [("upas", "Bot.java", "alpha"), ("willow", "bot.c", "side"), ("yew", "bot.js", "ring")],
)
def test_other_languages_are_compared(bot, file, name):
    shutil.copytree(FIXTURES / "languages", "class")
    code = Path("class", bot, file).read_text(encoding="utf-8")
    write(f"class/zed/{file}", code.replace(name, "mine").replace(";\n", "; /* so */\n\n"))
    assert next(iter(scores().items())) == ((bot, "zed"), 100)


def test_untouched_kits_are_not_alike():
    for language in ("python", "java", "c", "javascript"):
        for name in ("a", "b"):
            new_bot(Path(f"class/{language}_{name}"), language, None, None)
    assert scores() == {}


@pytest.mark.thorough
def test_a_handout_is_discounted_if_named_or_widely_held():
    for number in range(3):
        write(f"class/bot{number}.py", f"{OAK}# {number}")
    assert scores()["bot0", "bot1"] == 100
    assert scores(starters=[write("handout.py", OAK)]) == {}
    for number in range(3, 6):
        write(f"class/bot{number}.py", f"{OAK}# {number}")
    assert ("bot0", "bot1") not in scores()
    assert "most of its code is in over 5 entries" in dict(findings().notes)["bot0"]


@pytest.mark.thorough
def test_identical_entries_come_first_however_many_or_short():
    for number in range(6):
        write(f"class/bot{number}.py", OAK)
    for name in ("short", "tiny"):
        write(f"class/{name}.py", FIRST_MOVE)
    for name, file in (("alder", "class/alder.py"), ("again", "copies/renamed.py")):
        shutil.copy(FIXTURES / file, f"class/{name}.py")
    pairs = findings_json(findings())["pairs"]
    assert [(pair["identical"], pair["score"]) for pair in pairs[:16]] == [(True, 100)] * 16
    assert ["short", "tiny"] in [pair["entries"] for pair in pairs[:16]]
    assert pairs[0]["passages"] and not pairs[16]["identical"]
    assert findings(starters=[write("handout.py", OAK)]).pairs[0].entries[0].id == "short"


def test_a_copy_of_a_built_in_bot_shows_however_many_make_one():
    for number in range(7):
        shutil.copytree(ROOT / "bots" / "reference", f"class/bot{number}")
        write(f"class/bot{number}/mine.py", f"author = {number}")
    high = {pair: score for pair, score in scores().items() if score > 50}
    assert high == {(f"bot{n}", "reference (built-in)"): 100 for n in range(7)}


def test_a_bot_entered_twice_is_not_its_own_copy():
    write("oak.py", OAK)
    write("cup.toml", 'entries = ["oak.py:depth=1", "oak.py:depth=2", "sample", "reference"]')
    assert findings("cup.toml").entries == 1
    assert max(scores(target="cup.toml").values(), default=0) < 30


def test_odd_files_are_read_or_noted():
    write("class/oak.py", OAK)
    Path("class/latin.py").write_bytes(f"# Åsa\n{OAK}".replace("\n", "\r\n").encode("cp1252"))
    Path("class/marked.py").write_bytes(OAK.encode("utf-8-sig"))
    Path("class/wide.py").write_bytes(OAK.encode("utf-16"))
    write("class/huge/bot.py", FIRST_MOVE)
    write("class/huge/book.py", "x = 1\n" * 50_000)
    write("class/empty.py", "")
    write("class/essay/notes.txt", "No code.")
    ranked = scores()
    assert ranked["latin", "oak"] == ranked["marked", "oak"] == 100
    assert dict(findings().notes) == {
        "wide": "wide.py was not read: it is binary, or UTF-16",
        "huge": "book.py was not read: it is over 200 kB",
        "marked": "source identical to that of oak",
        "essay": "it has no source in a known language",
    }


def test_passages_name_their_lines_and_the_page_keeps_code_as_text():
    code = OAK.replace("score = 0", 'score = len("</div><script>")  # so')
    write("class/<i>.py", code)
    write("class/b.py", "# one\n# two\n" + code)
    found = findings()
    (ours, theirs), *_ = findings_json(found)["pairs"][0]["passages"]
    assert ours == {"file": "<i>.py", "lines": (2, len(code.splitlines()))}
    assert theirs["lines"] == (4, len(code.splitlines()) + 2)
    html = similarity_page(found)
    assert ")</mark>  # so" in html
    assert "&lt;script&gt;" in html and "<script" not in html and "<i>" not in html


@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize("width", [80, 60, 36])
def test_an_id_is_whole_or_clipped_and_never_broken(width, capsys):
    ids = ["ada-kask+omar-haddad", "mari-liis-tamm+sean-oneil"]
    for name in ids:
        write(f"class/{name}.py", f"{OAK}# {name}")
    print_ranking(replace(findings(), positions=24 * (width > 36)), Console(width=width))
    words = capsys.readouterr().out.split()
    for name in ids:
        [shown] = {word for word in words if word.startswith(name[:8])}
        assert shown == name or (width < 80 and shown.endswith("…"))


def whims(seed):
    lots = random.Random(seed)
    return {number: lots.choice(one.legal) for number, one in enumerate(POSITIONS)}


def test_the_same_moves_count_only_if_few_others_play_them():
    rare = Agreement(POSITIONS, [whims(0), whims(0), *map(whims, range(1, 20))], kit={})
    assert rare.alike[0, 1] == pytest.approx(1) and rare.alike[0, 2] < 0.3
    assert len(rare.unusual_moves(0, 1)) > 18
    common = Agreement(POSITIONS, [*[whims(0)] * 19, whims(1), whims(2)], kit={})
    assert common.alike[0, 1] == 0 and common.unusual_moves(0, 1) == []


def test_following_a_plain_rule_is_no_evidence():
    first = {number: one.legal[0] for number, one in enumerate(POSITIONS)}
    moves = [first, first, whims(0), whims(0), *map(whims, range(1, 20))]
    agreement = Agreement(POSITIONS, moves, kit=whims(0))
    assert agreement.same[0, 1] == agreement.same[2, 3] == 24
    assert agreement.alike[0, 1] == agreement.alike[2, 3] == 0


def test_the_seed_fixes_the_positions():
    again, other = (draw_positions(find_game("reversi"), seed, 24) for seed in (1, 2))
    assert [one.moves for one in again] == [one.moves for one in POSITIONS]
    assert [one.moves for one in other] != [one.moves for one in POSITIONS]
