package dev.sluice.odata.slice;

import static java.util.stream.Collectors.joining;

import dev.sluice.odata.model.EdmType;
import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.FilterKind;
import dev.sluice.odata.query.FilterPart;
import dev.sluice.odata.query.KeyCondition;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.query.UrlLiterals;
import dev.sluice.spi.Pushdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The requests for ranges of a plan's key. A bound is a list of values for the key's first parts, or no values for an
 * open end. Integers of every size are longs here.
 */
final class SlicePlan {
    static final List<Object> OPEN = List.of();

    private static final Set<EdmType> INTEGERS = Set.of(EdmType.INT16, EdmType.INT32, EdmType.INT64);

    /** Besides integers, the types that services rank, and whose values they read back as they wrote them. */
    private static final Set<EdmType> RANKED = Set.of(
            EdmType.GUID,
            EdmType.STRING,
            EdmType.DECIMAL,
            EdmType.BYTE,
            EdmType.DATE,
            EdmType.DATE_TIME,
            EdmType.DATE_TIME_OFFSET);

    /** The characters that a bound of one integer or GUID takes at most, besides its property's name. */
    private static final int PLAIN_BOUND_LENGTH = 70;

    private final CollectionPlan plan;
    private final ODataAddress base;
    private final int[] keyIndexes;
    private final List<EntityField> ranked;

    private SlicePlan(CollectionPlan plan, ODataAddress base, List<EntityField> ranked) {
        this.plan = plan;
        this.base = base;
        this.ranked = ranked;
        this.keyIndexes =
                plan.resource().key().stream().mapToInt(plan.columns()::indexOf).toArray();
    }

    /** Empty if the plan may not be sliced. */
    static Optional<SlicePlan> of(CollectionPlan plan, ODataAddress base) {
        ODataResource resource = plan.resource();
        if (!plan.request().bulk()
                || plan.request().pushdown() == Pushdown.OFF
                || plan.parts().size() > 1
                || !plan.paging().isEmpty()
                || resource.isAggregate()
                || !resource.canTop()
                || resource.shape().key().stream().anyMatch(part -> part.type() == EdmType.BINARY)) {
            return Optional.empty();
        }
        List<EntityField> ranked = resource.shape().key().stream()
                .takeWhile(part -> (INTEGERS.contains(part.type()) || RANKED.contains(part.type()))
                        && resource.canSort(part)
                        && resource.canFilter(part)
                        && !resource.takesOnlyEquality(part))
                .toList();
        return ranked.isEmpty()
                        || !plan.hasRoomFor(2, 2 * (ranked.get(0).property().length() + PLAIN_BOUND_LENGTH))
                ? Optional.empty()
                : Optional.of(new SlicePlan(plan, base, ranked));
    }

    CollectionPlan collection() {
        return plan;
    }

    /** The key's first parts, as far as the service can sort and compare them. */
    List<EntityField> ranked() {
        return ranked;
    }

    int keyLength() {
        return keyIndexes.length;
    }

    boolean hasIntegerKey() {
        return keyLength() == 1 && INTEGERS.contains(ranked.get(0).type());
    }

    /** A row's key, which ends early at a part that is null. */
    List<Object> keyOf(@Nullable Object[] row) {
        List<Object> key = new ArrayList<>(keyLength());
        for (int i = 0; i < keyLength(); i++) {
            Object value = row[keyIndexes[i]];
            if (value == null) {
                break;
            }
            key.add(
                    i < ranked.size() && INTEGERS.contains(ranked.get(i).type())
                            ? (Object) ((Number) value).longValue()
                            : value);
        }
        return key;
    }

    List<List<Object>> keysOf(List<@Nullable Object[]> rows) {
        return rows.stream().map(this::keyOf).toList();
    }

    @Nullable
    Object part(@Nullable Object[] row, int part) {
        return row[keyIndexes[part]];
    }

    /** The first of these that can be either end of a range. One that services are known to misread is a last resort. */
    Optional<List<Object>> bestBound(List<List<Object>> candidates) {
        return Stream.concat(candidates.stream().filter(SlicePlan::isPlain), candidates.stream())
                .filter(this::canBound)
                .findFirst();
    }

    /** Whether these values can be written in the URL, as both ends of a range. */
    boolean canBound(List<Object> bound) {
        return !bound.isEmpty()
                && bound.size() <= ranked.size()
                && literals(bound).size() == bound.size()
                && plan.hasRoomFor(
                        2 * KeyCondition.terms(bound.size()),
                        2 * ODataAddress.encodedLength(" and " + condition(KeyCondition.FROM, bound)));
    }

    /** Some services trim a literal, take an empty one for null, or decode it twice, and SAP's mock server refuses a quote. */
    private static boolean isPlain(List<Object> bound) {
        return bound.stream()
                .noneMatch(value -> value instanceof String text
                        && (text.isEmpty()
                                || !text.strip().equals(text)
                                || text.equals("null")
                                || text.contains("'")
                                || FilterKind.isFragile(text)));
    }

    /** All the rows, in no order. */
    ODataAddress all() {
        return where("", "");
    }

    /** A slice's rows, in order. */
    ODataAddress rows(Slice slice) {
        return sorted(within(slice), "");
    }

    /** A few rows in order, from a position among all. */
    ODataAddress lowest(long skipped, int rows) {
        return sorted(all(), "")
                .with("$skip", skipped == 0 ? "" : String.valueOf(skipped))
                .with("$top", String.valueOf(rows));
    }

    /** A slice's last rows, the last one first. */
    ODataAddress highest(Slice slice, int rows) {
        return sorted(within(slice), " desc").with("$top", String.valueOf(rows));
    }

    /** The last rows from one bound up to another, both included, the last one first. */
    ODataAddress highest(List<Object> first, List<Object> last, int rows) {
        return sorted(where(condition(KeyCondition.FROM, first), condition(KeyCondition.UP_TO, last)), " desc")
                .with("$top", String.valueOf(rows));
    }

    private ODataAddress within(Slice slice) {
        return where(
                condition(KeyCondition.FROM, slice.from()),
                hasIntegerKey() && !slice.to().isEmpty()
                        ? condition(
                                KeyCondition.UP_TO, List.of((Long) slice.to().get(0) - 1))
                        : condition(KeyCondition.BEFORE, slice.to()));
    }

    private ODataAddress where(String lower, String upper) {
        String own = plan.parts().get(0).filter();
        String filter = Stream.of(own.isEmpty() || (lower + upper).isEmpty() ? own : "(" + own + ")", lower, upper)
                .filter(term -> !term.isEmpty())
                .collect(joining(" and "));
        return plan.address(base, new FilterPart(filter));
    }

    private ODataAddress sorted(ODataAddress address, String direction) {
        return address.with(
                "$orderby",
                ranked.stream().map(part -> part.property() + direction).collect(joining(",")));
    }

    private String condition(KeyCondition condition, List<Object> bound) {
        String text = bound.isEmpty() ? "" : condition.write(ranked, literals(bound));
        return bound.size() > 1 ? "(" + text + ")" : text;
    }

    private List<String> literals(List<Object> bound) {
        return IntStream.range(0, bound.size())
                .mapToObj(i -> UrlLiterals.of(
                        ranked.get(i), bound.get(i), plan.dialect().version()))
                .flatMap(Optional::stream)
                .toList();
    }
}
