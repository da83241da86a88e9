package dev.sluice.database.sql;

import dev.sluice.database.StoredColumn;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Filter;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Expression;
import dev.sluice.spi.engine.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes one relation as one SELECT, nesting subqueries only where SQL's order of clauses needs them. */
public final class SelectWriter {
    /** What the SQL is for. */
    public enum SqlPurpose {
        /** It must give just what Sluice would. */
        QUERY,
        /** The database's own rounding of quotients, casts of text and letter case will do. */
        TRUSTED_QUERY,
        /** The same as a trusted query, but the database stores the text as a view. */
        VIEW
    }

    private final SqlDialect dialect;

    private final SqlPurpose use;
    private final boolean trusting;
    private int aliases;
    private List<SqlTerm> outerValues = List.of();

    private SelectWriter(SqlDialect dialect, SqlPurpose use) {
        this.dialect = dialect;

        this.use = use;
        this.trusting = use != SqlPurpose.QUERY;
    }

    /** Writes a query whose columns have these names. JSON comes as text. */
    public static String write(Relation relation, List<String> names, SqlDialect dialect, SqlPurpose use)
            throws Declined {
        return new SelectWriter(dialect, use)
                .write(relation)
                .sql(names.stream().map(dialect::quote).toList());
    }

    /** Writes a condition on a table's columns, which it names without the table. Field n is the nth of them. */
    public static String condition(Expression condition, List<StoredColumn> columns, SqlDialect dialect, SqlPurpose use)
            throws Declined {
        List<SqlTerm> terms = new ArrayList<>();
        for (StoredColumn column : columns) {
            terms.add(SqlTerm.of(dialect.quote(column.name()), column.type()));
        }
        SelectWriter select = new SelectWriter(dialect, use);
        ExpressionWriter writer = new ExpressionWriter(dialect, select.trusting, terms, select);
        for (Expression.Field field : fieldsIn(condition).toList()) {
            StoredColumn column = columns.get(field.index());
            DataType.Kind has = column.type().kind();
            DataType.Kind wanted = field.type().kind();
            if (has != wanted && !(has.isNumber() && wanted.isNumber()) && !(has.isDated() && wanted.isDated())) {
                throw new Declined(column.name() + " is " + column.declared() + " there, and not " + field.type());
            }
            SqlTerm term = dialect.term(column);
            // BigQuery compares no instant with a date or a timestamp.
            boolean otherZone = (has == DataType.Kind.INSTANT) != (wanted == DataType.Kind.INSTANT);
            terms.set(
                    field.index(),
                    otherZone
                            ? writer.cast(term, has == DataType.Kind.INSTANT ? DataType.TIMESTAMP : DataType.INSTANT)
                            : term);
        }
        return writer.write(condition).sql();
    }

    private static Stream<Expression.Field> fieldsIn(Expression expression) {
        if (expression instanceof Expression.RemoteCall call) {
            return call.arguments().stream().flatMap(SelectWriter::fieldsIn);
        }
        if (expression instanceof Expression.RemoteCast cast) {
            return fieldsIn(cast.operand());
        }
        return expression instanceof Expression.Field field ? Stream.of(field) : Stream.empty();
    }

    private SelectClauses write(Relation relation) throws Declined {
        if (relation instanceof Relation.Read read) {
            return read(read, List.of());
        } else if (relation instanceof Relation.Selection filter) {
            SelectClauses input = filter.input() instanceof Relation.Read read
                    ? read(read, conjuncts(filter.condition()))
                    : open(write(filter.input()));
            List<String> conditions = concat(
                    input.conditions(),
                    List.of(over(input).write(filter.condition()).sql()));
            return new SelectClauses(input.fields(), input.from(), conditions, "", true);
        } else if (relation instanceof Relation.Project project) {
            return project(project);
        } else if (relation instanceof Relation.Join join) {
            return join(join);
        } else if (relation instanceof Relation.Group group) {
            return group(open(write(group.input())), group.keys(), group.measures());
        } else if (relation instanceof Relation.Top top) {
            SelectClauses input = open(write(top.input()));
            String limit = dialect.limit(top.limit(), top.offset());
            return new SelectClauses(
                    input.fields(),
                    input.from(),
                    input.conditions(),
                    over(input).order(top.order()) + limit,
                    false);
        } else if (relation instanceof Relation.Combination set) {
            return setOperation(set);
        }
        return values((Relation.ConstantRows) relation);
    }

    /** The rows of a subquery, ready to have one expression selected from them. */
    SelectClauses subquery(Relation relation, List<SqlTerm> values) throws Declined {
        if (!values.isEmpty() && use != SqlPurpose.VIEW) {
            throw new Declined("a subquery reads the row outside it");
        }
        List<SqlTerm> around = outerValues;
        outerValues = values;
        SelectClauses rows = open(write(relation));
        outerValues = around;
        return rows;
    }

