package dev.sluice.tests.load.bigquery;

import static dev.sluice.tests.load.bigquery.GoogleSql.NAME;
import static dev.sluice.tests.load.bigquery.GoogleSql.unquote;
import static dev.sluice.tests.load.bigquery.Refusal.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs one statement or script, with BigQuery's rules for transactions and for the types that DML assigns. */
final class QueryJob {
    /** Each value as the API prints it; a TIMESTAMP as microseconds, and a record or an array as JSON. */
    record Result(ArrayNode fields, List<List<String>> rows) {}

    private static final Pattern GUARD =
            Pattern.compile("IF @@row_count <> (\\d+) THEN RAISE USING MESSAGE = (.*); END IF");
    private static final Pattern INSERT =
            Pattern.compile("(?s)INSERT INTO " + GoogleSql.TABLE + " \\((.*?)\\) (SELECT .*)");

    private static final Pattern DECLARE = Pattern.compile("DECLARE (\\w+(?:, \\w+)*) INT64");
    private static final Pattern SET = Pattern.compile("SET (\\w+) = @@row_count");

    private final Map<String, String> variables = new HashMap<>();
    private boolean pastDeclarations;
    private final Connection duckDb;
    private final Catalog catalog;
    private final Runnable beforeCommit;
    private boolean inTransaction;
    private long rowCount;

    QueryJob(Connection duckDb, Catalog catalog, Runnable beforeCommit) {
        this.duckDb = duckDb;
        this.catalog = catalog;
        this.beforeCommit = beforeCommit;
    }

    Result run(String script) throws SQLException {
        require(script.length() <= 1024 * 1024, "The query is too large");
        Result result = new Result(BigQueryFake.JSON.createArrayNode(), List.of());
        try {
            for (String statement : GoogleSql.split(script)) {
                if (statement.startsWith("SELECT")) {
                    result = select(translate(statement));
                } else {
                    change(statement);
                }
            }
            return result;
        } finally {
            if (inTransaction) {
                execute("ROLLBACK");
            }
        }
    }

    /** The columns of a query, which is not run. */
    ArrayNode describe(String select) throws SQLException {
        return fields(translate(select));
    }

    long rowCount() {
        return rowCount;
    }

    private ArrayNode fields(String select) throws SQLException {
        try (PreparedStatement statement = duckDb.prepareStatement(select)) {
            return ResultFields.of(statement.getMetaData());
        }
    }

    private void change(String sql) throws SQLException {
        Matcher guard = GUARD.matcher(sql);
        Matcher declare = DECLARE.matcher(sql);
        Matcher set = SET.matcher(sql);
        pastDeclarations |= !declare.matches();
        if (declare.matches()) {
            require(!pastDeclarations, "Variable declarations are allowed only at the start of a block or script");
            List.of(declare.group(1).split(", ", -1)).forEach(name -> variables.put(name, "NULL"));
        } else if (set.matches()) {
            require(variables.replace(set.group(1), Long.toString(rowCount)) != null, "Undeclared variable");
            rowCount = -1;
        } else if (guard.matches()) {
            require(rowCount == Long.parseLong(guard.group(1)), unquote(guard.group(2)));
        } else if (sql.equals("BEGIN TRANSACTION") || sql.equals("COMMIT TRANSACTION")) {
            if (inTransaction) {
                beforeCommit.run();
            }
            execute(sql);
            inTransaction = !inTransaction;
        } else if (sql.startsWith("CREATE") || sql.startsWith("ALTER")) {
            require(!inTransaction, "DDL statements are not supported in a transaction");
            catalog.define(sql);
        } else {
            require(sql.matches("(?s)INSERT .*|(UPDATE|DELETE) .* WHERE .*"), "Must have a WHERE clause: " + sql);
            Matcher insert = INSERT.matcher(sql);
            if (insert.matches()) {
                checkAssignable(insert);
            }
            rowCount = execute(translate(withVariables(sql)));
            if (insert.matches()) {
                checkPartitions(unquote(insert.group(1)), unquote(insert.group(2)));
            }
        }
    }

