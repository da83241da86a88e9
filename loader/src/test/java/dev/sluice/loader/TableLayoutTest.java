package dev.sluice.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.PrintedValues;
import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.StoredTable;
import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.DatabaseServer;
import dev.sluice.database.jdbc.GenericDialect;
import dev.sluice.database.jdbc.TypeNames;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WarehouseLimits;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.loader.field.JsonChecks;
import dev.sluice.loader.field.LoadField;
import dev.sluice.loader.field.NumberRange;
import dev.sluice.loader.field.StagedValues;
import dev.sluice.loader.request.LoadRequest;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.config.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Layout decisions, with the values in a list and no database. */
class TableLayoutTest {
    private static final TableName TABLE = new SchemaName("", "main").table("t");
    private static final Warehouse WAREHOUSE = new Warehouse(new DatabaseServer(null, new GenericDialect())) {
        @Override
        public WarehouseLimits limits() {
            return new WarehouseLimits(38, 38, 38, 1, 9999, 1000, 1000, 63, false, false);
        }

        @Override
        public Workspace open(Execution execution) {
            throw new AssertionError("A layout needs no connection.");
        }

        @Override
        public boolean isHeld(DatabaseSession session, String load) {
            return false;
        }
    };

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            integer        | bigint           | 2147483647             | kept
            integer        | bigint           | 2147483648             | BIGINT
            smallint       | bigint           | -32769                 | INTEGER
            integer        | decimal(9,2)     | 7.00                   | kept
            integer        | decimal(9,2)     | 7.50                   | DECIMAL(11,1)
            integer        | double precision | 7                      | kept
            integer        | double precision | 7.5                    | DOUBLE PRECISION
            bigint         | double precision | 7.5                    | refused
            decimal(12,2)  | double precision | 7.49                   | kept
            decimal(12,2)  | real             | 7.49                   | kept
            decimal(4,2)   | double precision | 700.5                  | DECIMAL(5,2)
            decimal(12,2)  | double precision | 7.491                  | refused
            decimal(12,2)  | double precision | NaN                    | refused
            decimal(30,0)  | double precision | 2e23                   | kept
            decimal(38,0)  | decimal          | 0.5                    | DECIMAL(38,1)
            real           | double precision | 0.1                    | kept
            real           | integer          | 16777217               | DOUBLE PRECISION
            double precision | bigint         | 9007199254740992       | kept
            double precision | bigint         | 9007199254740993       | refused
            varchar(3)     | varchar          | abc                    | kept
            varchar(3)     | varchar          | abcd                   | VARCHAR
            varchar(3)     | bigint           | -99                    | kept
            varchar(3)     | bigint           | -100                   | refused
            integer        | varchar          | 7                      | kept
            integer        | varchar          | 007                    | refused
            date           | varchar          | 2020-01-02 03:00:00    | refused
            boolean        | integer          | 1                      | refused
            """)
    void somebodysColumnChangesOnlyAsFarAsAValueNeeds(String has, String gets, String value, String outcome) {
        assertThat(decide(new LoadRequest.Replace(), Map.of(), has, gets, value))
                .isEqualTo(outcome);
        assertThat(decide(new LoadRequest.Replace(), Map.of("layout", "fixed"), has, gets, value))
                .isEqualTo(outcome.equals("kept") ? "kept" : "refused");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            integer      | bigint           | 1   | BIGINT
            bigint       | integer          | 1   | kept
            decimal(4,2) | decimal(4,3)     | 1   | DECIMAL(5,3)
            bigint       | double precision | 1   | retyped DOUBLE PRECISION
            integer      | varchar          | 7   | retyped VARCHAR
            """)
    void aStagingTableFollowsTheQuerysTypes(String has, String gets, String value, String outcome) {
        assertThat(decide(new LoadRequest.Staging(), Map.of(), has, gets, value))
                .isEqualTo(outcome);
    }

    private static String decide(
            LoadRequest.Mode mode, Map<String, String> options, String has, String gets, String text) {
        TypeNames types = new TypeNames(Map.of());
        Column given = types.column("c", gets, true).column();
        Object value = PrintedValues.parse(text, given.type());
        Settings settings = Settings.parse(LoadOptions.ALL, options, ErrorCode.INVALID_QUERY);
        LoadField field = new LoadField(0, given, "c", Optional.empty(), false, WAREHOUSE);
        field.accept(value);
        LoadJob job = new LoadJob(
                new LoadRequest(Optional.empty(), "t", mode, options),
                null,
                settings,
                List.of(field),
                Optional.empty(),
                Map.of(),
                List.of());
        StoredTable table = new StoredTable(
                new TableInfo("t", TableInfo.Kind.TABLE, job.isStaging() ? TableLayout.MARK : ""),
                List.of(types.column("c", has, true)));
        try {
            return new TableLayout(
                            job,
                            new LoadTarget(TABLE, "t", true),
                            Optional.of(table),
                            TableRules.NONE,
                            WAREHOUSE,
                            new OneValue(value))
                    .changes().stream()
                            .map(change -> change instanceof TableChange.Widen widen
                                    ? widen.to().declared()
                                    : "retyped "
                                            + ((TableChange.Retype) change).to().declared())
                            .findFirst()
                            .orElse("kept");
        } catch (SluiceException e) {
            assertThat(e).hasMessageContaining("column c");
            return "refused";
        }
    }

    private record OneValue(Object value) implements StagedValues {
        @Override
        public long rows() {
            return 1;
        }

        @Override
        public NumberRange range(LoadField field, boolean each) {
            return NumberRange.of((Number) value);
        }

        @Override
        public boolean all(LoadField field, Predicate<Object> test) {
            return test.test(value);
        }

        @Override
        public boolean survive(LoadField field, StoredColumn column) {
            throw new AssertionError("Only a database can tell.");
        }

        @Override
        public boolean isPlainJson(LoadField field) {
            return JsonChecks.isPlain((String) value, WAREHOUSE.limits());
        }

        @Override
        public Optional<String> altered(LoadField field, StoredColumn column) {
            return Optional.empty();
        }
    }
}
