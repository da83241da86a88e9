package dev.sluice.bigquery;

import static dev.sluice.bigquery.BigQueryDialect.GOOGLE_SQL;

import com.google.api.services.bigquery.model.Table;
import dev.sluice.database.DatabaseSession;
import dev.sluice.database.Utc;
import dev.sluice.database.warehouse.RowChanges;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.time.LocalDateTime;
import java.util.Optional;

/** The column by whose time a table is partitioned, and how much time a partition holds. */
record BigQueryPartitioning(Column column, Period period) {
    /** The most partitions that one job can change. */
    private static final int MOST_CHANGED = 4_000;

    enum Period {
        HOUR,
        DAY,
        MONTH,
        YEAR
    }

    static Optional<BigQueryPartitioning> of(TableChange.Create create) {
        Period period = create.arrangement()
                .options()
                .flatMap(options -> options.find(BigQueryWarehouse.PARTITION_PERIOD))
                .orElse(Period.DAY);
        return create.arrangement().of(BigQueryWarehouse.PARTITION_BY).stream()
                .findFirst()
                .map(column -> new BigQueryPartitioning(column, period));
    }

    static Optional<BigQueryPartitioning> of(Table table) {
        return Optional.ofNullable(table.getTimePartitioning())
                .flatMap(time -> BigQueryTypes.columns(BigQuerySession.fields(table.getSchema())).stream()
                        .filter(column -> column.name().equals(time.getField()))
                        .findFirst()
                        .map(column -> new BigQueryPartitioning(column.column(), Period.valueOf(time.getType()))));
    }

    /** A condition that every row meets, and that satisfies a table which demands a filter on its partitions. */
    static String everyRow(Table table) {
        boolean demanded = Boolean.TRUE.equals(table.getRequirePartitionFilter())
                || (table.getTimePartitioning() != null
                        && Boolean.TRUE.equals(table.getTimePartitioning().getRequirePartitionFilter()));
        if (!demanded) {
            return "TRUE";
        }
        if (table.getRangePartitioning() != null) {
            return atLeast(GOOGLE_SQL.quote(table.getRangePartitioning().getField()), Long.MIN_VALUE);
        }
        Optional<Column> column = of(table).map(BigQueryPartitioning::column);
        return atLeast(
                column.map(by -> GOOGLE_SQL.quote(by.name())).orElse("_PARTITIONTIME"),
                Utc.as(column.map(Column::type).orElse(DataType.INSTANT), LocalDateTime.of(1, 1, 1, 0, 0)));
    }

    private static String atLeast(String column, Object lowest) {
        return "(" + column + " >= " + GOOGLE_SQL.literal(lowest) + " OR " + column + " IS NULL)";
    }

    /** What follows PARTITION BY. */
    String clause() {
        String name = GOOGLE_SQL.quote(column.name());
        boolean date = column.type().kind() == Kind.DATE;
        if (period == Period.DAY || (date && period == Period.HOUR)) {
            return date ? name : "DATE(" + name + ")";
        }
        return BigQueryTypes.name(column.type()) + "_TRUNC(" + name + ", " + period + ")";
    }

    /** Throws, before the table is created or changed, if the rows fall in more partitions than a job can change. */
    void check(RowChanges rows, DatabaseSession session) {
        String value = rows.values().get(column.name());
        if (value == null) {
            return;
        }
        String time = column.type().kind() == Kind.INSTANT
                ? GOOGLE_SQL.inUtc(value, DataType.TIMESTAMP)
                : "CAST(" + value + " AS DATETIME)";
        long partitions = session.count(
                "(SELECT DISTINCT DATETIME_TRUNC(" + time + ", " + period + ") FROM " + rows.from() + ") q");
        if (partitions > MOST_CHANGED) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The rows fall in " + partitions + " partitions, and BigQuery lets a job change " + MOST_CHANGED
                            + ". Load a shorter span of " + column.name()
                            + " at a time, or have the load create the table with OPTIONS (partition_period = 'month').");
        }
    }
}
