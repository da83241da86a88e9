package dev.sluice.redshift;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.amazon.redshift.RedshiftConnection;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableChoice;
import dev.sluice.database.jdbc.JdbcLogin;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.jdbc.TypeNames;
import dev.sluice.database.sql.PredicateWriter;
import dev.sluice.database.sql.SqlTerm;
import dev.sluice.postgres.PostgresFamilyDialect;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Filter;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.Values;
import dev.sluice.spi.engine.Declined;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Redshift's SQL and its driver. Comparisons ignore trailing blanks, and may ignore case. */
final class RedshiftDialect extends PostgresFamilyDialect {
    static final int MAX_VARCHAR = 65_535;
    static final int MAX_VARBYTE = 1_024_000;

    /** An external table's types have Hive's names. */
    private static final TypeNames TYPES = new TypeNames(Map.of(
            "text",
            "varchar",
            "bpchar",
            "character",
            "super",
            "json",
            "varbyte",
            "blob",
            "string",
            "varchar",
            "char",
            "character",
            "int",
            "integer",
            "float",
            "real",
            "double",
            "double precision"));

    RedshiftDialect() {
        super(
                TYPES,
                Feature.ALL_TYPES,
                Feature.EXPRESSIONS,
                Feature.FULL_JOIN,
                Feature.LIMIT,
                Feature.COMMITTING_PROCEDURES);
    }

    /** A backslash is an escape in every string. */
    @Override
    public String text(String text) {
        return Values.toSql(text.replace("\\", "\\\\"));
    }

    /** Few of Redshift's own types can be cast to text, and the driver prints them all. */
    @Override
    public String readable(StoredColumn column) {
        String name = quote(column.name());
        return column.trimmed() && isText(column) ? "RTRIM(" + name + ")" : name;
    }

    @Override
    protected boolean cancelQuery(Connection connection) throws SQLException {
        if (connection instanceof RedshiftConnection bundled) {
            bundled.cancelQuery();
            return true;
        }
        return false;
    }

    @Override
    protected Optional<Driver> bundledDriver() {
        return Optional.of(new com.amazon.redshift.Driver());
    }

    /** Turns off the driver's ring buffer, which would hold up to a gigabyte of a result. */
    @Override
    protected Map<String, String> driverOptions() {
        Map<String, String> options = new HashMap<>(super.driverOptions());
        options.put("enableFetchRingBuffer", "false");
        return options;
    }

    @Override
    protected void setUp(Connection connection, JdbcLogin login) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET timezone TO 'UTC'");
        }
    }

    @Override
    public Optional<String> wider(StoredColumn column, Filter.Leaf leaf) {
        boolean matches = leaf instanceof Filter.Like && (column.trimmed() || !isPadded(column));
        return isText(column) && (matches || !PredicateWriter.equalTo(leaf).isEmpty())
                ? Optional.of(asItStands(readable(column), leaf))
                : Optional.empty();
    }

    private static boolean isText(StoredColumn column) {
        return column.isPlainText() || column.declared().matches("character.*|text");
    }

    @Override
    protected String uncollated(StoredColumn column) throws Declined {
        return "COLLATE(" + super.uncollated(column) + ", 'case_sensitive')";
    }

    @Override
    public String typeName(DataType type) {
        return switch (type.kind()) {
            case VARCHAR -> "VARCHAR(" + (type.equals(DataType.VARCHAR) ? MAX_VARCHAR : type.precision()) + ")";
            case JSON -> "SUPER";
            case BINARY -> "VARBYTE(" + MAX_VARBYTE + ")";
            default -> super.typeName(type);
        };
    }

    /** Appends CHR(1), so that trailing blanks count in a comparison. It sorts below any other character, so the order stays. */
    @Override
    protected String equatable(SqlTerm term) {
        return term.kind().isText() ? "(" + term + " || CHR(1))" : term.sql();
    }

    @Override
    protected String extreme(boolean highest, SqlTerm term) throws Declined {
        if (term.kind().isText()) {
            throw new Declined("Redshift's MIN and MAX ignore trailing blanks");
        }
        return super.extreme(highest, term);
    }

    @Override
    protected String product(SqlTerm left, SqlTerm right, DataType type, int scale) throws Declined {
        if (type.equals(DataType.ANY_DECIMAL)) {
            throw inexactProduct();
        }
        return super.product(left, right, type, scale);
    }

    /** An interval of months cannot be added to a column. */
    @Override
    protected String add(String unit, long amount, String timestamp) {
        return unit.equals("month")
                ? "DATEADD(month, " + amount + ", " + timestamp + ")"
                : super.add(unit, amount, timestamp);
    }

    @Override
    public String limit(OptionalLong rows, long offset) throws Declined {
        if (rows.orElse(0) > Integer.MAX_VALUE || offset > Integer.MAX_VALUE) {
            throw new Declined("Redshift's LIMIT ends at " + Integer.MAX_VALUE);
        }
        return rows.isPresent() ? super.limit(rows, offset) : " LIMIT ALL OFFSET " + offset;
    }

    /** Unlike {@code pg_class}, this has external tables. */
    @Override
    protected List<TableInfo> tables(JdbcSession session, TableChoice tables) {
        return listTables(
                session,
                "SELECT table_name, table_type = 'VIEW', remarks FROM svv_tables" + within(tables) + " ORDER BY 1");
    }

    /** Unlike {@code pg_attribute}, this has the columns of external tables and late-binding views. */
    @Override
    protected Map<String, List<StoredColumn>> columns(JdbcSession session, TableChoice tables) {
        String query =
                "SELECT column_name, data_type, is_nullable, character_maximum_length, numeric_precision, numeric_scale, table_name FROM svv_columns"
                        + within(tables) + " ORDER BY ordinal_position";
        return session.list(query, Collections.nCopies(7, DataType.VARCHAR)).stream()
                .collect(groupingBy(row -> String.valueOf(row[6]), mapping(RedshiftDialect::listedColumn, toList())));
    }

    private static StoredColumn listedColumn(@Nullable Object[] row) {
        String type = String.valueOf(row[1]);
        String size = type.matches("(var)?char[a-z ]*") && row[3] != null
                ? "(" + row[3] + ")"
                : type.matches("numeric|decimal") && row[4] != null ? "(" + row[4] + "," + row[5] + ")" : "";
        return TYPES.column(String.valueOf(row[0]), type + size, !"NO".equalsIgnoreCase(String.valueOf(row[2])));
    }

    private String within(TableChoice tables) {
        return " WHERE table_catalog = current_database() AND table_schema = "
                + text(tables.schema().name()) + " AND " + tables.condition("table_name", this);
    }
}