    SqlTerm outerValue(int index) {
        return outerValues.get(index);
    }

    /** Reads a table. Conditions on its text are repeated in the form that an index can serve. */
    private SelectClauses read(Relation.Read read, List<Expression> conditions) throws Declined {
        if (!(read.table() instanceof SqlTable table) || !table.arguments().isEmpty()) {
            throw new Declined("it reads a native query that has parameters or effects");
        }
        List<SqlTerm> columns = new ArrayList<>();
        List<String> hints = new ArrayList<>();
        for (Column column : read.columns()) {
            StoredColumn stored = table.stored().get(read.table().columns().indexOf(column));
            conditions.forEach(condition -> equality(condition, columns.size(), column)
                    .flatMap(leaf -> dialect.wider(stored, leaf))
                    .ifPresent(hints::add));
            columns.add(dialect.term(stored));
        }
        return nest(new SelectClauses(
                columns,
                List.of(use == SqlPurpose.VIEW ? dialect.nameInView(table.from()) : table.from()),
                hints,
                "",
                true));
    }

    /** A condition as a filter, if it says that a field is one of some texts. */
    private Optional<Filter.Leaf> equality(Expression condition, int field, Column column) {
        if (!(condition instanceof Expression.RemoteCall call
                && Set.of("=", "IN").contains(call.name())
                && call.arguments().get(0).equals(new Expression.Field(field, DataType.VARCHAR)))) {
            return Optional.empty();
        }
        List<Object> values = new ArrayList<>();
        for (Expression argument : call.arguments().subList(1, call.arguments().size())) {
            if (!(argument instanceof Expression.RemoteConstant constant
                    && constant.value() instanceof String text
                    && new PredicateWriter(dialect).canWrite(text))) {
                return Optional.empty();
            }
            values.add(text);
        }
        return Optional.of(new Filter.In(column, values));
    }

    private static List<Expression> conjuncts(Expression condition) {
        return condition instanceof Expression.RemoteCall call && call.name().equals("AND")
                ? call.arguments().stream()
                        .flatMap(term -> conjuncts(term).stream())
                        .toList()
                : List.of(condition);
    }

    private SelectClauses project(Relation.Project project) throws Declined {
        boolean copies = project.fields().stream().allMatch(Expression.Field.class::isInstance);
        SelectClauses input = open(write(project.input()));
        ExpressionWriter terms = over(input);
        if (project.fields().stream()
                .anyMatch(field -> field.type().equals(DataType.BOOLEAN) && !(field instanceof Expression.Field))) {
            dialect.require(SqlDialect.Feature.EXPRESSIONS, "a condition as a value");
        }
        return new SelectClauses(terms.write(project.fields()), input.from(), input.conditions(), "", copies);
    }

    private SelectClauses join(Relation.Join join) throws Declined {
        if (conjuncts(join.condition()).stream()
                .noneMatch(term -> linksSides(term, join.left().types().size()))) {
            // Some refuse an outer join without one, and any would compare every pair of rows.
            boolean crossed =
                    join.kind() == Relation.Join.Kind.INNER && !mentions(join.condition(), "IS NOT DISTINCT FROM");
            if (!crossed && !trusting) {
                throw new Declined("a join has no plain equality");
            }
        }
        if (join.kind() == Relation.Join.Kind.FULL) {
            dialect.require(SqlDialect.Feature.FULL_JOIN, "FULL JOIN");
        }
        SelectClauses left = open(write(join.left()));
        SelectClauses right = open(write(join.right()));
        boolean inner = join.kind() == Relation.Join.Kind.INNER;
        left = left.conditions().isEmpty() || inner || join.kind() == Relation.Join.Kind.LEFT ? left : nest(left);
        right = (right.conditions().isEmpty() || inner) && right.from().size() == 1 ? right : nest(right);
        List<SqlTerm> fields = concat(left.fields(), right.fields());
        String on = new ExpressionWriter(dialect, trusting, fields, this)
                .write(join.condition())
                .sql();
        return new SelectClauses(
                fields,
                concat(
                        left.from(),
                        List.of(join.kind() + " JOIN " + right.from().get(0) + " ON " + on)),
                concat(left.conditions(), right.conditions()),
                "",
                true);
    }

    /** Whether a condition requires a field of one side to equal a field of the other. */
    private static boolean linksSides(Expression condition, int leftWidth) {
        return condition instanceof Expression.RemoteCall call
                && call.name().equals("=")
                && uncast(call.arguments().get(0)) instanceof Expression.Field first
                && uncast(call.arguments().get(1)) instanceof Expression.Field second
                && (first.index() < leftWidth) != (second.index() < leftWidth);
    }

