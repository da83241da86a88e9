package dev.sluice.planner.bind;

import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.Iterables;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.bind.BoundFrom.NamedTable;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.syntax.ExpressionNode.NameNode;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.planner.syntax.WindowNode;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * The columns that an expression can name: those of one FROM clause, and then those of the queries around it. A column
 * of an outer scope becomes a {@link Variable}, to which that scope gives a value when it makes the subquery's call.
 */
final class Scope {
    private final Environment environment;
    private final BoundFrom from;
    private final Map<String, WindowNode> windows;
    private final BiMap<RexNode, Variable> variables = HashBiMap.create();
    private final Map<String, RexNode> subqueries = new HashMap<>();

    Scope(Environment environment, BoundFrom from, Map<String, WindowNode> windows) {
        this.environment = environment;
        this.from = from;
        this.windows = windows;
    }

    Scope(Environment environment, BoundFrom from) {
        this(environment, from, Map.of());
    }

    /** The scope of an expression that has no FROM, such as a LIMIT. */
    static Scope empty(Environment environment) {
        return new Scope(environment, BoundFrom.nothing(environment.analyzer().cluster()));
    }

    Analyzer analyzer() {
        return environment.analyzer();
    }

    BoundFrom from() {
        return from;
    }

    /** The environment of a subquery. */
    Environment inside() {
        return environment.inside(this);
    }

    /** This scope, and then each one around it. */
    List<Scope> outwards() {
        List<Scope> scopes = new ArrayList<>();
        for (Scope scope = this; scope != null; scope = scope.environment.outer()) {
            scopes.add(scope);
        }
        return scopes;
    }

    Optional<WindowNode> window(String name) {
        return Optional.ofNullable(windows.get(Names.fold(name)));
    }

    /** The column that a name means, or the row of the table that it names. */
    Optional<NamedValue> find(NameNode name) {
        return search(scope -> scope.ownColumn(name).map(List::of))
                .map(found -> found.get(0))
                .or(() -> table(name.parts(), name.at())
                        .map(columns -> new NamedValue(ColumnName.of(name.last()), row(columns))));
    }

    /** The columns of a table here or in an outer query. */
    Optional<List<NamedValue>> table(List<String> name, TextPosition at) {
        return search(scope -> scope.ownTable(name, at).map(NamedTable::columns));
    }

    private Optional<List<NamedValue>> search(Function<Scope, Optional<List<NamedValue>>> lookup) {
        for (Scope scope : outwards()) {
            Optional<List<NamedValue>> found = lookup.apply(scope);
            if (found.isPresent()) {
                return scope == this
                        ? found
                        : found.map(columns ->
                                columns.stream().map(scope::seenFromInside).toList());
            }
        }
        return Optional.empty();
    }

    private NamedValue seenFromInside(NamedValue column) {
        return new NamedValue(
                column.name(), variable(column.value(), column.name().label()));
    }

    /** The column of this scope's own FROM that a name means. */
    Optional<NamedValue> ownColumn(NameNode name) {
        List<String> qualifier = name.parts().subList(0, name.parts().size() - 1);
        Optional<NamedTable> table = qualifier.isEmpty() ? Optional.empty() : ownTable(qualifier, name.at());
        List<NamedValue> candidates = qualifier.isEmpty()
                ? from.columns()
                : table.map(NamedTable::columns).orElse(List.of());
        List<NamedValue> matches = matching(candidates, name);
        if (matches.size() > 1) {
            throw name.at()
                    .error(
                            ErrorCode.AMBIGUOUS_COLUMN,
                            "Column '" + name.last()
                                    + "' is ambiguous. Put its table's name first, or give it an alias.");
        }
        if (matches.isEmpty() && table.isPresent()) {
            throw unknownColumn(name, candidates);
        }
        return matches.stream().findFirst();
    }

    /** The columns that a name can mean. */
    List<NamedValue> matching(List<NamedValue> columns, NameNode name) {
        boolean exact = name.quoted() && analyzer().dialect().quotedNamesHaveCase();
        return NamedValue.matching(columns, name.last()).stream()
                .filter(column -> !exact || column.name().name().equals(name.last()))
                .toList();
    }

    private Optional<NamedTable> ownTable(List<String> name, TextPosition at) {
        List<NamedTable> matches =
                from.tables().stream().filter(table -> table.isCalled(name)).toList();
        if (matches.size() > 1) {
            String path = "." + Names.fold(String.join(".", name));
            matches = matches.stream()
                    .filter(table -> name.size() == 1 ? table.name().equals(name) : ("." + table.path()).endsWith(path))
                    .toList();
            if (matches.size() != 1) {
                throw at.invalid(
                        "More than one table here is called " + Iterables.getLast(name) + ". Give each an alias.");
            }
        }
        return matches.stream().findFirst();
    }

    SluiceException notFound(NameNode name) {
        return name.parts().size() > 1
                ? unknownTable(name.parts().subList(0, name.parts().size() - 1), name.at())
                : unknownColumn(
                        name,
                        outwards().stream()
                                .flatMap(scope -> scope.from.columns().stream())
                                .toList());
    }

    SluiceException unknownTable(List<String> name, TextPosition at) {
        List<String> known = outwards().stream()
                .flatMap(scope -> scope.from.tables().stream())
                .map(table -> Iterables.getLast(table.name()))
                .toList();
        return at.error(
                ErrorCode.UNKNOWN_ALIAS,
                "There is no table " + String.join(".", name) + " in this part of the query."
                        + Names.suggestion(Iterables.getLast(name), known));
    }

    static SluiceException unknownColumn(NameNode name, List<NamedValue> candidates) {
        String suggestion = Names.suggestion(
                name.last(),
                candidates.stream().map(column -> column.name().name()).toList());
        return name.at()
                .error(
                        ErrorCode.UNKNOWN_COLUMN,
                        "There is no column " + name.last() + "."
                                + (suggestion.isEmpty()
                                                && name.quoted()
                                                && name.parts().size() == 1
                                        ? " Text goes in single quotes."
                                        : suggestion));
    }

    /** Some columns as one value. */
    static RexNode row(List<NamedValue> columns) {
        List<RexNode> values = NamedValue.values(columns);
        List<String> names = Names.unique(
                columns.stream().map(column -> column.name().name()).toList());
        return Calls.REX.makeCall(Types.rowOf(names, RexUtil.types(values)), SqlStdOperatorTable.ROW, values);
    }

    /** The variable through which a subquery reads one of this scope's values. */
    Variable variable(RexNode value, String label) {
        return variables.computeIfAbsent(value, unused -> analyzer().newVariable(value.getType(), label));
    }

    boolean owns(Variable variable) {
        return variables.containsValue(variable);
    }

    /** What a variable stands for here. One of a scope further out stands for itself. */
    RexNode valueOf(Variable variable) {
        return variables.inverse().getOrDefault(variable, variable);
    }

    /** An expression of a subquery, in this scope's own terms. */
    RexNode adopt(RexNode node) {
        return RexTrees.substitute(node, variables.inverse());
    }

    /** Binds a subquery, unless an equal one was bound here, as when GROUP BY repeats an entry of the select list. */
    RexNode subquery(String identity, Supplier<RexNode> binder) {
        RexNode known = subqueries.get(identity);
        RexNode call = known == null ? binder.get() : known;
        if (RexTrees.isDeterministic(call)) {
            subqueries.put(identity, call);
        }
        return call;
    }
}
