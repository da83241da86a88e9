package dev.sluice.redshift;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseType;
import dev.sluice.database.jdbc.DatabaseServer;
import dev.sluice.database.jdbc.JdbcLogin;
import dev.sluice.database.warehouse.StagingArea;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Setting;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Redshift: {@code type: redshift} as a warehouse, and {@code jdbc:redshift} as a source. */
public final class RedshiftType implements DatabaseType {
    private static final Setting<String> URL = JdbcLogin.urlSetting("redshift", RedshiftType::checked);
    static final Setting<StagingArea.Location> STAGING = StagingArea.Location.setting(
                    "s3", "where rows are staged, as s3://bucket/prefix")
            .asRequired();
    static final Setting<String> IAM_ROLE = Setting.text(
                    "iamRole", "the ARN of the role with which Redshift reads the staged files, or default")
            .withDefault("default");
    static final Setting<String> REGION =
            Setting.text("region", "the bucket's region; else the one that the AWS SDK finds");
    static final Setting<URI> S3_ENDPOINT =
            StagingArea.endpointSetting("s3Endpoint", "S3's address, if not the usual one");
    static final Setting<String> ACCESS_KEY_ID = Setting.text(
            "accessKeyId", "the key that writes to the bucket; else the credentials that the AWS SDK finds");
    static final Setting<Secret> SECRET_ACCESS_KEY = Setting.secret("secretAccessKey", "that key's secret");

    @Override
    public String name() {
        return "redshift";
    }

    @Override
    public Optional<WarehouseFactory> warehouse() {
        return Optional.of(new WarehouseFactory(
                List.of(
                        URL,
                        JdbcLogin.USER,
                        JdbcLogin.PASSWORD,
                        STAGING,
                        IAM_ROLE,
                        REGION,
                        S3_ENDPOINT,
                        ACCESS_KEY_ID,
                        SECRET_ACCESS_KEY),
                settings -> new RedshiftWarehouse(
                        new DatabaseServer(
                                JdbcLogin.of(settings.get(URL), settings, Duration.ZERO), new RedshiftDialect()),
                        settings)));
    }

    @Override
    public List<String> subprotocols() {
        return List.of("redshift");
    }

    @Override
    public void checkUrl(String url) {
        checked(url);
    }

    @Override
    public Database connect(JdbcLogin login) {
        return new DatabaseServer(login, new RedshiftDialect());
    }

    /** With {@code iam}, the driver gets a password from AWS, and the host may be a cluster's name and region. */
    private static String checked(String url) {
        return JdbcLogin.checkUrl(url.startsWith("jdbc:redshift:iam:") ? "redshift:iam" : "redshift", url);
    }
}
