package dev.sluice.database.source;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseSession;
import dev.sluice.database.TableAnnotations;
import dev.sluice.database.TableName;
import dev.sluice.spi.Execution;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens a session for each part that is wanted, since most statements want none. */
final class LazyAnnotations implements TableAnnotations {
    private final Database database;
    private final TableName table;
    private final Execution execution;
    private @Nullable List<String> key;
    private @Nullable Map<String, String> remarks;

    LazyAnnotations(Database database, TableName table, Execution execution) {
        this.database = database;
        this.table = table;
        this.execution = execution;
    }

    @Override
    public synchronized List<String> key() {
        if (key == null) {
            key = fetch(TableAnnotations::key);
        }
        return key;
    }

    @Override
    public List<Reference> references() {
        return fetch(TableAnnotations::references);
    }

    @Override
    public synchronized Map<String, String> remarks() {
        if (remarks == null) {
            remarks = fetch(TableAnnotations::remarks);
        }
        return remarks;
    }

    private <T> T fetch(Function<TableAnnotations, T> part) {
        try (DatabaseSession session = database.open(execution)) {
            return part.apply(session.annotations(table));
        }
    }
}
