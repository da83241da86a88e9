package dev.sluice.planner.exec.index;

import java.util.function.IntPredicate;

/** Searches for the first index that passes a test, which every later index passes too. Gives the end if none does. */
public final class Bisection {
    private Bisection() {}

    public static int first(int from, int to, IntPredicate test) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Looks outwards from a guess, in growing steps, and so reads only nearby rows when the guess is good. */
    public static int firstNear(int guess, int size, IntPredicate test) {
        int low = Math.min(guess, size);
        int high = low;
        for (long step = 1; low > 0 && test.test(low - 1); step *= 2) {
            high = low - 1;
            low = (int) Math.max(0, high - step);
        }
        for (long step = 1; high < size && !test.test(high); step *= 2) {
            low = high + 1;
            high = (int) Math.min(size, low + step);
        }
        return first(low, high, test);
    }
}
