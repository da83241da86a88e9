package dev.sluice.tests.load.bigquery;

import static dev.sluice.tests.load.bigquery.BigQueryFake.JSON;
import static dev.sluice.tests.load.bigquery.GoogleSql.NAME;
import static dev.sluice.tests.load.bigquery.GoogleSql.TABLE;
import static dev.sluice.tests.load.bigquery.GoogleSql.TEXT;
import static dev.sluice.tests.load.bigquery.GoogleSql.name;
import static dev.sluice.tests.load.bigquery.GoogleSql.unquote;
import static dev.sluice.tests.load.bigquery.Refusal.require;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Datasets and table resources, and the DDL that changes them. The rows are in DuckDB. */
final class Catalog {
    private static final String TYPE = "([A-Z]\\w+)(?:\\((\\d+)(?:, ?(\\d+))?\\))?";
    private static final Pattern COLUMN = Pattern.compile("\\G(" + NAME + ") " + TYPE + "( NOT NULL)?(?:, |$)");
    private static final Pattern CREATE =
            Pattern.compile("CREATE TABLE " + TABLE + " \\((.*?)\\)" + "(?: PARTITION BY (DATE\\(|\\w+_TRUNC\\()?("
                    + NAME + ")(?:, (?:HOUR|MONTH|YEAR))?\\)?)?(?: CLUSTER BY (.*?))?(?: OPTIONS \\(description = ("
                    + TEXT + ")\\))?");
    private static final Pattern VIEW = Pattern.compile("CREATE (?:OR REPLACE )?VIEW " + TABLE + " AS (.*)");
    private static final Pattern ALTER =
            Pattern.compile("ALTER TABLE " + TABLE + " (?:ADD COLUMN (.*)|DROP COLUMN (" + NAME + ")|ALTER COLUMN ("
                    + NAME + ") SET DATA TYPE (.*)|SET OPTIONS \\(description = (" + TEXT + ")\\))");
    private static final Pattern LEGAL_COLUMN =
            Pattern.compile("(?iu)(?!_TABLE_|_FILE_|_PARTITION)[\\p{L}\\p{N}\\p{M}\\p{Pc}\\p{Pd} &%=+:'<>#|]{1,300}");
    private static final Set<String> WIDENINGS = Set.of(
            "INT64 NUMERIC",
            "INT64 BIGNUMERIC",
            "INT64 FLOAT64",
            "NUMERIC NUMERIC",
            "NUMERIC BIGNUMERIC",
            "BIGNUMERIC BIGNUMERIC",
            "STRING STRING");

    /** The API reports these types by their legacy names. */
    private static final Map<String, String> LEGACY = Map.of("INT64", "INTEGER", "FLOAT64", "FLOAT", "BOOL", "BOOLEAN");

    private final Connection duckDb;
    private final Set<String> caseless = new HashSet<>();
    private final Map<String, Map<String, ObjectNode>> datasets = new TreeMap<>();

    Catalog(Connection duckDb) {
        this.duckDb = duckDb;
    }

    void ignoreCase(String dataset) {
        caseless.add(dataset);
    }

    Set<String> datasets() {
        return datasets.keySet();
    }

    void createDataset(String dataset) {
        run("CREATE SCHEMA " + name(dataset));
        datasets.put(dataset, new TreeMap<>());
    }

    Map<String, ObjectNode> tables(String dataset) {
        return Refusal.found(datasets.get(dataset), "Dataset " + dataset);
    }

    ObjectNode table(String dataset, String table) {
        return Refusal.found(tables(dataset).get(table), "Table " + dataset + "." + table);
    }

    static ArrayNode fields(JsonNode table) {
        return (ArrayNode) table.get("schema").get("fields");
    }

    static JsonNode field(JsonNode table, String name) {
        return fields(table)
                .valueStream()
                .filter(field -> field.get("name").asText().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new Refusal(400, "invalidQuery", "Column " + name + " is not in the table"));
    }

    /** The name in GoogleSQL. */
    static String type(JsonNode field) {
        String type = field.get("type").asText();
        return LEGACY.keySet().stream()
                .filter(standard -> LEGACY.get(standard).equals(type))
                .findFirst()
                .orElse(type);
    }

