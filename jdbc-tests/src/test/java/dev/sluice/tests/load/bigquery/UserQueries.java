package dev.sluice.tests.load.bigquery;

import static dev.sluice.tests.load.bigquery.GoogleSql.NAME;
import static dev.sluice.tests.load.bigquery.GoogleSql.TEXT;
import static dev.sluice.tests.load.bigquery.Refusal.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** What a query job's configuration adds to its SQL: parameters, legacy SQL, a cost limit, a dry run and EXPORT DATA. */
final class UserQueries {
    /** The least that BigQuery bills for a query of a table, and here what each costs. */
    private static final long BYTES_BILLED = 10 << 20;

    private static final int FILE_ROWS = 700;
    private static final String RESULTS = "_results";
    private static final Pattern MARK = Pattern.compile(NAME + "|" + TEXT + "|\\?");
    private static final Pattern EXPORT =
            Pattern.compile("(?s)EXPORT DATA OPTIONS \\(uri = 'gs://" + BigQueryFake.BUCKET
                    + "/([^*']*)\\*([^*']*)', format = 'AVRO'(?:, compression = '(?:DEFLATE|SNAPPY)')?\\) AS (SELECT .* FROM )`"
                    + BigQueryFake.PROJECT + "`\\.`\\w+`\\.`(\\w+)`(.*)");
    private static final Map<String, Schema.Type> AVRO = Map.of(
            "BOOL", Schema.Type.BOOLEAN,
            "INT64", Schema.Type.LONG,
            "FLOAT64", Schema.Type.DOUBLE,
            "BYTES", Schema.Type.BYTES,
            "STRING", Schema.Type.STRING,
            "JSON", Schema.Type.STRING);

    private final Connection duckDb;
    private final Catalog catalog;
    private final Map<String, byte[]> objects;
    private final Set<BigQueryFake.Trouble> troubles;

    /** The query behind each temporary table. */
    private final Map<String, String> results = new HashMap<>();

    UserQueries(Connection duckDb, Catalog catalog, Map<String, byte[]> objects, Set<BigQueryFake.Trouble> troubles) {
        this.duckDb = duckDb;
        this.catalog = catalog;
        this.objects = objects;
        this.troubles = troubles;
    }

    /** A mistake is the reply's own error, since there is no job. */
    JsonNode dryRun(ObjectNode job) {
        JsonNode query = job.at("/configuration/query");
        String sql = prepare(query);
        ObjectNode statistics = job.withObject("/statistics/query").put("statementType", statementType(sql));
        try {
            if (statementType(sql).equals("SELECT") && !isLegacy(query)) {
                statistics.putObject("schema").set("fields", new QueryJob(duckDb, catalog, () -> {}).describe(sql));
            }
        } catch (SQLException e) {
            throw new Refusal(400, "invalidQuery", e.getMessage());
        }
        job.putObject("status").put("state", "DONE");
        return job;
    }

    QueryJob.Result run(ObjectNode job, Runnable beforeCommit) throws SQLException, IOException {
        ObjectNode query = job.withObject("/configuration/query");
        if (query.path("maximumBytesBilled").asLong(BYTES_BILLED) < BYTES_BILLED) {
            throw new Refusal(400, "bytesBilledLimitExceeded", "Query exceeded limit for bytes billed");
        }
        String sql = prepare(query);
        if (troubles.contains(BigQueryFake.Trouble.SANDBOX) && sql.matches("(?s)(BEGIN|INSERT|UPDATE|DELETE) .*")) {
            throw new Refusal(403, "billingNotEnabled", "DML queries are not allowed in the free tier.");
        }
        if (troubles.contains(BigQueryFake.Trouble.HUGE_RESULTS)
                && sql.startsWith("SELECT")
                && query.has("defaultDataset")
                && !query.has("destinationTable")) {
            throw new Refusal(
                    403, "responseTooLarge", "Response too large to return. Consider specifying a destination table.");
        }
        QueryJob running = new QueryJob(duckDb, catalog, beforeCommit);
        if (sql.startsWith("EXPORT")) {
            export(sql, running);
            return running.run("");
        }
        QueryJob.Result result = running.run(sql);
        String type = statementType(sql);
        ObjectNode statistics = job.withObject("/statistics/query").put("statementType", type);
        if (query.has("destinationTable")) {
            String table = query.at("/destinationTable/tableId").asText();
            require(
                    catalog.table(query.at("/destinationTable/datasetId").asText(), table)
                            .has("expirationTime"),
                    "The result would be kept for ever");
            results.put(table, sql);
        } else if (type.equals("SELECT")) {
            String table = "anon" + results.size();
            results.put(table, sql);
            query.putObject("destinationTable")
                    .put("projectId", BigQueryFake.PROJECT)
                    .put("datasetId", RESULTS)
                    .put("tableId", table);
        } else if (type.matches("INSERT|UPDATE|DELETE")) {
            statistics.put("numDmlAffectedRows", "" + running.rowCount());
        }
        return result;
    }

