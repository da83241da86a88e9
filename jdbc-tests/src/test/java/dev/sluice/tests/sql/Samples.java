package dev.sluice.tests.sql;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Values;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tables {@code a} and {@code b}, with a column of every type and awkward values, for a service and for DuckDB. */
final class Samples {
    /** A column, and the few values that it takes, so that filters and joins find matches. */
    record Field(String name, DataType type, String duckType, List<?> values) {}

    static final List<String> TEXTS = List.of(
            "",
            " ",
            "a",
            "A",
            "a ",
            "ab",
            "aB",
            "abc",
            "b",
            "O'Neil",
            "say \"hi\"",
            "50%",
            "a_c",
            "a%c",
            "a\\c",
            "x&y=z+1",
            "é",
            "É",
            "e",
            "Zürich",
            "zz",
            "日本語",
            "😀",
            "\uFF5E",
            "null",
            "12");

    static final List<Field> FIELDS = List.of(
            new Field("flag", DataType.BOOLEAN, "BOOLEAN", List.of(true, false)),
            field("small", DataType.SMALLINT, "SMALLINT", Short::valueOf, "-7", "0", "1", "2", "3", "90"),
            field(
                    "num",
                    DataType.INTEGER,
                    "INTEGER",
                    Integer::valueOf,
                    "-1000",
                    "-1",
                    "0",
                    "1",
                    "2",
                    "3",
                    "7",
                    "12",
                    "40000"),
            field(
                    "big",
                    DataType.BIGINT,
                    "BIGINT",
                    Long::valueOf,
                    "-5",
                    "0",
                    "2",
                    "7",
                    "3000000000",
                    "9007199254740993",
                    "9007199254740992"),
            field(
                    "price",
                    DataType.decimal(12, 3),
                    "DECIMAL(12,3)",
                    BigDecimal::new,
                    "-1.500",
                    "0.000",
                    "0.001",
                    "1.000",
                    "2.000",
                    "2.500",
                    "12.345",
                    "99999.999"),
            field(
                    "amount",
                    DataType.ANY_DECIMAL,
                    "DECIMAL(25,12)",
                    BigDecimal::new,
                    "-0.5",
                    "0",
                    "1",
                    "2.50",
                    "2.5",
                    "7.000000000001",
                    "1234567890.12"),
            field("single", DataType.REAL, "FLOAT", Float::valueOf, "-2.5", "0", "0.15", "0.25", "1", "2"),
            field(
                    "ratio",
                    DataType.DOUBLE,
                    "DOUBLE",
                    Double::valueOf,
                    "-0.125",
                    "0",
                    "0.1",
                    "1",
                    "2",
                    "2.5",
                    "1048576.5"),
            new Field("word", DataType.VARCHAR, "VARCHAR", TEXTS),
            new Field("tag", DataType.varchar(4), "VARCHAR", List.of("", "a", "A", "ab", "b", "é")),
            field("bytes", DataType.BINARY, "BLOB", HexFormat.of()::parseHex, "", "00", "7f", "80", "fbff"),
            field(
                    "born",
                    DataType.DATE,
                    "DATE",
                    LocalDate::parse,
                    "1969-12-31",
                    "2024-02-29",
                    "2025-12-31",
                    "2026-01-01",
                    "2026-03-08"),
            field(
                    "clock",
                    DataType.TIME,
                    "TIME",
                    LocalTime::parse,
                    "00:00",
                    "02:30",
                    "12:00:00.000001",
                    "12:00:00.5",
                    "23:59:59.999999"),
            field(
                    "seen",
                    DataType.INSTANT,
                    "TIMESTAMP",
                    Instant::parse,
                    "1969-12-31T23:59:59.999999Z",
                    "2024-02-29T00:00:00Z",
                    "2025-12-31T23:59:59.999999Z",
                    "2026-01-01T00:00:00Z",
                    "2026-01-01T00:00:00.000001Z",
                    "2026-01-01T00:00:00.000999Z",
                    "2026-01-01T00:00:00.5Z",
                    "2026-03-08T02:30:00Z"));

    static final EntityCatalog CATALOG = EntityCatalog.of(table("a", 48), table("b", 21));

    private Samples() {}

    private static Field field(
            String name, DataType type, String duckType, Function<String, ?> parser, String... values) {
        return new Field(name, type, duckType, Stream.of(values).map(parser).toList());
    }

    private static EntitySet table(String name, int size) {
        Random random = new Random(size);
        List<Column> columns = new ArrayList<>(List.of(new Column("id", DataType.INTEGER, false)));
        FIELDS.forEach(field -> columns.add(Column.of(field.name(), field.type())));
        List<Object[]> rows = new ArrayList<>();
        for (int id = 1; id <= size; id++) {
            List<Object> row = new ArrayList<>(List.of(id));
            FIELDS.forEach(field -> row.add(
                    random.nextInt(6) == 0
                            ? null
                            : field.values().get(random.nextInt(field.values().size()))));
            rows.add(row.toArray());
        }
        return new EntitySet(name, columns, List.of("id"), rows);
    }

    /** A DuckDB with the same rows, and {@code b} again as {@code warehouse.w}, set to Sluice's rules for NULL and division. */
    static Connection oracle() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("threads", "1");
        Connection duck = DriverManager.getConnection("jdbc:duckdb:", settings);
        try (Statement statement = duck.createStatement()) {
            statement.execute(
                    "SET default_null_order = 'nulls_last_on_asc_first_on_desc'; SET integer_division = true");
            for (EntitySet set : CATALOG.sets()) {
                String columns = FIELDS.stream()
                        .map(field -> field.name() + " " + field.duckType())
                        .collect(Collectors.joining(", "));
                String rows = set.rows().stream()
                        .map(row -> Arrays.stream(row)
                                .map(Samples::duckLiteral)
                                .collect(Collectors.joining(", ", "(", ")")))
                        .collect(Collectors.joining(", "));
                statement.execute("CREATE TABLE " + set.name() + " (id INTEGER, " + columns + ")");
                statement.execute("INSERT INTO " + set.name() + " VALUES " + rows);
            }
            statement.execute("CREATE SCHEMA warehouse; CREATE TABLE warehouse.w AS SELECT * FROM b");
        }
        return duck;
    }

    static String duckLiteral(Object value) {
        return value == null
                ? "NULL"
                : value instanceof byte[] bytes ? "unhex('" + Values.toText(bytes) + "')" : Values.toSql(value);
    }
}
