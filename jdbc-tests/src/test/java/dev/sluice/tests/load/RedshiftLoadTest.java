package dev.sluice.tests.load;

import static dev.sluice.spi.DataType.BINARY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("outside")
class RedshiftLoadTest extends WarehouseSuite {
    private static final RedshiftStandIn REDSHIFT = RedshiftStandIn.get();
    private static final String DATABASE = REDSHIFT.createDatabase();

    @Override
    TestWarehouse warehouse() {
        return new ServerWarehouse(
                REDSHIFT.settings(DATABASE), Optional.of(REDSHIFT.faults()), () -> REDSHIFT.stagedFiles(DATABASE));
    }

    @Nested
    class Own extends LoadCases {
        Own() {
            super(warehouse());
        }

        @Test
        void aNewTableGetsItsKeys() throws Exception {
            feed.values(1L, "a");
            load("OPTIONS (dist_key = 'ID', sort_key = 'name, id')");
            assertThat(REDSHIFT.statements())
                    .anyMatch(sql -> sql.contains(table) && sql.endsWith("DISTKEY (\"id\") SORTKEY (\"name\", \"id\")"))
                    .noneMatch(sql -> sql.contains(S3Server.SECRET));
        }

        @Test
        void textGrowsDespiteADefaultOrAnEncodingAndKeepsItsDefault() throws Exception {
            own(
                    "CREATE TABLE $table (id BIGINT, name VARCHAR(2) DEFAULT 'no' NOT NULL, code VARCHAR(2) ENCODE bytedict)");
            own("INSERT INTO $table VALUES (1, 'a', 'b')");
            feed.columns("id", DataType.BIGINT, "name", DataType.VARCHAR, "code", DataType.VARCHAR)
                    .values(2L, "longer", "longer");
            load("APPEND");
            own("INSERT INTO $table (id) VALUES (3)");
            assertRows("1|a|b", "2|longer|longer", "3|no|null");
            assertThatThrownBy(() -> own("INSERT INTO $table (name) VALUES (NULL)"))
                    .hasMessageContaining("not-null");
        }

        @Test
        void aKeyThatCannotBeWidenedIsRefusedBeforeAnythingChanges() throws Exception {
            own("CREATE TABLE $table (name VARCHAR(2), id INTEGER, code VARCHAR(2) UNIQUE) SORTKEY (\"id\")");
            feed.columns("name", DataType.VARCHAR, "id", DataType.BIGINT).values("longer", 1L << 40);
            assertRefused("APPEND").hasMessageContainingAll("column id", "part of the sort key");
            feed.columns("name", DataType.VARCHAR, "code", DataType.VARCHAR).values("longer", "longer");
            assertRefused("APPEND").hasMessageContainingAll("column code", "key constraint");
            assertThat(
                            own(
                                    "SELECT character_maximum_length FROM svv_columns WHERE table_name = '$table' AND column_name = 'name'"))
                    .isEqualTo("2");
        }

        @Test
        void externalTablesAreListedAndRead() throws Exception {
            own("CREATE TABLE external_$table AS SELECT 7 AS n");
            assertThat(client.query("SELECT * FROM wh.external_" + table)).containsExactly("7");
        }

        @Test
        void aLoneOffsetAndAHugeLimitRun() throws Exception {
            feed.values(1L, "a", 2L, "b");
            load("");
            assertThat(client.query("SELECT SUM(id) FROM (SELECT id FROM wh." + table + " ORDER BY id OFFSET 1) t"))
                    .containsExactly("2");
            assertThat(client.query("SELECT id FROM wh." + table + " LIMIT 3000000000"))
                    .hasSize(2);
        }

        @Test
        void aProceduresCursorIsFetchedInParts() throws Exception {
            own(
                    "CREATE PROCEDURE $table(INOUT c refcursor) LANGUAGE plpgsql AS 'BEGIN OPEN c FOR SELECT generate_series(1, 2000) AS n; END'");
            assertThat(client.query(
                            "SELECT COUNT(*), MAX(n) FROM TABLE(native_query('wh', 'call " + table + "(''c'')'))"))
                    .containsExactly("2000|2000");
        }

        @Test
        void aScaleOfThirtyEightIsJudgedByTheValues() throws Exception {
            feed.columns("n", DataType.decimal(38, 38)).values(new BigDecimal("0.5").setScale(38));
            load("");
            assertRows("0.500000000");
            feed.values(new BigDecimal("1E-38"));
            assertRefused("").hasMessageContainingAll("Column n, row 1", "38 after");
        }

