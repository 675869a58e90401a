"""The helpers for a Java adapter, with the kinds of window that handouts have."""

# ruff: noqa: E501  (Java)
import pytest

from tests.support.commands import referee_json
from tests.support.files import write
from tests.support.machine import needs_program
from tests.support.table import TEN_EMPTIES

pytestmark = needs_program("javac")
PROGRAMS = """
    import java.awt.*;
    import javax.swing.*;

    public class Programs {}

    class InPanel extends JPanel {
        private final int[] worth = {7};
        private final JLabel status = new JLabel();
        private final Button old = new Button("New game");
        private int inPanel() { status.setText("thinking"); old.setEnabled(false); repaint(); return worth[0]; }
    }

    class InFrame extends JFrame {
        private JLabel status = new JLabel();
        private Label old = new Label();
        private int depth;
        private int inFrame() { status.setText("thinking"); old.setText("too"); repaint(); return depth; }
    }

    class One { void twice() {} }
    class Other { void twice() {} }
"""
ADAPTER = """
    public class Adapter {
        static int[] findBestMove(int[][] board, int me) {
            Object frame = CourseKit.createBare(CourseKit.classWith("inFrame"));
            CourseKit.set(frame, "depth", 3);
            int nodes = CourseKit.call(CourseKit.create(CourseKit.classWith("inPanel")), "inPanel");
            Kit.report(CourseKit.call(frame, "inFrame"), nodes, 0);
            if (Kit.count(board, 0) < 10) CourseKit.classWith("twice");
            return Kit.legalMoves(board, me).get(0);
        }
    }
"""


@pytest.mark.thorough
def test_windows_need_no_screen_and_two_candidates_are_named():
    write("ada/Programs.java", PROGRAMS)
    write("adapter/Adapter.java", ADAPTER)
    write("t.toml", '[course]\nadapter = "adapter"\n[limits]\nmove_time = 30')
    (game,) = referee_json(
        "play", "ada", "sample", "--rules", "t.toml", "--opening", TEN_EMPTIES, "--json"
    )
    assert "each of One and Other has a method twice" in game["detail"]
    assert next(filter(None, (move["info"] for move in game["moves"]))) == {
        "depth": 3,
        "nodes": 7,
        "score": 0,
    }
