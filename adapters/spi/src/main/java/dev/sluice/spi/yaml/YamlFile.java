package dev.sluice.spi.yaml;

import dev.sluice.spi.text.TextFiles;
import java.nio.file.Path;

/**
 * A parsed file, and the mistakes found in it so far. Walk {@link #root}, which notes mistakes and carries on, then call
 * {@link #check}. Only a file that cannot be read or parsed fails sooner.
 */
public final class YamlFile {

    private final Mistakes mistakes;
    private final YamlNode root;

    private YamlFile(String name, String text) {
        mistakes = new Mistakes(name);
        root = new NodeBuilder(mistakes).build(text);
    }

    /** Reads a file as {@link TextFiles} does. */
    public static YamlFile read(Path file) {
        return parse(file.toString(), TextFiles.read(file));
    }

    /** Parses text, which messages will call by this name. */
    public static YamlFile parse(String name, String text) {
        return new YamlFile(name, text);
    }

    public YamlNode root() {
        return root;
    }

    /**
     * The top-level {@code version}, which is 1 when left out. A version past the newest fails at once, since the rest of
     * such a file would only show false mistakes.
     */
    public int version(int newest) {
        YamlNode written = root.get("version");
        int version = written.integer(1, Integer.MAX_VALUE).orElse(1);
        if (version > newest) {
            throw mistakes.fatal(
                    written.line(),
                    written.field(),
                    "This release of Sluice reads up to version " + newest + ". Upgrade Sluice to read this file.");
        }
        return version;
    }

    /** Throws one error that lists every mistake in the order of the file, if there are any. */
    public void check() {
        mistakes.throwIfAny();
    }
}
