package dev.sluice.planner.plan;

import dev.sluice.planner.catalog.Mount;
import dev.sluice.planner.catalog.SourceScan;
import dev.sluice.planner.catalog.SourceTable;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.exec.Explanation;
import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.SingleInputOperator;
import dev.sluice.planner.filter.FilterTranslation;
import dev.sluice.planner.filter.FilterTranslator;
import dev.sluice.planner.remote.Relations;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Engine;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.SetOp;

/** The chance to have one source run a part of a query whole, because the part reads nothing else and may shrink its rows. */
record Delegation(RelNode rel, Mount mount, Engine engine, Compiler compiler) {
    private static final int MAX_NAME_LENGTH = 24;

    static Optional<Delegation> of(RelNode rel, Compiler compiler) {
        boolean shrinks = rel instanceof Aggregate
                || rel instanceof SetOp
                || (rel instanceof Join join && !join.getCondition().isAlwaysTrue())
                || (rel instanceof Filter filter && !scanCanTake(filter, compiler));
        if (!shrinks) {
            return Optional.empty();
        }
        return Relations.soleMount(rel)
                .filter(mount -> mount.pushdown() != Pushdown.OFF)
                .flatMap(mount -> mount.schema().engine().map(engine -> new Delegation(rel, mount, engine, compiler)));
    }

    /** A plain scan is better where it will do, since a source can take its conditions one by one. */
    private static boolean scanCanTake(Filter filter, Compiler compiler) {
        FilterTranslation translation = filter.getInput() instanceof SourceScan scan
                ? new FilterTranslator(scan.columns(), Set.of(), compiler).translate(filter.getCondition())
                : FilterTranslation.UNKNOWN;
        return translation.exact();
    }

    /** The part's rows as a table, to which a join above can send keys and a LIMIT its count. */
    SourceTable table(List<String> labels) throws Declined {
        List<String> names =
                Names.unique(labels.stream().map(Delegation::plainName).toList());
        return new SourceTable(
                mount, mount.name(), engine.delegate(new Relations(compiler).convert(rel), names, mount.pushdown()));
    }

    /** A name that any database takes, such as {@code SUM_Freight} for {@code SUM(Freight)}. */
    private static String plainName(String label) {
        String words = label.replaceAll("[^A-Za-z0-9]+", "_").replaceAll("^[_0-9]+|_$", "");
        return words.isEmpty() ? "value" : words.substring(0, Math.min(words.length(), MAX_NAME_LENGTH));
    }

    /** The operator that runs the part locally instead, with the reason in its EXPLAIN. */
    Operator explaining(Declined declined, Operator local) {
        return new SingleInputOperator(local, "") {
            @Override
            public RowStream open(PlanRun run) {
                return local.open(run);
            }

            @Override
            public List<ColumnOrigin> origins(int field) {
                return local.origins(field);
            }

            @Override
            public Explanation explain(PlanRun run) {
                return local.explain(run)
                        .withNote("not all left to " + mount.name() + ", because " + declined.reason());
            }
        };
    }
}
