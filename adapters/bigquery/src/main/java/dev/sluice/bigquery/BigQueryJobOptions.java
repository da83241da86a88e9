package dev.sluice.bigquery;

import com.google.api.services.bigquery.model.DatasetReference;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.QueryParameter;
import com.google.api.services.bigquery.model.QueryParameterType;
import com.google.api.services.bigquery.model.QueryParameterValue;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.engine.Engine;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
                settings.find(BigQueryType.USE_LEGACY_SQL).orElse(false),
                settings.find(BigQueryType.MAXIMUM_BYTES_BILLED),
                settings.find(BigQueryType.STAGING_ROWS)
                        .flatMap(rows -> settings.find(BigQueryType.EXPORT_STAGING)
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
            return BigQueryTypes.holding(decimal);
        }
        return Stream.of(Kind.values())
                .filter(kind -> kind.javaClass().isInstance(value))
                .findFirst()
                .map(kind -> BigQueryTypes.name(DataType.of(kind)))
                .orElse("STRING");
    }
}
