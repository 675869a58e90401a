import java.util.ArrayList;
import java.util.List;

/** board[row][col] is 0 for empty, and the players are 1 and 2. */
public final class GameState {
    public final int[][] board;
    public final int player;

    public GameState(int[][] board, int player) {
        this.board = board;
        this.player = player;
    }

    public List<Square> legalMoves() {
        List<Square> moves = new ArrayList<>();
        for (int n = 0; n < 64; n++) {
            if (flips(new Square(n / 8, n % 8)) > 0) moves.add(new Square(n / 8, n % 8));
        }
        return moves;
    }

    public int flips(Square move) {
        int all = 0;
        for (int way = 0; way < 9 && at(move.row, move.col) == 0; way++) {
            int down = way / 3 - 1, right = way % 3 - 1, steps = 1;
            while (at(move.row + steps * down, move.col + steps * right) == 3 - player) steps++;
            if (at(move.row + steps * down, move.col + steps * right) == player) all += steps - 1;
        }
        return all;
    }

    private int at(int row, int col) {
        return row < 0 || row > 7 || col < 0 || col > 7 ? 0 : board[row][col];
    }
}
