package dev.sluice.odata.query;

import static dev.sluice.odata.query.ItemPlans.plan;
import static dev.sluice.odata.query.ItemPlans.resource;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.odata.model.ODataResource;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Filter.Operator;
import dev.sluice.spi.ScanRequest;
import java.net.URLDecoder;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Plans are pure, so their requests can be pinned with no service. */
class CollectionPlanTest {
    private static final ODataAddress ITEMS = ODataAddress.of("Items");

    private final ODataResource items = resource("Id");
    private final Column id = items.shape().columns().get(0);
    private final Column name = items.shape().columns().get(1);
    private final Column price = items.shape().columns().get(2);
    private final Filter cheap = new Filter.Comparison(price, Operator.LT, 5);
    private final Filter named = new Filter.Comparison(name, Operator.EQ, "a");

    private static String url(ODataAddress address) {
        return URLDecoder.decode(address.toString(), UTF_8);
    }

    private static List<String> urls(CollectionPlan plan) {
        return TopPlan.of(plan).addresses(ITEMS).stream()
                .map(CollectionPlanTest::url)
                .toList();
    }

    @Test
    void eachFallbackIsANewPlanAndLeavesTheOldOneAlone() {
        CollectionPlan plan = plan(items, List.of(name, price), new ScanRequest.Limit(3, List.of()), cheap, named);
        String filter = "Items?$filter=Price lt 5 and Name eq 'a'";
        assertThat(urls(plan.withoutLimit())).containsExactly(filter + "&$select=Name,Price,Id");
        assertThat(urls(plan.withoutLimit().withoutNarrowing())).containsExactly(filter);
        assertThat(urls(plan.without(List.of(named))))
                .containsExactly("Items?$filter=Price lt 5&$select=Name,Price,Id");
        assertThat(urls(plan.minimal())).containsExactly("Items");
        assertThat(urls(plan)).containsExactly(filter + "&$select=Name,Price,Id&$top=3");
    }

    @Test
    void withheldPropertiesAreNamedEvenInTheMinimalPlan() {
        CollectionPlan plan = plan(items, items.shape().columns(), null, cheap);
        assertThat(plan.expectedProperties(plan.addresses(ITEMS).get(0))).containsExactly("Name", "Price", "Note");
        CollectionPlan naming = plan.naming(new SelectPlan.Withheld(List.of("Note"), Set.of("Id", "Name", "Price")));
        assertThat(urls(naming.minimal())).containsExactly("Items?$select=Id,Price,Name,Note");
    }

    @Test
    void aLongListBecomesPartsThatEachOwnTheirRows() {
        CollectionPlan plan = plan(items, List.of(id, price), null, new Filter.In(id, List.of(1, 2, 3, 4)), cheap);
        assertThat(plan.parts())
                .extracting(FilterPart::filter)
                .containsExactly("Price lt 5 and (Id eq 1 or Id eq 2 or Id eq 3)", "Price lt 5 and Id eq 4");
        assertThat(plan.parts())
                .extracting(part -> part.owns(new Object[] {4, 0}))
                .containsExactly(false, true);
    }

    @Test
    void aLongListThatAlsoAsksForANullKeyIsSplitToo() {
        Filter list = new Filter.Or(List.of(new Filter.In(id, List.of(1, 2, 3, 4, 5)), new Filter.IsNull(id)));
        assertThat(plan(items, List.of(id), null, list).parts())
                .extracting(FilterPart::filter)
                .containsExactly("Id eq 1 or Id eq 2 or Id eq 3 or Id eq 4", "Id eq 5");
    }

    @Test
    void anOrderedLimitFindsABoundForTheNextPlan() {
        ScanRequest.Limit limit = new ScanRequest.Limit(2, List.of(new ScanRequest.SortKey(price, false, true)));
        CollectionPlan plan = plan(items, List.of(price), limit);
        assertThat(urls(plan)).containsExactly("Items?$filter=Price ne null&$select=Price,Id&$orderby=Price&$top=2");
        assertThat(urls(plan.where(List.of(TopPlan.of(plan).before(7, false)))))
                .containsExactly("Items?$filter=Price lt 7 or Price eq null&$select=Price,Id");
    }

    @Test
    void keyOrderGoesOnAfterACompositeKey() {
        ODataResource lines = resource("Name", "Id");
        CollectionPlan plan = plan(lines, List.of(price), null, cheap);
        assertThat(url(new KeyOrderPlan(plan, ITEMS, plan.parts().get(0)).after(new Object[] {1, "it's", 9})))
                .isEqualTo("Items?$filter=(Price lt 5) and (Name gt 'it''s' or (Name eq 'it''s' and (Id gt 9)))"
                        + "&$select=Price,Name,Id&$orderby=Name,Id");
    }
}
