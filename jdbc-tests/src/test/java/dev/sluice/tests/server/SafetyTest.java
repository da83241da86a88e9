package dev.sluice.tests.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.google.common.collect.Iterables;
import com.google.common.io.Closer;
import dev.sluice.server.ServerContext;
import dev.sluice.tests.Sql;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who gets in, what they may do, and how much they may hold. */
class SafetyTest {
    private static final int TLS_REQUEST = 80_877_103;
    private static final int GSS_REQUEST = 80_877_104;
    private static final int CANCEL_REQUEST = 80_877_102;
    private static final String ENDLESS = "SELECT count(*) FROM generate_series(1, 1000000000000)";

    @TempDir
    Path folder;

    private ServedSluice sluice;

    @BeforeEach
    void start() throws IOException {
        sluice = ServedSluice.warehouse(folder, ServedSluice.READ_ONLY);
    }

    @AfterEach
    void stop() {
        sluice.close();
    }

    private String start(String password, String... settings) throws IOException {
        try (WireClient client = new WireClient(sluice.port())) {
            return Iterables.getLast(client.start(password, settings)).toString();
        }
    }

    private List<String> repliesTo(byte[] bytes) throws IOException {
        try (WireClient client = new WireClient(sluice.port())) {
            client.send(bytes);
            return client.readUntilReady().stream().map(Object::toString).toList();
        }
    }

    private void awaitLog(String start) throws InterruptedException {
        for (int tries = 0; tries < 6_000 && sluice.log().stream().noneMatch(line -> line.startsWith(start)); tries++) {
            Thread.sleep(10);
        }
        assertThat(sluice.log()).anyMatch(line -> line.startsWith(start));
    }

    @Test
    void nothingIsToldOrRunBeforeThePasswordIsProved() throws IOException {
        assertThat(start("wrong", "database", "other")).isEqualTo("FATAL 28P01");
        assertThat(start(ServedSluice.PASSWORD, "database", "other")).isEqualTo("FATAL 3D000");
        byte[] startup = WireClient.first(WireClient.VERSION_3, "user", "ann", (byte) 0);
        for (byte[] instead :
                List.of(WireClient.message('Q', "SELECT 1"), WireClient.message('p', ServedSluice.PASSWORD))) {
            assertThat(repliesTo(WireClient.bytes(startup, instead))).last().isEqualTo("FATAL 08P01");
        }
        assertThat(sluice.log())
                .noneMatch(line -> line.startsWith("statement") || line.contains(ServedSluice.PASSWORD));
    }

