package dev.sluice.demo.server;

import dev.sluice.demo.server.EntityQuery.EntityFilter;
import dev.sluice.demo.server.EntityQuery.MatchPlace;
import dev.sluice.demo.server.EntityQuery.Options;
import dev.sluice.spi.Filter.Operator;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.olingo.server.api.uri.UriInfo;
import org.apache.olingo.server.api.uri.UriInfoResource;
import org.apache.olingo.server.api.uri.UriResource;
import org.apache.olingo.server.api.uri.UriResourceCount;
import org.apache.olingo.server.api.uri.UriResourceEntitySet;
import org.apache.olingo.server.api.uri.UriResourceNavigation;
import org.apache.olingo.server.api.uri.queryoption.ExpandItem;
import org.apache.olingo.server.api.uri.queryoption.ExpandOption;
import org.apache.olingo.server.api.uri.queryoption.FilterOption;
import org.apache.olingo.server.api.uri.queryoption.OrderByOption;
import org.apache.olingo.server.api.uri.queryoption.SelectItem;
import org.apache.olingo.server.api.uri.queryoption.SelectOption;
import org.apache.olingo.server.api.uri.queryoption.SkipOption;
import org.apache.olingo.server.api.uri.queryoption.TopOption;
import org.apache.olingo.server.api.uri.queryoption.expression.Binary;
import org.apache.olingo.server.api.uri.queryoption.expression.Expression;
import org.apache.olingo.server.api.uri.queryoption.expression.Literal;
import org.apache.olingo.server.api.uri.queryoption.expression.Member;
import org.apache.olingo.server.api.uri.queryoption.expression.Method;
import org.apache.olingo.server.api.uri.queryoption.expression.Unary;
import org.jspecify.annotations.Nullable;

/** Turns what Olingo parsed into an {@link EntityQuery}. Like many services, it supports only the plainest expressions. */
record V4Queries(EntityCatalog catalog) {

    EntityQuery query(UriInfo uri) {
        List<UriResource> path = uri.getUriResourceParts();
        if (path.isEmpty() || !(path.get(0) instanceof UriResourceEntitySet first)) {
            throw unsupported("this path");
        }
        EntitySet start = catalog.set(first.getSegmentValue());
        List<EntityFilter> key = first.getKeyPredicates().stream()
                .map(part -> comparison(start, start.indexOf(part.getName()), Operator.EQ, part.getText()))
                .toList();
        boolean countOnly = path.get(path.size() - 1) instanceof UriResourceCount;
        EntityNavigation navigation = null;
        for (UriResource segment : path.subList(1, path.size() - (countOnly ? 1 : 0))) {
            if (navigation != null || !(segment instanceof UriResourceNavigation)) {
                throw unsupported("this path");
            }
            navigation = catalog.navigation(start, segment.getSegmentValue());
        }
        Options options = options(
                navigation == null ? start : catalog.set(navigation.to()),
                uri.getSelectOption(),
                uri.getFilterOption(),
                uri.getOrderByOption(),
                uri.getSkipOption(),
                uri.getTopOption(),
                uri.getExpandOption());
        return new EntityQuery(
                start, key.isEmpty() ? null : new EntityQuery.AllOf(key), navigation, countOnly, options);
    }

    private Options options(
            EntitySet set,
            @Nullable SelectOption select,
            @Nullable FilterOption filter,
            @Nullable OrderByOption orderBy,
            @Nullable SkipOption skip,
            @Nullable TopOption top,
            @Nullable ExpandOption expand) {
        Map<EntityNavigation, Options> expanded = new LinkedHashMap<>();
        for (ExpandItem item : expand == null ? List.<ExpandItem>of() : expand.getExpandItems()) {
            EntityNavigation navigation = catalog.navigation(set, name(item.getResourcePath()));
            expanded.put(
                    navigation,
                    options(
                            catalog.set(navigation.to()),
                            item.getSelectOption(),
                            item.getFilterOption(),
                            item.getOrderByOption(),
                            item.getSkipOption(),
                            item.getTopOption(),
                            item.getExpandOption()));
        }
        return new Options(
                set,
                selected(set, select),
                filter == null ? EntityFilter.ALWAYS : condition(set, filter.getExpression()),
                orderBy == null
                        ? List.of()
                        : orderBy.getOrders().stream()
                                .map(item ->
                                        new EntityQuery.Order(column(set, item.getExpression()), item.isDescending()))
                                .toList(),
                skip == null ? 0 : skip.getValue(),
                top == null ? Integer.MAX_VALUE : top.getValue(),
                expanded);
    }

