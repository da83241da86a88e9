package dev.sluice.tests.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import dev.sluice.tests.load.PostgresServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Sends the same messages to Sluice and to a real PostgreSQL, and compares every byte of the replies but errors' words. */
class SameBytesTest {
    private static final List<String> ZONES = List.of("UTC", "America/St_Johns", "Asia/Kathmandu", "Europe/Paris");

    private static ServedSluice sluice;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        sluice = ServedSluice.warehouse(folder, ServedSluice.READ_ONLY);
    }

    @AfterAll
    static void stop() {
        sluice.close();
    }

    private static WireClient postgres() throws IOException {
        return WireClient.signIn(PostgresServer.get().port(), "postgres");
    }

    private static void assertSame(WireScript script) throws IOException {
        try (WireClient ours = sluice.signIn();
                WireClient theirs = postgres()) {
            List<String> expected = script.play(theirs);
            List<String> actual = script.play(ours);
            int same = 0;
            while (same < Math.min(actual.size(), expected.size())
                    && actual.get(same).equals(expected.get(same))) {
                same++;
            }
            List<String> sent = expected.subList(0, same).stream()
                    .filter(line -> line.startsWith("> "))
                    .toList();
            assertThat(actual.stream().skip(same).limit(3))
                    .as("after %s", Ascii.truncate(sent.get(sent.size() - 1), 300, "..."))
                    .containsExactlyElementsOf(
                            expected.stream().skip(same).limit(3).toList());
        }
    }

    static List<Arguments> conversations() throws IOException {
        return WireScript.conversations().stream()
                .map(script -> Arguments.of(Named.of(script.title(), script)))
                .toList();
    }

    @ParameterizedTest
    @MethodSource
    void conversations(WireScript script) throws IOException {
        assertSame(script);
    }

    static List<Arguments> values() {
        Random random = new Random(20);
        return List.of(
                type("bool", "t", "f"),
                type("int2", "0", "-32768", "32767"),
                type("int4", "9", "10", "-2147483648", "2147483647"),
                type(
                        "int8",
                        "-9223372036854775808",
                        "9223372036854775807",
                        "999999999999999999",
                        "1000000000000000000"),
                type(
                        "numeric",
                        "0",
                        "0.000",
                        "10000",
                        "-0.00001",
                        "9999.9999",
                        "-1000",
                        "-12345678.90",
                        "100000000.00000000"),
                type(
                        "numeric",
                        () -> new BigDecimal(new BigInteger(random.nextInt(200), random), random.nextInt(50) - 9)
                                .toPlainString()),
                type(
                        "float4",
                        "0",
                        "-0",
                        "NaN",
                        "Infinity",
                        "0.1",
                        "999999",
                        "1e6",
                        "0.001",
                        "0.0001",
                        "1e-5",
                        "3.4028235e38"),
                type(
                        "float4",
                        () -> String.valueOf((float) (random.nextGaussian() * Math.pow(10, random.nextInt(14) - 7)))),
                type(
                        "float8",
                        "0",
                        "-0",
                        "NaN",
                        "-Infinity",
                        "0.1",
                        "1e7",
                        "1e14",
                        "1e15",
                        "0.0001",
                        "1e-5",
                        "1.7976931348623157e308"),
                type("float8", () -> String.valueOf(random.nextGaussian() * Math.pow(10, random.nextInt(30) - 15))),
                type(
                        "text",
                        "",
                        " a ",
                        "é千😀",
                        "NULL",
                        "\\.",
                        "\\N",
                        "a,b",
                        "\"q\"",
                        "it's",
                        "{x}",
                        "t\tn\nr\rb\bf\fv\013\\"),
                type("varchar", "abc"),
                type("varchar(5)", "abc"),
                type("bytea", "\\x", "\\x00ff5c0a"),
                type("uuid", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"),
                type("json", "{\"b\":1,  \"a\":[1.50]}", "null"),
                type("jsonb", "{\"b\":1,  \"a\":[1.50, \"é\"]}", "null"),
                type("oid", "0", "4294967295"),
                type("date", "2000-01-01", "1999-12-31", "0001-01-01", "0044-03-15 BC", "12345-06-07"),
                type("time", "00:00:00", "23:59:59.999999", "01:02:03.04", "01:02:03.000001"),
                type("timestamp", "1999-12-31 23:59:59.999999", "0044-03-15 12:00:00.5 BC", "294276-12-31 23:59:59"),
                type(
                        "timestamptz",
                        "1883-01-01 00:00:00+00",
                        "0001-01-01 00:00:00+00",
                        "2026-10-25 00:30:00+00",
                        "2026-10-25 01:30:00+00"),
                type(
                        "timestamptz",
                        () -> Instant.ofEpochSecond(random.nextLong(4_000_000_000L), 1_000L * random.nextInt(1_000_000))
                                .toString()),
                type("interval", "0", "1 year 2 mons -3 days 04:05:06.000007", "-00:00:00.5", "100:00:00"),
                type("int4[]", "{}", "{1,NULL,3}"),
                type("int8[][]", "{{1,2},{3,NULL}}"),
                type("text[]", "{a,\"b c\",\"\",NULL,\"NULL\",\"\\\\\"}"),
                type("numeric[]", "{1.50,-2}"),
                type("bool[]", "{t,f}"),
                type("timestamptz[]", "{\"2026-07-01 12:00:00.25+00\"}"));
    }

    private static Arguments type(String name, String... values) {
        return Arguments.of(name, List.of(values));
    }

    private static Arguments type(String name, Supplier<String> value) {
        return Arguments.of(name, Stream.generate(value).limit(40).toList());
    }

    /** Each value goes out in every format, and what PostgreSQL writes for it comes in as a parameter. */
    @ParameterizedTest(name = "{0}")
    @MethodSource
    void values(String type, List<String> values) throws IOException {
        String query = values.stream()
                .map(value -> "('" + value.replace("'", "''") + "'::" + type + ")")
                .collect(joining(", ", "SELECT v FROM (VALUES ", ", (NULL::" + type + ")) AS t (v)"));
        List<String> lines = new ArrayList<>();
        for (String zone : type.startsWith("timestamptz") ? ZONES : ZONES.subList(0, 1)) {
            lines.addAll(List.of("SET TimeZone = '" + zone + "'", query));
        }
        List<String> binary = List.of("Parse||" + query, "Bind||||1", "Describe|P", "Execute", "Sync");
        lines.addAll(binary);
        for (String format : List.of("text", "csv", "binary")) {
            lines.add("COPY (" + query + ") TO STDOUT (FORMAT " + format + ")");
        }
        lines.addAll(List.of("Parse|echo|SELECT $1::" + type + " AS v", "Describe|S|echo"));
        try (WireClient theirs = postgres()) {
            for (byte[] message : new WireScript("", binary).messages()) {
                theirs.send(message);
            }
            theirs.readUntilReady().stream()
                    .filter(reply -> reply.type() == 'D' && reply.body()[2] == 0)
                    .map(row -> HexFormat.of().formatHex(row.body(), 6, row.body().length))
                    .forEach(hex -> lines.addAll(List.of("Bind||echo|0x" + hex, "Execute")));
        }
        lines.add("Sync");
        assertSame(new WireScript(type, lines));
    }
}
