import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** Helpers for your bot, and its link to the referee. You need not change it or hand it in. */
public final class Kit {
    /** Seeded for each game, so that a game can be repeated. */
    public static final Random random = new Random();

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

    /** How good the board is for `me`: corners, and having more moves than the opponent. */
    public static int evaluate(int[][] board, int me) {
        int value = legalMoves(board, me).size() - legalMoves(board, 3 - me).size();
        for (int corner : new int[] {board[0][0], board[0][7], board[7][0], board[7][7]}) {
            value += corner == 0 ? 0 : corner == me ? 20 : -20;
        }
        return value;
    }

    /**
     * Seconds left for this move, by the referee's clock. Keep 0.1 in hand, and propose a move
     * early, since Java may pause for longer than that to collect garbage.
     */
    public static double timeLeft() {
        leaveIfStopped();
        long now = System.currentTimeMillis();
        if (now != readAt) {
            now = readDeadline();
        }
        return deadline - (now + 1) / 1000.0;
    }

    /** Seconds left in the bank, if the contest has one. It is drawn on once timeLeft() is 0. */
    public static double bankLeft() {
        return Math.max(bank + Math.min(timeLeft(), 0), 0);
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
    public static synchronized void propose(int[] move) {
        leaveIfStopped();
        if (searcher == null || move == null || text(move).equals(proposal)) {
            return;
        }
        proposal = text(move);
        referee.println("@propose ".concat(proposal).concat(figures));
        if (watcher == null) { // only now, since starting a thread can set off a collection
            watcher = new Thread(null, WATCH, "main", STACK_BYTES);
            watcher.setDaemon(false);
            watcher.start();
        }
    }

    /** Search figures, stored with this move and shown live. */
    public static void report(int depth, long nodes, double score) {
        leaveIfStopped();
        figures = " depth=" + depth + " nodes=" + nodes + " score=" + score;
    }

    /** An option of the entry, such as "depth": a whole number, a fraction or text. */
    public static int option(String name, int otherwise) {
        return options.containsKey(name) ? Integer.parseInt(options.get(name)) : otherwise;
    }

    public static double option(String name, double otherwise) {
        return options.containsKey(name) ? Double.parseDouble(options.get(name)) : otherwise;
    }

    public static String option(String name, String otherwise) {
        return options.getOrDefault(name, otherwise);
    }

    // The rest is the kit's own.

    private static final int[][] DIRECTIONS = {
        {-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}
    };
    private static final Map<String, String> options = new HashMap<>();
    private static final long STACK_BYTES = 16 << 20;
    private static final BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    private static final PrintStream referee = System.out;
    private static final Set<Thread> stopped = ConcurrentHashMap.newKeySet();
    private static final Runnable WATCH = new Runnable() { // a lambda is slow to load
        public void run() {
            watch();
        }
    };
    private static Method think;
    private static Object bot;
    private static Thread searcher, watcher;
    private static String botClass, figures, proposal;
    private static RandomAccessFile clockFile;
    private static double allowed, thisTurn;
    private static volatile double deadline, bank, share;
    private static volatile String[] game = {"game", "0", "0"};
    private static volatile long readAt;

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

    /** The referee keeps its clock in a file: the turn, the deadline, and when it wrote them. */
    private static synchronized DoubleBuffer readClock() {
        byte[] bytes = new byte[24];
        try {
            clockFile.seek(0);
            clockFile.readFully(bytes);
        } catch (IOException error) {
            throw new IllegalStateException(error);
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
    }

    /** Returns the time for which it holds. */
    private static long readDeadline() {
        while (true) {
            long now = System.currentTimeMillis();
            if (clockFile != null && Double.isFinite(allowed)) {
                DoubleBuffer clock = readClock();
                if (now / 1000.0 - clock.get(2) > 0.25) {
                    // The machine was paused, and the referee is about to excuse that.
                    LockSupport.parkNanos(1_000_000);
                    continue;
                }
                deadline = clock.get(0) == thisTurn ? clock.get(1) : now / 1000.0 - allowed - bank;
            }
            readAt = now;
            return now;
        }
    }

    private static void startClock(long milliseconds) {
        allowed = milliseconds < 0 ? Double.POSITIVE_INFINITY : milliseconds / 1000.0;
        deadline = System.currentTimeMillis() / 1000.0 + allowed;
        thisTurn = clockFile == null ? 0 : readClock().get(0);
        readAt = 0;
    }

    /** Answers for a search that has run out of time, and takes its place. */
    private static void watch() {
        Thread late;
        while (true) {
            double left = timeLeft() + share;
            synchronized (Kit.class) {
                if (watcher != Thread.currentThread()) {
                    return;
                }
                if (left <= 0) {
                    late = searcher;
                    stop(late);
                    answer(proposal);
                    break;
                }
            }
            LockSupport.parkNanos((long) (Math.min(left, 60) * 1e9));
        }
        try {
            late.join(20); // for its `finally` blocks
        } catch (InterruptedException ignored) {
            // Nothing depends on the wait.
        }
        serve();
    }

    /** Java 20 and later cannot stop a thread. There it ends when it next calls the kit. */
    private static void stop(Thread thread) {
        stopped.add(thread);
        try {
            Thread.class.getMethod("stop").invoke(thread);
        } catch (ReflectiveOperationException unsupported) {
            thread.interrupt();
        }
    }

    private static void leaveIfStopped() {
        if (!stopped.isEmpty() && stopped.contains(Thread.currentThread())) {
            throw new Error("This search has run out of time.");
        }
    }

    private static void startGame(String[] words) throws Exception {
        random.setSeed(Long.parseLong(words[4]));
        for (int index = 6; index < words.length; index++) {
            String[] pair = words[index].split("=", 2);
            options.put(pair[0], URLDecoder.decode(pair[1], StandardCharsets.UTF_8));
        }
        if (clockFile == null && System.getenv("REFEREE_CLOCK") != null) {
            clockFile = new RandomAccessFile(System.getenv("REFEREE_CLOCK"), "r");
        }
        // Load what a move needs now, before any move is timed.
        startClock(-1);
        report(0, 0, evaluate(new int[8][8], 1) + timeLeft() + text(new int[2]).length());
        Class<?> type = Class.forName(botClass);
        think = findMethod(type);
        if (!Modifier.isStatic(think.getModifiers())) {
            var constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            bot = constructor.newInstance();
        }
        System.gc(); // or the first collection, in a move, would have to move every table
        referee.println("@ready with-game keep-alive");
    }

    private static String text(int[] move) {
        return move == null || move.length < 2 ? "null" : move[0] + "," + move[1];
    }

    private static synchronized void answer(String move) {
        leaveIfStopped();
        LockSupport.unpark(watcher);
        searcher = watcher = null;
        referee.println("@move ".concat(move).concat(figures));
    }

    private static void serve() {
        try {
            for (String line; (line = input.readLine()) != null; ) {
                String[] words = line.split(" ");
                if (words[0].equals("start")) {
                    startGame(words);
                    continue;
                }
                if (words[0].equals("game")) {
                    game = words;
                    bank = Long.parseLong(words[1]) / 1000.0;
                    share = Long.parseLong(words[2]) / 1000.0;
                    continue;
                }
                int[][] board = new int[8][8];
                for (int square = 0; square < 64; square++) {
                    board[square / 8][square % 8] = words[3].charAt(square) - '0';
                }
                synchronized (Kit.class) {
                    startClock(Long.parseLong(words[1]));
                    searcher = Thread.currentThread();
                    figures = "";
                    proposal = null;
                }
                answer(text((int[]) think.invoke(bot, board, Integer.parseInt(words[2]))));
            }
        } catch (InvocationTargetException thrown) {
            fail(thrown.getCause());
        } catch (Throwable error) {
            fail(error);
        }
    }

    private static void fail(Throwable error) {
        if (stopped.contains(Thread.currentThread())) {
            return;
        }
        error.printStackTrace();
        if ((error + " " + error.getCause()).contains("HeadlessException")) {
            System.err.println("Error: a bot cannot open a window. Leave that code out.");
        }
        Runtime.getRuntime().halt(1); // even if the bot has other threads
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
        System.setOut(System.err); // what the bot prints goes to its log
        System.setIn(InputStream.nullInputStream()); // and nobody types for it
        botClass = arguments.length > 0 ? arguments[0] : "Bot";
        serve();
    }
}