    ObjectNode create(String dataset, String table, ObjectNode resource) {
        if (tables(dataset).containsKey(table)) {
            throw new Refusal(409, "duplicate", "Already Exists: Table " + dataset + "." + table);
        }
        require(table.matches("[\\p{L}\\p{M}\\p{N}\\p{Pc}\\p{Pd} ]+"), "Invalid table ID " + table);
        if (!resource.has("schema")) {
            // A query will give it its columns.
            resource.putObject("schema")
                    .putArray("fields")
                    .addObject()
                    .put("name", "pending")
                    .put("type", "BOOLEAN");
        }
        fields(resource)
                .valueStream()
                .filter(field -> caseless.contains(dataset) && type(field).equals("STRING"))
                .forEach(field -> ((ObjectNode) field).put("collation", "und:ci"));
        run("CREATE TABLE " + name(dataset) + "." + name(table)
                + fields(resource).valueStream().map(Catalog::definition).collect(joining(", ", " (", ")")));
        return register(dataset, table, resource.put("type", "TABLE"));
    }

    void drop(String dataset, String table) {
        run("DROP " + table(dataset, table).get("type").asText() + " " + name(dataset) + "." + name(table));
        tables(dataset).remove(table);
    }

    /** Drops the tables that would have expired by then. */
    void expire(long millis) {
        datasets.forEach((dataset, tables) -> List.copyOf(tables.keySet()).stream()
                .filter(table -> tables.get(table).path("expirationTime").asLong(Long.MAX_VALUE) < millis)
                .forEach(table -> drop(dataset, table)));
    }

    void define(String ddl) {
        Matcher create = CREATE.matcher(ddl);
        Matcher view = VIEW.matcher(ddl);
        Matcher alter = ALTER.matcher(ddl);
        if (create.matches()) {
            create(unquote(create.group(1)), unquote(create.group(2)), resource(create));
        } else if (view.matches()) {
            String dataset = unquote(view.group(1));
            String table = unquote(view.group(2));
            run(ddl.substring(0, ddl.indexOf("VIEW")) + "VIEW " + name(dataset) + "." + name(table) + " AS "
                    + GoogleSql.translate(view.group(3), this::table));
            register(dataset, table, view(dataset, table));
        } else {
            require(alter.matches(), "Syntax error in " + ddl);
            alter(unquote(alter.group(1)), unquote(alter.group(2)), alter);
        }
    }

