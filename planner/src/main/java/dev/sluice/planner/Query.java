package dev.sluice.planner;

import com.google.common.collect.Maps;
import dev.sluice.planner.algebra.Lineage;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RowDependence;
import dev.sluice.planner.algebra.TableKeys;
import dev.sluice.planner.bind.Analysis;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.filter.FilterConditions;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.plan.Plan;
import dev.sluice.planner.remote.Relations;
import dev.sluice.planner.rewrite.Optimizer;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Relation;
import dev.sluice.spi.text.Names;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** A valid query, which can be narrowed further and then run or explained. */
public final class Query {
    private final Analysis analysis;
    private final List<Mount> mounts;
    private final Execution execution;

    Query(Analysis analysis, List<Mount> mounts, Execution execution) {
        this.analysis = analysis;
        this.mounts = mounts;
        this.execution = execution;
    }

    /** The result's columns, whose names may repeat. */
    public List<Column> columns() {
        return analysis.columns();
    }

    /** The columns, with a suffix on each name that repeats an earlier one. */
    public List<Column> uniqueColumns() {
        List<String> names = Names.unique(columns().stream().map(Column::name).toList());
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Column(
                        names.get(i), columns().get(i).type(), columns().get(i).nullable()))
                .toList();
    }

    /** Those of the {@link #uniqueColumns} that hold its table's key, or none if it drops that or can repeat a row. */
    public List<Column> key() {
        List<Column> columns = uniqueColumns();
        return TableKeys.of(analysis.rel()).stream().findFirst().orElse(List.of()).stream()
                .map(columns::get)
                .toList();
    }

    /** The type of each {@code ?} that was left unbound and whose type the query implies, by its index from 0. */
    public Map<Integer, DataType> parameterTypes() {
        return Map.copyOf(Maps.transformValues(analysis.parameterTypes(), Types::of));
    }

    /** As {@link #parameterTypes}, as the types are inside the query. */
    public Map<Integer, RelDataType> innerParameterTypes() {
        return analysis.parameterTypes();
    }

    /** The type of each column, as it is inside the query. */
    public List<RelDataType> innerTypes() {
        return Rels.types(analysis.rel());
    }

    /** The table's column whose values a column of the result holds unchanged. */
    public Optional<Lineage.TableColumn> origin(int column) {
        return Lineage.origin(analysis.rel(), column);
    }

    /** The sources and warehouses whose tables the query names. */
    public List<Mount> mounts() {
        return mounts;
    }

    /** Whether there is a LIMIT or an OFFSET anywhere. */
    public boolean isLimited() {
        return analysis.limited();
    }

    /** What lets a new source row change an old row of the result without raising its value in this column, if anything. */
    public Optional<String> rowDependence(int cursor) {
        return RowDependence.find(analysis.rel(), cursor);
    }

    /** The first rows of this query. */
    public Query limit(long rows) {
        return over(LogicalSort.create(
                analysis.rel(), RelCollations.EMPTY, null, Calls.REX.makeBigintLiteral(BigDecimal.valueOf(rows))));
    }

    /** The rows that pass a filter on the {@link #uniqueColumns}. */
    public Query where(Filter filter) {
        return over(LogicalFilter.create(
                analysis.rel(), new FilterConditions(analysis.rel(), uniqueColumns()).toRex(filter)));
    }

    /** Just some of the {@link #uniqueColumns}. */
    public Query select(List<Column> wanted) {
        List<Column> columns = uniqueColumns();
        RelNode rel = analysis.rel();
        List<RexNode> fields = wanted.stream()
                .map(column -> Rels.field(rel, columns.indexOf(column)))
                .toList();
        return new Query(
                new Analysis(Rels.project(rel, fields), wanted, innerParameterTypes(), isLimited()), mounts, execution);
    }

    RelNode rel() {
        return analysis.rel();
    }

    /** The whole query, for the source of this name to run now. */
    public Relation asRelation(String mount) throws Declined {
        if (mounts.isEmpty() || mounts.stream().anyMatch(read -> read.pushdown() == Pushdown.OFF)) {
            throw new Declined(mounts.isEmpty() ? "it reads no table" : "pushdown is off");
        }
        return relation(mount, Optional.of(execution.start()));
    }

    /** The whole query, for the source of this name to keep and run at any time. */
    public Relation asView(String mount) throws Declined {
        return relation(mount, Optional.empty());
    }

    private Relation relation(String mount, Optional<Instant> now) throws Declined {
        for (Mount read : mounts) {
            if (!read.name().equals(mount)) {
                throw new Declined("it reads " + read.name() + ", which is outside " + mount);
            }
        }
        Relations relations = new Relations(new Compiler(now, execution, Compiler.Extension.NONE));
        try {
            return relations.convert(optimized());
        } catch (Declined e) {
            // What Sluice would run for each row, the database may be able to plan.
            return relations.convert(Optimizer.optimizeKeepingSubqueries(analysis.rel(), execution));
        }
    }

    public RowStream open() {
        return plan().open();
    }

    /** What would be sent and what would stay local, a line at a time. */
    public List<String> explain() {
        return plan().explain();
    }

    /** Runs the query, and then explains it with each step's rows, requests and time. */
    public List<String> analyze() {
        return new Plan(optimized(), execution, true).analyze();
    }

    private Plan plan() {
        return new Plan(optimized(), execution, false);
    }

    private RelNode optimized() {
        return Optimizer.optimize(analysis.rel(), execution);
    }

    Query over(RelNode rel) {
        return new Query(new Analysis(rel, columns(), innerParameterTypes(), isLimited()), mounts, execution);
    }
}
