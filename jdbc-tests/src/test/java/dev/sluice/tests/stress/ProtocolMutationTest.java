package dev.sluice.tests.stress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Sql;
import dev.sluice.tests.server.ServedSluice;
import dev.sluice.tests.server.WireClient;
import dev.sluice.tests.server.WireScript;
import java.io.IOException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever a PostgreSQL client sends, it gets whole messages and clear errors, and the server goes on. */
class ProtocolMutationTest {
    private static final String WORDS =
            "ALL NULL DEFAULT LOCAL SESSION TO FROM WITH HOLD BINARY SCROLL BACKWARD ABSOLUTE csv"
                    + " HEADER STDOUT TRANSACTION SAVEPOINT PREPARE EXECUTE FETCH c p s $1 $0 $70000 0x 0x00 1 16 1007 1700 2249 3802";
    private static final List<Integer> NUMBERS =
            List.of(0, 1, -1, -2, 3, 4, 6, 255, 0x7FFF, 0x8000, Integer.MAX_VALUE, Integer.MIN_VALUE);

    /** Parameters in the binary forms that have lengths and counts of their own. */
    private static final WireScript BINARY = new WireScript(
            "binary",
            List.of(
                    "Parse||SELECT $1, $2, $3, $4, $5, $6, $7|1700;1007;1184;1186;3802;1082;1083",
                    "Bind|||0x000200000000000200011388;0x00000001000000010000001700000002000000010000000400000007ffffffff;"
                            + "0x0002ea470b1c4000;0x00000000000000010000000200000003;0x015b315d;0x00002500;0x0000000000000005|1",
                    "Execute",
                    "Sync"));

    private static ServedSluice sluice;
    private static List<WireScript> scripts;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        sluice = ServedSluice.warehouse(folder, ServedSluice.READ_ONLY);
        scripts = new ArrayList<>(WireScript.conversations());
        scripts.addAll(Collections.nCopies(5, BINARY));
    }

    @AfterAll
    static void theServerStillAnswers() throws SQLException {
        try (ServedSluice served = sluice;
                Connection connection = served.connect("")) {
            assertThat(Sql.text(connection, "SELECT 6 * 7")).isEqualTo("42");
        }
    }

    @Test
    void damagedBytes() throws IOException {
        trials("bytes", Scale.count(60, 1_500), (random, mutator) -> {
            List<byte[]> messages = new ArrayList<>(mutator.pick(scripts).messages());
            do {
                int at = random.nextInt(messages.size());
                if (random.nextInt(6) == 0) {
                    messages.add(at, mutator.pick(mutator.pick(scripts).messages()));
                } else {
                    messages.set(at, damage(messages.get(at), random));
                }
            } while (random.nextBoolean());
            return messages;
        });
    }

    @Test
    void damagedCommands() throws IOException {
        trials("commands", Scale.count(20, 1_000), (random, mutator) -> {
            List<byte[]> messages = new ArrayList<>();
            for (String line : mutator.pick(scripts).lines()) {
                boolean query = !line.matches("(Parse|Bind|Describe|Execute|Close|Sync|Flush)\\b.*");
                messages.addAll(
                        query && random.nextBoolean()
                                ? List.of(WireClient.message('Q', mutator.mutate(line)))
                                : new WireScript("", List.of(line)).messages());
            }
            return messages;
        });
    }

    @Test
    void damagedSignIns() throws IOException {
        List<byte[]> sound = List.of(
                WireClient.first(
                        WireClient.VERSION_3, "user", "ann", "database", "sluice", "options", "-c a.b=c", (byte) 0),
                WireClient.message('p', "SCRAM-SHA-256", WireClient.value("n,,n=,r=abc".getBytes(UTF_8))),
                WireClient.message('p', (Object) "c=biws,r=abc,p=AAAA".getBytes(UTF_8)),
                WireClient.message('Q', "SELECT 1"));
        for (int trial = 0; trial < Scale.count(100, 1_000); trial++) {
            Random random = Scale.random("sign-in", trial);
            List<byte[]> messages = new ArrayList<>(sound);
            int at = random.nextInt(3);
            messages.set(at, damage(messages.get(at), random));
            try (WireClient client = new WireClient(sluice.port())) {
                assertThat(exchange(client, messages))
                        .as("trial %s", trial)
                        .allMatch(ProtocolMutationTest::isClear)
                        .noneMatch(reply -> reply.type() == 'Z');
            }
        }
    }

    private static void trials(String name, int count, BiFunction<Random, Mutator, List<byte[]>> input)
            throws IOException {
        Map<String, Integer> faults = new LinkedHashMap<>();
        int answered = 0;
        for (int trial = 0; trial < count; trial++) {
            Random random = Scale.random(name, trial);
            try (WireClient client = sluice.signIn()) {
                client.query("SET statement_timeout = '5s'");
                for (WireClient.Reply reply :
                        exchange(client, input.apply(random, new Mutator(random, List.of(WORDS.split(" ")))))) {
                    answered += reply.type() == 'C' ? 1 : 0;
                    if (!isClear(reply)) {
                        faults.putIfAbsent(reply.field('M'), trial);
                    }
                }
            }
        }
        assertThat(faults).as("faults, with their trials").isEmpty();
        assertThat(answered).isPositive();
    }

    private static boolean isClear(WireClient.Reply reply) {
        return reply.type() != 'E' || Trials.isClear(new SQLException(reply.field('M'), reply.field('C')));
    }

    /** Sends it all, and reads until the server closes, or has said more than any sound script would make it say. */
    private static List<WireClient.Reply> exchange(WireClient client, List<byte[]> messages) throws IOException {
        List<WireClient.Reply> replies = new ArrayList<>();
        try {
            client.send(WireClient.bytes(messages));
            client.endOutput();
            for (WireClient.Reply reply; replies.size() < 5_000 && (reply = client.read()) != null; ) {
                assertThat("RSKZTDCENI123tnsHdcv").contains(String.valueOf(reply.type()));
                replies.add(reply);
            }
        } catch (SocketException closedWithInputUnread) {
            // The reset may overtake the last replies.
        }
        return replies;
    }

    /** Most changes keep the message's length true, so that its content is read. */
    private static byte[] damage(byte[] sound, Random random) {
        byte[] message = sound.clone();
        int lengthAt = message.length > 0 && message[0] == 0 ? 0 : 1;
        int body = lengthAt + 4;
        if (message.length <= body || random.nextInt(10) == 0) {
            message[random.nextInt(Math.min(body, message.length))] = (byte) random.nextInt(256);
            return message;
        }
        int at = body + random.nextInt(message.length - body);
        byte[] number = WireClient.bytes(NUMBERS.get(random.nextInt(NUMBERS.size())));
        switch (random.nextInt(5)) {
            case 0 -> message = Arrays.copyOf(message, at + random.nextInt(2) * message.length);
            case 1 -> message[at] = (byte) random.nextInt(256);
            default -> {
                int width = Math.min(1 << random.nextInt(3), message.length - at);
                System.arraycopy(number, 4 - width, message, at, width);
            }
        }
        ByteBuffer.wrap(message).putInt(lengthAt, message.length - lengthAt);
        return message;
    }
}
