package dev.sluice.rest.profile;

import com.fasterxml.jackson.core.JsonPointer;
import java.util.List;
import java.util.Optional;

/**
 * How an endpoint's reply is read.
 *
 * @param rows empty if the repeating element is to be found
 * @param allowMissing whether a reply without the repeating element means no rows
 * @param allowErrors whether errors beside the rows are expected
 * @param error where the API puts an error in a reply whose status is 200
 * @param emptyOn the HTTP statuses that mean no rows
 */
public record ReplySpec(
        ReplyFormat format,
        Optional<JsonPointer> rows,
        RowShape shape,
        boolean allowMissing,
        boolean allowErrors,
        Optional<JsonPointer> error,
        List<Integer> emptyOn) {
    static final ReplySpec UNKNOWN = new ReplySpec(
            ReplyFormat.UNSTATED, Optional.empty(), RowShape.AUTO, false, false, Optional.empty(), List.of());

    public Optional<RowLocation> layout() {
        return rows.map(pointer -> new RowLocation(pointer, shape));
    }

    public ReplySpec allowingMissing() {
        return new ReplySpec(format, rows, shape, true, allowErrors, error, emptyOn);
    }

    public ReplySpec with(ReplyFormat other) {
        return new ReplySpec(other, rows, shape, allowMissing, allowErrors, error, emptyOn);
    }

    ReplySpec with(RowLocation layout) {
        return new ReplySpec(
                format, Optional.of(layout.rows()), layout.shape(), allowMissing, allowErrors, error, emptyOn);
    }
}
