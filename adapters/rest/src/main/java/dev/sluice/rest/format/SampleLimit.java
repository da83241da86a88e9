package dev.sluice.rest.format;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Thrown by the body of a sample where it stops short of the reply's end. */
public final class SampleLimit extends IOException {
    static boolean isCauseOf(@Nullable Throwable failure) {
        return failure != null && (failure instanceof SampleLimit || isCauseOf(ReplyJson.causeOf(failure)));
    }
}