    /** A view's resource has the schema of its query. */
    private ObjectNode view(String dataset, String table) {
        ObjectNode resource = JSON.createObjectNode().put("type", "VIEW");
        ArrayNode fields = resource.putObject("schema").putArray("fields");
        try (Statement statement = duckDb.createStatement();
                ResultSet columns = statement.executeQuery("DESCRIBE " + name(dataset) + "." + name(table))) {
            while (columns.next()) {
                String stored = columns.getString("column_type");
                String type = GoogleSql.TYPES.keySet().stream()
                        .filter(key -> GoogleSql.TYPES.get(key).equals(stored))
                        .findFirst()
                        .orElse(stored.startsWith("DECIMAL") ? "BIGNUMERIC" : "INT64");
                fields.addObject()
                        .put("name", columns.getString("column_name"))
                        .put("type", LEGACY.getOrDefault(type, type));
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return resource;
    }

    private ObjectNode register(String dataset, String table, ObjectNode resource) {
        resource.putObject("tableReference")
                .put("projectId", BigQueryFake.PROJECT)
                .put("datasetId", dataset)
                .put("tableId", table);
        tables(dataset).put(table, resource);
        return resource;
    }

    private static ObjectNode resource(MatchResult create) {
        ObjectNode table = JSON.createObjectNode();
        table.putObject("schema").set("fields", columns(create.group(3)));
        if (create.group(5) != null) {
            String type = type(field(table, unquote(create.group(5))));
            require(
                    create.group(4) == null
                            ? type.equals("DATE")
                            : create.group(4).equals("DATE(")
                                    ? type.matches("DATETIME|TIMESTAMP")
                                    : create.group(4).equals(type + "_TRUNC("),
                    "PARTITION BY expression must be DATE(<timestamp_column>), DATE(<datetime_column>) or a DATE column");
            Matcher period = Pattern.compile(", (HOUR|MONTH|YEAR)\\)").matcher(create.group());
            table.putObject("timePartitioning")
                    .put("type", period.find() ? period.group(1) : "DAY")
                    .put("field", unquote(create.group(5)));
        }
        if (create.group(6) != null) {
            ArrayNode clustering = table.putObject("clustering").putArray("fields");
            Pattern.compile(NAME)
                    .matcher(create.group(6))
                    .results()
                    .forEach(name -> clustering.add(unquote(name.group())));
            clustering.forEach(column -> require(
                    !type(field(table, column.asText())).matches("FLOAT64|BYTES|TIME|JSON"),
                    "CLUSTER BY expression must be groupable"));
            require(clustering.size() <= 4, "Too many clustering fields");
        }
        return create.group(7) == null ? table : table.put("description", unquote(create.group(7)));
    }

    private void alter(String dataset, String tableId, MatchResult alter) {
        ObjectNode table = table(dataset, tableId);
        String prefix = "ALTER TABLE " + name(dataset) + "." + name(tableId);
        if (alter.group(3) != null) {
            JsonNode added = columns(alter.group(3)).get(0);
            run(prefix + " ADD COLUMN " + definition(added));
            fields(table).add(added);
        } else if (alter.group(4) != null) {
            String column = unquote(alter.group(4));
            require(
                    !(table.path("timePartitioning").toString() + table.path("clustering")).contains(name(column)),
                    "Column " + column + " is a partitioning or clustering column, and cannot be dropped");
            run(prefix + " DROP COLUMN " + name(column));
            fields(table).removeIf(field(table, column)::equals);
        } else if (alter.group(5) != null) {
            ObjectNode old = (ObjectNode) field(table, unquote(alter.group(5)));
            ObjectNode wider =
                    (ObjectNode) columns(alter.group(5) + " " + alter.group(6)).get(0);
            require(
                    WIDENINGS.contains(type(old) + " " + type(wider))
                            && (!old.has("scale")
                                    || !wider.has("scale")
                                    || old.get("scale").asInt()
                                            <= wider.get("scale").asInt()),
                    "ALTER COLUMN SET DATA TYPE requires that the existing type be assignable to the new type");
            run(prefix + " ALTER COLUMN " + name(unquote(alter.group(5))) + " TYPE " + storage(wider));
            old.retain("mode").setAll(wider);
        } else {
            table.put("description", unquote(alter.group(7)));
        }
    }

    private static ArrayNode columns(String definitions) {
        ArrayNode fields = JSON.createArrayNode();
        Matcher column = COLUMN.matcher(definitions);
        for (int end = 0; end < definitions.length(); end = column.end()) {
            require(column.find(), "Syntax error in " + definitions);
            String type = column.group(2);
            ObjectNode field = fields.addObject()
                    .put("name", unquote(column.group(1)))
                    .put("type", LEGACY.getOrDefault(type, type));
            if (column.group(4) != null) {
                int scale = Integer.parseInt(column.group(4));
                int whole = Integer.parseInt(column.group(3)) - scale;
                require(
                        type.equals("NUMERIC") ? scale <= 9 && whole <= 29 : scale <= 38 && whole <= 38,
                        "Precision or scale is out of range in " + column.group());
                field.put("precision", column.group(3)).put("scale", column.group(4));
            } else if (column.group(3) != null) {
                field.put("maxLength", column.group(3));
            }
            if (column.group(5) != null) {
                field.put("mode", "REQUIRED");
            }
        }
        return fields;
    }

    private static String definition(JsonNode field) {
        String column = field.get("name").asText();
        require(LEGAL_COLUMN.matcher(column).matches(), "Invalid field name " + column);
        return name(column) + " " + storage(field) + (field.has("collation") ? " COLLATE NOCASE" : "")
                + (field.path("mode").asText().equals("REQUIRED") ? " NOT NULL" : "");
    }

    private static String storage(JsonNode field) {
        if (field.path("mode").asText().equals("REPEATED")) {
            return storage(field.<ObjectNode>deepCopy().put("mode", "NULLABLE")) + "[]";
        }
        if (type(field).equals("RECORD")) {
            return field.get("fields")
                    .valueStream()
                    .map(member -> name(member.get("name").asText()) + " " + storage(member))
                    .collect(joining(", ", "STRUCT(", ")"));
        }
        require(GoogleSql.TYPES.containsKey(type(field)), "Type not found: " + type(field));
        return field.has("scale")
                ? "DECIMAL(" + Math.min(38, field.get("precision").asInt()) + ","
                        + field.get("scale").asInt() + ")"
                : GoogleSql.TYPES.get(type(field));
    }

    void run(String sql) {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new Refusal(400, "invalid", e.getMessage());
        }
    }
}
