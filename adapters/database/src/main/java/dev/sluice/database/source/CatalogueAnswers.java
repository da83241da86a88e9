package dev.sluice.database.source;

import static java.util.Objects.requireNonNull;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredTable;
import dev.sluice.database.TableChoice;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the catalogue says of some tables. Each kind of question is put once for them all, when it is first needed. */
final class CatalogueAnswers {
    private final Supplier<Map<String, List<String>>> keys;
    private final Supplier<Map<String, List<DatabaseSession.StoredForeignKey>>> references;
    private final Supplier<Map<String, Map<String, String>>> remarks;
    private final TableChoice tables;
    private final Map<String, StoredTable> stored;

    CatalogueAnswers(StatementGateway gateway, DatabaseSession session, TableChoice tables, Execution execution) {
        this.tables = tables;
        this.stored = session.describe(tables);
        this.keys = once(() -> gateway.ask(execution, later -> later.keys(tables)));
        this.references = once(() -> gateway.ask(execution, later -> later.references(tables)));
        this.remarks = once(() -> gateway.ask(execution, later -> later.remarks(tables)));
    }

    TableChoice tables() {
        return tables;
    }

    StoredTable stored(String table) {
        StoredTable found = stored.get(table);
        if (found == null) {
            throw new SluiceException(
                    ErrorCode.UNKNOWN_TABLE, "The table " + tables.schema().table(table) + " has just been dropped.");
        }
        return found;
    }

    List<String> key(String table) {
        return keys.get().getOrDefault(table, List.of());
    }

    List<DatabaseSession.StoredForeignKey> references(String table) {
        return references.get().getOrDefault(table, List.of());
    }

    Map<String, String> remarks(String table) {
        return remarks.get().getOrDefault(table, Map.of());
    }

    /** Gives what the question gave when it was first put. */
    static <T> Supplier<T> once(Supplier<T> question) {
        AtomicReference<@Nullable T> answer = new AtomicReference<>();
        return () -> requireNonNull(answer.updateAndGet(known -> known == null ? question.get() : known));
    }
}
