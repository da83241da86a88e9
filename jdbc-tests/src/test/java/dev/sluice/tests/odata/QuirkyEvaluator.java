package dev.sluice.tests.odata;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityEvaluator;
import dev.sluice.demo.server.EntityNavigation;
import dev.sluice.demo.server.EntityPage;
import dev.sluice.demo.server.EntityQuery;
import dev.sluice.spi.Filter.Operator;
import dev.sluice.spi.Values;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The quirks that change which rows a query finds. */
final class QuirkyEvaluator extends EntityEvaluator {
    private final EntityCatalog catalog;
    private final Set<Quirk> quirks;
    private final String root;

    QuirkyEvaluator(EntityCatalog catalog, Set<Quirk> quirks, String root) {
        super(catalog);
        this.catalog = catalog;
        this.quirks = quirks;
        this.root = root;
    }

    @Override
    protected String collate(String text) {
        return quirks.contains(Quirk.IGNORES_CASE) ? text.toLowerCase(Locale.ROOT) : text;
    }

    @Override
    protected int compare(Object stored, Object other) {
        if (stored instanceof Float single && quirks.contains(Quirk.WIDENS_SINGLES)) {
            return Values.compare(single.doubleValue(), other);
        }
        if (stored instanceof String text && quirks.contains(Quirk.IGNORES_CASE)) {
            return super.compare(text.stripTrailing(), ((String) other).stripTrailing());
        }
        return super.compare(stored, other);
    }

    @Override
    protected boolean passes(Object[] row, EntityQuery.EntityFilter condition) {
        if (quirks.contains(Quirk.NEGATION_DROPS_NULLS) && negatesNull(row, condition)) {
            return false;
        }
        if (condition instanceof EntityQuery.Compare compare
                && compare.value() instanceof Temporal time
                && time.isSupported(ChronoField.NANO_OF_SECOND)
                && quirks.contains(Quirk.DROPS_FRACTIONS)) {
            Temporal whole = time.with(ChronoField.NANO_OF_SECOND, 0);
            return super.passes(row, new EntityQuery.Compare(compare.column(), compare.operator(), whole));
        }
        return super.passes(row, condition);
    }

    private static boolean negatesNull(Object[] row, EntityQuery.EntityFilter condition) {
        return condition instanceof EntityQuery.Not not
                ? not.term() instanceof EntityQuery.Compare inner && row[inner.column()] == null
                : condition instanceof EntityQuery.Compare compare
                        && compare.operator() == Operator.NE
                        && row[compare.column()] == null;
    }

    @Override
    protected EntityPage expand(Object[] parent, EntityNavigation navigation, EntityQuery.Options options) {
        EntityPage page = super.expand(parent, navigation, options);
        if (navigation.many() && quirks.contains(Quirk.PAGES_EXPAND)) {
            Object key = parent[catalog.set(navigation.from()).indexOf(navigation.fromColumn())];
            String literal =
                    URLEncoder.encode(Values.toSql(key), StandardCharsets.UTF_8).replace("+", "%20");
            return new EntityPage(
                    options, List.of(), root + navigation.from() + "(" + literal + ")/" + navigation.name());
        }
        return quirks.contains(Quirk.CUTS_EXPAND)
                ? new EntityPage(options, page.entities().stream().limit(20).toList(), null)
                : page;
    }
}
