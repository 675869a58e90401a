public class RimWalker implements Strategy {
    private final int[] worth = {5, -3, 1, 0, 0, 1, -3, 5};

    public Square decideMove(GameState state) {
        Square best = null;
        for (Square move : state.legalMoves()) {
            if (best == null || worth[move.row] + worth[move.col] > worth[best.row] + worth[best.col]) best = move;
        }
        return best;
    }
}
