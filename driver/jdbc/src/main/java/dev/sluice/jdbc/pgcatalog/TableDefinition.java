package dev.sluice.jdbc.pgcatalog;

import com.google.common.base.Suppliers;
import dev.sluice.spi.Column;
import dev.sluice.spi.Execution;
import dev.sluice.spi.ForeignKey;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a source says of one table, during one statement. If it cannot say, the table has no columns and no keys. */
final class TableDefinition {
    private final String path;
    private final Execution execution;

    private final Supplier<List<Column>> key = part(Table::key);
    private final Supplier<List<ForeignKey>> foreignKeys = part(Table::foreignKeys);
    private Supplier<Table> source;
    /** The columns of thousands of tables may not fit in memory together, and the source can give them again. */
    private SoftReference<@Nullable Table> kept = new SoftReference<>(null);

    private boolean askedAlone;
    private boolean failed;

    TableDefinition(String path, Supplier<Table> source, Execution execution) {
        this.path = path;
        this.source = source;
        this.execution = execution;
    }

    /** Gives it a way to learn of itself together with other tables. */
    void askWithOthers(Supplier<Table> together) {
        source = together;
    }

    /** Makes a failure the statement's, where it would otherwise be a warning so as not to hide other tables. */
    void askAlone() {
        askedAlone = true;
    }

    List<Column> columns() {
        return ask(Table::columns, List.of());
    }

    List<Column> key() {
        return key.get();
    }

    List<ForeignKey> foreignKeys() {
        return foreignKeys.get();
    }

    String remarks(Column column) {
        return ask(found -> found.remarks(column), "");
    }

    private <T> Supplier<List<T>> part(Function<Table, List<T>> question) {
        return Suppliers.memoize(() -> ask(question, List.of()));
    }

    private <T> T ask(Function<Table, T> question, T unknown) {
        if (failed) {
            return unknown;
        }
        execution.checkRunning();
        try {
            Table table = kept.get();
            if (table == null) {
                table = source.get();
                kept = new SoftReference<>(table);
            }
            return question.apply(table);
        } catch (SluiceException e) {
            execution.checkRunning();
            if (askedAlone) {
                throw e.in(path);
            }
            failed = true;
            execution.listener().warning(e.in(path).getMessage());
            return unknown;
        }
    }
}
