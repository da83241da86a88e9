package dev.sluice.bigquery;

import static java.net.HttpURLConnection.HTTP_CONFLICT;

import com.google.api.services.bigquery.Bigquery;
import com.google.api.services.bigquery.model.ErrorProto;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.JobReference;
import com.google.api.services.bigquery.model.JobStatistics2;
import com.google.api.services.bigquery.model.TableReference;
import dev.sluice.database.warehouse.StagedFile;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Runs jobs so that none takes effect twice. A job's id is chosen here, so a request that is sent again finds the first
 * one's job; a new id is taken only once the job is known to have failed.
 *
 * @param project the one that pays
 */
record BigQueryJobs(GoogleApi api, String project, String location, Execution execution) {

    /** How long a failed job is tried again: enough for another load's transaction to end. */
    static final Duration PATIENCE = Duration.ofMinutes(15);

    private static final Set<String> PASSING_REASONS = Set.of(
            "backendError",
            "internalError",
            "jobBackendError",
            "jobInternalError",
            "rateLimitExceeded",
            "jobRateLimitExceeded");
    private static final Pattern CONCURRENT = Pattern.compile("concurrent update|Could not serialize access");

    /** Returns the finished job. */
    Job query(String sql) {
        JobConfigurationQuery query = new JobConfigurationQuery().setQuery(sql).setUseLegacySql(false);
        return run(new JobConfiguration().setQuery(query), Optional.empty());
    }

    /** Returns the finished job, or throws its error. */
    Job run(JobConfiguration configuration, Optional<StagedFile> upload) {
        return succeeded(runPatiently(configuration, upload));
    }

    /**
     * Runs a query whose rows are wanted. One that is too large for a table of BigQuery's own, which costs nothing to
     * find out, runs again into the table that is then supplied.
     */
    Job select(JobConfiguration configuration, Supplier<TableReference> roomier) {
        Job job = runPatiently(configuration, Optional.empty());
        ErrorProto error = job.getStatus().getErrorResult();
        if (error == null || !"responseTooLarge".equals(error.getReason())) {
            return succeeded(job);
        }
        configuration.getQuery().setDestinationTable(roomier.get()).setWriteDisposition("WRITE_EMPTY");
        return run(configuration, Optional.empty());
    }

    private Job runPatiently(JobConfiguration configuration, Optional<StagedFile> upload) {
        GoogleBackoff backoff = new GoogleBackoff(PATIENCE, execution);
        while (true) {
            Job job = runOnce(configuration, upload);
            ErrorProto error = job.getStatus().getErrorResult();
            if (error == null) {
                return job;
            }
            String reason = String.valueOf(error.getReason());
            boolean mayPass = PASSING_REASONS.contains(reason)
                    || CONCURRENT.matcher(String.valueOf(error.getMessage())).find();
            if (!mayPass || !backoff.retry("BigQuery is busy")) {
                return job;
            }
        }
    }

    /** As {@link #run}, but never tries again, since a script that fails may have done some of its work. */
    Job runWithoutRetry(JobConfiguration configuration) {
        return succeeded(runOnce(configuration, Optional.empty()));
    }

    /** Validates a query, which costs nothing and changes nothing. */
    JobStatistics2 dryRun(JobConfiguration configuration) {
        Job request = new Job()
                .setJobReference(new JobReference().setProjectId(project).setLocation(location))
                .setConfiguration(configuration.setDryRun(true));
        return succeeded(call(() -> api.bigQuery().jobs().insert(project, request)))
                .getStatistics()
                .getQuery();
    }

    private static Job succeeded(Job job) {
        ErrorProto error = job.getStatus().getErrorResult();
        if (error == null) {
            return job;
        }
        ErrorCode code = switch (String.valueOf(error.getReason())) {
            case "accessDenied" -> ErrorCode.PERMISSION;
            case "quotaExceeded", "bytesBilledLimitExceeded" -> ErrorCode.LIMIT_EXCEEDED;
            default -> ErrorCode.REMOTE_ERROR;
        };
        String advice = "billingNotEnabled".equals(error.getReason())
                ? " A load needs DML, which BigQuery's sandbox lacks. Enable billing for the project."
                : "";
        throw new SluiceException(
                code, "BigQuery's job " + job.getJobReference().getJobId() + " failed: " + error.getMessage() + advice);
    }

    private Job runOnce(JobConfiguration configuration, Optional<StagedFile> upload) {
        String id = "sluice_" + UUID.randomUUID();
        Job request = new Job()
                .setJobReference(
                        new JobReference().setProjectId(project).setJobId(id).setLocation(location))
                .setConfiguration(configuration);
        Bigquery.Jobs jobs = api.bigQuery().jobs();
        GoogleApi.GoogleRequest<Job> insert = () -> upload.isPresent()
                ? jobs.insert(project, request, GoogleApi.content(upload.get())).setDisableGZipContent(true)
                : jobs.insert(project, request);
        GoogleApi.GoogleRequest<Job> get = () -> jobs.get(project, id).setLocation(location);
        execution.checkRunning();
        try {
            Job job = api.callUnless(HTTP_CONFLICT, execution, insert).orElseGet(() -> call(get));
            GoogleBackoff backoff = new GoogleBackoff(PATIENCE, execution);
            while (!"DONE".equals(job.getStatus().getState())) {
                backoff.pause("BigQuery job");
                job = call(get);
            }
            return job;
        } catch (SluiceException e) {
            try {
                GoogleConnections.send(execution, jobs.cancel(project, id).setLocation(location)::execute);
            } catch (IOException | SluiceException notCancelled) {
                e.addSuppressed(notCancelled);
            }
            throw e;
        }
    }

    /** Sends a request that starts no job, and again while it fails in a way that may pass. */
    <T> T call(GoogleApi.GoogleRequest<T> request) {
        return api.call(execution, request);
    }
}
