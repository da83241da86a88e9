package dev.sluice.bigquery;

import dev.sluice.database.Trimming;
import dev.sluice.database.source.DatabaseSource;
import dev.sluice.database.warehouse.StagingArea;
import dev.sluice.spi.Source;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.util.List;

/** {@code type: bigquery} as a source.  */
final class BigQuerySourceType implements SourceType {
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
    static final Setting<StagingArea.Location> STAGING = StagingArea.Location.setting(
            "gs", "where large results are exported, as gs://bucket/prefix; else they are read a page at a time");

    @Override
    public String name() {
        return "bigquery";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(
                BigQueryType.PROJECT,
                BigQueryType.DATASET,
                BigQueryType.BILLING_PROJECT,
                BigQueryType.CREDENTIALS,
                MAXIMUM_BYTES_BILLED,
                USE_LEGACY_SQL,
                STAGING,
                STAGING_ROWS,
                BigQueryType.ENDPOINT,
                BigQueryType.TIMEOUT);
    }

    @Override
    public Source create(String name, Settings settings) {
        return new DatabaseSource(name, new BigQueryDatabase(settings), Trimming.PADDING);
    }
}
