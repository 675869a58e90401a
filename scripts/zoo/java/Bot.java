import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Thinks in the way that the option `habit` names, for as long as the option `stops` says. */
public class Bot {
    static final String HABIT = Kit.option("habit", ""), STOPS = Kit.option("stops", "");
    static final double SECONDS = Kit.option("ms", 0) / 1000.0;
    static final ExecutorService POOL = Executors.newFixedThreadPool(4);
    static final Callable<Long> REPEAT = Bot::repeat;
    static final Map<Integer, int[]> TABLE = new HashMap<>();
    static final byte[] PART = new byte[1 << 20];
    static volatile Object kept;
    static volatile double end;

    static {
        for (int key = 0; HABIT.equals("table") && key < 200_000; key++) {
            TABLE.put(key, new int[4]);
        }
        try {
            step();
        } catch (Exception error) {
            throw new IllegalStateException(error);
        }
    }

    static double measured() throws Exception {
        if (!STOPS.equals("late")) {
            return System.nanoTime() / 1e9;
        }
        String[] stat = Files.readString(Path.of("/proc/self/stat")).split(" ");
        long ticks = 0;
        for (int field = 13; field <= 16; field++) {
            ticks += Long.parseLong(stat[field]);
        }
        return ticks / 100.0;
    }

    static void step() throws Exception {
        if (HABIT.equals("helper")) {
            new ProcessBuilder("true").start().waitFor();
        } else if (HABIT.equals("table")) {
            for (int i = 0; i < 500; i++) {
                TABLE.put(Kit.random.nextInt(200_000), new int[4]);
            }
        } else if (HABIT.equals("garbage")) {
            kept = new int[2000][32];
        } else if (HABIT.equals("data")) {
            try (RandomAccessFile data = new RandomAccessFile("data.bin", "r")) {
                data.seek(Kit.random.nextInt(15 << 20));
                data.readFully(PART);
            }
        } else {
            long sum = 1;
            for (int i = 0; i < 50_000; i++) {
                sum = sum * 31 + (sum >> 7) + i;
            }
            kept = sum;
        }
    }

    static long repeat() throws Exception {
        long steps = 0;
        for (; STOPS.equals("ours") ? Kit.timeLeft() > SECONDS : measured() < end; steps++) {
            step();
        }
        return steps;
    }

    static int[] findBestMove(int[][] board, int me) throws Exception {
        end = measured() + SECONDS;
        int[] move = Kit.legalMoves(board, me).get(0);
        if (Kit.option("proposes", 0) == 1) {
            Kit.propose(move);
        }
        long steps = 0;
        if (HABIT.equals("sleep")) {
            Thread.sleep(Kit.option("ms", 0));
        } else if (HABIT.equals("pool")) {
            for (Future<Long> part : POOL.invokeAll(Collections.nCopies(4, REPEAT))) {
                steps += part.get();
            }
        } else {
            steps = repeat();
        }
        Kit.report(1, steps, 0);
        return move;
    }
}
