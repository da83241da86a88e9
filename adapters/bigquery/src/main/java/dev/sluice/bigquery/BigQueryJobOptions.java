package dev.sluice.bigquery;

import com.google.api.services.bigquery.model.DatasetReference;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.QueryParameter;
import com.google.api.services.bigquery.model.QueryParameterType;
import com.google.api.services.bigquery.model.QueryParameterValue;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.engine.Engine;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a user's queries and statements become jobs. A warehouse has none of a source's settings for them. */
record BigQueryJobOptions(
        DatasetReference dataset,
        boolean legacy,
        Optional<Long> maximumBytesBilled,
        Optional<BigQueryExports> exports) {
    private static final Pattern PREFIX = Pattern.compile("\\s*#(legacy|standard)SQL\\b", Pattern.CASE_INSENSITIVE);

    static BigQueryJobOptions of(GoogleApi api, Settings settings) {
        return new BigQueryJobOptions(
                new DatasetReference()
                        .setProjectId(settings.get(BigQueryType.PROJECT))
                        .setDatasetId(settings.get(BigQueryType.DATASET)),
                settings.find(BigQuerySourceType.USE_LEGACY_SQL).orElse(false),
                settings.find(BigQuerySourceType.MAXIMUM_BYTES_BILLED),
                settings.find(BigQuerySourceType.STAGING_ROWS)
                        .flatMap(rows -> settings.find(BigQuerySourceType.STAGING)
                                .map(location -> new BigQueryExports(new CloudStorage(api, location), rows))));
    }

    /** A first line of {@code #legacySQL} or {@code #standardSQL} outranks the setting. */
    boolean isLegacy(Engine.Statement statement) {
        Matcher prefix = PREFIX.matcher(statement.sql());
        return prefix.lookingAt() ? prefix.group(1).equalsIgnoreCase("legacy") : legacy;
    }

    /** For SQL that the user wrote. */
    JobConfiguration asWritten(Engine.Statement statement) {
        boolean inLegacy = isLegacy(statement);
        if (inLegacy && !statement.arguments().isEmpty()) {
            throw new SluiceException(
                    ErrorCode.NOT_SUPPORTED, "Legacy SQL takes no parameters. Write the query in GoogleSQL.");
        }
        JobConfiguration configuration = standard(statement);
        configuration.getQuery().setUseLegacySql(inLegacy);
        return configuration;
    }

    /** For SQL that Sluice wrote. */
    JobConfiguration standard(Engine.Statement statement) {
        JobConfigurationQuery query = new JobConfigurationQuery()
                .setQuery(statement.sql())
                .setUseLegacySql(false)
                .setDefaultDataset(dataset);
        maximumBytesBilled.ifPresent(query::setMaximumBytesBilled);
        if (!statement.arguments().isEmpty()) {
            query.setParameterMode("POSITIONAL")
                    .setQueryParameters(statement.arguments().stream()
                            .map(BigQueryJobOptions::parameter)
                            .toList());
        }
        return new JobConfiguration().setQuery(query);
    }

    private static QueryParameter parameter(@Nullable Object value) {
        QueryParameterValue text = new QueryParameterValue();
        if (value instanceof byte[] bytes) {
            text.setValue(Base64.getEncoder().encodeToString(bytes));
        } else if (value != null) {
            text.setValue(Values.toText(value) + (value instanceof Instant ? "+00:00" : ""));
        }
        return new QueryParameter()
                .setParameterType(new QueryParameterType().setType(type(value)))
                .setParameterValue(text);
    }

    private static String type(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            boolean small = BigQueryTypes.isNumeric(decimal.precision() - decimal.scale(), decimal.scale());
            return small ? "NUMERIC" : "BIGNUMERIC";
        }
        if (value instanceof Number) {
            return value instanceof Double || value instanceof Float ? "FLOAT64" : "INT64";
        }
        if (value instanceof LocalDate || value instanceof LocalTime) {
            return value instanceof LocalDate ? "DATE" : "TIME";
        }
        if (value instanceof LocalDateTime || value instanceof Instant) {
            return value instanceof Instant ? "TIMESTAMP" : "DATETIME";
        }
        return value instanceof Boolean ? "BOOL" : value instanceof byte[] ? "BYTES" : "STRING";
    }
}
