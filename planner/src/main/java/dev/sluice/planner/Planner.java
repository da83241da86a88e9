package dev.sluice.planner;

import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.bind.Analysis;
import dev.sluice.planner.bind.Analyzer;
import dev.sluice.planner.bind.Parameters;
import dev.sluice.planner.bind.QueryDialect;
import dev.sluice.planner.catalog.Catalog;
import dev.sluice.planner.catalog.StatementCatalog;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.plan.Plan;
import dev.sluice.planner.remote.Relations;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ParsedQuery;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Expression;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Plans the queries of one run of one statement. */
public final class Planner {
    private final StatementCatalog catalog;
    private final QueryDialect dialect;
    private final Execution execution;

    public Planner(Catalog catalog, QueryDialect dialect, Execution execution) {
        this.dialect = dialect;
        this.catalog = new StatementCatalog(catalog, execution);
        this.execution = execution;
    }

    public StatementCatalog catalog() {
        return catalog;
    }

    /** Validates a query, which reads metadata but no rows. */
    public Query plan(ParsedQuery query, Parameters parameters) {
        return plan(query, parameters, Calls::shown);
    }

    /** The same, for a reader that has its own forms for the values that no {@link Column} can describe, such as arrays. */
    public Query plan(ParsedQuery query, Parameters parameters, UnaryOperator<RexNode> shown) {
        Analysis analysis = analyzer(parameters).analyze(query, shown);
        return new Query(analysis, catalog.mountsUsed(), execution);
    }

    private Analyzer analyzer(Parameters parameters) {
        return new Analyzer(catalog, dialect, parameters, execution, this::onlyRow);
    }

    /** A condition on a query's {@link Query#uniqueColumns}, whose outcome depends on the row alone. */
    public RowCondition condition(ExpressionNode condition, Query query, Parameters parameters, String clause) {
        List<String> names = query.uniqueColumns().stream().map(Column::name).toList();
        RexNode bound = analyzer(parameters).condition(condition, query.rel(), names, clause);
        if (RexTrees.hasSubquery(bound) || !RexTrees.isDeterministic(bound)) {
            throw condition.at().invalid(clause + " cannot have a subquery or a random value.");
        }
        Compiler compiler = new Compiler(Optional.of(execution.start()), execution, Compiler.Extension.NONE);
        try {
            Expression expression = new Relations(compiler).convert(bound);
            return new RowCondition(compiler.compile(bound)::isTrue, expression);
        } catch (Declined e) {
            throw condition
                    .at()
                    .error(ErrorCode.NOT_SUPPORTED, "A warehouse cannot run this " + clause + ": " + e.reason() + ".");
        }
    }

    /** The values of expressions that name no column, such as a load's options. */
    public List<@Nullable Object> evaluate(List<ExpressionNode> expressions, Parameters parameters) {
        return analyzer(parameters).evaluateWritten(expressions);
    }

    private List<@Nullable Object> onlyRow(RelNode rel) {
        try (RowStream rows = new Plan(rel, execution, false).open()) {
            return Arrays.<@Nullable Object>asList(Objects.requireNonNull(rows.next()));
        }
    }
}
