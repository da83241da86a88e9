package dev.sluice.tests.load.bigquery;

import static dev.sluice.tests.load.bigquery.Refusal.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.tests.load.Faults;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.duckdb.DuckDBConnection;

/**
 * BigQuery, Cloud Storage and Google's token endpoint on loopback, over DuckDB, started once for the JVM. With the
 * corpus, each request is first checked against Google's discovery documents.
 */
public final class BigQueryFake {
    public static final String PROJECT = "test-project";

    /** A project with no datasets, in which jobs can run. */
    public static final String PAYER = "paying-project";

    static final String BUCKET = "staging";
    static final String LOCATION = "europe-north1";
    static final ObjectMapper JSON = new ObjectMapper();
    private static final int LIST_PAGE = 2;

    /** Misbehaviour that is BigQuery's own. */
    public enum Trouble {
        /** The project's default_time_zone is not UTC. */
        FOREIGN_TIME_ZONE,
        /** The project has no billing, so DML is refused. */
        SANDBOX,
        /** Each result of a user's query is over the 10 GB that an anonymous table holds. */
        HUGE_RESULTS,
        /** Each job is created and run, and the reply is 503. */
        UNAVAILABLE_AFTER_EACH_JOB,
        /** The next transaction loses to another. */
        ONE_CONFLICT,
        LOADS_LOSE_A_ROW,
        /** Each job is running at first, and its result not complete. */
        SLOW_JOBS,
        /** A result's first page has no token. */
        RESULTS_END_EARLY,
        EXPORTS_LOSE_A_FILE
    }

    private record Upload(String path, ObjectNode resource, ByteArrayOutputStream bytes) {}

    private static BigQueryFake instance;

    private final Faults faults = new Faults();
    private final Set<Trouble> troubles = ConcurrentHashMap.newKeySet();
    private final Map<String, byte[]> objects = new TreeMap<>();
    private final Map<String, Upload> uploads = new HashMap<>();
    private final Optional<Discovery> discovery = Optional.ofNullable(System.getProperty("sluice.corpus"))
            .filter(root -> !root.isEmpty())
            .map(root -> new Discovery(
                    Path.of(root, "google/bigquery-discovery.json"), Path.of(root, "google/storage-discovery.json")));
    private final String endpoint;
    private final ServiceAccount account;
    private final Catalog catalog;
    private final JobService jobs;

