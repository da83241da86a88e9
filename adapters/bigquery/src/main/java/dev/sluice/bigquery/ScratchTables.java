package dev.sluice.bigquery;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import com.google.api.services.bigquery.Bigquery;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableReference;
import com.google.api.services.bigquery.model.TableSchema;
import dev.sluice.database.SchemaName;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Sluice's own tables in the default dataset. Each expires, so BigQuery drops it if nothing else does. */
record ScratchTables(GoogleApi api, SchemaName dataset) {

    TableReference create(String name, List<TableFieldSchema> fields, Duration life, Execution execution) {
        TableReference reference = new TableReference()
                .setProjectId(dataset.catalog())
                .setDatasetId(dataset.name())
                .setTableId(name);
        Table table = expiring(life)
                .setTableReference(reference)
                .setSchema(fields.isEmpty() ? null : new TableSchema().setFields(fields));
        api.callUnless(HTTP_CONFLICT, execution, () -> tables().insert(dataset.catalog(), dataset.name(), table));
        return reference;
    }

    void renew(String name, Duration life) {
        api.call(Execution.detached(), () -> tables().patch(dataset.catalog(), dataset.name(), name, expiring(life)));
    }

    void drop(String name) {
        api.callUnless(
                HTTP_NOT_FOUND, Execution.detached(), () -> tables().delete(dataset.catalog(), dataset.name(), name));
    }

    void dropOrLeave(String name) {
        try {
            drop(name);
        } catch (SluiceException ignored) {
            // It expires by itself.
        }
    }

    private static Table expiring(Duration life) {
        return new Table().setExpirationTime(Instant.now().plus(life).toEpochMilli());
    }

    private Bigquery.Tables tables() {
        return api.bigQuery().tables();
    }
}
