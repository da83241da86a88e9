package dev.sluice.server.postgres.value;

import dev.sluice.server.postgres.message.ClientEncoding;
import java.util.List;
import java.util.Optional;

/**
 * How COPY is to write its rows. The delimiter, quote and escape are ASCII.
 *
 * @param quoted the columns of FORCE_QUOTE, of which "*" stands for all
 */
public record CopyOptions(
        CopyFormat layout,
        boolean header,
        char delimiter,
        String nullText,
        char quote,
        char escape,
        List<String> quoted,
        Optional<ClientEncoding> encoding) {

    public enum CopyFormat {
        TEXT,
        CSV,
        BINARY
    }
}
