"""Chess in the terminal, and on the pages for one entry."""

import json
import re
import shlex
from pathlib import Path

import pytest
from rich.segment import Segment

from referee.execution.progress import GameProgress, RunProgress, SideProgress
from referee.games import History, find_game
from referee.submissions.similarity.agreement import SharedMove
from referee.submissions.similarity.ranking import AlikePair, Findings, MoveEvidence
from referee.views import wording
from referee.views.diagram import diagram_of
from referee.views.html.similarity import similarity_page
from referee.views.terminal.board import Scale, board_lines, scales
from referee.views.terminal.console import Colors
from referee.views.terminal.live.frame import Composer
from tests.support.commands import referee, referee_json
from tests.support.files import write
from tests.support.machine import needs_unix
from tests.support.simulation import Simulation, entry
from tests.support.terminal import Terminal

CHESS = find_game("chess")
OPTIONS = ("--game", "chess", "--move-time", 30)
# En passant, a promotion that captures, and castling.
ODDITIES = "e4 Nc6 e5 d5 exd6 Bg4 dxc7 Qd7 Nf3 a6 Be2 Rb8 cxb8=N Nxb8 O-O"
FOLLOWER = """
    def find_best_move(turn):
        print("after", len(turn.moves), "plies")
        return turn.board.parse_san({line!r}.split()[len(turn.moves)])
"""


def follower(line):
    """It plays that line for either colour, and crashes at the end of it."""
    return write("ada.py", FOLLOWER.format(line=line))


def after(line):
    return History(CHESS, CHESS.split(line))


def text_of(lines):
    return "\n".join("".join(segment.text for segment in line) for line in lines)


def test_without_colour_the_men_are_letters_and_rank_eight_is_on_top():
    lines = board_lines(diagram_of(after("e4")), Scale(1, 2), Colors.NONE)
    rows = [row[1:] for row in text_of(lines).replace(" ", "").split()]
    assert (rows[0], rows[4], rows[6], rows[7]) == ("rnbqkbnr", "....P...", "PPPP.PPP", "RNBQKBNR")
    marked = [
        (r, s.text) for r, line in enumerate(lines) for s in line if s.style and s.style.reverse
    ]
    assert marked == [(4, "P"), (6, ".")]


@pytest.mark.parametrize("scale", scales(diagram_of(after("")).scene, Colors.ALL, 200))
def test_each_man_has_a_shape_of_its_own_at_every_size(scale):
    size, lines = scale.rows, board_lines(diagram_of(after("")), scale, Colors.ALL)[:-1]
    assert [Segment.get_line_length(line) for line in lines] == [2 + 16 * size] * 8 * size
    rows = [row[2:] for row in text_of(lines).split("\n")]

    def shape(row, col):
        return tuple(text[2 * size * col :][: 2 * size] for text in rows[size * row :][:size])

    men = [*(shape(0, col) for col in range(5)), shape(1, 0), shape(3, 0)]
    assert len(set(men)) == 7 and "\N{BLACK CHESS PAWN}" not in "".join(rows)


def test_a_turned_board_keeps_its_marks_on_the_same_squares():
    for color in CHESS.colors:
        seen = diagram_of(after("e4 f6 Qh5+"), color)
        names = {
            c.place: seen.scene.columns[c.place[1]] + seen.scene.rows[c.place[0]]
            for c in seen.scene.cells
        }
        marks = [*seen.touched, *(place for place, piece in seen.pieces.items() if piece.alert)]
        assert [names[place] for place in marks] == ["d1", "h5", "e8"]
        assert names[7, 0] == ("a1" if color == "white" else "h8")
        assert {cell.tint for cell in seen.scene.cells if names[cell.place] == "a1"} == {"dark"}


@pytest.mark.thorough
@needs_unix
def test_a_person_plays_black_in_a_real_terminal():
    bot = follower("e4 f6 Qh5+ g6 f3 gxh5 g4 e5 a3 Qe7 Kf2")
    with Terminal("play", bot, "human", "--out", "out", *OPTIONS) as terminal:
        terminal.wait_for("White played 1. e4.", "Move 1, black>")
        assert terminal.text.startswith("1 ") and re.search("h +g +f +e +d +c", terminal.text)
        for typed, answer in [
            ("e7e4", "The pawn on e7 cannot move to e4."),
            ("F7F6", "black, material 39, in check"),
            ("a7a6", "That leaves its king in check."),
            ("Nc6", "Nc6 is not legal. Try g6."),
            ("g6", "Black played 2... g6. White played 3. f3."),
            ("moves", "Nc6 Nh6"),
            ("gxh5", "white, material 30"),
            ("undo", "Move 3, black>"),
        ]:
            terminal.type(f"{typed}\n")
            terminal.wait_for(answer)
        terminal.type("Resign\n")
        assert terminal.finish() == 0
    (game,) = referee_json("export", "out", "--to", "json")["games"]
    assert [move["move"] for move in game["moves"]] == ["e2e4", "f7f6", "d1h5", "g7g6", "f2f3"]


