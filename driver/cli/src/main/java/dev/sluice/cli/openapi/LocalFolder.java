package dev.sluice.cli.openapi;

import dev.sluice.cli.openapi.DocumentFolder.DocumentFile;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;

/** The folder of a document on disk. */
public final class LocalFolder implements DocumentFolder {
    /** A scheme such as {@code https:}, a drive's letter, or a host after two slashes. */
    private static final Pattern ELSEWHERE = Pattern.compile("[A-Za-z][\\w+.-]*:|[/\\\\]{2}");

    private final DocumentFile document;
    private final Path folder;

    public LocalFolder(Path file) {
        String text = TextFiles.read(file, MAX_BYTES);
        folder = real(Objects.requireNonNull(file.toAbsolutePath().getParent()));
        document = new DocumentFile(folder.resolve(file.getFileName()).toString(), file.toString(), text);
    }

    @Override
    public DocumentFile document() {
        return document;
    }

    @Override
    public String locate(String from, String reference) {
        String path = DocumentReferences.decode(reference);
        if (ELSEWHERE.matcher(path).lookingAt()) {
            throw DocumentFolder.outside();
        }
        try {
            // The first check keeps a reference from learning whether a file exists outside. The second sees symlinks.
            return inside(real(inside(Path.of(from).resolveSibling(path).normalize())))
                    .toString();
        } catch (InvalidPathException e) {
            throw new SluiceException(ErrorCode.CONFIGURATION, "It is not the name of a file.", e);
        }
    }

    @Override
    public DocumentFile read(String address) {
        Path file = Path.of(address);
        if (!Files.isRegularFile(file)) {
            throw new SluiceException(ErrorCode.CONFIGURATION, file + " is not a file.");
        }
        return new DocumentFile(address, folder.relativize(file).toString(), TextFiles.read(file, MAX_BYTES));
    }

    private Path inside(Path file) {
        if (!file.startsWith(folder)) {
            throw DocumentFolder.outside();
        }
        return file;
    }

    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            throw new SluiceException(ErrorCode.CONFIGURATION, "There is no file " + file + ".", e);
        }
    }
}
