package dev.sluice.odata.query;

import static java.util.stream.Collectors.joining;

import dev.sluice.odata.model.EdmType;
import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Filter.Operator;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.ScanRequest.Limit;
import dev.sluice.spi.ScanRequest.SortKey;
import dev.sluice.spi.Verdict;
import java.util.List;

/** How a request's limit reaches the service. */
public record TopPlan(CollectionPlan plan, TopKind kind, String reason) {
    /** The reply to {@code $top} is held until it has been checked, so it may not be large. */
    private static final int MAX_TOP = 10_000;

    public enum TopKind {
        /** No {@code $top} is sent. */
        NONE,
        /** The first rows that the service sends are the answer, if enough of them pass the filters. */
        FIRST,
        /**
         * The service's first rows only show how far the answer can reach in the first sort key. The next plan asks for
         * everything up to there, so it does not matter where the service puts nulls and ties, or whether it sorts at all.
         */
        BOUNDED
    }

    public static TopPlan of(CollectionPlan plan) {
        ScanRequest request = plan.request();
        Limit limit = request.limit().orElse(null);
        List<Column> key = plan.resource().shape().keyColumns();
        if (limit == null) {
            return none(plan, "no one request can apply it");
        }
        if (request.pushdown() == Pushdown.OFF) {
            return none(plan, "pushdown is off");
        }
        if (!plan.resource().canTop()) {
            return none(plan, "the service takes no $top here");
        }
        if (!plan.unnamed().isEmpty()) {
            return none(plan, "the columns cannot all be named in one request");
        }
        if (limit.rows() > MAX_TOP) {
            return none(plan, "it is over " + MAX_TOP + " rows");
        }
        if (!plan.sendsAllAtOnce()) {
            return none(plan, "the filters cannot all be sent in one request");
        }
        if (!key.isEmpty()
                && request.bindings(key)
                        .filter(keys -> keys.size() <= limit.rows())
                        .isPresent()) {
            return none(plan, "the key limits the rows already");
        }
        boolean trusted = request.pushdown() == Pushdown.TRUST;
        if (limit.order().stream().allMatch(sortKey -> trusted && isStandard(plan.resource(), sortKey))) {
            return new TopPlan(plan, TopKind.FIRST, "if too few rows pass, they are read again without it");
        }
        return canBound(plan, limit.order().get(0))
                ? new TopPlan(plan, TopKind.BOUNDED, "a second request makes sure that no row sorts before those sent")
                : none(
                        plan,
                        "the service may sort " + limit.order().get(0).column().name() + " in another order");
    }

    private static TopPlan none(CollectionPlan plan, String reason) {
        return new TopPlan(plan, TopKind.NONE, reason);
    }

    public boolean isSent() {
        return kind != TopKind.NONE;
    }

    public Verdict verdict() {
        return isSent() ? Verdict.recheck(reason) : Verdict.declined(reason);
    }

    public Limit limit() {
        return plan.request().limit().orElseThrow();
    }

    /** The first sort key. */
    public SortKey key() {
        return limit().order().get(0);
    }

    /** The requests that a read starts with. */
    public List<ODataAddress> addresses(ODataAddress base) {
        if (kind != TopKind.BOUNDED) {
            return isSent()
                    ? List.of(top(plan, base, limit().order()))
                    : plan.addresses(base).stream()
                            .map(address -> address.with(plan.paging()))
                            .toList();
        }
        // Nulls give no bound, and by the standard they come first in ascending order.
        boolean nullsInTheWay = key().column().nullable() && !key().descending();
        CollectionPlan sample = nullsInTheWay ? plan.where(List.of(new Filter.IsNotNull(key().column()))) : plan;
        return List.of(top(sample, base, List.of(key())));
    }

    /** The rows that sort before a value of the first key, and perhaps those that have it. */
    public Filter before(Object value, boolean inclusive) {
        Operator strict = key().descending() ? Operator.GT : Operator.LT;
        Operator loose = key().descending() ? Operator.GE : Operator.LE;
        Filter bound = new Filter.Comparison(key().column(), inclusive ? loose : strict, value);
        return key().nullsFirst() && key().column().nullable()
                ? new Filter.Or(List.of(bound, new Filter.IsNull(key().column())))
                : bound;
    }

    /** Whether the standard's order is the one wanted: it puts nulls below all values. */
    private static boolean isStandard(ODataResource resource, SortKey key) {
        EntityField field = resource.shape().field(key.column());
        return resource.canSort(field)
                && (isRanked(key.column()) || field.type() == EdmType.STRING)
                && (!key.column().nullable() || key.nullsFirst() != key.descending());
    }

    private static boolean canBound(CollectionPlan plan, SortKey key) {
        Column column = key.column();
        EntityField field = plan.resource().shape().field(column);
        Filter nulls = new Filter.IsNull(column);
        return isRanked(column)
                && plan.resource().canSort(field)
                && plan.resource().canFilter(field)
                && !plan.resource().takesOnlyEquality(field)
                && (!key.nullsFirst()
                        || !column.nullable()
                        || plan.where(List.of(nulls)).verdict(nulls).kind() != Verdict.Kind.DECLINED);
    }

    private static boolean isRanked(Column column) {
        DataType.Kind kind = column.type().kind();
        return kind.isNumber() || kind.isDated() || kind == DataType.Kind.TIME;
    }

    private ODataAddress top(CollectionPlan sample, ODataAddress base, List<SortKey> order) {
        String orderBy = order.stream()
                .map(key -> plan.resource().shape().field(key.column()).property() + (key.descending() ? " desc" : ""))
                .collect(joining(","));
        return sample.addresses(base).get(0).with("$orderby", orderBy).with("$top", String.valueOf(limit().rows()));
    }
}
