package dev.sluice.tests.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Throwables;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A service repeats the credentials that it was sent, in an error and beside its rows. */
class EchoedSecretTest extends RestFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "user=%s",
                "user=%s;password=X",
                "user=ada;password=%s",
                "token=%s",
                "apiKey=%s",
                "cookies=sid=%s"
            })
    void noGeneratedSecretReachesAnErrorAWarningOrALog(String settings) throws Exception {
        Random random = new Random(settings.hashCode());
        String head = "k" + Long.toHexString(random.nextLong() | 1L << 62);
        String tail = "z" + Long.toHexString(random.nextLong() | 1L << 62);
        List<String> sent = new CopyOnWriteArrayList<>();
        api.on("/(refuse|warn)", call -> {
            String header = Stream.of("Authorization", "X-API-Key", "Cookie")
                    .map(call::header)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow();
            String plain = header.startsWith("Basic ")
                    ? new String(Base64.getDecoder().decode(header.substring(6)), UTF_8)
                    : header;
            sent.add(header.substring(6, 18));
            ObjectNode reply = JsonNodeFactory.instance.objectNode();
            reply.putArray("items").addObject().put("id", 1);
            reply.putArray("errors")
                    .addObject()
                    .put("sent", header)
                    .put("was", plain)
                    .put("start", plain.split("=", -1)[0])
                    .put("link", URLEncoder.encode(plain, UTF_8));
            call.reply(call.path().equals("/warn") ? 200 : 400, reply.toString().getBytes(UTF_8));
        });
        connect(
                "refuse: {path: /refuse, columns: {id: INT}}\nwarn: {path: /warn, allowErrors: true}",
                settings.formatted(head + "=\"\\/" + tail));
        List<String> shown = new ArrayList<>();
        rows("SELECT id FROM warn");
        shown.addAll(warnings);
        shown.add(
                catchThrowable(() -> update("LOAD INTO t SELECT * FROM refuse")).getMessage());
        shown.addAll(rows("SELECT error FROM sys.requests WHERE error IS NOT NULL"));
        shown.addAll(rows("SELECT error FROM sys.loads"));
        assertThat(shown)
                .hasSize(4)
                .allSatisfy(text -> assertThat(text).contains("***").doesNotContain(head, tail, sent.get(0)));
    }

    @Test
    void aKeyInADuckDbUrlIsNotShown() throws Exception {
        Path config = Files.writeString(
                folder.resolve("sluice.yaml"),
                "sources: {d: {type: jdbc, url: 'jdbc:duckdb:none/a.db;s3_secret_access_key=wJalrXUtnFEMI/K7MDENG'}}");
        Throwable error = catchThrowable(() -> {
            connection = DriverManager.getConnection("jdbc:sluice:config=" + config);
            rows("SELECT * FROM d.t");
        });
        assertThat(error).isInstanceOf(SQLException.class).hasMessageContaining("a.db");
        assertThat(Throwables.getStackTraceAsString(error)).doesNotContain("wJalr", "K7MDENG");
    }
}
