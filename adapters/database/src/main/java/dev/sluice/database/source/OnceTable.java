package dev.sluice.database.source;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.NativeSql;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.Trimming;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.Verdict;
import dev.sluice.spi.engine.Engine.Permit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The result of a statement that may have effects, and so is sent once, as it is. If its columns can be learnt without
 * running it, it waits for the first scan, so that a mistake in the query around it leaves the database alone.
 */
final class OnceTable implements Table {
    private static final Verdict AS_WRITTEN = Verdict.declined("the statement runs once, as written");

    private final StatementGateway gateway;
    private final NativeSql sql;
    private final Permit permit;
    private final List<Column> columns;
    private DatabaseSession.@Nullable StoredResult result;
    private @Nullable SluiceException failure;

    OnceTable(
            StatementGateway gateway,
            NativeSql sql,
            Permit permit,
            Optional<List<Column>> described,
            Execution execution) {
        this.gateway = gateway;
        this.sql = sql;
        this.permit = permit;
        this.columns = described.isPresent()
                ? described.get()
                : StoredColumn.shown(result(execution).columns());
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public int maxLookupKeys() {
        return 0;
    }

    @Override
    public Scan plan(ScanRequest request) {
        return new Scan() {
            @Override
            public Verdict verdict(Filter filter) {
                return AS_WRITTEN;
            }

            @Override
            public Verdict limitVerdict() {
                return AS_WRITTEN;
            }

            @Override
            public List<String> requests() {
                return List.of(NativeSql.redact(sql.statement().sql()));
            }

            @Override
            public RowStream open(Execution execution) {
                DatabaseSession.StoredResult whole = result(execution);
                if (!StoredColumn.shown(whole.columns()).equals(columns)) {
                    throw new SluiceException(
                            ErrorCode.BAD_REPLY,
                            "The statement ran, but gave other columns than the database said that it would.");
                }
                return Trimming.pick(
                        whole.rows().get(),
                        gateway.trimming().apply(whole.columns()),
                        request.columns().stream().mapToInt(columns::indexOf).toArray());
            }
        };
    }

    private synchronized DatabaseSession.StoredResult result(Execution execution) {
        if (permit == Permit.DESCRIBE) {
            throw new SluiceException(
                    ErrorCode.COLUMNS_UNKNOWN, "Only running this statement would tell which columns it gives.");
        }
        if (failure != null) {
            throw failure;
        }
        if (result == null) {
            try {
                boolean readOnly = permit == Permit.READ;
                result = gateway.run(
                        sql.statement(),
                        readOnly,
                        execution,
                        session -> session.run(sql, readOnly),
                        DatabaseSession.StoredResult::size);
            } catch (SluiceException e) {
                failure = e;
                throw e;
            }
        }
        return result;
    }
}
