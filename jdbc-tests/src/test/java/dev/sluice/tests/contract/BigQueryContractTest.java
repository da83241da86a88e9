package dev.sluice.tests.contract;

import dev.sluice.tests.load.bigquery.BigQueryFake;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Against the stand-in. */
class BigQueryContractTest extends HttpSourceContract {
    @Override
    protected Map<String, String> serve(Path folder) throws Exception {
        String dataset = BigQueryFake.get().createDataset();
        BigQueryFake.get().createTable(dataset, "items", """
                {"schema": {"fields": [{"name": "id", "type": "INTEGER"}, {"name": "s", "type": "STRING"},
                  {"name": "n", "type": "INTEGER"}, {"name": "ts", "type": "DATETIME"}]}}""", Item.values());
        Map<String, String> settings = new HashMap<>(BigQueryFake.get().settings(dataset));
        settings.put("endpoint", tap(settings.get("endpoint")));
        return settings;
    }

    @Override
    protected Set<Ability> abilities() {
        return EnumSet.allOf(Ability.class);
    }
}
