package dev.sluice.planner.bind;

import com.google.common.collect.Iterables;
import dev.sluice.planner.algebra.Expansion;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.catalog.SourceScan;
import dev.sluice.planner.catalog.SourceTable;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.syntax.FromNode;
import dev.sluice.planner.syntax.FromNode.Aliased;
import dev.sluice.planner.syntax.FromNode.DerivedTable;
import dev.sluice.planner.syntax.FromNode.FunctionRows;
import dev.sluice.planner.syntax.FromNode.JoinKind;
import dev.sluice.planner.syntax.FromNode.Joined;
import dev.sluice.planner.syntax.FromNode.Pivot;
import dev.sluice.planner.syntax.FromNode.TableByName;
import dev.sluice.planner.syntax.FromNode.Unpivot;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/**
 * Binds what stands after FROM.
 *
 * @param lateral the environment of a function or a LATERAL subquery, which also has the tables to its left
 */
record FromBinder(Environment environment, Environment lateral) {
    BoundFrom bind(FromNode node) {
        if (node instanceof TableByName table) {
            return table(table);
        } else if (node instanceof DerivedTable derived) {
            return BoundFrom.of(new QueryBinder(derived.lateral() ? lateral : environment)
                    .bind(derived.query())
                    .typed());
        } else if (node instanceof FunctionRows functions) {
            return new FunctionRowsBinder(lateral, functions).bind(Optional.empty());
        } else if (node instanceof Aliased aliased) {
            return aliased(aliased);
        } else if (node instanceof Joined joined) {
            return join(joined);
        } else if (node instanceof Pivot pivot) {
            return new PivotBinder(new Scope(environment, bind(pivot.input()))).pivot(pivot);
        }
        Unpivot unpivot = (Unpivot) node;
        return new PivotBinder(new Scope(environment, bind(unpivot.input()))).unpivot(unpivot);
    }

    private BoundFrom table(TableByName table) {
        List<String> name = table.parts();
        Optional<CommonTable> common =
                name.size() == 1 ? environment.commonTables().apply(Names.fold(name.get(0))) : Optional.empty();
        if (common.isPresent()) {
            BoundQuery query = common.get().use();
            return BoundFrom.of(query).called(name, query.names(), List::of);
        }
        String written = Iterables.getLast(name);
        SourceTable source = environment
                .analyzer()
                .catalog()
                .table(name, reason -> table.at().error(ErrorCode.UNKNOWN_TABLE, reason));
        String listed = source.listing().map(SourceTable.Listing::table).orElse(written);
        if (table.quoted() && environment.analyzer().dialect().quotedNamesHaveCase() && !listed.equals(written)) {
            throw table.at()
                    .error(ErrorCode.UNKNOWN_TABLE, "There is no table " + written + ". Did you mean " + listed + "?");
        }
        return scan(source, written, environment);
    }

    static BoundFrom scan(SourceTable source, String name, Environment environment) {
        List<Column> columns = source.columns();
        List<ColumnName> names = Names.unique(columns.stream().map(Column::name).toList()).stream()
                .map(ColumnName::of)
                .toList();
        String schemas = source.name().substring(0, Math.max(0, source.name().length() - name.length() - 1));
        RelNode scan = new SourceScan(environment.analyzer().cluster(), source, columns);
        List<RexNode> values = environment.analyzer().dialect().columnsOf(source, Rels.fields(scan));
        return BoundFrom.of(new BoundQuery(Rels.project(scan, values), names))
                .called(
                        List.of(schemas, name),
                        names,
                        () -> source.table().key().stream()
                                .map(columns::indexOf)
                                .toList());
    }

    private BoundFrom aliased(Aliased aliased) {
        BoundFrom input = aliased.input() instanceof FunctionRows functions
                ? new FunctionRowsBinder(lateral, functions).bind(Optional.of(aliased.name()))
                : bind(aliased.input());
        return input.called(
                List.of(aliased.name()),
                ColumnName.renamed(NamedValue.names(input.columns()), aliased.columns(), aliased.name(), aliased.at()),
                aliased.input() instanceof TableByName ? input.tables().get(0).key() : List::of);
    }

