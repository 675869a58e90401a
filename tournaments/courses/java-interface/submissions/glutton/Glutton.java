import java.util.Collections;
import java.util.Comparator;

public class Glutton implements Strategy {
    public Square decideMove(GameState state) {
        return Collections.max(state.legalMoves(), Comparator.comparingInt(state::flips));
    }
}
