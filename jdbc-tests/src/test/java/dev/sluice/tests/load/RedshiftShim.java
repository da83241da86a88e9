package dev.sluice.tests.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Holds one connection's statements to the rules in Redshift's manual, and rewrites the rest for PostgreSQL. */
final class RedshiftShim implements PostgresWire.Rewriter {
    private static final String NAME = "\"(?:[^\"]|\"\")*+\"";
    private static final Pattern QUOTED = Pattern.compile(NAME + "|'(?:[^'\\\\]|''|\\\\.)*+'", Pattern.DOTALL);
    private static final Pattern TEMPORARY = Pattern.compile("CREATE TEMPORARY TABLE (" + NAME + ") \\((.*)\\)");
    private static final Pattern COLUMN = Pattern.compile(NAME + " ([A-Z ]+(?:\\([\\d, ]+\\))?)");
    private static final Pattern KEYS = Pattern.compile(" (?:DISTKEY \\(" + NAME + "\\)|SORTKEY \\([^)]*\\))");
    private static final Pattern ENCODED = Pattern.compile("(\\w+) VARCHAR\\(\\d+\\) ENCODE (\\w+)");
    private static final Pattern SIZE = Pattern.compile("(VARCHAR|DECIMAL|VARBYTE)\\((\\d+)");
    private static final Map<String, Integer> LARGEST = Map.of("VARCHAR", 65_535, "DECIMAL", 38, "VARBYTE", 1_024_000);

    /** Patterns over a statement without its names and strings, and why Redshift would not do as PostgreSQL does. */
    private static final Map<String, String> REFUSALS = Map.of(
            ".*\\b(JSONB?|BYTEA|UUID)\\b.*",
            "no such type",
            ".*\\bTEXT\\b.*|.*\\bVARCHAR(?!\\().*",
            "this means VARCHAR(256)",
            ".*\\b(DECIMAL|NUMERIC)(?!\\().*",
            "this means DECIMAL(18,0)",
            ".*DECIMAL\\(\\d+, ?38\\).*",
            "the scale ends at 37",
            "FETCH (ALL|FORWARD (ALL|\\d{5,}|(?!1000)\\d{4})) .*",
            "a single node fetches at most 1,000 rows",
            "TRUNCATE.*",
            "TRUNCATE commits the open transaction",
            "DELETE FROM \\S+ AS .*",
            "DELETE takes no alias",
            "ALTER TABLE \\S+ ALTER COLUMN (?!\\S+ TYPE VARCHAR\\(\\d+\\)$).*",
            "only a VARCHAR's size can be altered",
            ".*\\b(pg_advisory\\w*|lock_timeout|ON CONFLICT|RETURNING|DISTINCT ON|STDIN|COLLATE(?!\\())\\b.*",
            "not supported",
            ".*\\bE\\?.*",
            "no escape strings");

    /** Redshift's names have up to 127 bytes and PostgreSQL's 63, so a longer column goes by an alias there. */
    private static final Map<String, String> LONG_NAMES = new ConcurrentHashMap<>();

    private final RedshiftCopy copy;
    private final Consumer<String> witness;
    private final Map<String, List<String>> temporaryTypes = new HashMap<>();

    RedshiftShim(RedshiftCopy copy, Consumer<String> witness) {
        this.copy = copy;
        this.witness = witness;
    }

    @Override
    public String rewrite(String sql, boolean inTransaction) {
        if (sql.startsWith("CREATE TABLE") || sql.startsWith("COPY")) {
            witness.accept(sql);
        }
        try {
            check(QUOTED.matcher(sql).replaceAll("?"), inTransaction);
            return sql.startsWith("COPY ") ? copy.rewrite(sql, temporaryTypes) : shortenNames(translate(sql));
        } catch (IllegalArgumentException e) {
            return "DO $do$ BEGIN RAISE EXCEPTION USING MESSAGE = $text$" + e.getMessage() + "$text$; END $do$";
        }
    }