    @Test
    void evenTheRightPasswordWaitsForItsTurn() throws Exception {
        CompletableFuture<Connection> signIn = new CompletableFuture<>();
        sluice.context().credentials().throttle().check(InetAddress.getLoopbackAddress(), () -> {
            signIn.completeAsync(() -> assertDoesNotThrow(() -> sluice.connect("")));
            assertThatThrownBy(() -> signIn.get(400, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            return true;
        });
        signIn.get().close();
    }

    @Test
    void startupSettingsAreCheckedAndAreWhatResetReturnsTo() throws Exception {
        assertThat(start(ServedSluice.PASSWORD, "database", "sluice", "config", "other.yaml"))
                .isEqualTo("FATAL 42704");
        assertThat(start(ServedSluice.PASSWORD, "database", "sluice", "DateStyle", "German"))
                .isEqualTo("FATAL 0A000");
        try (Connection connection = sluice.connect("options=-c%20statement_timeout=5min%20--my.note=a%5C%20b")) {
            connection.createStatement().execute("SET statement_timeout = 0; RESET ALL");
            assertThat(Sql.text(connection, "SHOW statement_timeout")).isEqualTo("5min");
            assertThat(Sql.text(connection, "SHOW my.note")).isEqualTo("a b");
        }
    }

    @Test
    void encryptionThatIsNotOfferedAndLaterProtocolsAreDeclined() throws IOException {
        try (WireClient client = new WireClient(sluice.port())) {
            for (int request : List.of(GSS_REQUEST, TLS_REQUEST)) {
                client.send(WireClient.first(request));
                assertThat(client.readByte()).isEqualTo('N');
            }
            client.send(WireClient.first(WireClient.VERSION_3 + 2, "user", "ann", "_pq_.new", "on", (byte) 0));
            assertThat(client.read()).hasToString("v <00<03<00<00<00<00<00<01_pq_.new<00");
            assertThat(client.read().toString()).contains("SCRAM-SHA-256");
        }
        assertThat(repliesTo(WireClient.first(2 << 16))).containsExactly("FATAL 0A000");
    }

    @Test
    void loadsAndNativeSqlAreOffWhateverTheClientSets() throws SQLException {
        try (Connection connection = sluice.connect("")) {
            connection
                    .createStatement()
                    .execute(
                            "SET SESSION CHARACTERISTICS AS TRANSACTION READ WRITE; PREPARE p AS LOAD INTO t SELECT 1 AS n");
            for (String sql :
                    List.of("LOAD INTO t SELECT 1 AS n", "EXECUTE p", "EXECUTE ON wh 'create table t (n int)'")) {
                PgJdbcTest.assertFails(connection, sql, "25006", "read-only");
            }
            PgJdbcTest.assertFails(connection, "COPY (LOAD INTO t SELECT 1 AS n) TO STDOUT", "42601", "takes a query");
            PgJdbcTest.assertFails(
                    connection, "SELECT * FROM TABLE(native_query('wh', 'select 1'))", "42501", "not allowed");
        }
        assertThat(folder.resolve("warehouse.duckdb")).doesNotExist();
    }

    @Test
    void aMessageThatIsTooLongIsRefusedOnItsLengthAlone() throws IOException {
        assertThat(repliesTo(WireClient.bytes(20_000))).containsExactly("FATAL 08P01");
        assertThat(repliesTo(WireClient.bytes(
                        WireClient.first(WireClient.VERSION_3, "user", "ann", (byte) 0), (byte) 'p', 20_000)))
                .last()
                .isEqualTo("FATAL 08P01");
        for (int length : List.of(17 << 20, -1, 3)) {
            try (WireClient client = sluice.signIn()) {
                client.send(WireClient.bytes((byte) 'Q', length));
                assertThat(client.readUntilReady()).singleElement().hasToString("FATAL 08P01");
            }
        }
    }

    @Test
    void connectionsAreLimitedAndSilentOnesKeepNobodyOut() throws IOException {
        try (Closer open = Closer.create()) {
            WireClient oldest = open.register(new WireClient(sluice.port()));
            for (int i = 0; i < 300; i++) {
                open.register(new WireClient(sluice.port()));
            }
            assertThat(oldest.read()).isNull();
            for (int i = 0; i < ServerContext.MAX_CONNECTIONS; i++) {
                open.register(sluice.signIn());
            }
            assertThat(start(ServedSluice.PASSWORD, "database", "sluice")).isEqualTo("FATAL 53300");
        }
    }

    @Test
    void preparedStatementsAndCursorsAreLimited() throws IOException {
        try (WireClient client = sluice.signIn()) {
            client.query("BEGIN");
            List<String> binds = new ArrayList<>(List.of("Parse|s|SHOW TimeZone"));
            List<String> parses = new ArrayList<>(List.of("ROLLBACK"));
            for (int i = 0; i <= ServerContext.MAX_STATEMENTS; i++) {
                binds.add("Bind|p" + i + "|s");
                parses.add("Parse|s" + i + "|SHOW TimeZone");
            }
            for (List<String> lines : List.of(binds, parses)) {
                lines.add("Sync");
                assertThat(new WireScript("", lines).play(client)).contains("ERROR 54000");
            }
        }
    }

    @Test
    void aCancelNeedsTheSecretAndDoesNothingToAnIdleConnection() throws Exception {
        try (WireClient client = sluice.signIn()) {
            byte[] key = client.cancelKey();
            assertThat(repliesTo(WireClient.first(CANCEL_REQUEST, key))).isEmpty();
            assertThat(client.query("SELECT 1")).contains("C SELECT 1<00");

            client.send(WireClient.message('Q', "SET statement_timeout = 500; " + ENDLESS));
            awaitLog("statement " + ENDLESS);
            key[7] ^= 1;
            assertThat(repliesTo(WireClient.first(CANCEL_REQUEST, key))).isEmpty();
            assertThat(client.readUntilReady())
                    .filteredOn(reply -> reply.type() == 'E')
                    .singleElement()
                    .satisfies(error -> assertThat(error.field('M')).contains("timeout"));
        }
    }

    @Test
    void aClientThatGoesAwayStopsItsStatement() throws Exception {
        try (WireClient client = sluice.signIn()) {
            client.send(WireClient.message('Q', ENDLESS));
            awaitLog("statement " + ENDLESS);
        }
        awaitLog("failed 57014 The connection was closed");
    }

    @Test
    void anIdleConnectionIsToldWhyItIsClosed() throws IOException {
        try (ServedSluice brisk = ServedSluice.warehouse(folder, ServedSluice.policy(false, Duration.ofMillis(100)));
                WireClient client = brisk.signIn()) {
            assertThat(client.readUntilReady()).singleElement().hasToString("FATAL 57P05");
        }
    }

    @Test
    void withAKeyOnlyTlsIsServedAndTheProofIsBoundToTheCertificate() throws Exception {
        HeldCertificate key = new HeldCertificate.Builder()
                .addSubjectAlternativeName("127.0.0.1")
                .build();
        SSLContext tls =
                new HandshakeCertificates.Builder().heldCertificate(key).build().sslContext();
        Path root = Files.writeString(folder.resolve("root.pem"), key.certificatePem());
        try (ServedSluice secure = new ServedSluice(
                ServedSluice.warehouseUrl(folder), ServedSluice.READ_ONLY, Optional.of(tls), Duration.ofSeconds(1))) {
            assertThatThrownBy(() -> secure.connect("sslmode=disable")).hasMessageContaining("needs TLS");
            for (String binding : List.of("require", "disable")) {
                try (Connection connection =
                        secure.connect("sslmode=verify-full&channelBinding=" + binding + "&sslrootcert=" + root)) {
                    // Long enough for the server to look, more than once, whether the client is still there.
                    Sql.update(connection, "SET statement_timeout = " + (binding.equals("require") ? 1_200 : 10));
                    PgJdbcTest.assertFails(connection, ENDLESS, "57014", "timeout");
                    assertThat(Sql.text(connection, "SHOW server_encoding")).isEqualTo("UTF8");
                }
            }
        }
    }
}
