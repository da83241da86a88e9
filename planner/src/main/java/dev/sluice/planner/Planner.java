package dev.sluice.planner;

import dev.sluice.planner.bind.Analysis;
import dev.sluice.planner.bind.Analyzer;
import dev.sluice.planner.bind.Parameters;
import dev.sluice.planner.catalog.Catalog;
import dev.sluice.planner.catalog.StatementCatalog;
import dev.sluice.planner.plan.Plan;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ParsedQuery;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Plans the queries of one run of one statement. */
public final class Planner {
    private final StatementCatalog catalog;
    private final Execution execution;

    public Planner(Catalog catalog, Execution execution) {
        this.catalog = new StatementCatalog(catalog, execution);
        this.execution = execution;
    }

    /** Validates a query, which reads metadata but no rows. */
    public Query plan(ParsedQuery query, Parameters parameters) {
        Analysis analysis = new Analyzer(catalog, parameters, execution, this::onlyRow).analyze(query);
        return new Query(analysis, catalog.mountsUsed(), execution);
    }

    /** The values of expressions that name no column, such as a load's options. */
    public List<@Nullable Object> evaluate(List<ExpressionNode> expressions, Parameters parameters) {
        return new Analyzer(catalog, parameters, execution, this::onlyRow).evaluateWritten(expressions);
    }

    private List<@Nullable Object> onlyRow(RelNode rel) {
        try (RowStream rows = new Plan(rel, execution, false).open()) {
            return Arrays.<@Nullable Object>asList(Objects.requireNonNull(rows.next()));
        }
    }
}
