package dev.sluice.loader;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.sql.SelectWriter;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.loader.field.IncrementalCursor;
import dev.sluice.loader.field.LoadField;
import dev.sluice.loader.request.LoadRequest;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.engine.Declined;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A load whose query the warehouse runs itself, straight into the staging table. What {@link LoadJob#check} would learn
 * from the rows as they pass is asked of that table instead.
 */
final class StagedQuery {
    private static final int FIGURES = 4;

    private final LoadJob job;
    private final Warehouse warehouse;
    private final String select;

    /** Throws if the rows must come through Sluice. */
    StagedQuery(LoadJob job, Warehouse warehouse) throws Declined {
        this.job = job;
        this.warehouse = warehouse;
        String query = SelectWriter.write(
                job.query().relation(job.cursor().flatMap(IncrementalCursor::filter)),
                job.fields().stream().map(field -> field.staged().name()).toList(),
                warehouse.sql(),
                job.sqlPurpose());
        if (job.request().mode() instanceof LoadRequest.ReplaceWhere) {
            throw new Declined("Sluice checks each row against REPLACE WHERE");
        }
        if (job.fields().stream()
                .anyMatch(field -> field.isOverridden()
                        || (field.isKey() && field.type().kind().isFloatingPoint()))) {
            throw new Declined("Sluice checks each value that it converts, or that is a floating-point key");
        }
        this.select = job.fields().stream()
                .map(field -> cast(field, field.staged().type()))
                .collect(joining(", ", "SELECT ", " FROM (" + query + ") q"));
    }

    String select() {
        return select;
    }

    /** Returns the staging table's name in SQL. */
    String stage(Workspace workspace, String load) {
        List<Column> columns = job.fields().stream().map(LoadField::staged).toList();
        return workspace.stage(load, columns, select);
    }

    /** Gives each field and the cursor their figures, and returns the number of rows. */
    long measure(DatabaseSession session, String table) {
        List<String> items = new ArrayList<>(List.of("COUNT(*)"));
        job.fields().forEach(field -> items.addAll(figures(field)));
        @Nullable
        Object[] row = session.list(
                        "SELECT " + String.join(", ", items) + " FROM " + table,
                        Collections.nCopies(items.size(), DataType.BIGINT))
                .get(0);
        long rows = figure(row, 0);
        for (LoadField field : job.fields()) {
            int first = 1 + FIGURES * field.index();
            try {
                field.acceptAll(
                        rows, figure(row, first), (int) figure(row, first + 1), (int) figure(row, first + 2), (int)
                                figure(row, first + 3));
            } catch (SluiceException e) {
                throw e.in("Column " + field.source().name());
            }
        }
        job.cursor().ifPresent(cursor -> {
            LoadField field = cursor.field();
            DataType type = field.source().type();
            String highest = "SELECT DISTINCT " + field.typed() + " AS v FROM " + table + " WHERE " + field.stagedName()
                    + " IS NOT NULL ORDER BY 1 DESC LIMIT "
                    + (type.kind().isDated() ? 1 : IncrementalCursor.WATCHED_VALUES);
            session.list("SELECT " + warehouse.sql().readable("v", type) + " FROM (" + highest + ") q", List.of(type))
                    .forEach(value -> cursor.observe(value[0]));
        });
        return rows;
    }

    /** The number of values, the longest text, and a decimal's most digits before and after its point. */
    private List<String> figures(LoadField field) {
        String name = field.stagedName();
        String text = cast(field, DataType.VARCHAR);
        boolean decimal = field.type().kind() == Kind.DECIMAL;
        return List.of(
                "COUNT(" + name + ")",
                field.type().kind().isText()
                        ? "MAX(" + (warehouse.limits().lengthInBytes() ? "OCTET_LENGTH(" : "LENGTH(") + name + "))"
                        : "0",
                decimal ? "MAX(STRPOS(LTRIM(" + text + ", '-0') || '.', '.') - 1)" : "0",
                decimal
                        ? "MAX(CASE WHEN STRPOS(" + text + ", '.') > 0 THEN LENGTH(RTRIM(" + text + ", '0')) - STRPOS("
                                + text + ", '.') END)"
                        : "0");
    }

    private String cast(LoadField field, DataType type) {
        return warehouse.cast(field.stagedName(), type, type);
    }

    private static long figure(@Nullable Object[] row, int index) {
        return (Long) Objects.requireNonNullElse(row[index], 0L);
    }
}
