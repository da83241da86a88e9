package dev.sluice.jdbc.parser;

import dev.sluice.planner.parser.TokenSpan;
import java.util.Optional;

/**
 * The text of a load's query, by which the log knows an incremental job from one run to the next.
 *
 * @param firstParameter the index of the query's first {@code ?}, since those of the options come before it
 */
public record QueryText(TokenSpan span, int firstParameter) {
    /** The query without its layout or comments. */
    public String canonical() {
        return span.canonical();
    }

    /** The form that release 0.1.0 logged, which is how Calcite prints the query. Empty if that release could not parse it. */
    public Optional<String> asOfFirstRelease() {
        return FirstReleaseText.of(span);
    }
}
