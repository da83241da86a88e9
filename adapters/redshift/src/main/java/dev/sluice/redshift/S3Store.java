package dev.sluice.redshift;

import dev.sluice.database.warehouse.StagedFile;
import dev.sluice.database.warehouse.StagingArea;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Settings;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The staging bucket. The SDK retries, and is not started, nor credentials sought, until the bucket is needed. */
final class S3Store implements StagingArea.Store, AutoCloseable {
    private final Settings settings;
    private final StagingArea.Location location;
    private final String bucket;
    private @Nullable S3Client client;

    S3Store(Settings settings) {
        this.settings = settings;
        this.location = settings.get(RedshiftType.STAGING);
        this.bucket = location.bucket();
    }

    @Override
    public void put(String key, StagedFile content, Execution execution) {
        execution.checkRunning();
        RequestBody body = RequestBody.fromContentProvider(content::open, content.size(), "application/octet-stream");
        call("write", key, s3 -> s3.putObject(put -> put.bucket(bucket).key(key), body));
    }

    @Override
    public List<String> list(String prefix) {
        ListObjectsV2Request listing =
                ListObjectsV2Request.builder().bucket(bucket).prefix(prefix).build();
        return call(
                "list",
                prefix,
                s3 -> s3.listObjectsV2Paginator(listing).contents().stream()
                        .map(S3Object::key)
                        .toList());
    }

    @Override
    public void delete(String key) {
        call(
                "delete",
                key,
                s3 -> s3.deleteObject(delete -> delete.bucket(bucket).key(key)));
    }

    private <T> T call(String verb, String key, Function<S3Client, T> call) {
        String failure = "Cannot " + verb + " " + location.url(key) + ": ";
        try {
            return call.apply(client());
        } catch (S3Exception e) {
            throw new SluiceException(
                    e.statusCode() == 403 ? ErrorCode.PERMISSION : ErrorCode.REMOTE_ERROR, failure + e.getMessage(), e);
        } catch (SdkException e) {
            throw new SluiceException(ErrorCode.CONNECTION_LOST, failure + e.getMessage(), e);
        }
    }

    private synchronized S3Client client() {
        if (client == null) {
            Optional<String> key = settings.find(RedshiftType.ACCESS_KEY_ID);
            Optional<Secret> secret = settings.find(RedshiftType.SECRET_ACCESS_KEY);
            if (key.isPresent() != secret.isPresent()) {
                throw new SluiceException(ErrorCode.CONFIGURATION, "accessKeyId and secretAccessKey go together.");
            }
            S3ClientBuilder builder = S3Client.builder().httpClientBuilder(UrlConnectionHttpClient.builder());
            key.ifPresent(id -> builder.credentialsProvider(StaticCredentialsProvider.create(
                    AwsBasicCredentials.create(id, secret.orElseThrow().reveal()))));
            settings.find(RedshiftType.REGION).ifPresent(region -> builder.region(Region.of(region)));
            settings.find(RedshiftType.S3_ENDPOINT)
                    .ifPresent(endpoint -> builder.endpointOverride(endpoint).forcePathStyle(true));
            client = builder.build();
        }
        return client;
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.close();
            client = null;
        }
    }
}
