package dev.sluice.bigquery;

import dev.sluice.database.DatabaseType;
import dev.sluice.database.Trimming;
import dev.sluice.database.source.DatabaseSource;
import dev.sluice.database.warehouse.StagingArea;
import dev.sluice.spi.Source;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** BigQuery: {@code type: bigquery}, as a warehouse and as a source. */
public final class BigQueryType implements DatabaseType, SourceType {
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
            StagingArea.endpointSetting("endpoint", "the address of BigQuery and Cloud Storage, if not the usual ones");
    static final Setting<Duration> TIMEOUT = Setting.duration(
                    "timeout", "how long to wait for a reply, and how long to retry a request that fails")
            .withDefault("60s");

    static final Setting<Boolean> USE_LEGACY_SQL = Setting.flag("useLegacySql", "whether native_query is in legacy SQL")
            .withDefault("false");
    static final Setting<Long> MAXIMUM_BYTES_BILLED = Setting.of(
            "maximumBytesBilled", "the most that one query may cost; a dearer one is refused free of charge", text -> {
                if (!text.matches("[1-9]\\d{0,17}")) {
                    throw new IllegalArgumentException("must be a positive number of bytes");
                }
                return Long.parseLong(text);
            });
    static final Setting<Integer> STAGING_ROWS = Setting.integer(
                    "stagingRows", 1, Integer.MAX_VALUE, "the fewest rows in a result that is read through staging")
            .withDefault("200000");
    static final Setting<StagingArea.Location> EXPORT_STAGING = StagingArea.Location.setting(
            "gs", "where large results are exported, as gs://bucket/prefix; else they are read a page at a time");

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
        return Optional.of(this);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(
                PROJECT,
                DATASET,
                BILLING_PROJECT,
                CREDENTIALS,
                MAXIMUM_BYTES_BILLED,
                USE_LEGACY_SQL,
                EXPORT_STAGING,
                STAGING_ROWS,
                ENDPOINT,
                TIMEOUT);
    }

    @Override
    public Source create(String name, Settings settings) {
        return new DatabaseSource(name, new BigQueryDatabase(settings), Trimming.PADDING);
    }
}
