package dev.sluice.planner.bind;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.sluice.planner.algebra.RecursiveUnion;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.syntax.QueryNode;
import dev.sluice.planner.syntax.QueryNode.NamedQuery;
import dev.sluice.planner.syntax.QueryNode.SetOperation;
import dev.sluice.planner.syntax.QueryNode.SetOperator;
import dev.sluice.planner.syntax.QueryNode.With;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** One entry of a WITH. */
final class CommonTable {
    /** A query with more rels than this is planned and run once, however often it is named. */
    private static final int MAX_COPIED_RELS = 100;

    /** How often a recursive query's step may widen its columns' types before they must have settled. */
    private static final int MAX_WIDENINGS = 3;

    private final NamedQuery entry;
    private final boolean mayRecur;
    private final Supplier<Environment> environment;
    private @Nullable BoundQuery bound;
    private @Nullable BoundQuery shared;
    private @Nullable BoundQuery lastRound;
    private boolean binding;
    private int uses;

    private CommonTable(NamedQuery entry, boolean mayRecur, Supplier<Environment> environment) {
        this.entry = entry;
        this.mayRecur = mayRecur;
        this.environment = environment;
    }

    /** The environment of a WITH's body. An entry sees those before it, or under RECURSIVE all of them. */
    static Environment declare(With with, Environment around) {
        Map<String, CommonTable> tables = new HashMap<>();
        Environment inside = around.with(tables::get);
        List<CommonTable> declared = new ArrayList<>();
        for (NamedQuery entry : with.queries()) {
            CommonTable table = new CommonTable(entry, with.recursive(), () -> inside);
            if (!with.recursive()) {
                table.bound();
            }
            if (tables.put(Names.fold(entry.name()), table) != null) {
                throw entry.at().invalid("WITH names " + entry.name() + " twice.");
            }
            declared.add(table);
        }
        declared.forEach(CommonTable::bound);
        return inside;
    }

    /**
     * The rows, for one place that names them. A copy of the query lets each place send its own filters to the source. But
     * all places must see the same RANDOM(), and copies of copies would grow without bound, so such a query is shared.
     */
    BoundQuery use() {
        uses++;
        if (lastRound != null) {
            return lastRound;
        }
        BoundQuery query = bound();
        if (Rels.isDeterministic(query.rel())
                && (uses == 1 || Rels.tree(query.rel()).size() <= MAX_COPIED_RELS)) {
            return query;
        }
        if (shared == null) {
            RexNode rows =
                    SubqueryFunction.call(SubqueryFunction.SubqueryResult.ROWS, query.rel(), variable -> variable);
            shared = new BoundQuery(Rels.rowsOf(rows, query.rel().getCluster()), query.names());
        }
        return shared;
    }

    private BoundQuery bound() {
        if (bound == null) {
            if (binding) {
                throw entry.at().invalid(entry.name() + " can refer to itself only in the last part of a UNION.");
            }
            binding = true;
            BoundQuery query = bind(entry.query(), environment.get()).typed();
            bound = new BoundQuery(query.rel(), names(query));
        }
        return bound;
    }

    private List<ColumnName> names(BoundQuery query) {
        return ColumnName.renamed(query.names(), entry.columns(), entry.name(), entry.at());
    }

    private BoundQuery bind(QueryNode query, Environment scope) {
        if (mayRecur && query instanceof With with) {
            return bind(with.body(), declare(with, scope));
        }
        return mayRecur && query instanceof SetOperation union && union.operator() == SetOperator.UNION
                ? recursive(union, new QueryBinder(scope))
                : new QueryBinder(scope).bind(query);
    }

    private BoundQuery recursive(SetOperation union, QueryBinder binder) {
        List<QueryNode> parts = union.inputs();
        BoundQuery seed = binder.combine(
                union,
                parts.subList(0, parts.size() - 1).stream().map(binder::bind).toList());
        List<RelDataType> types = Rels.types(seed.typed().rel());
        for (int widenings = 0; widenings <= MAX_WIDENINGS; widenings++) {
            RelNode first = seed.as(types).rel();
            Variable rows = binder.environment().analyzer().newVariable(Rels.rowsType(first), "the last round");
            lastRound = new BoundQuery(Rels.rowsOf(rows, first.getCluster()), names(seed));
            int before = uses;
            BoundQuery step = binder.bind(Iterables.getLast(parts));
            boolean recurs = uses > before;
            uses = before;
            lastRound = null;
            if (!recurs) {
                return binder.combine(union, List.of(seed, step));
            }
            List<RelDataType> common = binder.commonTypes("UNION", List.of(types, Rels.types(step.rel())), union.at());
            if (common.equals(types)) {
                return new BoundQuery(new RecursiveUnion(first, step.as(types).rel(), rows, union.all()), seed.names());
            }
            // A decimal could gain digits in every round.
            types = Streams.zip(
                            types.stream(),
                            common.stream(),
                            (old, wider) -> SqlTypeUtil.isDecimal(wider) && !wider.equals(old) ? Types.DECIMAL : wider)
                    .toList();
        }
        throw union.at()
                .invalid("The types of " + entry.name()
                        + " change from round to round. Cast its first part to the types that it needs.");
    }
}