        /** The stand-in for AWS answers the one call that each kind of cluster needs. */
        @ParameterizedTest
        @ValueSource(strings = {"ClusterID=c", "isServerless=true;serverlessWorkGroup=w;serverlessAcctId=0"})
        void anIamUrlGetsItsPasswordFromAws(String cluster) throws Exception {
            HttpServer aws = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            AtomicInteger calls = new AtomicInteger();
            aws.createContext("/", exchange -> {
                calls.incrementAndGet();
                exchange.getRequestBody().readAllBytes();
                byte[] reply = (exchange.getRequestHeaders().containsKey("X-Amz-Target")
                                ? "{\"dbUser\": \"postgres\", \"dbPassword\": \"p\", \"expiration\": 4000000000}"
                                : "<GetClusterCredentialsResponse><GetClusterCredentialsResult><DbUser>postgres</DbUser><DbPassword>p</DbPassword>"
                                        + "<Expiration>2099-01-01T00:00:00Z</Expiration></GetClusterCredentialsResult></GetClusterCredentialsResponse>")
                        .getBytes(UTF_8);
                exchange.sendResponseHeaders(200, reply.length);
                exchange.getResponseBody().write(reply);
                exchange.close();
            });
            aws.start();
            Map<String, String> settings = new HashMap<>(warehouse.settings());
            settings.put(
                    "url",
                    settings.get("url").replace("redshift:", "redshift:iam:").replace("?ssl=false", "?loginTimeout=20")
                            + ";" + cluster
                            + ";Region=eu-west-1;DbUser=ann;AccessKeyID=k;SecretAccessKey=s;endpointUrl=http://127.0.0.1:"
                            + aws.getAddress().getPort());
            settings.keySet().removeAll(List.of("user", "password"));
            try (Client iam = new Client(settings)) {
                // The password was granted, since only then does the driver ask for the TLS that IAM demands and the
                // stand-in lacks.
                assertThatThrownBy(() -> iam.query("SELECT * FROM wh.t")).hasMessageContaining("SSL");
                assertThat(calls).hasPositiveValue();
            } finally {
                aws.stop(0);
            }
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "sts.internal.StsWebIdentityCredentialsProviderFactory",
                    "sts.internal.StsProfileCredentialsProviderFactory",
                    "sso.auth.SsoProfileCredentialsProviderFactory",
                    "ssooidc.SsoOidcProfileTokenProviderFactory"
                })
        void theSdkFindsWhatItsOtherCredentialsNeed(String factory) throws Exception {
            assertThat(Class.forName("software.amazon.awssdk.services." + factory)
                            .getConstructor()
                            .newInstance())
                    .isNotNull();
        }

        @Test
        void textIsMeasuredInBytes() throws Exception {
            feed.values(1L, "x".repeat(65_535));
            load("");
            feed.values(1L, "a", 2L, "é".repeat(32_768));
            assertRefused("").hasMessageContainingAll("Column name, row 2", "65536 bytes");
        }

        @Test
        void aFailedCopyGivesRedshiftsReason() {
            byte[] large = new byte[1_000_000];
            feed.columns("a", BINARY, "b", BINARY, "c", BINARY).values(large, large, large);
            assertRefused("").hasMessageContaining("larger than 4 MB");
        }

        @Test
        void aWrongKeyForTheBucketIsNamedAndNotShown() throws Exception {
            Map<String, String> settings = new HashMap<>(warehouse.settings());
            settings.put("secretAccessKey", "hunter2");
            try (Client wrong = new Client(settings)) {
                wrong.feed.columns("a", BINARY).values((Object) new byte[1]);
                assertThatThrownBy(() -> wrong.update(statement("", "SELECT * FROM feed")))
                        .hasMessageContaining("Cannot write s3://staging/")
                        .hasMessageNotContaining("hunter2");
            }
        }

        @Test
        void aSecretInASourcesErrorStaysOutOfTheLog() throws Exception {
            feed.atEnd(execution -> {
                throw new SluiceException(ErrorCode.REMOTE_ERROR, "echo: " + S3Server.SECRET);
            });
            assertRefused("");
            assertThat(own("SELECT error FROM _sluice_loads WHERE target = '$table'"))
                    .endsWith("echo: ***");
        }

        @Test
        void theShimHasRedshiftsTraps() throws Exception {
            own("CREATE TABLE $table (name VARCHAR(5))");
            assertThatThrownBy(() -> own("TRUNCATE $table")).hasMessageContaining("commits");
            assertThatThrownBy(() -> own("ALTER TABLE $table ALTER COLUMN name TYPE BIGINT"))
                    .hasMessageContaining("only a VARCHAR");
            assertThat(own("SELECT CAST('a ' AS VARCHAR(5)) = CAST('a' AS VARCHAR(5))"))
                    .isEqualTo("t");
        }
    }
}
