package dev.sluice.planner.bind;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.sluice.planner.algebra.Expansion;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.catalog.SourceTable;
import dev.sluice.planner.catalog.StatementCatalog;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.syntax.ExpressionNode.FunctionCall;
import dev.sluice.planner.syntax.FromNode;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.engine.Engine;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Binds functions after FROM: Sluice's own, a source's table function, or {@code native_query}. */
record FunctionRowsBinder(Environment environment, FromNode.FunctionRows node) {
    /** The alias also names the column of a function that gives single values. */
    BoundFrom bind(Optional<String> alias) {
        FunctionCall first = node.calls().get(0);
        String written = Iterables.getLast(first.name());
        if (node.calls().size() == 1 && !node.numbered() && isSources(first)) {
            return FromBinder.scan(sourceTable(first), written, environment);
        }
        ExpressionBinder binder = new ExpressionBinder(Scope.empty(environment));
        List<RexNode> arrays = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (FunctionCall call : node.calls()) {
            RexNode rows = binder.bind(call);
            RexNode array = PendingCall.ROWS.isCall(rows)
                    ? ((RexCall) rows).getOperands().get(0)
                    : Calls.REX.makeCall(
                            Types.arrayOf(rows.getType()), SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR, List.of(rows));
            arrays.add(PendingCall.requirePlain(array, "FROM", call.at()));
            String own = Calls.columnName(call.function());
            String name = own.isEmpty()
                    ? alias.filter(unused -> node.calls().size() == 1).orElse(Names.fold(call.function()))
                    : own;
            names.addAll(rows.getType().isStruct() ? rows.getType().getFieldNames() : List.of(name));
        }
        if (node.numbered()) {
            names.add("ordinality");
        }
        RelNode rel = new Expansion(binder.scope().from().rel(), arrays, node.numbered(), false);
        List<ColumnName> columns = names.stream().map(ColumnName::of).toList();
        return BoundFrom.of(new BoundQuery(Rels.project(rel, Rels.fields(rel).subList(1, Rels.width(rel))), columns))
                .called(List.of(written), columns, List::of);
    }

    /** A source's function hides one of Sluice's that gives a single value, which is of little use here. */
    private boolean isSources(FunctionCall call) {
        QueryDialect dialect = environment.analyzer().dialect();
        String name = call.qualifiedFunction();
        return !dialect.isFunction(name)
                || (!dialect.isSetReturning(name)
                        && environment.analyzer().catalog().hasFunction(name));
    }

    /** The arguments are evaluated now, since the table's columns may depend on them. */
    private SourceTable sourceTable(FunctionCall call) {
        StatementCatalog catalog = environment.analyzer().catalog();
        if (call.name().size() > 1 || !call.function().equalsIgnoreCase(StatementCatalog.NATIVE_QUERY)) {
            return catalog.call(call.name(), declared -> arguments(call, declared));
        }
        List<@Nullable Object> values = evaluate(call);
        if (values.size() < 2 || !(values.get(0) instanceof String source) || !(values.get(1) instanceof String sql)) {
            throw call.at()
                    .invalid(
                            "native_query takes a source's name and a statement, both in single quotes, then a value for each ? in it.");
        }
        return catalog.nativeQuery(source, new Engine.Statement(sql, values.subList(2, values.size())));
    }

    private List<@Nullable Object> evaluate(FunctionCall call) {
        ExpressionBinder binder = new ExpressionBinder(Scope.empty(environment));
        List<RexNode> values = call.arguments().stream().map(binder::typed).toList();
        for (RexNode value : values) {
            if (!RexTrees.variables(PendingCall.requirePlain(value, "FROM", call.at()))
                    .isEmpty()) {
                throw call.at()
                        .invalid("The arguments of " + call.function() + " cannot read another table's columns.");
            }
        }
        return environment.analyzer().evaluate(values);
    }

    /** Arguments go by position, or by name as in {@code lat => 51.5}. One that is named by none is NULL. */
    private List<@Nullable Object> arguments(FunctionCall call, List<Column> declared) {
        List<String> names = declared.stream().map(Column::name).toList();
        List<Integer> positions = new ArrayList<>();
        call.argumentNames()
                .forEach(name -> positions.add(
                        name.isEmpty()
                                ? positions.size()
                                : names.indexOf(Names.match(name, names).orElse(""))));
        boolean named = call.argumentNames().stream().anyMatch(name -> !name.isEmpty());
        if (positions.contains(-1)
                || positions.size() > declared.size()
                || (!named && positions.size() < declared.size())) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    declared.stream()
                            .map(column -> column.name() + " " + column.type())
                            .collect(joining(", ", "The arguments are (", ").")));
        }
        List<@Nullable Object> values = evaluate(call);
        List<@Nullable Object> arguments =
                new ArrayList<>(Collections.<@Nullable Object>nCopies(declared.size(), null));
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            arguments.set(
                    positions.get(i),
                    value == null
                            ? null
                            : Casts.cast(value, declared.get(positions.get(i)).type()));
        }
        return arguments;
    }
}
