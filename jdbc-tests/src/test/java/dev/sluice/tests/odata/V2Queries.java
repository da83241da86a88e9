package dev.sluice.tests.odata;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityNavigation;
import dev.sluice.demo.server.EntityQuery;
import dev.sluice.demo.server.EntityQuery.EntityFilter;
import dev.sluice.demo.server.EntityQuery.MatchPlace;
import dev.sluice.demo.server.EntityQuery.Options;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.demo.server.RefusedRequest;
import dev.sluice.spi.Filter.Operator;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.olingo.odata2.api.edm.EdmLiteral;
import org.apache.olingo.odata2.api.edm.EdmProperty;
import org.apache.olingo.odata2.api.edm.EdmSimpleTypeKind;
import org.apache.olingo.odata2.api.exception.ODataException;
import org.apache.olingo.odata2.api.uri.ExpandSelectTreeNode;
import org.apache.olingo.odata2.api.uri.KeyPredicate;
import org.apache.olingo.odata2.api.uri.UriInfo;
import org.apache.olingo.odata2.api.uri.UriParser;
import org.apache.olingo.odata2.api.uri.expression.BinaryExpression;
import org.apache.olingo.odata2.api.uri.expression.CommonExpression;
import org.apache.olingo.odata2.api.uri.expression.LiteralExpression;
import org.apache.olingo.odata2.api.uri.expression.MethodExpression;
import org.apache.olingo.odata2.api.uri.expression.PropertyExpression;
import org.apache.olingo.odata2.api.uri.expression.SortOrder;
import org.apache.olingo.odata2.api.uri.expression.UnaryExpression;

/** Turns what Olingo 2 parsed into a query. */
final class V2Queries {
    private final EntityCatalog catalog;

    V2Queries(EntityCatalog catalog) {
        this.catalog = catalog;
    }

    EntityQuery query(UriInfo uri) throws ODataException {
        if (uri.getStartEntitySet() == null || uri.getNavigationSegments().size() > 1) {
            throw unsupported();
        }
        EntitySet start = catalog.set(uri.getStartEntitySet().getName());
        EntitySet set = catalog.set(uri.getTargetEntitySet().getName());
        List<EntityFilter> key = new ArrayList<>();
        for (KeyPredicate part : uri.getKeyPredicates()) {
            key.add(comparison(start, start.indexOf(part.getProperty().getName()), Operator.EQ, part.getLiteral()));
        }
        EntityNavigation navigation = uri.getNavigationSegments().isEmpty()
                ? null
                : catalog.navigation(
                        start,
                        uri.getNavigationSegments()
                                .get(0)
                                .getNavigationProperty()
                                .getName());
        Options tree = projection(set, UriParser.createExpandSelectTree(uri.getSelect(), uri.getExpand()));
        List<EntityQuery.Order> order = uri.getOrderBy() == null
                ? List.of()
                : uri.getOrderBy().getOrders().stream()
                        .map(item -> new EntityQuery.Order(
                                column(set, item.getExpression()), item.getSortOrder() == SortOrder.desc))
                        .toList();
        Options options = new Options(
                set,
                tree.select(),
                uri.getFilter() == null
                        ? EntityFilter.ALWAYS
                        : condition(set, uri.getFilter().getExpression()),
                order,
                Objects.requireNonNullElse(uri.getSkip(), 0),
                Objects.requireNonNullElse(uri.getTop(), Integer.MAX_VALUE),
                tree.expand());
        return new EntityQuery(
                start, key.isEmpty() ? null : new EntityQuery.AllOf(key), navigation, uri.isCount(), options);
    }

    private Options projection(EntitySet set, ExpandSelectTreeNode node) throws ODataException {
        List<Integer> select = new ArrayList<>();
        for (EdmProperty property : node.getProperties()) {
            select.add(set.indexOf(property.getName()));
        }
        Map<EntityNavigation, Options> expand = new LinkedHashMap<>();
        for (Map.Entry<String, ExpandSelectTreeNode> link : node.getLinks().entrySet()) {
            EntityNavigation navigation = catalog.navigation(set, link.getKey());
            if (link.getValue() != null) {
                expand.put(navigation, projection(catalog.set(navigation.to()), link.getValue()));
            }
        }
        List<Integer> all = IntStream.range(0, set.columns().size()).boxed().toList();
        return new Options(
                set, node.isAll() ? all : select, EntityFilter.ALWAYS, List.of(), 0, Integer.MAX_VALUE, expand);
    }

    private static EntityFilter condition(EntitySet set, CommonExpression expression) throws ODataException {
        if (expression instanceof UnaryExpression not) {
            return new EntityQuery.Not(condition(set, not.getOperand()));
        }
        if (expression instanceof MethodExpression method) {
            CommonExpression first = method.getParameters().get(0);
            CommonExpression last = method.getParameters().get(method.getParameterCount() - 1);
            return switch (method.getMethod()) {
                case STARTSWITH -> new EntityQuery.TextMatch(column(set, first), MatchPlace.START, literal(last));
                case ENDSWITH -> new EntityQuery.TextMatch(column(set, first), MatchPlace.END, literal(last));
                case SUBSTRINGOF -> new EntityQuery.TextMatch(column(set, last), MatchPlace.ANYWHERE, literal(first));
                default -> throw unsupported();
            };
        }
        if (!(expression instanceof BinaryExpression binary)) {
            throw unsupported();
        }
        CommonExpression left = binary.getLeftOperand();
        CommonExpression right = binary.getRightOperand();
        return switch (binary.getOperator()) {
            case AND -> new EntityQuery.AllOf(List.of(condition(set, left), condition(set, right)));
            case OR -> new EntityQuery.AnyOf(List.of(condition(set, left), condition(set, right)));
            case EQ, NE, LT, LE, GT, GE ->
                comparison(
                        set,
                        column(set, left),
                        Operator.valueOf(binary.getOperator().name()),
                        literal(right));
            default -> throw unsupported();
        };
    }

    /** @param text a literal in Olingo's default form, without its prefix, suffix or quotes */
    private static EntityFilter comparison(EntitySet set, int column, Operator operator, String text) {
        Object value = text == null
                ? null
                : switch (set.columns().get(column).type().kind()) {
                    case BOOLEAN -> Boolean.valueOf(text);
                    case SMALLINT, INTEGER, BIGINT, DECIMAL -> new BigDecimal(text);
                    case REAL, DOUBLE -> Double.valueOf(text);
                    case VARCHAR, JSON -> text;
                    case BINARY -> Base64.getDecoder().decode(text);
                    case TIME -> LocalTime.MIDNIGHT.plus(Duration.parse(text));
                    case DATE, TIMESTAMP -> LocalDateTime.parse(text);
                    case INSTANT -> OffsetDateTime.parse(text).toInstant();
                };
        return new EntityQuery.Compare(column, operator, value);
    }

    private static String literal(CommonExpression expression) throws ODataException {
        if (!(expression instanceof LiteralExpression)) {
            throw unsupported();
        }
        EdmLiteral literal = EdmSimpleTypeKind.parseUriLiteral(expression.getUriLiteral());
        return expression.getUriLiteral().equals("null") ? null : literal.getLiteral();
    }

    private static int column(EntitySet set, CommonExpression expression) {
        if (expression instanceof PropertyExpression property) {
            return set.indexOf(property.getPropertyName());
        }
        throw unsupported();
    }

    private static RefusedRequest unsupported() {
        return new RefusedRequest(501, "Only the plainest paths and expressions are supported.");
    }
}
