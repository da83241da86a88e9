package dev.sluice.bigquery;

import dev.sluice.database.DatabaseType;
import dev.sluice.database.warehouse.ServerSettings;
import dev.sluice.database.warehouse.StagingArea;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Setting;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** BigQuery: {@code type: bigquery}, as a warehouse and as a source. */
public final class BigQueryType implements DatabaseType {
    static final Setting<String> PROJECT =
            Setting.text("project", "the project that has the dataset").asRequired();
    static final Setting<String> DATASET =
            Setting.text("dataset", "the dataset for tables that name none").asRequired();
    static final Setting<String> BILLING_PROJECT =
            Setting.text("billingProject", "the project that runs and pays for jobs, if not the dataset's");
    static final Setting<Path> CREDENTIALS =
            Setting.path("credentials", "a service account's key file; else application default credentials");
    static final Setting<StagingArea.Location> STAGING = StagingArea.Location.setting(
            "gs", "where rows are staged, as gs://bucket/prefix; else they are uploaded directly");
    static final Setting<URI> ENDPOINT =
            ServerSettings.endpoint("endpoint", "the address of BigQuery and Cloud Storage, if not the usual ones");
    static final Setting<Duration> TIMEOUT = Setting.duration(
                    "timeout", "how long to wait for a reply, and how long to retry a request that fails")
            .withDefault("60s");

    @Override
    public String name() {
        return "bigquery";
    }

    @Override
    public Optional<WarehouseFactory> warehouse() {
        return Optional.of(new WarehouseFactory(
                List.of(PROJECT, DATASET, BILLING_PROJECT, CREDENTIALS, STAGING, ENDPOINT, TIMEOUT),
                settings -> new BigQueryWarehouse(new BigQueryDatabase(settings), settings)));
    }

    @Override
    public Optional<SourceType> source() {
        return Optional.of(new BigQuerySourceType());
    }
}
