/** An example to start from. */
public class FirstMove implements Strategy {
    public Square decideMove(GameState state) {
        return state.legalMoves().get(0);
    }
}