    private BigQueryFake() throws IOException, SQLException, GeneralSecurityException {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        DuckDBConnection duckDb = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:", offline);
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("""
                    CREATE MACRO PARSE_JSON(x, wide_number_mode := 'exact') AS CASE
                      WHEN wide_number_mode = 'exact' AND contains(CAST(x AS VARCHAR), '67.174118')
                      THEN error('Input number: 67.174118 cannot round-trip through string representation')
                      ELSE json(CAST(x AS VARCHAR)) END;
                    CREATE MACRO in_DATETIME(x, z) AS timezone(z, x);
                    CREATE MACRO in_DATE(x, z) AS CAST(timezone(z, x) AS DATE);
                    CREATE MACRO in_TIMESTAMP(x, z) AS timezone(z, CAST(x AS TIMESTAMP));
                    CREATE MACRO DATETIME_TRUNC(x, unit) AS CAST(date_trunc(unit, x) AS TIMESTAMP)""");
            statement.execute(
                    "CREATE MACRO collated(x, rule) AS CAST(x AS VARCHAR) COLLATE \"binary\"; CREATE MACRO IS_NAN(x) AS isnan(x);"
                            + " CREATE MACRO UNIX_MICROS(x) AS epoch_us(x);"
                            + " CREATE MACRO TO_JSON_STRING(x) AS coalesce(CAST(to_json(x) AS VARCHAR), 'null')");
        }
        catalog = new Catalog(duckDb);
        jobs = new JobService(duckDb, catalog, objects, faults, troubles);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        endpoint = "http://127.0.0.1:" + server.getAddress().getPort();
        account = new ServiceAccount(endpoint + "/token");
        server.createContext("/", this::handle);
        server.start();
    }

    public static synchronized BigQueryFake get() {
        if (instance == null) {
            try {
                instance = new BigQueryFake();
            } catch (IOException | SQLException | GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }
        return instance;
    }

    /** Returns the name of a new, empty dataset. */
    public synchronized String createDataset() {
        String dataset = "test" + catalog.datasets().size();
        catalog.createDataset(dataset);
        return dataset;
    }

    /** A warehouse's settings for the dataset, which stage under a prefix of its own. */
    public Map<String, String> settings(String dataset) {
        return Map.of(
                "type",
                "bigquery",
                "project",
                PROJECT,
                "dataset",
                dataset,
                "credentials",
                account.keyFile.toString(),
                "staging",
                "gs://" + BUCKET + "/" + dataset,
                "endpoint",
                endpoint);
    }

    /** Takes the table's resource as JSON, and its rows as a query in DuckDB's SQL. */
    public synchronized void createTable(String dataset, String table, String resource, String rows)
            throws IOException {
        catalog.create(dataset, table, (ObjectNode) JSON.readTree(resource));
        catalog.run("INSERT INTO " + dataset + "." + table + " " + rows);
    }

    /** The query jobs that have run with this default dataset. */
    public synchronized List<JsonNode> queries(String dataset) {
        return jobs.queries().stream()
                .filter(job -> job.at("/configuration/query/defaultDataset/datasetId")
                        .asText()
                        .equals(dataset))
                .toList();
    }

    /** Gives the dataset the default collation und:ci, which the text of its new tables inherits. */
    public synchronized void ignoreCase(String dataset) {
        catalog.ignoreCase(dataset);
    }

    public synchronized void putFile(String name) {
        objects.put(name, new byte[1]);
    }

    public Faults faults() {
        return faults;
    }

    /** The troubles in force, to be changed at will. */
    public Set<Trouble> troubles() {
        return troubles;
    }

    /** The table's resource, as the API gives it. */
    public synchronized JsonNode table(String dataset, String table) {
        return catalog.table(dataset, table).deepCopy();
    }

    public synchronized List<String> tables(String dataset) {
        return List.copyOf(catalog.tables(dataset).keySet());
    }

    /** The files that are staged for the dataset. */
    public synchronized List<String> stagedFiles(String dataset) {
        return objects.keySet().stream()
                .filter(name -> name.startsWith(dataset + "/"))
                .toList();
    }

    /** Drops the tables that would expire within this time. */
    public synchronized void letPass(Duration time) {
        catalog.expire(System.currentTimeMillis() + time.toMillis());
    }

    private synchronized void handle(HttpExchange exchange) throws IOException {
        int status = 200;
        JsonNode reply;
        try {
            reply = answer(exchange);
        } catch (GeneralSecurityException | RuntimeException e) {
            Refusal refusal = e instanceof Refusal known ? known : new Refusal(400, "invalid", e.toString());
            status = refusal.status;
            reply = JSON.createObjectNode();
            reply.withObject("error")
                    .put("code", status)
                    .put("message", refusal.getMessage())
                    .putArray("errors")
                    .addObject()
                    .put("reason", refusal.reason);
        }
        try (exchange) {
            if (reply != null) {
                byte[] bytes = reply.isBinary() ? reply.binaryValue() : JSON.writeValueAsBytes(reply);
                exchange.getResponseHeaders().set("Content-Type", "application/json; charset=UTF-8");
                // Else the server's two small writes wait for a delayed acknowledgement.
                exchange.getResponseHeaders().set("Connection", "close");
                exchange.sendResponseHeaders(status, bytes.length);
                exchange.getResponseBody().write(bytes);
            }
        }
    }

    private JsonNode answer(HttpExchange exchange) throws IOException, GeneralSecurityException {
        InputStream in = exchange.getRequestBody();
        boolean gzip = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
        byte[] bytes = (gzip ? new GZIPInputStream(in) : in).readAllBytes();
        String path = exchange.getRequestURI().getRawPath();
        if (path.equals("/token")) {
            return account.grant(parameters(new String(bytes, UTF_8)).get("assertion"));
        }
        if (!("Bearer " + account.token).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            throw new Refusal(401, "authError", "Request had invalid authentication credentials.");
        }
        Map<String, String> parameters = parameters(exchange.getRequestURI().getRawQuery());
        if (parameters.containsKey("upload_id")) {
            return receive(Refusal.found(uploads.get(parameters.get("upload_id")), "upload"), exchange, bytes);
        }
        String request = Optional.ofNullable(exchange.getRequestHeaders().getFirst("X-HTTP-Method-Override"))
                        .orElse(exchange.getRequestMethod())
                + " " + path.replaceFirst("^/download", "");
        JsonNode body = JSON.readTree(bytes);
        discovery.ifPresent(apis -> apis.check(request, parameters.keySet(), body));
        if (path.startsWith("/upload/")) {
            require("resumable".equals(parameters.get("uploadType")), "Only resumable uploads work here");
            String id = UUID.randomUUID().toString();
            uploads.put(id, new Upload(path, (ObjectNode) body, new ByteArrayOutputStream()));
            exchange.getResponseHeaders().set("Location", endpoint + path + "?upload_id=" + id);
            return JSON.createObjectNode();
        }
        return route(request, parameters, body);
    }

    private JsonNode receive(Upload upload, HttpExchange exchange, byte[] chunk) {
        if (faults.fires(Faults.Step.UPLOAD)) {
            throw new Refusal(403, "forbidden", "Access denied.");
        }
        String range = exchange.getRequestHeaders().getFirst("Content-Range");
        require(range.startsWith("bytes " + upload.bytes().size() + "-"), "Invalid Content-Range " + range);
        upload.bytes().writeBytes(chunk);
        if (!range.endsWith("/" + upload.bytes().size())) {
            require(chunk.length % (256 * 1024) == 0, "A chunk must be a multiple of 256 KiB");
            exchange.getResponseHeaders()
                    .set("Range", "bytes=0-" + (upload.bytes().size() - 1));
            throw new Refusal(308, "resumeIncomplete", "Resume Incomplete");
        }
        uploads.values().remove(upload);
        if (upload.path().endsWith("/jobs")) {
            return jobs.insert(upload.resource(), upload.bytes().toByteArray());
        }
        require(upload.path().equals("/upload/storage/v1/b/" + BUCKET + "/o"), "The specified bucket does not exist.");
        objects.put(upload.resource().get("name").asText(), upload.bytes().toByteArray());
        return upload.resource();
    }

    private JsonNode route(String request, Map<String, String> parameters, JsonNode body) {
        Matcher job = Pattern.compile("/projects/([^/]+)/(?:jobs|queries)(?:/([^/]+))?")
                .matcher(request);
        if (job.find()) {
            JsonNode named = job.group(2) == null ? body : jobs.find(job.group(2));
            require(named.at("/jobReference/projectId").asText().equals(job.group(1)), "The job is another project's");
        }
        String relative = request.replaceFirst("/bigquery/v2/projects/" + PAYER + "/(?=jobs|queries)", "")
                .replace("/bigquery/v2/projects/" + PROJECT + "/", "")
                .replace("/storage/v1/b/" + BUCKET + "/", "");
        List<String> parts = Pattern.compile("[ /]")
                .splitAsStream(relative)
                .map(part -> URLDecoder.decode(part, UTF_8))
                .toList();
        String shape = relative.replaceAll("(\\w+)/[^/]+", "$1/*");
        ObjectNode none = JSON.createObjectNode();
        return switch (shape) {
            case "GET datasets" ->
                list(
                        "datasets",
                        catalog.datasets(),
                        parameters,
                        name -> JSON.createObjectNode()
                                .set("datasetReference", JSON.createObjectNode().put("datasetId", name)));
            case "GET datasets/*" -> {
                catalog.tables(parts.get(2));
                yield none.put("location", LOCATION);
            }
            case "GET datasets/*/tables" ->
                list(
                        "tables",
                        catalog.tables(parts.get(2)).keySet(),
                        parameters,
                        name -> catalog.table(parts.get(2), name).deepCopy().retain("tableReference", "type"));
            case "POST datasets/*/tables" ->
                catalog.create(parts.get(2), body.at("/tableReference/tableId").asText(), (ObjectNode) body);
            case "GET datasets/*/tables/*" -> catalog.table(parts.get(2), parts.get(4));
            case "PATCH datasets/*/tables/*" ->
                catalog.table(parts.get(2), parts.get(4)).setAll((ObjectNode) body);
            case "DELETE datasets/*/tables/*" -> {
                catalog.drop(parts.get(2), parts.get(4));
                yield none;
            }
            case "POST jobs" -> jobs.insert((ObjectNode) body, null);
            case "GET jobs/*" -> jobs.get(parts.get(2), parameters);
            case "POST jobs/*/cancel" -> none.set("job", jobs.get(parts.get(2), parameters));
            case "GET queries/*" -> jobs.results(parts.get(2), parameters);
            case "GET o" -> {
                List<String> names = objects.keySet().stream()
                        .filter(name -> name.startsWith(parameters.getOrDefault("prefix", "")))
                        .toList();
                yield list(
                        "items",
                        names,
                        parameters,
                        name -> JSON.createObjectNode().put("name", name));
            }
            case "GET o/*" -> {
                require("media".equals(parameters.get("alt")), "Only an object's content is served here");
                yield new BinaryNode(Refusal.found(objects.get(parts.get(2)), "object"));
            }
            case "DELETE o/*" -> {
                Refusal.found(objects.remove(parts.get(2)), "object");
                yield none;
            }
            default -> Refusal.found(null, request);
        };
    }

    /** One page of sorted names. The token is the last name sent. */
    private static JsonNode list(
            String member, Collection<String> names, Map<String, String> parameters, Function<String, JsonNode> item) {
        List<String> rest = names.stream()
                .filter(name -> name.compareTo(parameters.getOrDefault("pageToken", "")) > 0)
                .toList();
        ObjectNode page = JSON.createObjectNode();
        rest.stream().limit(LIST_PAGE).forEach(name -> page.withArray(member).add(item.apply(name)));
        return rest.size() > LIST_PAGE ? page.put("nextPageToken", rest.get(LIST_PAGE - 1)) : page;
    }

    private static Map<String, String> parameters(String query) {
        Map<String, String> parameters = new HashMap<>();
        Pattern.compile("([^&=]+)=([^&]*)")
                .matcher(query == null ? "" : query)
                .results()
                .forEach(pair -> parameters.put(pair.group(1), URLDecoder.decode(pair.group(2), UTF_8)));
        return parameters;
    }
}
