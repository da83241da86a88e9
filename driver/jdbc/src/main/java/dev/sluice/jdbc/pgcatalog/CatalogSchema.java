package dev.sluice.jdbc.pgcatalog;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.FluentIterable;
import com.google.common.collect.Multimap;
import dev.sluice.jdbc.pgdialect.PgTypedTable;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.spi.Column;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Inputs;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Schema;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** {@code pg_catalog} or {@code information_schema}. It has all of PostgreSQL's tables, and most of them are empty. */
record CatalogSchema(String name, Function<Execution, CatalogSnapshot> snapshots) implements Schema {
    private static final Map<String, List<TableInfo>> LISTINGS = new ConcurrentHashMap<>();

    /** The columns without which a table's rows would have every table of every source described. A join always sends them its keys. */
    private static final Set<String> INPUTS = Set.of(
            "pg_attribute.attrelid",
            "pg_index.indrelid",
            "pg_constraint.conrelid",
            "pg_description.objoid",
            "pg_proc.oid");

    /** Kept apart so that a session which reads only its sources never builds the rows. */
    private static final class SchemaHolder {
        static final Multimap<String, CatalogRows<?>> ROWS = ArrayListMultimap.create();

        static {
            RelationTables.define(ROWS::put);
            KeyTables.define(ROWS::put);
            ServerTables.define(ROWS::put);
            InformationViews.define(ROWS::put);
        }
    }

    @Override
    public List<TableInfo> tables(Execution execution) {
        return LISTINGS.computeIfAbsent(name, SystemRelation::listing);
    }

    @Override
    public Table table(String table, Execution execution) {
        return new SystemTable(SystemRelation.find(name, table).orElseThrow(), snapshots);
    }

    private record SystemTable(SystemRelation shape, Function<Execution, CatalogSnapshot> snapshots)
            implements PgTypedTable {
        @Override
        public List<Column> columns() {
            return shape.columns();
        }

        @Override
        public List<PgValueType> types() {
            return shape.types();
        }

        /** Queries name a schema more often than they number it, and a join reads first a table whose key is given. */
        @Override
        public List<Column> key() {
            String key = shape.info().name().equals("pg_namespace") ? "nspname" : "oid";
            return columns().stream()
                    .filter(column -> column.name().equals(key))
                    .toList();
        }

        @Override
        public Inputs inputs() {
            return new Inputs(
                    columns().stream()
                            .filter(column -> INPUTS.contains(shape.info().name() + "." + column.name()))
                            .collect(Collectors.toSet()),
                    List.of(Set.of()));
        }

        @Override
        public boolean hasFewRows() {
            return !SchemaHolder.ROWS.containsKey(shape.info().name());
        }

        @Override
        public int maxLookupKeys() {
            return 1_000_000;
        }

        @Override
        public Scan plan(ScanRequest request) {
            return new Scan() {
                @Override
                public Verdict verdict(Filter filter) {
                    return Verdict.recheck("it may save asking the sources");
                }

                @Override
                public List<String> requests() {
                    return List.of();
                }

                @Override
                public RowStream open(Execution execution) {
                    CatalogSearch search = new CatalogSearch(snapshots.apply(execution), request);
                    return RowStream.of(FluentIterable.from(
                                    SchemaHolder.ROWS.get(shape.info().name()))
                            .transformAndConcat(rows -> rows.read(search, request.columns())));
                }
            };
        }
    }
}
