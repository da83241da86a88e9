package dev.sluice.planner.exec.spill;

import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.disk.RowPacker;
import dev.sluice.spi.disk.RowUnpacker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows in the query's file, in blocks. Each block ends with its rows' offsets, so that one can be read without the rest. */
final class DiskRows implements PlanRun.Resource {
    static final int BLOCK_BYTES = 16 << 10;

    /** Some rows on disk, and while they are in the space's cache, in the heap too. */
    static final class Block {
        final long position;
        final int length;
        private final int firstRow;
        private final int rows;
        private @Nullable Contents contents;
        private boolean used;

        private Block(long position, int length, int firstRow, int rows) {
            this.position = position;
            this.length = length;
            this.firstRow = firstRow;
            this.rows = rows;
        }

        /** Forgets the contents, and says so, unless they were read since the last call. */
        boolean age() {
            contents = used ? contents : null;
            used = false;
            return contents == null;
        }
    }

    /** A block's bytes, and those of its rows that have been asked for. */
    private static final class Contents {
        final RowUnpacker unpacker;
        final @Nullable Object[] rows;

        Contents(RowUnpacker unpacker, int rows) {
            this.unpacker = unpacker;
            this.rows = new @Nullable Object[rows];
        }
    }

    private final SpillSpace space;
    private final List<Block> blocks = new ArrayList<>();
    private @Nullable RowPacker tail;
    private int[] offsets = new int[0];
    private int tailRows;
    private int size;
    private int lastRead;
    private int freed;

    DiskRows(SpillSpace space) {
        this.space = space;
        space.adopt(this);
    }

    int size() {
        return size;
    }

    void add(@Nullable Object[] row) {
        if (size == Integer.MAX_VALUE) {
            throw new SluiceException(ErrorCode.LIMIT_EXCEEDED, "One step of a query can hold 2 billion rows at most.");
        }
        tail = tail == null ? new RowPacker(space.values()) : tail;
        if (tailRows == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * tailRows + 16);
        }
        offsets[tailRows++] = tail.size();
        tail.writeRow(row);
        size++;
        if (tail.size() + 2 * tailRows >= BLOCK_BYTES) {
            write(tail);
        }
    }

    private void write(RowPacker block) {
        for (int i = 0; i < tailRows; i++) {
            block.writeOffset(offsets[i]);
        }
        blocks.add(new Block(space.write(block), block.size(), size - tailRows, tailRows));
        block.clear();
        tailRows = 0;
    }

    /** Writes the last rows, and lets go of the room in which blocks are made. More rows may still follow. */
    void flush() {
        if (tail != null) {
            if (tailRows > 0) {
                write(tail);
            }
            tail = null;
            offsets = new int[0];
        }
    }

    @Nullable
    Object[] get(int index) {
        int inTail = Objects.checkIndex(index, size) - (size - tailRows);
        if (tail != null && inTail >= 0) {
            RowUnpacker unpacker = new RowUnpacker(tail.bytes(), space.values());
            unpacker.seek(offsets[inTail]);
            return unpacker.readRow();
        }
        Block block = blockOf(index);
        Contents contents = block.contents;
        if (contents == null) {
            space.cache(block);
            contents = new Contents(new RowUnpacker(space.read(block), space.values()), block.rows);
            block.contents = contents;
        }
        block.used = true;
        int place = index - block.firstRow;
        if (contents.rows[place] == null) {
            contents.unpacker.followOffset(block.length - 2 * (block.rows - place));
            contents.rows[place] = contents.unpacker.readRow();
        }
        return RowStreams.rowAt(contents.rows, place);
    }

    private Block blockOf(int index) {
        Block last = blocks.get(lastRead);
        if (index >= last.firstRow && index - last.firstRow < last.rows) {
            return last;
        }
        int low = 0;
        int high = blocks.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (blocks.get(middle).firstRow <= index) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        lastRead = low;
        return blocks.get(low);
    }

    /** Gives the rows for the last time, past the cache, and frees each block as it is read. */
    RowStreams.Next drain() {
        flush();
        return new RowStreams.Next() {
            private RowUnpacker unpacker = new RowUnpacker(new byte[0], space.values());
            private int left;

            @Override
            public @Nullable Object @Nullable [] next() {
                if (left == 0) {
                    if (freed == blocks.size()) {
                        close();
                        return null;
                    }
                    Block block = blocks.get(freed++);
                    unpacker = new RowUnpacker(space.read(block), space.values());
                    left = block.rows;
                    space.free(block);
                }
                left--;
                return unpacker.readRow();
            }
        };
    }

    @Override
    public void close() {
        blocks.subList(freed, blocks.size()).forEach(space::free);
        blocks.clear();
        freed = 0;
        tail = null;
        space.disown(this);
    }
}
