package dev.sluice.odata.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sluice.odata.payload.ExpandedRows;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** 64-bit hashes of rows, by which a row that was given out is known again without being kept. */
final class RowFingerprints {
    private RowFingerprints() {}

    static long addRow(long hash, @Nullable Object[] row) {
        for (Object value : row) {
            hash = add(hash, value);
        }
        return hash;
    }

    static long add(long hash, @Nullable Object value) {
        // A parent is known by its key, whatever has become of its children.
        if (value == null || value instanceof ExpandedRows) {
            return mix(hash, -1);
        }
        if (value instanceof Instant instant) {
            return mix(mix(hash, instant.getEpochSecond()), instant.getNano());
        }
        if (value instanceof Integer || value instanceof Long) {
            return mix(mix(hash, 0), ((Number) value).longValue());
        }
        String text = value instanceof byte[] bytes ? new String(bytes, ISO_8859_1) : value.toString();
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash, text.charAt(i));
        }
        return mix(hash, text.length());
    }

    static long mix(long hash, long value) {
        long mixed = (hash ^ value) * 0x9E3779B97F4A7C15L + 1;
        return mixed ^ (mixed >>> 32);
    }
}
