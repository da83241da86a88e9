package dev.sluice.planner.exec.spill;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.disk.TemporaryFile;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The one temporary file of a query, in which blocks of rows are kept. The room of a freed block is used again. */
public final class SpillFile {
    /** Room that freed blocks have left. No two gaps touch. */
    private record Gap(long position, long length) {}

    private final TemporaryFile file = new TemporaryFile();
    private final PlannerValues values = new PlannerValues();
    private final NavigableMap<Long, Gap> gapsByPosition = new TreeMap<>();
    private final NavigableSet<Gap> gapsByLength =
            new TreeSet<>(Comparator.comparingLong(Gap::length).thenComparingLong(Gap::position));
    private final Execution execution;
    private long size;

    /** The file goes as soon as the execution stops, whatever its reader is doing. */
    public SpillFile(Execution execution) {
        this.execution = execution;
        execution.onStop(file::close);
    }

    PlannerValues values() {
        return values;
    }

    /**
     * Returns the block's position.
     *
     * @param purpose a name for errors, such as "sort"
     */
    long write(byte[] bytes, int length, String purpose) {
        Gap gap = gapsByLength.ceiling(new Gap(0, length));
        long position = gap == null ? extend(length, purpose) : gap.position;
        if (gap != null) {
            remove(gap);
            free(position + length, gap.length - length);
        }
        try {
            file.write(position, bytes, length);
            return position;
        } catch (IOException e) {
            throw failure(e, purpose);
        }
    }

    private long extend(int length, String purpose) {
        long limit = execution.memory().spillLimit();
        if (length > limit - size) {
            throw new SluiceException(
                    limit == 0 ? ErrorCode.OUT_OF_MEMORY : ErrorCode.LIMIT_EXCEEDED,
                    "This " + purpose + " needs more memory than Sluice can have, and more disk than the "
                            + describe(limit)
                            + " that spillLimit allows. Raise spillLimit or -Xmx, or select fewer rows"
                            + " or columns, or use LOAD INTO to put the rows in a warehouse and query them there.");
        }
        size += length;
        return size - length;
    }

    byte[] read(long position, int length, String purpose) {
        try {
            return file.read(position, length);
        } catch (IOException e) {
            throw failure(e, purpose);
        }
    }

    void free(long position, long length) {
        Map.Entry<Long, Gap> lower = gapsByPosition.lowerEntry(position);
        Gap before = lower == null || lower.getKey() + lower.getValue().length < position ? null : lower.getValue();
        Gap after = gapsByPosition.get(position + length);
        long joined = remove(before) + length + remove(after);
        Gap gap = new Gap(before == null ? position : before.position, joined);
        if (gap.position + gap.length == size) {
            size = gap.position;
        } else if (gap.length > 0) {
            gapsByPosition.put(gap.position, gap);
            gapsByLength.add(gap);
        }
    }

    /** Returns the gap's length. */
    private long remove(@Nullable Gap gap) {
        if (gap == null) {
            return 0;
        }
        gapsByPosition.remove(gap.position);
        gapsByLength.remove(gap);
        return gap.length;
    }

    private SluiceException failure(IOException cause, String purpose) {
        execution.checkRunning();
        return new SluiceException(
                ErrorCode.IO,
                "This " + purpose + " does not fit in memory, and cannot spill to "
                        + System.getProperty("java.io.tmpdir") + " (" + cause
                        + "). Make room there, set java.io.tmpdir to another folder, or raise -Xmx.",
                cause);
    }

    /** A size as the settings write it. */
    public static String describe(long bytes) {
        int unit = 0;
        while (unit < 3 && bytes >= 1024L << (10 * unit)) {
            unit++;
        }
        String number = String.format(Locale.ROOT, "%.1f", Math.scalb((double) bytes, -10 * unit));
        return number.replace(".0", "") + " "
                + List.of("bytes", "KB", "MB", "GB").get(unit);
    }
}
