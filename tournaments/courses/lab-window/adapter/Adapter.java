import java.awt.Point;

/** Makes the student's program, widgets and all, and asks it as its own window would. */
public class Adapter {
    static final int EMPTY = 0, BLACK = 1, WHITE = -1; // as in the handout
    static final Object program = CourseKit.create(CourseKit.classWith("findBestMove"));

    static int[] findBestMove(int[][] board, int me) {
        CourseKit.set(program, "board", CourseKit.byColumns(CourseKit.recoded(board, EMPTY, BLACK, WHITE)));
        CourseKit.set(program, "computer", me == 1 ? BLACK : WHITE);
        Point move = CourseKit.call(program, "findBestMove");
        return move == null ? null : new int[] {move.y, move.x};
    }
}
