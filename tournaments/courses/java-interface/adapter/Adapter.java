/** Finds the team's strategy, whatever it is called. */
public class Adapter {
    static final Strategy strategy = CourseKit.create(CourseKit.classOfType(Strategy.class));

    static int[] findBestMove(int[][] board, int me) {
        Square move = strategy.decideMove(new GameState(board, me));
        return move == null ? null : new int[] {move.row, move.col};
    }
}
