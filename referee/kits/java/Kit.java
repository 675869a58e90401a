import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Helpers for your bot, and its link to the referee. You need not change it or hand it in. */
public final class Kit {
    /** Seeded for each game, so that a game can be repeated. */
    public static final Random random = new Random();

    /** The player's legal moves, each {row, col}. With none, the player must pass. */
    public static List<int[]> legalMoves(int[][] board, int player) {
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

    /** How good the board is for `me`: corners, and having more moves than the opponent. */
    public static int evaluate(int[][] board, int me) {
        int value = legalMoves(board, me).size() - legalMoves(board, 3 - me).size();
        for (int corner : new int[] {board[0][0], board[0][7], board[7][0], board[7][7]}) {
            value += corner == 0 ? 0 : corner == me ? 20 : -20;
        }
        return value;
    }

    /** Seconds left for this move. Keep 0.1 in hand, since Java sometimes pauses. */
    public static double timeLeft() {
        double elapsed = (System.nanoTime() - startedAt) / 1e9;
        if (isClockFair && elapsed > checkedAt + 0.005) {
            checkedAt = elapsed;
            excused = Math.min(waited() - waitedAtStart, elapsed - (cpuTime() - cpuAtStart));
        }
        return allowed - elapsed + Math.max(excused, 0);
    }

    /** Search figures, stored with this move and shown live. */
    public static void report(int depth, long nodes, double score) {
        figures = " depth=" + depth + " nodes=" + nodes + " score=" + score;
    }

    /** A whole-number option of the entry, such as "depth". */
    public static int option(String name, int otherwise) {
        return options.containsKey(name) ? Integer.parseInt(options.get(name)) : otherwise;
    }

    public static String option(String name, String otherwise) {
        return options.getOrDefault(name, otherwise);
    }

    // The rest is the kit's own.

    private static final int[][] DIRECTIONS = {
        {-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}
    };
    private static final Map<String, String> options = new HashMap<>();
    private static String figures;
    private static boolean isClockFair;
    private static long startedAt;
    private static double allowed, excused, checkedAt, waitedAtStart, cpuAtStart;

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

    /** The fair clock does not charge the time that the main thread waits for a core. */
    private static String schedstat;

    private static double waited() {
        return Long.parseLong(read(schedstat).split(" ")[1]) / 1e9;
    }

    private static double cpuTime() {
        String stat = read("/proc/self/stat");
        String[] fields = stat.substring(stat.lastIndexOf(')')).split(" ");
        return (Long.parseLong(fields[12]) + Long.parseLong(fields[13])) / 100.0;
    }

    private static String read(String path) {
        try {
            return Files.readString(Path.of(path));
        } catch (IOException error) {
            throw new IllegalStateException(error);
        }
    }

    private static void startClock(long milliseconds) {
        startedAt = System.nanoTime();
        allowed = milliseconds < 0 ? Double.POSITIVE_INFINITY : milliseconds / 1000.0;
        excused = checkedAt = 0;
        if (isClockFair) {
            waitedAtStart = waited();
            cpuAtStart = cpuTime() - 0.01; // it counts in steps of 0.01, so err on the safe side
        }
    }

    private static void startGame(String[] words) throws IOException {
        random.setSeed(Long.parseLong(words[4]));
        isClockFair = words[5].equals("fair");
        if (isClockFair) {
            schedstat = Path.of("/proc/thread-self").toRealPath() + "/schedstat";
        }
        for (int index = 6; index < words.length; index++) {
            String[] pair = words[index].split("=", 2);
            options.put(pair[0], URLDecoder.decode(pair[1], StandardCharsets.UTF_8));
        }
        // Load what a move needs now, before any move is timed.
        startClock(0);
        report(0, 0, evaluate(new int[8][8], 1));
    }

    private static String answer(Method think, Object bot, String[] words) throws Throwable {
        startClock(Long.parseLong(words[1]));
        figures = "";
        int[][] board = new int[8][8];
        for (int square = 0; square < 64; square++) {
            board[square / 8][square % 8] = words[3].charAt(square) - '0';
        }
        try {
            int[] move = (int[]) think.invoke(bot, board, Integer.parseInt(words[2]));
            return (move == null || move.length < 2 ? "null" : move[0] + "," + move[1]) + figures;
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static Method findMethod(Class<?> type) throws NoSuchMethodException {
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals("findBestMove")
                    && method.getReturnType() == int[].class
                    && List.of(method.getParameterTypes()).equals(List.of(int[][].class, int.class))) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException(
                type.getName() + " needs: int[] findBestMove(int[][] board, int me)");
    }

    /** Speaks the line protocol. The argument is the class that has findBestMove. */
    public static void main(String[] arguments) {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        PrintStream referee = System.out;
        System.setOut(System.err); // what the bot prints goes to its log
        System.setIn(InputStream.nullInputStream()); // and nobody types for it
        try {
            startGame(input.readLine().split(" "));
            Class<?> type = Class.forName(arguments.length > 0 ? arguments[0] : "Bot");
            Method think = findMethod(type);
            Object bot = null;
            if (!Modifier.isStatic(think.getModifiers())) {
                var constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                bot = constructor.newInstance();
            }
            referee.println("@ready");
            for (String line; (line = input.readLine()) != null; ) {
                referee.println("@move ".concat(answer(think, bot, line.split(" "))));
            }
        } catch (Throwable error) {
            error.printStackTrace();
            if ((error + " " + error.getCause()).contains("HeadlessException")) {
                System.err.println("Error: a bot cannot open a window. Leave that code out.");
            }
            Runtime.getRuntime().halt(1); // even if the bot has other threads
        }
    }
}
