package dev.sluice.bigquery;

import static dev.sluice.bigquery.BigQueryDialect.GOOGLE_SQL;

import dev.sluice.database.Database;
import dev.sluice.database.SchemaName;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.engine.Engine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A project's datasets, of which one is the default. Jobs run in that one's location. */
final class BigQueryDatabase implements Database {

    private final GoogleApi api;
    private final SchemaName dataset;
    private final String billingProject;
    private final BigQueryJobOptions options;
    private volatile @Nullable String location;

    BigQueryDatabase(Settings settings) {
        this.api = new GoogleApi(settings);
        this.dataset = new SchemaName(settings.get(BigQueryType.PROJECT), settings.get(BigQueryType.DATASET));
        this.billingProject = settings.find(BigQueryType.BILLING_PROJECT).orElse(dataset.catalog());
        this.options = BigQueryJobOptions.of(api, settings);
    }

    GoogleApi api() {
        return api;
    }

    SchemaName dataset() {
        return dataset;
    }

    @Override
    public boolean describesTablesTogether() {
        return false;
    }

    @Override
    public SqlDialect dialect() {
        return GOOGLE_SQL;
    }

    @Override
    public BigQuerySession open(Execution execution) {
        String known = location;
        if (known == null) {
            known = api.call(execution, () -> api.bigQuery().datasets().get(dataset.catalog(), dataset.name()))
                    .getLocation();
            location = known;
        }
        return new BigQuerySession(new BigQueryJobs(api, billingProject, known, execution), dataset, options);
    }

    @Override
    public RowStream read(Engine.Statement query, List<DataType> types, int maxRows, Execution execution) {
        return open(execution).read(query, types);
    }
}