    private BoundFrom join(Joined join) {
        BoundFrom left = bind(join.left());
        int width = Rels.width(left.rel());
        Scope leftScope = new Scope(lateral, left);
        BoundFrom right = new FromBinder(environment, leftScope.inside())
                .bind(join.right())
                .shifted(width);
        for (BoundFrom.NamedTable table : right.tables()) {
            if (left.tables().stream().anyMatch(other -> other.name().equals(table.name()))) {
                throw join.at()
                        .invalid("Two tables here are called " + Iterables.getLast(table.name())
                                + ". Give each an alias.");
            }
        }
        List<RexNode> conditions = new ArrayList<>();
        BoundFrom names = new BoundFrom(
                left.rel(),
                merge(join, left.columns(), right.columns(), conditions),
                concat(left.tables(), right.tables()));
        join.on()
                .ifPresent(on -> conditions.addAll(
                        RexTrees.conjuncts(new ExpressionBinder(new Scope(environment, names)).condition(on, "ON"))));
        return names.over(
                Rels.freeVariables(right.rel()).stream().anyMatch(leftScope::owns)
                        ? lateralJoin(join, leftScope, right.rel(), conditions)
                        : Rels.join(
                                left.rel(),
                                right.rel(),
                                JoinRelType.valueOf(join.kind().name()),
                                conditions));
    }

    /** The right side is a subquery that gives rows for each row of the left. */
    private static RelNode lateralJoin(Joined join, Scope leftScope, RelNode right, List<RexNode> conditions) {
        if (join.kind() == JoinKind.RIGHT || join.kind() == JoinKind.FULL) {
            throw join.at().invalid("The right side of a " + join.kind() + " JOIN cannot read its left side.");
        }
        RelNode left = leftScope.from().rel();
        boolean outer = join.kind() == JoinKind.LEFT;
        RelNode matching = right;
        if (outer) {
            List<RexNode> fields = concat(
                    Rels.fields(left).stream()
                            .<RexNode>map(field -> leftScope.variable(field, "the left side"))
                            .toList(),
                    Rels.fields(right));
            matching = Rels.filter(
                    right,
                    conditions.stream()
                            .map(condition -> RexTrees.inline(condition, fields))
                            .toList());
        }
        RexNode rows = SubqueryFunction.call(SubqueryFunction.SubqueryResult.ROWS, matching, leftScope::valueOf);
        return Rels.filter(new Expansion(left, List.of(rows), false, outer), outer ? List.of() : conditions);
    }

    /** The columns of a join. Those of USING or NATURAL come first and once, and each adds its equality to the conditions. */
    private static List<NamedValue> merge(
            Joined join, List<NamedValue> left, List<NamedValue> right, List<RexNode> conditions) {
        List<String> shared = join.natural()
                ? left.stream()
                        .map(column -> column.name().name())
                        .filter(name -> !name.isEmpty()
                                && !NamedValue.matching(right, name).isEmpty())
                        .toList()
                : join.using();
        List<NamedValue> merged = new ArrayList<>();
        List<NamedValue> others = new ArrayList<>(concat(left, right));
        for (String name : shared) {
            NamedValue first = only(left, name, join.at());
            NamedValue second = only(right, name, join.at());
            if (!others.removeAll(List.of(first, second))) {
                throw join.at().invalid("USING names " + name + " twice.");
            }
            merged.add(new NamedValue(first.name(), join.at().locating(() -> {
                conditions.add(RexTrees.call("=", first.value(), second.value()));
                RelDataType type = Types.common(
                        "USING", List.of(first.value().getType(), second.value().getType()));
                return join.kind() == JoinKind.FULL
                        ? RexTrees.call("COALESCE", first.value(), second.value())
                        : Calls.coerce(join.kind() == JoinKind.RIGHT ? second.value() : first.value(), type);
            })));
        }
        return concat(merged, others);
    }

    private static NamedValue only(List<NamedValue> side, String name, TextPosition at) {
        List<NamedValue> matches = NamedValue.matching(side, name);
        if (matches.size() != 1) {
            throw at.error(
                    matches.isEmpty() ? ErrorCode.UNKNOWN_COLUMN : ErrorCode.INVALID_QUERY,
                    "Each side of this join must have exactly one column " + name + ".");
        }
        return matches.get(0);
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
