package dev.sluice.tests.pgdialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.jdbc.config.Configuration;
import dev.sluice.jdbc.parser.Commands;
import dev.sluice.jdbc.pgdialect.PgDialect;
import dev.sluice.jdbc.pgdialect.PgSettings;
import dev.sluice.jdbc.postgres.PgQueries;
import dev.sluice.jdbc.postgres.PgResult;
import dev.sluice.jdbc.session.Runner;
import dev.sluice.jdbc.session.Session;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Source;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.run.StatementLimits;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A query of the catalog asks the sources only about what it needs, and one that is down hides no other. */
class CatalogCostTest {
    private static final int TABLES = 300;
    private static final int VIEWS = 5_000;

    private final List<String> described = new ArrayList<>();
    private final List<String> listed = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Session session = new Session(new Configuration(
            List.of(source("big"), source("small"), source("down")),
            List.of(),
            Map.of(),
            new StatementLimits(Long.MAX_VALUE, 0)));
    private final PgQueries queries = PgQueries.open(session, new FixedSettings());

    private Configuration.ConfiguredSource<SourceType> source(String name) {
        SourceType type = new SourceType() {
            @Override
            public String name() {
                return "counted";
            }

            @Override
            public List<Setting<?>> settings() {
                return List.of();
            }

            @Override
            public Source create(String source, Settings settings) {
                return new CountedSource(source);
            }
        };
        return new Configuration.ConfiguredSource<>(
                name,
                type,
                Settings.parse(List.of(Pushdown.SETTING), Map.of(), ErrorCode.CONFIGURATION),
                new Secret(name));
    }

    private final class CountedSource implements Source {
        private final String source;

        CountedSource(String source) {
            this.source = source;
        }

        @Override
        public List<TableInfo> tables(Execution execution) {
            listed.add(source);
            if (source.equals("down")) {
                throw new SluiceException(ErrorCode.UNREACHABLE, "Nothing answers.");
            }
            return source.equals("small")
                    ? List.of(TableInfo.table("only"), TableInfo.table("broken"))
                    : IntStream.range(0, TABLES + VIEWS)
                            .mapToObj(i -> i < TABLES
                                    ? TableInfo.table("t" + i)
                                    : new TableInfo("v" + i, TableInfo.Kind.VIEW, "A view"))
                            .toList();
        }

        @Override
        public Table table(String name, Execution execution) {
            described.add(name);
            if (name.equals("broken")) {
                throw new SluiceException(ErrorCode.BAD_REPLY, "Its type is unknown.");
            }
            List<Column> columns = List.of(Column.of("id", DataType.INTEGER), Column.of("name", DataType.VARCHAR));
            return new Table() {
                @Override
                public List<Column> columns() {
                    return columns;
                }

                @Override
                public List<Column> key() {
                    return columns.subList(0, 1);
                }

                @Override
                public Scan plan(ScanRequest request) {
                    throw new AssertionError("No rows are wanted");
                }
            };
        }
    }

    private record FixedSettings() implements PgSettings {
        @Override
        public Map<String, String> all() {
            return Map.of("search_path", "big");
        }

        @Override
        public ZoneId zone() {
            return ZoneOffset.UTC;
        }

        @Override
        public List<String> searchPath() {
            return List.of("big");
        }

        @Override
        public String user() {
            return "ann";
        }

        @Override
        public int processId() {
            return 1;
        }

        @Override
        public void set(String name, String value, boolean local) {
            throw new UnsupportedOperationException();
        }
    }

