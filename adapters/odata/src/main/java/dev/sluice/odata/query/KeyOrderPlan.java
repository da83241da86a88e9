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
        String filter = row == null
                ? part.filter()
                : part.filter().isEmpty() ? greater(row, 0) : "(" + part.filter() + ") and (" + greater(row, 0) + ")";
        return plan.address(base, new FilterPart(filter, null))
                .with("$orderby", key().stream().map(EntityField::property).collect(joining(",")));
    }

    private List<EntityField> key() {
        return plan.resource().shape().key();
    }

    /** The condition that a key is greater than this row's, from one of its columns on. */
    private String greater(@Nullable Object[] row, int index) {
        EntityField field = key().get(index);
        String literal = Optional.ofNullable(row[plan.columns().indexOf(field.column())])
                .flatMap(value -> UrlLiterals.of(field, value, plan.dialect().version()))
                .orElseThrow(() -> new SluiceException(
                        ErrorCode.BAD_REPLY, "A value of the key " + field.property() + " is not of its type."));
        String greater = field.property() + " gt " + literal;
        return index == key().size() - 1
                ? greater
                : greater + " or (" + field.property() + " eq " + literal + " and (" + greater(row, index + 1) + "))";
    }
}
