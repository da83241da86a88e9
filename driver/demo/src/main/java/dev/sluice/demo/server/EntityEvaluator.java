package dev.sluice.demo.server;

import dev.sluice.demo.server.EntityQuery.EntityFilter;
import dev.sluice.demo.server.EntityQuery.Options;
import dev.sluice.spi.Filter.Operator;
import dev.sluice.spi.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the rows for a query by OData's rules. A subclass can bend the rules, as real services do. */
public class EntityEvaluator {
    private final EntityCatalog catalog;

    public EntityEvaluator(EntityCatalog catalog) {
        this.catalog = catalog;
    }

    /** The number of rows that pass the query's filter. */
    public int count(EntityQuery query) {
        EntityFilter filter = query.options().filter();
        List<@Nullable Object[]> rows = addressed(query);
        return filter.equals(EntityFilter.ALWAYS)
                ? rows.size()
                : passing(rows, filter).size();
    }

    /**
     * The page that a request asks for. Its {@code $skiptoken} is the index of the first row to look at.
     *
     * @param link makes the link to the next page from the request for it
     */
    public EntityPage page(
            EntityQuery query,
            LoopbackRequest request,
            int pageSize,
            Function<LoopbackRequest, @Nullable String> link) {
        Options options = query.options();
        List<@Nullable Object[]> rows = sorted(addressed(query), options);
        List<EntityPage.Entity> entities = new ArrayList<>();
        int toSkip = options.skip();
        int index = request.parameter("$skiptoken").map(Integer::parseInt).orElse(0);
        for (; index < rows.size() && entities.size() < options.top(); index++) {
            @Nullable Object[] row = rows.get(index);
            if (passes(row, options.filter()) && toSkip-- <= 0) {
                if (entities.size() == pageSize) {
                    LoopbackRequest next = request.with("$skip", null).with("$skiptoken", String.valueOf(index));
                    if (request.parameter("$top").isPresent()) {
                        next = next.with("$top", String.valueOf(options.top() - pageSize));
                    }
                    return new EntityPage(options, entities, link.apply(next));
                }
                entities.add(entity(row, options));
            }
        }
        return new EntityPage(options, entities, null);
    }

    /** One row's expanded property. */
    protected EntityPage expand(@Nullable Object[] parent, EntityNavigation navigation, Options options) {
        List<EntityPage.Entity> entities =
                sorted(passing(related(parent, navigation), options.filter()), options).stream()
                        .skip(options.skip())
                        .limit(options.top())
                        .map(row -> entity(row, options))
                        .toList();
        return new EntityPage(options, entities, null);
    }

    /** The form in which text is compared. */
    protected String collate(String text) {
        return text;
    }

    /** Compares a stored value with a literal, or with another stored value. */
    protected int compare(Object stored, Object other) {
        if (stored instanceof Float number) {
            return Values.compare(number, ((Number) other).floatValue());
        }
        return Values.compare(comparable(stored), comparable(other));
    }

    /** Whether a row passes. As OData says, null equals null and differs from any value. */
    protected boolean passes(@Nullable Object[] row, EntityFilter condition) {
        if (condition instanceof EntityQuery.AllOf and) {
            for (EntityFilter term : and.terms()) {
                if (!passes(row, term)) {
                    return false;
                }
            }
            return true;
        }
        if (condition instanceof EntityQuery.AnyOf or) {
            return or.terms().stream().anyMatch(term -> passes(row, term));
        }
        if (condition instanceof EntityQuery.Not not) {
            return !passes(row, not.term());
        }
        if (condition instanceof EntityQuery.TextMatch match) {
            return row[match.column()] instanceof String text
                    && switch (match.place()) {
                        case START -> collate(text).startsWith(collate(match.text()));
                        case END -> collate(text).endsWith(collate(match.text()));
                        case ANYWHERE -> collate(text).contains(collate(match.text()));
                    };
        }
        EntityQuery.Compare compare = (EntityQuery.Compare) condition;
        Object stored = row[compare.column()];
        Object literal = compare.value();
        if (stored == null || literal == null || isNaN(stored) || isNaN(literal)) {
            return compare.operator() == (stored == null && literal == null ? Operator.EQ : Operator.NE);
        }
        return compare.operator().holds(compare(stored, literal));
    }

    private static boolean isNaN(Object value) {
        return (value instanceof Double || value instanceof Float) && Double.isNaN(((Number) value).doubleValue());
    }

    private Object comparable(Object value) {
        if (value instanceof Short || value instanceof Integer || value instanceof Long) {
            return BigDecimal.valueOf(((Number) value).longValue());
        }
        if (value instanceof Instant instant) {
            return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        }
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        return value instanceof String text ? collate(text) : value;
    }

    private List<@Nullable Object[]> addressed(EntityQuery query) {
        if (query.key() == null) {
            return query.start().rows();
        }
        List<@Nullable Object[]> found = passing(query.start().rows(), query.key());
        if (found.isEmpty()) {
            throw new RefusedRequest(404, "No entity has this key.");
        }
        return query.navigation() == null ? found : related(found.get(0), query.navigation());
    }

    private List<@Nullable Object[]> related(@Nullable Object[] parent, EntityNavigation navigation) {
        Object value = parent[catalog.set(navigation.from()).indexOf(navigation.fromColumn())];
        EntitySet target = catalog.set(navigation.to());
        int column = target.indexOf(navigation.toColumn());
        return target.rows().stream()
                .filter(row -> value != null && Objects.equals(value, row[column]))
                .toList();
    }

    private List<@Nullable Object[]> passing(List<@Nullable Object[]> rows, EntityFilter condition) {
        return rows.stream().filter(row -> passes(row, condition)).toList();
    }

    private List<@Nullable Object[]> sorted(List<@Nullable Object[]> rows, Options options) {
        if (options.order().isEmpty()) {
            return rows;
        }
        Comparator<@Nullable Object[]> comparator = (left, right) -> {
            for (EntityQuery.Order order : options.order()) {
                Object a = left[order.column()];
                Object b = right[order.column()];
                int sign = a == null || b == null ? Boolean.compare(a != null, b != null) : compare(a, b);
                if (sign != 0) {
                    return order.descending() ? -sign : sign;
                }
            }
            return 0;
        };
        return passing(rows, options.filter()).stream().sorted(comparator).toList();
    }

    private EntityPage.Entity entity(@Nullable Object[] row, Options options) {
        if (options.expand().isEmpty()) {
            return new EntityPage.Entity(row, Map.of());
        }
        Map<EntityNavigation, EntityPage> expanded = new LinkedHashMap<>();
        options.expand().forEach((navigation, nested) -> expanded.put(navigation, expand(row, navigation, nested)));
        return new EntityPage.Entity(row, expanded);
    }
}