    private static void check(String bare, boolean inTransaction) {
        REFUSALS.forEach((pattern, reason) -> require(!bare.matches("(?s)" + pattern), reason + ": " + bare));
        require(
                !(inTransaction && bare.contains("ALTER COLUMN")),
                "ALTER TABLE ALTER COLUMN cannot run inside a transaction block");
        for (Matcher limit = Pattern.compile("LIMIT (\\d+)").matcher(bare); limit.find(); ) {
            require(Long.parseLong(limit.group(1)) <= Integer.MAX_VALUE, limit.group() + " is too large");
        }
        for (Matcher size = SIZE.matcher(bare); size.find(); ) {
            require(Integer.parseInt(size.group(2)) <= LARGEST.get(size.group(1)), size.group() + ") is too large");
        }
    }

    static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new IllegalArgumentException(complaint);
        }
    }

    private static String shortenNames(String sql) {
        String shortened = QUOTED.matcher(sql).replaceAll(quoted -> {
            String text = quoted.group();
            int bytes = text.getBytes(UTF_8).length - 2;
            if (text.startsWith("'") || bytes <= 63) {
                return Matcher.quoteReplacement(text);
            }
            require(bytes <= 127, "Redshift would cut the name " + text);
            String alias = "long_" + Integer.toHexString(text.hashCode());
            LONG_NAMES.put(alias, text.substring(1, text.length() - 1));
            return alias;
        });
        StringBuilder full = new StringBuilder("SELECT CASE column_name WHEN '' THEN ''");
        LONG_NAMES.forEach((alias, name) -> full.append(" WHEN '" + alias + "' THEN $n$" + name + "$n$"));
        return shortened.replace("SELECT column_name", full + " ELSE CAST(column_name AS text) END");
    }

    private String translate(String sql) {
        // Amazon's driver sends this for setReadOnly.
        if (sql.startsWith("SET readonly=")) {
            return sql.replace("readonly", "default_transaction_read_only");
        }
        Matcher temporary = TEMPORARY.matcher(sql);
        if (temporary.matches()) {
            List<String> types = new ArrayList<>();
            COLUMN.matcher(temporary.group(2)).results().forEach(column -> types.add(column.group(1)));
            temporaryTypes.put(temporary.group(1), types);
        }
        // External tables are not in pg_class.
        String plain = withTableRules(sql)
                .replace(
                        "pg_catalog.pg_class c", "(SELECT * FROM pg_catalog.pg_class WHERE relname !~ '^external_') c");
        // Redshift's VARCHAR(n) counts bytes, and a cast to it cuts the text.
        return plain.replaceAll(
                        "CAST\\((" + NAME + ") AS VARCHAR\\((\\d+)\\)\\)",
                        "CAST(convert_from(substring(convert_to(CAST($1 AS text), 'UTF8') FOR $2), 'UTF8') AS VARCHAR)")
                .replace("COLLATE(", "collated(")
                .replace("JSON_SERIALIZE(", "serialized(")
                .replaceAll("VARBYTE\\(\\d+\\)", "varbyte")
                .replace("sys_load_error_detail", "(SELECT " + copy.lastError() + ") AS errors");
    }

    /** Notes a new table's keys and encodings, and has ALTER TABLE checked against them. */
    private static String withTableRules(String sql) {
        Matcher table = Pattern.compile("(?s)(CREATE|ALTER) TABLE (\\S+) (?:(ALTER|DROP) COLUMN (\\S+))?.*")
                .matcher(sql);
        if (!table.matches() || (table.group(1).equals("ALTER") && table.group(3) == null)) {
            return sql;
        }
        String relation = "$r$" + table.group(2) + "$r$::regclass";
        if (table.group(3) != null) {
            return "DO $do$ BEGIN PERFORM redshift.check_alter(" + relation + ", $c$"
                    + table.group(4).replace("\"", "") + "$c$, '" + table.group(3) + "'); " + sql + "; END $do$";
        }
        StringBuilder notes = new StringBuilder();
        KEYS.matcher(sql)
                .results()
                .flatMap(key -> Pattern.compile(NAME).matcher(key.group()).results())
                .forEach(name -> notes.append("INSERT INTO redshift.facts VALUES (" + relation + ", $c$"
                        + name.group().replace("\"", "") + "$c$, 'key'); "));
        ENCODED.matcher(sql)
                .results()
                .forEach(column -> notes.append("INSERT INTO redshift.facts VALUES (" + relation + ", '"
                        + column.group(1) + "', '" + column.group(2) + "'); "));
        return "DO $do$ BEGIN " + KEYS.matcher(sql).replaceAll("").replaceAll(" ENCODE \\w+", "") + "; " + notes
                + "END $do$";
    }
}
