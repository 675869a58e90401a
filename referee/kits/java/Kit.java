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
import java.net.URLEncoder;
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

    // region: any game

    /** What a bot is given: `public static String findBestMove(Kit.Turn turn)`. */
    public static final class Turn {
        /** The game's name, and your colour. */
        public final String game, me;
        /** 0 for the colour that moves first, and 1 for the other. */
        public final int seat;
        /** Return one of these. There is always one. */
        public final List<String> legalMoves;
        /** The game so far, with any forced "pass" and events of chance. */
        public final List<String> moves;
        private final Map<String, String> data;

        /**
         * The game's data, by a path: text("position.pits[3]"), or text("position.pits", 3).
         * True is 1, and false is 0. Nothing (null) is 0, or "". The items of a map are its keys.
         * A path that is not there throws, and has() asks first.
         * These are slow for a search, so copy what you need.
         */
        public String text(String path, int... indices) {
            String text = data.get(pathOf(path, indices));
            if (text == null) {
                throw new IllegalArgumentException("the game's data has no " + pathOf(path, indices));
            }
            return text;
        }

        public int integer(String path, int... indices) {
            String text = text(path, indices);
            return text.isEmpty() ? 0 : Integer.parseInt(text);
        }

        public double number(String path, int... indices) {
            String text = text(path, indices);
            return text.isEmpty() ? 0 : Double.parseDouble(text.replace("inf", "Infinity"));
        }

        public int length(String path, int... indices) {
            return integer(path, indices);
        }

        public int[] integers(String path, int... indices) {
            int[] items = new int[length(path, indices)];
            for (int index = 0; index < items.length; index++) {
                items[index] = integer(pathOf(path, indices), index);
            }
            return items;
        }

        public String[] texts(String path, int... indices) {
            String[] items = new String[length(path, indices)];
            for (int index = 0; index < items.length; index++) {
                items[index] = text(pathOf(path, indices), index);
            }
            return items;
        }

        public boolean has(String path, int... indices) {
            return data.containsKey(pathOf(path, indices));
        }

        private Turn(String[] words) {
            game = decoded(start[1]);
            me = decoded(start[2]);
            seat = Integer.parseInt(words[2]);
            legalMoves = movesIn(words);
            moves = new ArrayList<>(movesSoFar);
            data = latestData;
        }
    }

    /** The best move so far. If time runs out, the search is stopped and this is played. */
    public static void propose(String move) {
        proposeWord(move == null ? null : encoded(move));
    }

    // endregion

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

    private static final Map<String, String> options = new HashMap<>();
    private static final long STACK_BYTES = 16 << 20;
    private static final BufferedReader input =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    private static final PrintStream referee = System.out;
    private static final Set<Thread> stopped = ConcurrentHashMap.newKeySet();
    private static final Runnable WATCH = new Runnable() { // a lambda is slow to load
        public void run() {
            watch();
        }
    };
    private static Method function;
    private static Object bot;
    private static Thread searcher, watcher;
    private static String botClass, figures, proposal;
    private static RandomAccessFile clockFile;
    private static double allowed, thisTurn;
    private static volatile double deadline, bank, share;
    private static volatile long readAt;

    // region: any game

    private static final String READY = "@ready any-game keep-alive";
    private static final String FORM = "String findBestMove(Kit.Turn turn)";
    private static final List<Class<?>> SIGNATURE = List.of(String.class, Turn.class);
    private static final List<String> movesSoFar = new ArrayList<>();
    private static Map<String, String> latestData;
    private static String[] start;

    private static String pathOf(String path, int[] indices) {
        StringBuilder whole = new StringBuilder(path);
        for (int index : indices) {
            whole.append('[').append(index).append(']');
        }
        return whole.toString();
    }

    private static List<String> movesIn(String[] words) {
        List<String> moves = new ArrayList<>();
        for (int index = 3; index < words.length; index++) {
            moves.add(decoded(words[index]));
        }
        return moves;
    }

    private static String encoded(String move) {
        return move == null ? "" : URLEncoder.encode(move, StandardCharsets.UTF_8).replace("+", "%20");
    }

    private static double warmUp() {
        return decoded(encoded("a b")).length();
    }

    private static void hear(String[] words) {
        if (words[0].equals("start")) {
            start = words;
            movesSoFar.clear();
        } else if (words[0].equals("game")) {
            movesSoFar.addAll(movesIn(words));
        } else if (words[0].equals("data")) {
            latestData = pairsIn(words, 1);
        }
    }

    private static String think(String[] words) throws ReflectiveOperationException {
        return encoded((String) function.invoke(bot, new Turn(words)));
    }

    // endregion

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

    private static String decoded(String word) {
        return word.indexOf('%') < 0 ? word : URLDecoder.decode(word, StandardCharsets.UTF_8);
    }

    private static Map<String, String> pairsIn(String[] words, int first) {
        Map<String, String> pairs = new HashMap<>();
        for (int index = first; index < words.length; index++) {
            String[] pair = words[index].split("=", 2);
            pairs.put(decoded(pair[0]), decoded(pair[1]));
        }
        return pairs;
    }

    private static void startGame(String[] words) throws Exception {
        random.setSeed(Long.parseLong(words[4]));
        options.putAll(pairsIn(words, 6));
        if (clockFile == null && System.getenv("REFEREE_CLOCK") != null) {
            clockFile = new RandomAccessFile(System.getenv("REFEREE_CLOCK"), "r");
        }
        // Load what a move needs now, before any move is timed.
        startClock(-1);
        report(0, 0, warmUp() + timeLeft());
        Class<?> type = Class.forName(botClass);
        function = findMethod(type);
        if (!Modifier.isStatic(function.getModifiers())) {
            var constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            bot = constructor.newInstance();
        }
        System.gc(); // or the first collection, in a move, would have to move every table
        referee.println(READY);
    }

    private static synchronized void proposeWord(String word) {
        leaveIfStopped();
        if (searcher == null || word == null || word.equals(proposal)) {
            return;
        }
        proposal = word;
        referee.println("@propose ".concat(proposal).concat(figures));
        if (watcher == null) { // only now, since starting a thread can set off a collection
            watcher = new Thread(null, WATCH, "main", STACK_BYTES);
            watcher.setDaemon(false);
            watcher.start();
        }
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
                hear(words);
                if (words[0].equals("start")) {
                    startGame(words);
                } else if (words[0].equals("game")) {
                    bank = Long.parseLong(words[1]) / 1000.0;
                    share = Long.parseLong(words[2]) / 1000.0;
                } else if (words[0].equals("turn")) {
                    synchronized (Kit.class) {
                        startClock(Long.parseLong(words[1]));
                        searcher = Thread.currentThread();
                        figures = "";
                        proposal = null;
                    }
                    answer(think(words));
                }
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
            List<Class<?>> signature = new ArrayList<>(List.of(method.getParameterTypes()));
            signature.add(0, method.getReturnType());
            if (method.getName().equals("findBestMove") && signature.equals(SIGNATURE)) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException(type.getName() + " needs: " + FORM);
    }

    /** Speaks the line protocol. The argument is the class that has findBestMove. */
    public static void main(String[] arguments) {
        System.setOut(System.err); // what the bot prints goes to its log
        System.setIn(InputStream.nullInputStream()); // and nobody types for it
        botClass = arguments.length > 0 ? arguments[0] : "Bot";
        serve();
    }
}