    private List<String> rows(String sql) {
        Runner runner = new Runner(session, session.newExecution(warnings::add));
        List<String> rows = new ArrayList<>();
        try (RowStream stream = ((PgResult.PgRows) queries.run(
                        runner, Commands.parse(sql, PgDialect.LEXICON).command(), List.of()))
                .rows()) {
            for (Object[] row = stream.next(); row != null; row = stream.next()) {
                rows.add(Arrays.toString(row));
            }
        }
        return rows;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "c.oid FROM pg_class c LEFT JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relname OPERATOR(pg_catalog.~) '^(t7)$' COLLATE pg_catalog.default AND pg_table_is_visible(c.oid)",
                "c.*, am.amname FROM pg_class c LEFT JOIN pg_class tc ON c.reltoastrelid = tc.oid LEFT JOIN pg_am am ON c.relam = am.oid WHERE c.oid = 't7'::regclass",
                "attname, (SELECT collname FROM pg_collation WHERE oid = attcollation), col_description(attrelid, attnum) FROM pg_attribute WHERE attrelid = 't7'::regclass",
                "attname FROM pg_attribute a JOIN pg_type t ON t.oid = atttypid JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace WHERE attnum > 0 AND relname = 't7' AND nspname = 'big'",
                "attname, description FROM pg_namespace n JOIN pg_class c ON relnamespace = n.oid JOIN pg_attribute a ON attrelid = c.oid LEFT JOIN pg_description d ON objoid = c.oid AND attnum = objsubid WHERE relname LIKE 't7'",
                "attname FROM pg_class c LEFT JOIN pg_attribute a ON attrelid = c.oid AND attnum > 0 WHERE relname IN ('t7') AND relkind = ANY (ARRAY['r', 'v'])",
                "c2.relname, pg_get_constraintdef(con.oid) FROM pg_class c, pg_class c2, pg_index i LEFT JOIN pg_constraint con ON conrelid = i.indrelid AND conindid = i.indexrelid WHERE c.oid = 't7'::regclass AND c.oid = i.indrelid AND i.indexrelid = c2.oid",
                "attname, ci.relname FROM pg_class ct JOIN pg_attribute a ON ct.oid = a.attrelid JOIN pg_namespace n ON ct.relnamespace = n.oid JOIN (SELECT indexrelid, indrelid, information_schema._pg_expandarray(indkey) AS keys FROM pg_index) i ON a.attnum = (i.keys).x AND a.attrelid = i.indrelid JOIN pg_class ci ON ci.oid = i.indexrelid WHERE nspname = 'big' AND ct.relname = 't7'",
                "attname FROM pg_attribute a JOIN (SELECT unnest(indkey) attnum FROM pg_index WHERE indrelid = 't7'::regclass) k ON a.attnum = k.attnum WHERE attrelid = 't7'::regclass",
                "attname FROM pg_attribute WHERE attrelid IN (SELECT oid FROM pg_class WHERE relname = 't7')",
                "attname FROM pg_attribute WHERE attrelid = (SELECT oid FROM pg_class WHERE relname = 't7')",
                "column_name FROM information_schema.columns WHERE table_schema = 'big' AND table_name = 't7'",
                "column_name FROM information_schema.columns WHERE CASE WHEN array_length(parse_ident('t7'), 1) = 2 THEN false ELSE quote_ident(table_name) = 't7' AND quote_ident(table_schema) IN (SELECT 'big') END",
                "column_name FROM information_schema.table_constraints c JOIN information_schema.key_column_usage k USING (table_schema, table_name, constraint_name) WHERE c.table_name = 't7'"
            })
    void aQueryAboutOneTableDescribesNoOther(String select) {
        assertThat(rows("SELECT " + select)).isNotEmpty();
        assertThat(described).isSubsetOf("t7");
    }

    @Test
    void aListingDescribesNothing() {
        assertThat(
                        rows(
                                "SELECT relname, description, obj_description(c.oid) FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
                                        + " LEFT JOIN pg_description d ON objoid = c.oid AND objsubid = 0 WHERE relkind IN ('r', 'v') AND nspname = 'big' AND pg_table_is_visible(c.oid)"))
                .hasSize(TABLES + VIEWS);
        assertThat(rows("SELECT 1 FROM information_schema.tables WHERE table_schema = 'big'"))
                .hasSize(TABLES + VIEWS);
        assertThat(described).isEmpty();
        assertThat(listed).containsOnly("big");
    }

    @Test
    void typesAndEmptyTablesListNoSource() {
        assertThat(
                        rows(
                                "SELECT c.oid FROM pg_class c, pg_inherits i WHERE c.oid = inhparent AND inhrelid = 1 AND relkind <> 'p'"))
                .isEmpty();
        assertThat(
                        rows(
                                "SELECT typname FROM pg_type t JOIN pg_namespace n ON n.oid = typnamespace JOIN pg_proc p ON p.oid = typreceive LEFT JOIN pg_class c ON c.oid = typrelid"))
                .contains("[int4]");
        assertThat(listed).isEmpty();
    }

    @Test
    void aQueryOfAllColumnsDescribesEachTableOnce() {
        assertThat(
                        rows(
                                "SELECT count(*), count(col_description(format('%I.%I', table_schema, table_name)::regclass, ordinal_position)) FROM information_schema.columns WHERE table_schema = 'big'"))
                .containsExactly("[" + 2 * (TABLES + VIEWS) + ", 0]");
        assertThat(described).hasSize(TABLES + VIEWS);
        assertThat(listed).containsExactly("big");
    }

    @Test
    void aFailureHidesNothingElse() {
        assertThat(
                        rows(
                                "SELECT table_schema, table_name FROM information_schema.columns WHERE column_name = 'id' AND table_name IN ('only', 'broken', 't1') ORDER BY 1"))
                .containsExactly("[big, t1]", "[small, only]");
        assertThat(warnings).containsExactly("small.broken: Its type is unknown.", "down: Nothing answers.");
        assertThat(rows("SELECT nspname FROM pg_namespace")).contains("[down]");
    }

    @Test
    void aQueryOfJustWhatFailsIsAnError() {
        assertThatThrownBy(() -> rows("SELECT * FROM pg_tables WHERE schemaname = 'down'"))
                .hasMessageContaining("down: Nothing answers.");
        assertThatThrownBy(() -> rows("SELECT * FROM pg_attribute WHERE attrelid = 'small.broken'::regclass"))
                .hasMessageContaining("Its type is unknown.");
    }

    /** Tools store OIDs, so the hash must not change between releases. */
    @Test
    void oidsAreDistinctAndStable() {
        assertThat(
                        rows(
                                "SELECT count(*) = count(DISTINCT oid), max(oid) <= 2147483647 FROM (SELECT oid FROM pg_class UNION ALL SELECT oid FROM pg_constraint UNION ALL SELECT oid FROM pg_namespace) o"))
                .containsExactly("[true, true]");
        assertThat(rows("SELECT 'big.t7'::regclass::oid")).containsExactly("[951099647]");
    }
}
