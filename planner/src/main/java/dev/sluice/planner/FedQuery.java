package dev.sluice.planner;

import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.catalog.SourceScan;
import dev.sluice.planner.catalog.SourceTable;
import dev.sluice.spi.ChangeFeed;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.Verdict;
import dev.sluice.spi.config.Secret;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.jspecify.annotations.Nullable;

/** A query that is run over its table's changes. It gives one row, or none, for each row of that table. */
public final class FedQuery {
    private final Query query;
    private final SourceTable source;
    private final ChangeFeed feed;

    private FedQuery(Query query, SourceTable source, ChangeFeed feed) {
        this.query = query;
        this.source = source;
        this.feed = feed;
    }

    /** Empty if the query reads no table that has a feed. Throws if a feed's changes would not tell the query's. */
    public static Optional<FedQuery> of(Query query) {
        for (RelNode rel : Rels.treeWithSubqueries(query.rel())) {
            if (rel instanceof SourceScan scan && scan.source().table().feed().isPresent()) {
                SourceTable source = scan.source();
                obstacle(query).ifPresent(what -> {
                    throw new SluiceException(
                            ErrorCode.INVALID_QUERY,
                            "INCREMENTAL follows the changes of " + source.name()
                                    + ", so each row of the query must come from one row of that table, and keep its key."
                                    + " This query " + what
                                    + ". Load the table itself and transform it in the warehouse,"
                                    + " or leave out INCREMENTAL.");
                });
                return source.table().feed().map(feed -> new FedQuery(query, source, feed));
            }
        }
        return Optional.empty();
    }

    private static Optional<String> obstacle(Query query) {
        if (query.isLimited()) {
            return Optional.of("has a LIMIT or an OFFSET");
        }
        return Rels.tree(query.rel()).stream()
                .flatMap(rel -> obstacle(rel).stream())
                .findFirst()
                .or(() -> query.key().isEmpty() ? Optional.of("leaves out or alters the key") : Optional.empty());
    }

    private static Optional<String> obstacle(RelNode rel) {
        if (!(rel instanceof Project
                || rel instanceof LogicalFilter
                || rel instanceof Sort
                || rel instanceof SourceScan)) {
            return Optional.of(rel instanceof Join ? "has a join" : "groups, combines or unnests rows");
        }
        if (Rels.expressions(rel).stream().anyMatch(RexTrees::hasSubquery)) {
            return Optional.of("has a subquery");
        }
        if (has(rel, RexOver.class::isInstance)) {
            return Optional.of("has a window function");
        }
        boolean drifts =
                rel instanceof LogicalFilter && Rels.tree(rel).stream().anyMatch(below -> has(below, FedQuery::varies));
        return drifts ? Optional.of("chooses its rows by the clock or by chance") : Optional.empty();
    }

    private static boolean has(RelNode rel, Predicate<RexNode> test) {
        return Rels.expressions(rel).stream().anyMatch(expression -> RexTrees.contains(expression, test));
    }

    private static boolean varies(RexNode node) {
        return node instanceof RexCall call
                && (call.getOperator().isDynamicFunction()
                        || !call.getOperator().isDeterministic());
    }

    /** See {@link ChangeFeed#isDeclared}. */
    public boolean isDeclared() {
        return feed.isDeclared();
    }

    /** The query's rows for the table's rows that have changed. The changed keys are laid out as {@link Query#key}. */
    public ChangeFeed.FeedReading read(Optional<Secret> position) {
        ChangedRows changes = new ChangedRows(position);
        RowStream rows = query.over(reading(changes, query.rel())).open();
        return new ChangeFeed.FeedReading() {
            @Override
            public @Nullable Object @Nullable [] next() {
                return rows.next();
            }

            @Override
            public Optional<List<List<Object>>> changedKeys() {
                return changes.opened.flatMap(ChangeFeed.FeedReading::changedKeys);
            }

            @Override
            public Optional<Secret> position() {
                return changes.opened.flatMap(ChangeFeed.FeedReading::position);
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    private RelNode reading(Table table, RelNode rel) {
        return rel instanceof SourceScan scan
                ? new SourceScan(
                        scan.getCluster(), new SourceTable(source.mount(), source.name(), table), scan.columns())
                : Rels.mapInputs(rel, input -> reading(table, input));
    }

    /** Stands in for the table. It takes no filter, so that a row which no longer passes one is still heard of. */
    private final class ChangedRows implements Table {
        private final Optional<Secret> position;
        private volatile Optional<ChangeFeed.FeedReading> opened = Optional.empty();

        ChangedRows(Optional<Secret> position) {
            this.position = position;
        }

        @Override
        public List<Column> columns() {
            return source.columns();
        }

        @Override
        public Scan plan(ScanRequest request) {
            return new Scan() {
                @Override
                public Verdict verdict(Filter filter) {
                    return Verdict.declined("a feed has every change");
                }

                @Override
                public List<String> requests() {
                    return List.of();
                }

                @Override
                public RowStream open(Execution execution) {
                    ChangeFeed.FeedReading reading = feed.read(request, position, execution);
                    opened = Optional.of(reading);
                    return reading;
                }
            };
        }
    }
}
