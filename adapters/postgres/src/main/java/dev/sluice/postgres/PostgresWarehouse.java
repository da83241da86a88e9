package dev.sluice.postgres;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.jdbc.DatabaseServer;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WarehouseLimits;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.Execution;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** PostgreSQL as a warehouse. */
final class PostgresWarehouse extends Warehouse {
    private static final int GIGABYTE = 1 << 30;

    /** Types that may respell a value, and that refuse one which they cannot hold. */
    private static final Pattern NEVER_ALTER = Pattern.compile(
            "(uuid|inet|cidr|macaddr8?|interval|xml|tsvector|tsquery|hstore|text|character varying|smallint"
                    + "|integer|bigint|numeric|boolean|bytea|jsonb?|point|line|lseg|box|path|polygon|circle|geometry.*|geography.*|(int4|int8|num|ts|tstz)(multi)?range|time(stamp)? with(out)? time zone)(\\[])?");

    private final DatabaseServer server;

    PostgresWarehouse(DatabaseServer server) {
        super(server);
        this.server = server;
    }

    @Override
    public WarehouseLimits limits() {
        return new WarehouseLimits(
                1_000,
                1_000,
                1_000,
                -4_712,
                200_000,
                GIGABYTE,
                GIGABYTE,
                63,
                /* lengthInBytes= */ false,
                /* nulInText= */ false);
    }

    @Override
    public String legalName(String name) {
        return PostgresFamilyDialect.fold(name);
    }

    @Override
    public String legalColumnName(String name) {
        return PostgresFamilyDialect.columnName(name, Set.of());
    }

    @Override
    public Workspace open(Execution execution) {
        return new PostgresWorkspace(server.openForWriting(execution), this);
    }

    /** A lock, unlike a temporary table, does not outlive a crash of the server. */
    @Override
    public boolean isHeld(DatabaseSession session, String load) {
        return session.count(
                        "pg_catalog.pg_locks WHERE locktype = 'advisory' AND objsubid = 1 AND ((classid::bigint << 32) | objid::bigint) = "
                                + PostgresWorkspace.holdKey(load))
                > 0;
    }

    /** An index has at most 32 columns, and an entry in it about 2,700 bytes. */
    @Override
    protected boolean hasPrimaryKey(TableChange.Create create) {
        int bytes = create.key().stream()
                .mapToInt(column ->
                        column.type().kind().isText() ? 4 * column.type().precision() : 64)
                .sum();
        return !create.key().isEmpty()
                && bytes <= 2_000
                && create.key().size() <= 32
                && create.key().stream().noneMatch(column -> column.type().kind() == Kind.BINARY);
    }

    /** Compares what would be stored with what was given, in a type that is like the column's but has no limits. */
    @Override
    public Optional<String> alters(String text, StoredColumn column) {
        String declared = column.declared();
        String stored = "CAST(CAST(" + text + " AS " + declared + ") AS TEXT)";
        if (NEVER_ALTER.matcher(declared).matches()) {
            return Optional.empty();
        }
        if (declared.startsWith("money")) {
            // Its punctuation depends on the locale, and its significant digits do not.
            String digits = declared.equals("money")
                    ? "TRIM('0' FROM REGEXP_REPLACE(%s, '[^0-9]', '', 'g'))"
                    : "REGEXP_REPLACE(%s, '[^1-9]', '', 'g')";
            return Optional.of(digits.replace("%s", stored) + " <> " + digits.replace("%s", text));
        }
        String element = declared.replaceAll("\\([^)]*\\)|\\[]", "");
        String roomy = switch (element) {
            case "character varying" -> "text";
            case "character" -> "bpchar";
            case "bit", "bit varying" -> "varbit";
            case "real", "double precision" -> "numeric";
            case "date" -> "timestamp";
            default -> element.startsWith("interval") ? "interval" : declared.contains("(") ? element : "text";
        };
        String type = roomy + (declared.endsWith("[]") ? "[]" : "");
        return Optional.of("CAST(" + stored + " AS " + type + ") <> CAST(" + text + " AS " + type + ")");
    }
}
