package dev.sluice.tests.odata.outside;

import static java.util.stream.Collectors.joining;

import dev.sluice.demo.server.LoopbackServer;
import dev.sluice.tests.Sql;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.condition.EnabledIf;

/** SAP's {@code @sap-ux/fe-mockserver-core}, speaking OData 4 from JSON files. {@code .ci/run} installs it. */
@EnabledIf(value = "isInstalled", disabledReason = "needs npm install in src/test/projects/sap")
class SapMockV4IT extends OutsideServerSuite {
    private static final Path PROJECT = Path.of("src/test/projects/sap").toAbsolutePath();

    private LoopbackServer front;

    @Override
    String pagedUrl(String url) {
        URI server = URI.create(url);
        front = front == null ? LoopbackServer.start(new PagingFront(server)) : front;
        return front.origin() + server.getPath();
    }

    @AfterAll
    void stopFront() {
        if (front != null) {
            front.close();
        }
    }

    String metadata() {
        return "v4.xml";
    }

    /** DuckDB's SQL for a column's value as this version of OData has it in JSON. */
    String wireForm(String column, String type) {
        return type.equals("TIMESTAMP") ? "strftime(" + column + ", '%Y-%m-%dT%H:%M:%S.%gZ')" : column;
    }

    @Override
    ProcessBuilder server(Path folder) throws Exception {
        Path data = Files.createDirectory(folder.resolve("data"));
        for (String table : List.of("Customers", "Orders", "Lines", "Parts", "Tickets", "Stock")) {
            String columns = Sql.rows(judge, "SELECT column_name, column_type FROM (DESCRIBE " + table + ")").stream()
                    .map(column -> column.split("\\|", -1))
                    .map(column -> wireForm(column[0], column[1]) + " AS " + column[0])
                    .collect(joining(", "));
            Files.writeString(
                    data.resolve(table + ".json"),
                    Sql.text(judge, "SELECT json_group_array(t) FROM (SELECT " + columns + " FROM " + table + ") t"));
        }
        ProcessBuilder node = new ProcessBuilder(
                "node",
                PROJECT.resolve("server.js").toString(),
                PROJECT.resolve(metadata()).toString(),
                data.toString());
        node.environment().put("TZ", "UTC");
        return node;
    }

    static boolean isInstalled() {
        return Files.isDirectory(PROJECT.resolve("node_modules/@sap-ux/fe-mockserver-core"));
    }
}
