package dev.sluice.tests.contract;

import dev.sluice.tests.load.RedshiftStandIn;
import java.nio.file.Path;
import java.util.Map;

/** Against the stand-in, through Amazon's driver. */
class RedshiftContractTest extends PostgresContractTest {
    @Override
    protected Map<String, String> serve(Path folder) throws Exception {
        Map<String, String> all =
                RedshiftStandIn.get().settings(fill(RedshiftStandIn.get().createDatabase()));
        return Map.of("type", "jdbc", "url", all.get("url"), "user", all.get("user"), "password", all.get("password"));
    }
}
