package dev.sluice.odata.query;

import static java.util.stream.Collectors.joining;

import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a part is read a page at a time in the order of its key, each page asked for by the key that it follows. The
 * service's order need not be ours, so long as it sorts and compares keys alike.
 */
public record KeyOrderPlan(CollectionPlan plan, ODataAddress base, FilterPart part) {
    /** Whether there is a key that the service can sort and filter by. */
    public boolean isPossible() {
        ODataResource resource = plan.resource();
        return !resource.key().isEmpty()
                && key().stream().allMatch(field -> resource.canSort(field) && resource.canFilter(field));
    }

    /** The rows after one, or from the start. */
    public ODataAddress after(@Nullable Object @Nullable [] row) {
        String condition = row == null
                ? ""
                : KeyCondition.AFTER.write(
                        key(), key().stream().map(field -> literal(field, row)).toList());
        return address(condition).with("$orderby", order(""));
    }

    /** The last few rows, the last one first. */
    public ODataAddress last(int rows) {
        return address("")
                .with("$orderby", order(" desc"))
                .with("$top", plan.resource().canTop() ? String.valueOf(rows) : "");
    }

    /** The rows that have this one's key. */
    public ODataAddress sameKey(@Nullable Object[] row) {
        return address(key().stream()
                .map(field -> field.property() + " eq " + literal(field, row))
                .collect(joining(" and ")));
    }

    private ODataAddress address(String condition) {
        String filter = condition.isEmpty() || part.filter().isEmpty()
                ? part.filter() + condition
                : "(" + part.filter() + ") and (" + condition + ")";
        return plan.address(base, new FilterPart(filter));
    }

    private String order(String direction) {
        return key().stream().map(field -> field.property() + direction).collect(joining(","));
    }

    private List<EntityField> key() {
        return plan.resource().shape().key();
    }

    private String literal(EntityField field, @Nullable Object[] row) {
        return Optional.ofNullable(row[plan.columns().indexOf(field.column())])
                .flatMap(value -> UrlLiterals.of(field, value, plan.dialect().version()))
                .orElseThrow(() -> new SluiceException(
                        ErrorCode.BAD_REPLY, "A value of the key " + field.property() + " is not of its type."));
    }
}
