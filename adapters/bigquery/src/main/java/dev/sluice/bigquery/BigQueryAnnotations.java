package dev.sluice.bigquery;

import static java.util.stream.Collectors.toMap;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableConstraints;
import com.google.api.services.bigquery.model.TableFieldSchema;
import dev.sluice.database.TableAnnotations;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table's declared key, which BigQuery does not enforce, and its columns' descriptions. */
record BigQueryAnnotations(Table table) implements TableAnnotations {
    @Override
    public List<String> key() {
        return Optional.ofNullable(table.getTableConstraints())
                .map(TableConstraints::getPrimaryKey)
                .map(TableConstraints.PrimaryKey::getColumns)
                .orElse(List.of());
    }

    @Override
    public Map<String, String> remarks() {
        return BigQuerySession.fields(table.getSchema()).stream()
                .filter(field -> field.getDescription() != null)
                .collect(toMap(TableFieldSchema::getName, TableFieldSchema::getDescription));
    }
}
