package dev.sluice.odata.slice;

import static dev.sluice.odata.query.ItemPlans.plan;
import static dev.sluice.odata.query.ItemPlans.resource;
import static dev.sluice.odata.slice.SlicePlan.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.odata.model.EdmType;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.spi.Filter;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Where slices are cut, and how they are asked for, with no service. */
class KeyCutsTest {
    private static final ODataAddress ITEMS = ODataAddress.of("Items");

    private static SlicePlan slices(String... key) {
        return SlicePlan.of(plan(resource(key), List.of(), null), ITEMS).orElseThrow();
    }

    private static List<Object> key(Object... parts) {
        return List.of(parts);
    }

    private static List<String> filters(SlicePlan plan, List<Slice> slices) {
        return slices.stream().map(slice -> plan.rows(slice).option("$filter")).toList();
    }

    @Test
    void aListInSeveralRequestsIsNotSliced() {
        ODataResource items = resource("Id");
        Filter list = new Filter.In(items.key().get(0), List.of(1, 2, 3, 4, 5));
        assertThat(SlicePlan.of(plan(items, items.key(), null, list), ITEMS)).isEmpty();
    }

    @Test
    void slicesEndWherePagesDoAndAreOpenAtBothEnds() {
        SlicePlan plan = slices("Id");
        KeyCuts cuts = new KeyCuts(plan, List.of());
        KeyCuts.Run run = new KeyCuts.Run(key(201L), key(300L), 100, 100);
        assertThat(filters(plan, cuts.split(key(301L), new Slice(key(301L), OPEN, key(1_000L)), run, 2)))
                .containsExactly("Id ge 301 and Id le 700", "Id ge 701");
        assertThat(filters(plan, cuts.split(key(1L), new Slice(OPEN, OPEN, key(1_000L)), run, 2)))
                .containsExactly("Id le 500", "Id ge 501");
    }

    @Test
    void anySplitOfIntegersCoversItsRangeExactly() {
        KeyCuts cuts = new KeyCuts(slices("Id"), List.of());
        Random random = new Random(1);
        for (int i = 0; i < 2_000; i++) {
            long[] ends = random.longs(3).map(end -> end >> random.nextInt(64)).toArray();
            long from = Math.min(ends[0], ends[1]);
            long to = Math.max(ends[0], ends[1]);
            Slice slice = new Slice(key(from), key(to), random.nextBoolean() ? OPEN : key(ends[2]));
            KeyCuts.Run run = new KeyCuts.Run(key(0L), key(1L << random.nextInt(63)), 2, 2);
            long next = from;
            for (Slice part : from == to ? List.<Slice>of() : cuts.split(slice.from(), slice, run, 4)) {
                assertThat(part.from()).containsExactly(next);
                assertThat((Long) part.to().get(0)).isGreaterThan(next);
                next = (Long) part.to().get(0);
            }
            assertThat(next).isEqualTo(to);
        }
    }

    @Test
    void textIsCutInItsDigitsAndKeepsWhatTheSampleShares() {
        SlicePlan plan = slices("Name");
        List<List<Object>> sample = List.of(key("SO-0000"), key("SO-0099"), key("SO-7999"));
        KeyCuts.Run run = new KeyCuts.Run(sample.get(0), sample.get(1), 100, 100);
        assertThat(filters(
                        plan,
                        new KeyCuts(plan, sample).split(sample.get(0), new Slice(OPEN, OPEN, sample.get(2)), run, 2)))
                .containsExactly("Name lt 'SO-4000'", "Name ge 'SO-4000'");
    }

    @Test
    void aBoundOfSeveralPartsIsAnOr() {
        SlicePlan plan = slices("Name", "Id");
        assertThat(filters(plan, List.of(new Slice(key("it's", 7L), key("z"), OPEN))))
                .containsExactly("(Name gt 'it''s' or (Name eq 'it''s' and (Id ge 7))) and Name lt 'z'");
        assertThat(plan.canBound(key("a", 7L))).as("six comparisons").isFalse();
    }

    @Test
    void textThatServicesMisreadIsTheLastChoiceOfBound() {
        List<List<Object>> texts = Stream.of("x".repeat(400), "C++", "50%25", "a ", "", "null", "it's", "plain")
                .map(text -> key(text))
                .toList();
        assertThat(slices("Name").bestBound(texts)).contains(key("plain"));
        assertThat(slices("Name").bestBound(texts.subList(0, 7))).contains(key("C++"));
    }

    /** The order is that of Microsoft's description of {@code SqlGuid}: the last six bytes weigh most. */
    @Test
    void guidsAreGivenTheScaleThatTheirOrderShows() {
        String first = "ffffffff-0000-0000-0000-000000000000";
        String second = "00000000-0000-0000-0000-000000000001";
        String third = "80000000-0000-0000-0000-000000000002";
        assertThat(KeyScale.fit(EdmType.GUID, key(first, second, third), place -> true))
                .contains(GuidScale.SQL_SERVER);
        assertThat(KeyScale.fit(EdmType.GUID, key(third, first, second), place -> true))
                .contains(GuidScale.SIGNED);
        assertThat(KeyScale.fit(EdmType.GUID, key(first, third, second), place -> true))
                .isEmpty();
    }

    @Test
    void eachGuidHasOnePosition() {
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            UUID one = new UUID(random.nextLong(), random.nextLong());
            UUID other = new UUID(random.nextLong(), random.nextLong());
            for (GuidScale scale : GuidScale.values()) {
                assertThat(scale.valueAt(scale.position(one.toString()))).isEqualTo(one.toString());
            }
            assertThat(GuidScale.SIGNED.position(one.toString()).compareTo(GuidScale.SIGNED.position(other.toString())))
                    .isEqualTo(one.compareTo(other));
        }
    }
}
