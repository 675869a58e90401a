// $rules
//
// $data
public class Bot {
    /**
     * Return one of turn.legalMoves. Kit.java lists all that a bot is given.
     * Read the data with turn.integer(path) and turn.text(path), and a whole list with
     * turn.integers(path) or turn.texts(path).
     *
     * This plays at random. Make it think.
     */
    public static String findBestMove(Kit.Turn turn) {
        if (turn.has("$path")) {
            System.out.println(turn.me + " sees " + turn.text("$path")); // this goes to the log
        }
        return turn.legalMoves.get(Kit.random.nextInt(turn.legalMoves.size()));
    }
}
