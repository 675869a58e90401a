// For a bot in Reversi's form, these take the place of the regions of ../Kit.java, in order.

    // region: Reversi

    /** The player's legal moves, each {row, col}. With none, the player must pass. */
    public static List<int[]> legalMoves(int[][] board, int player) {
        leaveIfStopped();
        List<int[]> moves = new ArrayList<>();
        for (int row = 0; row < 8; row++) {
            for (int col = 0; col < 8; col++) {
                for (int[] way : DIRECTIONS) {
                    if (board[row][col] == 0 && captured(board, row, col, way, player) > 0) {
                        moves.add(new int[] {row, col});
                        break;
                    }
                }
            }
        }
        return moves;
    }

    /** A new board, with the player's legal move made. The given board is not changed. */
    public static int[][] play(int[][] board, int[] move, int player) {
        int[][] after = new int[8][];
        for (int row = 0; row < 8; row++) {
            after[row] = board[row].clone();
        }
        after[move[0]][move[1]] = player;
        for (int[] way : DIRECTIONS) {
            for (int step = captured(board, move[0], move[1], way, player); step > 0; step--) {
                after[move[0] + step * way[0]][move[1] + step * way[1]] = player;
            }
        }
        return after;
    }

    /** The player's discs; with 0, the empty squares. */
    public static int count(int[][] board, int player) {
        int discs = 0;
        for (int[] row : board) {
            for (int disc : row) {
                discs += disc == player ? 1 : 0;
            }
        }
        return discs;
    }

    /** How good the board is for `me` in the ordinary game: corners, and having more moves. */
    public static int evaluate(int[][] board, int me) {
        int value = legalMoves(board, me).size() - legalMoves(board, 3 - me).size();
        for (int corner : new int[] {board[0][0], board[0][7], board[7][0], board[7][7]}) {
            value += corner == 0 ? 0 : corner == me ? 20 : -20;
        }
        return value;
    }

    /** The game so far, with Black's move first. Each is {row, col}, and a pass is {-1, -1}. */
    public static List<int[]> moves() {
        List<int[]> moves = new ArrayList<>();
        for (String name : List.of(game).subList(3, game.length)) {
            int row = name.charAt(1) - '1', col = name.charAt(0) - 'a';
            moves.add(name.equals("pass") ? new int[] {-1, -1} : new int[] {row, col});
        }
        return moves;
    }

    /** The best move so far. If time runs out, the search is stopped and this is played. */
    public static void propose(int[] move) {
        proposeWord(move == null ? null : encoded(move));
    }

    // endregion

    // region: Reversi

    private static final String READY = "@ready with-game keep-alive";
    private static final String FORM = "int[] findBestMove(int[][] board, int me)";
    private static final List<Class<?>> SIGNATURE = List.of(int[].class, int[][].class, int.class);
    private static final int[][] DIRECTIONS = {
        {-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}
    };
    private static volatile String[] game = {"game", "0", "0"};

    private static int captured(int[][] board, int row, int col, int[] way, int player) {
        for (int discs = 0; ; discs++) {
            row += way[0];
            col += way[1];
            if (row < 0 || row > 7 || col < 0 || col > 7 || board[row][col] == 0) {
                return 0;
            }
            if (board[row][col] == player) {
                return discs;
            }
        }
    }

    private static String encoded(int[] move) {
        return move == null || move.length < 2 ? "null" : move[0] + "," + move[1];
    }

    private static double warmUp() {
        return evaluate(new int[8][8], 1) + encoded(new int[2]).length();
    }

    private static void hear(String[] words) {
        if (words[0].equals("game")) {
            game = words;
        }
    }

    private static String think(String[] words) throws ReflectiveOperationException {
        int[][] board = new int[8][8];
        for (int square = 0; square < 64; square++) {
            board[square / 8][square % 8] = words[3].charAt(square) - '0';
        }
        return encoded((int[]) function.invoke(bot, board, Integer.parseInt(words[2])));
    }

    // endregion
