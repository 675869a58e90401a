/** Write a class that implements this, and hand in that class alone. */
public interface Strategy {
    Square decideMove(GameState state);
}
