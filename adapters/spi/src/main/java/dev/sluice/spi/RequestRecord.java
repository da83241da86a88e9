package dev.sluice.spi;

import dev.sluice.spi.config.SecretMasker;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One finished attempt at one request: a row of {@code sys.requests}.
 *
 *
 * @param status null if no reply came
 * @param rows the rows decoded from the reply, before any local filter
 * @param bytes the bytes of the body that were read
 */
public record RequestRecord(
        String source,
        String method,
        String url,
        @Nullable Integer status,
        long rows,
        long bytes,
        Instant start,
        Duration duration,
        @Nullable String error) {
    /** This record as it may be shown. */
    public RequestRecord masked(SecretMasker masker) {
        return new RequestRecord(
                source,
                method,
                masker.maskAddress(url),
                status,
                rows,
                bytes,
                start,
                duration,
                error == null ? null : masker.mask(error));
    }
}
