package dev.sluice.odata.query;

import dev.sluice.odata.model.EdmType;
import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.model.ODataVersion;
import dev.sluice.odata.query.FilterText.FilterFit;
import dev.sluice.odata.query.FilterText.Sent;
import dev.sluice.odata.query.FilterText.UnsentFilter;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Filter.Operator;
import dev.sluice.spi.text.LikePattern;
import dev.sluice.spi.text.Names;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a filter in the plainest form that loses no row, even on a service that compares text without case, treats
 * nulls in its own way, or misreads fractions. For a trusted service it writes the filter as it is.
 */
record ODataFilterWriter(ODataResource resource, UrlDialect dialect, boolean trusted) {
    // Services print fewer digits than they compare: as few as 7 of a Single, and 15 of a Double.
    private static final double SINGLE_MARGIN = 1e-5;
    private static final double DOUBLE_MARGIN = 1e-13;
    private static final double LEAST_MARGIN = 1e-30;

    FilterText translate(Filter filter) {
        if (filter instanceof Filter.And and) {
            return FilterText.and(and.terms().stream().map(this::translate).toList());
        }
        if (filter instanceof Filter.Or or) {
            // A key is never NULL, though Spark adds OR key IS NULL to the range of its first partition.
            List<Filter> possible = or.terms().stream()
                    .filter(term -> !(term instanceof Filter.IsNull test)
                            || test.column().nullable())
                    .toList();
            return FilterText.or((possible.isEmpty() ? or.terms() : possible)
                    .stream().map(this::translate).toList());
        }
        EntityField field = resource.shape().field(((Filter.Leaf) filter).column());
        if (!resource.canFilter(field) || !isComparable(field.type())) {
            return new UnsentFilter(
                    "the service cannot filter on " + field.column().name());
        }
        if (filter instanceof Filter.In in) {
            return FilterText.or(in.values().stream()
                    .map(value -> comparison(field, Operator.EQ, value))
                    .toList());
        }
        if (resource.takesOnlyEquality(field)
                && !(filter instanceof Filter.Comparison equality && equality.operator() == Operator.EQ)) {
            return new UnsentFilter(
                    "the service takes only = for " + field.column().name());
        }
        if (filter instanceof Filter.Comparison comparison) {
            return comparison(field, comparison.operator(), comparison.value());
        }
        if (filter instanceof Filter.Like like) {
            return like(field, like.pattern());
        }
        return filter instanceof Filter.IsNull ? isNull(field) : notNull(field);
    }

    private static boolean isComparable(EdmType type) {
        return type != EdmType.ANY && type != EdmType.COLLECTION && type != EdmType.BINARY && type != EdmType.DURATION;
    }

    private FilterText isNull(EntityField field) {
        return trusted || (field.declaredNullable() && field.path().size() == 1)
                ? FilterText.term(field.property() + " eq null")
                : new UnsentFilter("the service may not find the nulls in "
                        + field.column().name());
    }

    private FilterText notNull(EntityField field) {
        if (field.type() == EdmType.STRING && !trusted) {
            // A service may read null as the word, and so leave out the rows that hold that word.
            return FilterText.or(
                    List.of(FilterText.term(field.property() + " ne null"), plain(field, Operator.EQ, "null")));
        }
        return field.type() == EdmType.BOOLEAN
                ? new UnsentFilter("a service may take it to mean true")
                : FilterText.term(field.property() + " ne null");
    }

    private FilterText comparison(EntityField field, Operator operator, Object value) {
        boolean ranks = operator != Operator.EQ && operator != Operator.NE;
        return switch (field.type()) {
            case BOOLEAN ->
                ranks
                        ? new UnsentFilter("services do not rank Booleans")
                        : plain(field, Operator.EQ, value.equals(operator == Operator.EQ));
            case STRING ->
                trusted || operator == Operator.EQ
                        ? plain(field, operator, value)
                        : new UnsentFilter("the service may compare text without case");
            case GUID, ENUM ->
                operator == Operator.EQ || (trusted && !ranks)
                        ? plain(field, operator, value)
                        : new UnsentFilter(
                                "the service does not compare " + field.column().name() + " as text");
            case SINGLE, DOUBLE -> trusted ? plain(field, operator, value) : around(field, operator, (Number) value);
            case TIME, DATE_TIME, DATE_TIME_OFFSET ->
                trusted ? plain(field, operator, value) : wholeSeconds(field, operator, (Temporal) value);
            default -> plain(field, operator, value);
        };
    }

