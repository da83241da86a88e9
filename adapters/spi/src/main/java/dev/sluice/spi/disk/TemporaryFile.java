package dev.sluice.spi.disk;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file in {@code java.io.tmpdir} that only this user can read, and that is made by the first write. It loses its name as
 * soon as it is open, so not even a killed process leaves it behind. Safe for many threads, and an interrupt does not close it.
 */
public final class TemporaryFile implements AutoCloseable {
    private static final String PREFIX = "sluice-";
    private static final String SUFFIX = ".spill";

    private @Nullable RandomAccessFile file;
    private @Nullable Path undeleted;
    private long size;
    private boolean closed;

    /** Writes at the end, and returns the position. */
    public synchronized long append(byte[] bytes, int length) throws IOException {
        long position = size;
        write(position, bytes, length);
        return position;
    }

    public synchronized void write(long position, byte[] bytes, int length) throws IOException {
        seek(position).write(bytes, 0, length);
        size = Math.max(size, position + length);
    }

    public synchronized byte[] read(long position, int length) throws IOException {
        byte[] bytes = new byte[length];
        seek(position).readFully(bytes);
        return bytes;
    }

    private RandomAccessFile seek(long position) throws IOException {
        if (closed) {
            throw new IOException("the statement has ended");
        }
        if (file == null) {
            Path path = Files.createTempFile(PREFIX, SUFFIX);
            try {
                file = new RandomAccessFile(path.toFile(), "rw");
            } finally {
                undeleted = path.toFile().delete() ? null : path;
            }
            if (undeleted != null) {
                deleteAbandoned(Objects.requireNonNull(path.getParent()));
            }
        }
        file.seek(position);
        return file;
    }

    /** Windows deletes no file that is open. So there, each one that can be deleted was left by a killed process. */
    private static void deleteAbandoned(Path folder) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, PREFIX + "*" + SUFFIX)) {
            files.forEach(path -> path.toFile().delete());
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            if (file != null) {
                file.close();
            }
            if (undeleted != null) {
                Files.deleteIfExists(undeleted);
            }
        } catch (IOException e) {
            // No outcome depends on a file that is no longer wanted.
        }
    }
}