    private static boolean isLegacy(JsonNode query) {
        return query.path("useLegacySql").asBoolean(true);
    }

    private static String statementType(String sql) {
        return GoogleSql.split(sql).size() > 1 ? "SCRIPT" : sql.split("\\s", 2)[0];
    }

    /** Gives GoogleSQL with no parameters, and makes the default dataset DuckDB's default schema. */
    private String prepare(JsonNode query) {
        catalog.run(
                "SET search_path = '" + query.at("/defaultDataset/datasetId").asText("main") + ",main'");
        catalog.run("SET TimeZone = '"
                + (troubles.contains(BigQueryFake.Trouble.FOREIGN_TIME_ZONE) ? "Asia/Kathmandu" : "UTC") + "'");
        String sql = query.get("query").asText();
        Matcher prefix = Pattern.compile("#(legacy|standard)SQL\n").matcher(sql);
        if (prefix.lookingAt()) {
            require(prefix.group(1).equals("legacy") == isLegacy(query), "The prefix contradicts useLegacySql");
            sql = sql.substring(prefix.end());
        }
        if (isLegacy(query)) {
            require(sql.startsWith("SELECT") && !sql.contains("`") && !query.has("queryParameters"), "Not legacy SQL");
            return sql.replaceAll("\\[([\\w-]+):(\\w+)\\.(\\w+)]", "`$1`.`$2`.`$3`");
        }
        Iterator<JsonNode> parameters = query.path("queryParameters").iterator();
        return MARK.matcher(sql).replaceAll(mark -> {
            if (!mark.group().equals("?")) {
                return "$0";
            }
            require(
                    parameters.hasNext() && query.path("parameterMode").asText().equals("POSITIONAL"),
                    "Positional query parameter not found");
            return Matcher.quoteReplacement(literal(parameters.next()));
        });
    }

    private static String literal(JsonNode parameter) {
        String type = parameter.at("/parameterType/type").asText();
        require(GoogleSql.TYPES.containsKey(type), "Invalid query parameter type " + type);
        JsonNode value = parameter.at("/parameterValue/value");
        String text = value.isTextual() ? "'" + value.asText().replaceAll("['\\\\]", "\\\\$0") + "'" : "NULL";
        return type.equals("BYTES") ? "from_base64(" + text + ")" : "CAST(" + text + " AS " + type + ")";
    }

    private void export(String sql, QueryJob job) throws SQLException, IOException {
        Matcher export = EXPORT.matcher(sql);
        require(export.matches(), "Invalid EXPORT DATA, whose uri needs exactly one wildcard: " + sql);
        require(
                objects.keySet().stream().noneMatch(name -> name.startsWith(export.group(1))),
                "The destination is not empty, and overwrite is not set");
        QueryJob.Result result = job.run(
                export.group(3) + "(" + Refusal.found(results.get(export.group(4)), "Table") + ")" + export.group(5));
        List<List<String>> rows = result.rows();
        int first = troubles.contains(BigQueryFake.Trouble.EXPORTS_LOSE_A_FILE) ? FILE_ROWS : 0;
        for (int start = first; start < rows.size(); start += FILE_ROWS) {
            objects.put(
                    export.group(1) + String.format(Locale.ROOT, "%012d", start / FILE_ROWS) + export.group(2),
                    avro(result.fields(), rows.subList(start, Math.min(rows.size(), start + FILE_ROWS))));
        }
    }

    private static byte[] avro(JsonNode fields, List<List<String>> rows) throws IOException {
        SchemaBuilder.FieldAssembler<Schema> builder =
                SchemaBuilder.record("Root").fields();
        for (JsonNode field : fields) {
            Schema.Type type = Refusal.found(AVRO.get(Catalog.type(field)), "a plain Avro type for " + field);
            builder.name(field.get("name").asText()).type().optional().type(Schema.create(type));
        }
        Schema schema = builder.endRecord();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> file = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            file.setCodec(CodecFactory.deflateCodec(1)).create(schema, bytes);
            for (List<String> row : rows) {
                GenericRecord record = new GenericData.Record(schema);
                for (int i = 0; i < row.size(); i++) {
                    record.put(i, row.get(i) == null ? null : value(row.get(i), Catalog.type(fields.get(i))));
                }
                file.append(record);
            }
        }
        return bytes.toByteArray();
    }

    private static Object value(String printed, String type) {
        return switch (type) {
            case "BOOL" -> Boolean.valueOf(printed);
            case "INT64" -> Long.valueOf(printed);
            case "FLOAT64" -> Double.valueOf(printed);
            case "BYTES" -> ByteBuffer.wrap(Base64.getDecoder().decode(printed));
            default -> printed;
        };
    }
}
