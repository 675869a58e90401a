// $rules
import java.util.List;

public class Bot {
    /**
     * board[row][col] is 0 for empty, 1 for black and 2 for white, and `me` is 1 or 2.
     * Return {row, col}. There is always a legal move. Kit.java has the helpers.
     *
     * This looks one move ahead. Make it look further.
     */
    public static int[] findBestMove(int[][] board, int me) {
        List<int[]> moves = Kit.legalMoves(board, me);
        int[] best = null;
        int bestValue = Integer.MIN_VALUE;
        for (int[] move : moves) {
            int value = Kit.evaluate(Kit.play(board, move, me), me);
            if (value > bestValue) {
                best = move;
                bestValue = value;
            }
        }
        Kit.report(1, moves.size(), bestValue);
        return best;
    }
}
