package dev.sluice.loader;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One load in a warehouse's log: a row of {@code sys.loads}. */
public record LoadEntry(
        String id,
        String target,
        String mode,
        @Nullable Long rows,
        Instant start,
        @Nullable Duration duration,
        @Nullable String bound,
        String outcome,
        @Nullable String error,
        @Nullable String runId,
        @Nullable Long inserted,
        @Nullable Long updated,
        @Nullable Long deleted) {}
