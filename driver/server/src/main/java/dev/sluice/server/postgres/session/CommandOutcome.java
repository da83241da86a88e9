package dev.sluice.server.postgres.session;

import dev.sluice.jdbc.postgres.PgColumn;
import dev.sluice.server.postgres.value.CopyOptions;
import dev.sluice.spi.RowStream;
import java.util.List;
import java.util.function.LongFunction;

/** What a statement gives its client. A tag is the text of CommandComplete. */
public sealed interface CommandOutcome {
    default void close() {}

    /** The statement's text was blank. */
    record Empty() implements CommandOutcome {}

    record Done(String tag) implements CommandOutcome {}

    /**
     * A result.
     *
     * @param tag makes the tag from the number of rows sent
     * @param binary whether they come from a BINARY cursor
     */
    record OutcomeRows(List<PgColumn> columns, RowStream rows, LongFunction<String> tag, boolean binary)
            implements CommandOutcome {
        @Override
        public void close() {
            rows.close();
        }
    }

    record Copy(OutcomeRows result, CopyOptions options) implements CommandOutcome {
        @Override
        public void close() {
            result.close();
        }
    }
}
