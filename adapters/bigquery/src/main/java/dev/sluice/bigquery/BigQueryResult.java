package dev.sluice.bigquery;

import com.google.api.services.bigquery.model.GetQueryResultsResponse;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableReference;
import com.google.api.services.bigquery.model.TableRow;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A query's result, which BigQuery keeps for a day. It can be read many times, a page at a time. */
final class BigQueryResult {
    /** Pages are kept small, since Google's client makes several objects for each value in one. */
    private static final long VALUES_A_PAGE = 50_000;

    /** The first page has few rows, since it is fetched before the width of a row is known. */
    private static final long FIRST_PAGE_ROWS = 200;

    private final BigQueryJobs jobs;
    private final Job job;
    private final GetQueryResultsResponse first;

    BigQueryResult(BigQueryJobs jobs, Job job) {
        this.jobs = jobs;
        this.job = job;
        this.first = fetch(null, FIRST_PAGE_ROWS);
    }

    List<TableFieldSchema> fields() {
        return BigQuerySession.fields(first.getSchema());
    }

    long size() {
        if (first.getTotalRows() == null) {
            throw new SluiceException(ErrorCode.BAD_REPLY, "BigQuery did not say how many rows the result has.");
        }
        return first.getTotalRows().longValue();
    }

    /** The temporary table that holds the rows. */
    Optional<TableReference> table() {
        return Optional.ofNullable(job.getConfiguration().getQuery().getDestinationTable());
    }

    /** Throws unless a reader that has come to the end has had every row. */
    void checkWhole(long read) {
        if (read != size()) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY, "BigQuery sent " + read + " rows of a result that has " + size() + ".");
        }
    }

    /** Takes the types of the first columns, with each record flattened. */
    RowStream rows(List<DataType> types) {
        return new RowStream() {
            private Iterator<TableRow> page =
                    BigQuerySession.orNone(first.getRows()).iterator();
            private @Nullable String token = first.getPageToken();
            private long read;

            @Override
            public @Nullable Object @Nullable [] next() {
                while (!page.hasNext() && token != null && read <= size()) {
                    GetQueryResultsResponse next = fetch(token, 1 + VALUES_A_PAGE / Math.max(1, types.size()));
                    page = BigQuerySession.orNone(next.getRows()).iterator();
                    token = next.getPageToken();
                }
                if (!page.hasNext()) {
                    checkWhole(read);
                    return null;
                }
                read++;
                return BigQueryCells.row(page.next(), fields(), types);
            }

            @Override
            public void close() {
                page = Collections.emptyIterator();
                token = null;
            }
        };
    }

    /** A reply that says that the job is not complete has no rows and no token, just as an empty result has none. */
    private GetQueryResultsResponse fetch(@Nullable String token, long rows) {
        GoogleApi.GoogleRequest<GetQueryResultsResponse> call = () -> jobs.api()
                .bigQuery()
                .jobs()
                .getQueryResults(jobs.project(), job.getJobReference().getJobId())
                .setLocation(jobs.location())
                .setFormatOptionsUseInt64Timestamp(true)
                .setMaxResults(rows)
                .setPageToken(token);
        GoogleBackoff backoff = new GoogleBackoff(BigQueryJobs.PATIENCE, jobs.execution());
        while (true) {
            GetQueryResultsResponse page = jobs.call(call);
            if (Boolean.TRUE.equals(page.getJobComplete())) {
                return page;
            }
            if (!backoff.retry("BigQuery job")) {
                throw new SluiceException(ErrorCode.BAD_REPLY, "BigQuery's job is done, but its result never came.");
            }
        }
    }
}