def test_a_person_castles_and_promotes_in_notation():
    typed = "\n".join([*ODDITIES.split()[::2], "resign", ""])
    played = referee("play", "human", follower(f"{ODDITIES} h6"), "--json", *OPTIONS, typed=typed)
    moves = [move["move"] for move in json.loads(played.stdout)[0]["moves"]]
    assert (moves[4], moves[12], moves[14]) == ("e5d6", "c7b8n", "e1g1")


def test_replay_numbers_the_moves_and_gives_each_its_movers_output():
    bot = follower("f3 e5 g4 Qh4#")
    referee("play", bot, bot, "--opening", "f3", "--out", "out", *OPTIONS)
    printed = re.sub(r" +\d+\.\d+ s", "", referee("replay", "out", 1).stdout)
    assert [" ".join(line.split()) for line in printed.splitlines()[1:9]] == [
        "opening 1. f3",
        *("1... e5", "| after 1 plies"),
        *("2. g4", "| after 2 plies"),
        *("2... Qh4#", "| after 3 plies"),
        "finished by checkmate",
    ]


@pytest.mark.thorough
def test_the_command_under_a_forfeit_plays_from_that_position():
    bot = follower(ODDITIES)
    report = referee("play", bot, bot, "--out", "out", *OPTIONS).stdout
    command = re.search("To play from this position: referee (.*)", report)[1]
    (game,) = referee_json(*shlex.split(command), "--json")
    assert (game["opening"], game["fault"]) == (CHESS.split(ODDITIES), "black")


@pytest.mark.thorough
def test_feedback_draws_the_forfeit_and_its_command_names_the_game():
    source = "def find_best_move(turn):\n    return turn.legal_moves[999 * (len(turn.moves) > 1)]"
    write("class/ada.py", source)
    referee("grade", "class", *OPTIONS)
    page = Path("class.grades/feedback/ada.html").read_text("utf-8")
    styles, body = page.split("</style>")
    used = re.findall('data-piece="(.*?)"', body)
    assert len(used) == 32 and all(f' {piece.split()[1]}"] {{ --man' in styles for piece in used)
    assert "<code>1. " in page and not re.search(r"\bdiscs?\b", body)
    command = re.search("<pre>referee (play .*)</pre>", page)[1]
    (game,) = referee_json(*shlex.split(command.replace("YOUR_BOT", "class/ada.py")), "--json")
    assert (game["game"], game["ending"]) == ("chess", "crash")


def test_an_unusual_move_is_drawn_and_written_in_notation():
    moves = MoveEvidence(alike=1, same=1, asked=1, unusual=[SharedMove(after("e4"), "g8h6", 0, 5)])
    pair = AlikePair((entry("ada"), entry("bob")), 1, 0, [], moves)
    page = similarity_page(Findings("class", 2, 0, 1, 5, 1, 0, 0, [pair], []))
    assert "<b>Nh6</b> for black" in page
    assert page.count('class="latest"') == 2 and '"latest"><i data-piece="black knight"' in page


@pytest.mark.parametrize("format_", ["knockout", "round-robin", "swiss", "double-elimination"])
def test_the_live_screen_has_the_last_move_in_notation(format_):
    contest, history = Simulation(5, game="chess", format=format_).contest, after("e4 Nf6")
    sides = (SideProgress(39, 412.0, {"depth": 12}), SideProgress(38))
    fixture, scene = next(iter(contest.format.due())), CHESS.scene(history.position, None)
    live = RunProgress([GameProgress(fixture, scene, sides, 2, 0, None, "Nf6")] * 2)
    for width, height in [(40, 16), (80, 24), (120, 35), (160, 48), (200, 60)]:
        frame = Composer(contest, Colors.ALL).frame(live, width, height)
        assert [Segment.get_line_length(line) for line in frame] == [width] * height
        text = text_of(frame)
        assert "1... Nf6" in text and "depth 12" in text and "disc" not in text
        assert text.index("material 38") < text.index("material 39")  # Black is on top


def test_tie_breaks_have_their_chess_names_and_quarters():
    leagues = (Simulation(2, game="chess", format=f).contest for f in ("round-robin", "swiss"))
    assert list(map(wording.tie_break, leagues)) == ["Sonneborn-Berger", "Buchholz"]
    assert list(map(wording.quarters, (0, 0.25, 2.5, 16.75))) == ["0", "¼", "2½", "16¾"]
