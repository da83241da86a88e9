package dev.sluice.odata.fetch;

import java.util.Optional;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Asks for a delta link during an ordinary read of a whole set, so that the rows are read once and checked as always. */
public final class DeltaWatch {
    private volatile boolean open = true;
    private volatile boolean promised;
    private volatile @Nullable HttpUrl link;

    public DeltaWatch(boolean declared) {
        this.promised = declared;
    }

    /** Whether a chain of pages that starts now may ask for the link. */
    boolean isOpen() {
        return open;
    }

    /** Rows have been given out, and a link from a later chain would miss what has happened to them since. */
    public void close() {
        open = false;
    }

    /** Whether a link is expected, so that the pages must be followed to their end and not left for slices. */
    boolean isPromised() {
        return promised;
    }

    void promise() {
        promised = true;
    }

    void found(HttpUrl found) {
        link = found;
    }

    public Optional<HttpUrl> link() {
        return Optional.ofNullable(link);
    }
}