    private String withVariables(String sql) {
        return Pattern.compile(NAME + "|" + GoogleSql.TEXT + "|\\w+")
                .matcher(sql)
                .replaceAll(token -> variables.getOrDefault(token.group(), "$0"));
    }

    /** DuckDB would convert anything. */
    private void checkAssignable(Matcher insert) throws SQLException {
        JsonNode table = catalog.table(unquote(insert.group(1)), unquote(insert.group(2)));
        List<String> given = types(translate(insert.group(4)));
        Matcher column = Pattern.compile(NAME).matcher(insert.group(3));
        for (int i = 0; column.find(); i++) {
            String type = Catalog.type(Catalog.field(table, unquote(column.group())));
            require(
                    GoogleSql.TYPES.get(type).equals(given.get(i)),
                    "Query column " + (i + 1) + " has type " + given.get(i) + " which cannot be inserted into " + type);
        }
    }

    private Result select(String sql) throws SQLException {
        List<String> types = types(sql);
        List<String> items = new ArrayList<>();
        for (String type : types) {
            String printed = switch (type) {
                case "TIMESTAMP WITH TIME ZONE" -> "epoch_us(#)";
                case "TIMESTAMP" -> "replace(CAST(# AS VARCHAR), ' ', 'T')";
                case "BLOB" -> "base64(#)";
                case "DATE", "TIME", "JSON" -> "CAST(# AS VARCHAR)";
                default -> type.matches("STRUCT.*|.*]") ? "CAST(to_json(#) AS VARCHAR)" : "#";
            };
            items.add(printed.replace("#", "#" + (items.size() + 1)));
        }
        List<List<String>> rows = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet results =
                        statement.executeQuery("SELECT " + String.join(", ", items) + " FROM (" + sql + ")")) {
            while (results.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= types.size(); i++) {
                    row.add(
                            results.getObject(i) instanceof BigDecimal decimal
                                    ? decimal.stripTrailingZeros().toPlainString()
                                    : results.getString(i));
                }
                rows.add(row);
            }
        }
        return new Result(fields(sql), rows);
    }

    private List<String> types(String select) throws SQLException {
        try (PreparedStatement statement = duckDb.prepareStatement(select)) {
            ResultSetMetaData columns = statement.getMetaData();
            List<String> types = new ArrayList<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                types.add(columns.getColumnTypeName(i));
            }
            return types;
        }
    }

    private String translate(String sql) {
        return GoogleSql.translate(sql, (dataset, name) -> checkUse(sql, name, catalog.table(dataset, name)));
    }

    private static void checkUse(String sql, String name, JsonNode table) {
        if (table.path("requirePartitionFilter").asBoolean()
                && sql.matches("(?s).*(FROM|UPDATE) `[^ ]*`" + name + "`.*")) {
            String column = table.at("/timePartitioning/field").asText();
            require(
                    sql.contains("`" + column + "` >= "),
                    "Cannot query over table without a filter over column(s) '" + column + "'");
        }
        Matcher partition = Pattern.compile("PARTITION BY (" + NAME + ")").matcher(sql);
        if (name.endsWith("_rows") && partition.find()) {
            require(
                    !Catalog.type(Catalog.field(table, unquote(partition.group(1))))
                            .equals("FLOAT64"),
                    "Partitioning by expressions of type FLOAT64 is not allowed");
        }
    }

    /** Counts the whole table's partitions, which is no fewer than the job has changed. */
    private void checkPartitions(String dataset, String table) throws SQLException {
        JsonNode time = catalog.table(dataset, table).path("timePartitioning");
        if (time.has("field")) {
            String count =
                    "SELECT COUNT(DISTINCT date_trunc('" + time.get("type").asText() + "', "
                            + GoogleSql.name(time.get("field").asText()) + ")) FROM " + GoogleSql.name(dataset) + "."
                            + GoogleSql.name(table);
            require(
                    Long.parseLong(select(count).rows().get(0).get(0)) <= 4_000,
                    "Too many partitions produced by query, allowed 4000");
        }
    }

    private long execute(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
            return statement.getUpdateCount();
        }
    }
}