    private static Expression uncast(Expression expression) {
        return expression instanceof Expression.RemoteCast cast ? uncast(cast.operand()) : expression;
    }

    private static boolean mentions(Expression expression, String name) {
        return expression instanceof Expression.RemoteCall call
                && (call.name().equals(name) || call.arguments().stream().anyMatch(inner -> mentions(inner, name)));
    }

    private SelectClauses group(SelectClauses input, List<Expression.Field> keys, List<Expression.Aggregate> measures)
            throws Declined {
        if (keys.isEmpty() && measures.isEmpty()) {
            throw new Declined("it has a total of nothing");
        }
        ExpressionWriter terms = over(input);
        List<SqlTerm> fields = new ArrayList<>(terms.write(keys));
        List<String> groups = new ArrayList<>();
        for (SqlTerm key : fields) {
            groups.addAll(dialect.groupKeys(key));
        }
        for (Expression.Aggregate measure : measures) {
            fields.add(new AggregateWriter(terms).write(measure));
        }
        return new SelectClauses(
                fields,
                input.from(),
                input.conditions(),
                groups.isEmpty() ? "" : " GROUP BY " + String.join(", ", groups),
                false);
    }

    /** UNION is written as a grouping of UNION ALL, which can be told how to compare. */
    private SelectClauses setOperation(Relation.Combination set) throws Declined {
        boolean union = set.kind() == Relation.Combination.Kind.UNION;
        List<SelectClauses> inputs = new ArrayList<>();
        for (Relation input : set.inputs()) {
            inputs.add(open(write(input)));
        }
        for (int i = 0; i < set.types().size(); i++) {
            int field = i;
            IntStream scales = inputs.stream()
                    .mapToInt(input -> over(input).fields().get(field).scale());
            if (set.types().get(i).equals(DataType.ANY_DECIMAL)
                    && scales.filter(scale -> scale != SqlTerm.UNKNOWN_SCALE)
                                    .distinct()
                                    .count()
                            > 1) {
                throw new Declined(
                        "the database may give one scale to the decimals of " + set.kind() + ", and round some");
            }
        }
        ExpressionWriter terms = over(inputs.get(0));
        dialect.require(
                !union && set.all() ? SqlDialect.Feature.INTERSECT_ALL : SqlDialect.Feature.EXPRESSIONS,
                set.kind().name());
        for (SqlTerm field : union ? List.<SqlTerm>of() : terms.fields()) {
            if (!dialect.equatable(field).equals(field.sql())) {
                throw new Declined("the database may match other text in " + set.kind());
            }
        }
        SelectClauses all =
                combine(inputs, " " + set.kind() + (union || set.all() ? " ALL" : dialect.distinctRows()) + " ");
        List<Expression.Field> keys = IntStream.range(0, set.types().size())
                .mapToObj(i -> new Expression.Field(i, set.types().get(i)))
                .toList();
        return union && !set.all() ? group(all, keys, List.of()) : all;
    }

    private SelectClauses values(Relation.ConstantRows values) throws Declined {
        ExpressionWriter terms = new ExpressionWriter(dialect, trusting, List.of(), this);
        dialect.require(SqlDialect.Feature.EXPRESSIONS, "VALUES");
        if (values.rows().isEmpty() || values.rows().size() > 1_000) {
            throw new Declined("it has VALUES with no rows or over a thousand");
        }
        List<SelectClauses> rows = new ArrayList<>();
        for (List<Expression.RemoteConstant> row : values.rows()) {
            rows.add(new SelectClauses(terms.write(row), List.of(), List.of(), "", false));
        }
        return combine(rows, " UNION ALL ");
    }

    /** A SELECT that further clauses can be added to. */
    private SelectClauses open(SelectClauses select) {
        return select.plain() ? select : nest(select);
    }

    private SelectClauses nest(SelectClauses select) {
        return combine(List.of(select), "");
    }

    private SelectClauses combine(List<SelectClauses> parts, String operator) {
        String alias = alias();
        List<SqlTerm> first = parts.get(0).fields();
        List<String> names =
                IntStream.rangeClosed(1, first.size()).mapToObj(i -> "c" + i).toList();
        List<SqlTerm> columns = IntStream.range(0, first.size())
                .mapToObj(i -> new SqlTerm(
                        alias + "." + names.get(i),
                        first.get(i).type(),
                        parts.stream()
                                .mapToInt(part -> part.fields().get(i).scale())
                                .max()
                                .orElseThrow()))
                .toList();
        return SelectClauses.of(
                columns,
                "("
                        + String.join(
                                operator,
                                parts.stream().map(part -> part.sql(names)).toList()) + ") " + alias);
    }

    private ExpressionWriter over(SelectClauses input) {
        return new ExpressionWriter(dialect, trusting, input.fields(), this);
    }

    private String alias() {
        return "t" + ++aliases;
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