    private static List<Integer> selected(EntitySet set, @Nullable SelectOption select) {
        if (select == null || select.getSelectItems().stream().anyMatch(SelectItem::isStar)) {
            return IntStream.range(0, set.columns().size()).boxed().toList();
        }
        return select.getSelectItems().stream()
                .map(item -> set.indexOf(name(item.getResourcePath())))
                .filter(index -> index >= 0)
                .sorted()
                .toList();
    }

    private static EntityFilter condition(EntitySet set, Expression expression) {
        if (expression instanceof Unary not) {
            return new EntityQuery.Not(condition(set, not.getOperand()));
        }
        if (expression instanceof Method method) {
            MatchPlace place = switch (method.getMethod()) {
                case STARTSWITH -> MatchPlace.START;
                case ENDSWITH -> MatchPlace.END;
                case CONTAINS -> MatchPlace.ANYWHERE;
                default -> throw unsupported("the function " + method.getMethod());
            };
            List<Expression> arguments = method.getParameters();
            return new EntityQuery.TextMatch(column(set, arguments.get(0)), place, unquote(literal(arguments.get(1))));
        }
        if (!(expression instanceof Binary binary)) {
            throw unsupported("a bare Boolean");
        }
        Expression left = binary.getLeftOperand();
        Expression right = binary.getRightOperand();
        return switch (binary.getOperator()) {
            case AND -> new EntityQuery.AllOf(List.of(condition(set, left), condition(set, right)));
            case OR -> new EntityQuery.AnyOf(List.of(condition(set, left), condition(set, right)));
            case EQ, NE, LT, LE, GT, GE ->
                comparison(
                        set,
                        column(set, left),
                        Operator.valueOf(binary.getOperator().name()),
                        literal(right));
            default -> throw unsupported("the operator " + binary.getOperator());
        };
    }

    private static EntityFilter comparison(EntitySet set, int column, Operator operator, String literal) {
        if (literal.equals("null")) {
            return new EntityQuery.Compare(column, operator, null);
        }
        Object value = switch (set.columns().get(column).type().kind()) {
            case BOOLEAN -> Boolean.valueOf(literal);
            case SMALLINT, INTEGER, BIGINT, DECIMAL -> new BigDecimal(literal);
            case REAL, DOUBLE -> Double.valueOf(literal.replace("INF", "Infinity"));
            case VARCHAR, JSON -> unquote(literal);
            case BINARY -> Base64.getUrlDecoder().decode(unquote(literal));
            case DATE -> LocalDate.parse(literal);
            case TIME -> LocalTime.parse(literal);
            case TIMESTAMP, INSTANT -> OffsetDateTime.parse(literal).toInstant();
        };
        return new EntityQuery.Compare(column, operator, value);
    }

    private static String unquote(String literal) {
        return literal.substring(literal.indexOf('\'') + 1, literal.length() - 1)
                .replace("''", "'");
    }

    private static String literal(Expression expression) {
        if (expression instanceof Literal literal) {
            return literal.getText();
        }
        throw unsupported("an expression in place of a literal");
    }

    private static int column(EntitySet set, Expression expression) {
        if (expression instanceof Member member) {
            return set.indexOf(name(member.getResourcePath()));
        }
        throw unsupported("an expression in place of a property");
    }

    private static String name(@Nullable UriInfoResource path) {
        if (path == null || path.getUriResourceParts().size() != 1) {
            throw unsupported("a path in place of a property");
        }
        return path.getUriResourceParts().get(0).getSegmentValue();
    }

    private static RefusedRequest unsupported(String what) {
        return new RefusedRequest(501, "This service does not support " + what + ".");
    }
}