    private FilterText plain(EntityField field, Operator operator, Object value) {
        String literal = UrlLiterals.of(field, value, dialect.version()).orElse(null);
        if (literal == null) {
            return new UnsentFilter(
                    "the service has no such value for " + field.column().name());
        }
        Sent sent = FilterText.term(field.property() + " " + Names.fold(operator.name()) + " " + literal);
        if (operator != Operator.NE || !field.column().nullable()) {
            return sent;
        }
        // OData's ne keeps nulls, and SQL's does not.
        return trusted ? FilterText.and(List.of(sent, notNull(field))) : sent.atBest(FilterFit.WIDENED);
    }

    /** Widens a comparison of floating-point numbers by more than printing can have changed them. */
    private FilterText around(EntityField field, Operator operator, Number value) {
        boolean single = field.type() == EdmType.SINGLE;
        double margin =
                Math.max(Math.abs(value.doubleValue()) * (single ? SINGLE_MARGIN : DOUBLE_MARGIN), LEAST_MARGIN);
        Object low = narrow(value.doubleValue() - margin, single);
        Object high = narrow(value.doubleValue() + margin, single);
        return widened(
                switch (operator) {
                    case NE -> new UnsentFilter("the service may hold more digits than it sends");
                    case EQ -> between(field, low, high);
                    case LT, LE -> plain(field, Operator.LE, high);
                    // In SQL, NaN is the highest number. In OData it fails every comparison, so ge would lose it.
                    case GT, GE -> not(plain(field, Operator.LT, low));
                });
    }

    private static Object narrow(double value, boolean single) {
        return single ? (Object) (float) value : (Object) value;
    }

    private static FilterText not(FilterText term) {
        return term instanceof Sent sent ? FilterText.term("not (" + sent.text() + ")") : term;
    }

    /**
     * Rounds bounds outward. An upper one includes its end, because the service may hold a seventh digit, or may drop
     * the time of day from the literal when the property is really a date.
     */
    private FilterText wholeSeconds(EntityField field, Operator operator, Temporal value) {
        Temporal floor = value.with(ChronoField.NANO_OF_SECOND, 0);
        boolean whole = floor.equals(value);
        Temporal above = floor.plus(1, ChronoUnit.SECONDS);
        if (above.equals(LocalTime.MIDNIGHT) && operator != Operator.GT && operator != Operator.GE) {
            return new UnsentFilter("the time cannot be rounded up");
        }
        return widened(
                switch (operator) {
                    case NE -> new UnsentFilter("the service may misread fractions of a second");
                    case EQ -> between(field, floor, above);
                    case GE -> plain(field, Operator.GE, floor);
                    case GT -> plain(field, whole ? Operator.GT : Operator.GE, floor);
                    case LE -> plain(field, Operator.LE, above);
                    case LT ->
                        isMidnight(value)
                                ? plain(field, Operator.LT, value)
                                : plain(field, Operator.LE, whole ? value : above);
                });
    }

    private static boolean isMidnight(Temporal value) {
        return value instanceof Instant instant
                ? instant.truncatedTo(ChronoUnit.DAYS).equals(instant)
                : value instanceof LocalDateTime timestamp
                        && timestamp.toLocalTime().equals(LocalTime.MIDNIGHT);
    }

    private FilterText between(EntityField field, Object low, Object high) {
        return FilterText.and(List.of(plain(field, Operator.GE, low), plain(field, Operator.LE, high)));
    }

    private static FilterText widened(FilterText translation) {
        return translation instanceof Sent sent ? sent.atBest(FilterFit.WIDENED) : translation;
    }

    private FilterText like(EntityField field, LikePattern pattern) {
        if (field.type() != EdmType.STRING) {
            return new UnsentFilter(
                    "the service does not compare " + field.column().name() + " as text");
        }
        List<String> fragments = pattern.fragments();
        List<Sent> terms = new ArrayList<>();
        for (int i = 0; i < fragments.size(); i++) {
            String text = UrlLiterals.quote(dialect.vendor().searchText(fragments.get(i)));
            String function = i == 0 ? "startswith" : i == fragments.size() - 1 ? "endswith" : "contains";
            if (!fragments.get(i).isEmpty()) {
                terms.add(FilterText.term(
                        function.equals("contains") && dialect.version() != ODataVersion.V4
                                ? "substringof(" + text + "," + field.property() + ")"
                                : function + "(" + field.property() + "," + text + ")"));
            }
        }
        if (terms.isEmpty()) {
            return new UnsentFilter("the pattern has no text to look for");
        }
        FilterText all = FilterText.and(terms);
        return terms.size() == 1 && !pattern.countsCharacters() ? all : widened(all);
    }
}
