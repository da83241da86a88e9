package dev.sluice.tests.odata.outside;

import dev.sluice.tests.Sql;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledIf;

/** The same server, speaking OData 2. */
@EnabledIf(value = "isInstalled", disabledReason = "needs npm install in src/test/projects/sap")
class SapMockV2IT extends SapMockV4IT {
    @Override
    String metadata() {
        return "v2.xml";
    }

    /** The server itself turns a null time into 1970 as it loads its files. */
    @Override
    ProcessBuilder server(Path folder) throws Exception {
        Sql.update(judge, "UPDATE Customers SET Since = COALESCE(Since, '1970-01-01')");
        Sql.update(
                judge, "UPDATE Orders SET Due = COALESCE(Due, '1970-01-01'), Placed = COALESCE(Placed, '1970-01-01')");
        return super.server(folder);
    }

    @Override
    String wireForm(String column, String type) {
        return switch (type) {
            case "DATE" -> "'/Date(' || epoch_ms(CAST(" + column + " AS TIMESTAMP)) || ')/'";
            case "TIMESTAMP" -> "'/Date(' || epoch_ms(" + column + ") || '+0000)/'";
            case "BIGINT", "DECIMAL(12,2)" -> "CAST(" + column + " AS VARCHAR)";
            default -> column;
        };
    }
}
