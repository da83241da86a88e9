package dev.sluice.cli.output;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/**
 * A file that is written whole or not at all: the bytes go to a hidden file beside it, which {@link #finish} renames. An
 * older file keeps its permissions, and any link to it.
 */
public final class ReplacedFile implements AutoCloseable {
    private final Path target;
    private final Path partial;
    private final FileChannel channel;
    private final OutputStream stream;

    public ReplacedFile(Path file) throws IOException {
        boolean exists = Files.exists(file);
        if (exists && !Files.isRegularFile(file)) {
            // The rename would put a plain file in the place of a device or a pipe.
            throw new SluiceException(ErrorCode.IO, "Cannot write " + file + ", which is not a regular file.");
        }
        target = exists ? file.toRealPath() : file;
        partial = target.resolveSibling(".sluice-" + UUID.randomUUID() + ".part");
        try {
            channel = FileChannel.open(partial, CREATE_NEW, WRITE);
        } catch (NoSuchFileException | AccessDeniedException e) {
            throw new SluiceException(
                    ErrorCode.IO, "Cannot write " + file + ": its folder is missing or is not writable.", e);
        }
        partial.toFile().deleteOnExit();
        if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(partial, Files.getPosixFilePermissions(target));
        }
        stream = new BufferedOutputStream(Channels.newOutputStream(channel));
    }

    public OutputStream stream() {
        return stream;
    }

    public void finish() throws IOException {
        stream.flush();
        channel.force(false);
        channel.close();
        Files.move(partial, target, ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        channel.close();
        Files.deleteIfExists(partial);
    }
}
