package dev.sluice.jdbc.support;

import java.sql.SQLWarning;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A chain of warnings, which any thread can add to. It keeps the first thousand. */
public final class WarningChain {
    private static final int MAX_KEPT = 1_000;

    private final Consumer<String> copies;
    private @Nullable SQLWarning first;
    private int count;

    public WarningChain() {
        this(message -> {});
    }

    /** Also passes each warning on. */
    public WarningChain(Consumer<String> copies) {
        this.copies = copies;
    }

    public synchronized void add(String message) {
        copies.accept(message);
        if (++count > MAX_KEPT + 1) {
            return;
        }
        SQLWarning warning =
                new SQLWarning(count > MAX_KEPT ? "There were more warnings, which are left out." : message, "01000");
        if (first == null) {
            first = warning;
        } else {
            first.setNextWarning(warning);
        }
    }

    public synchronized @Nullable SQLWarning get() {
        return first;
    }

    public synchronized void clear() {
        first = null;
        count = 0;
    }
}
