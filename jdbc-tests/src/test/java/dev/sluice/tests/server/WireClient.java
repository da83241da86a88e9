package dev.sluice.tests.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A client that sends PostgreSQL's messages just as a test gives them, written from the protocol's manual and RFC 5802. */
public final class WireClient implements Closeable {
    public static final int VERSION_3 = 3 << 16;
    private static final Map<String, byte[]> SALTED = new ConcurrentHashMap<>();

    private final Socket socket;
    private final DataInputStream in;
    private byte[] cancelKey;

    /** A message from the server. */
    @SuppressWarnings("ArrayRecordComponent") // replies are compared by their text
    public record Reply(char type, byte[] body) {
        public String field(char code) {
            return Splitter.on('\0')
                    .splitToStream(new String(body, UTF_8))
                    .filter(field -> field.indexOf(code) == 0)
                    .findFirst()
                    .orElseThrow()
                    .substring(1);
        }

        /** Every byte, but of an error or a notice only its severity and state. */
        @Override
        public String toString() {
            if (type == 'E' || type == 'N') {
                return field('V') + " " + field('C');
            }
            StringBuilder text = new StringBuilder().append(type).append(' ');
            for (byte each : body) {
                text.append(
                        each >= ' ' && each != '<'
                                ? Character.toString(each)
                                : "<" + HexFormat.of().toHexDigits(each));
            }
            return text.toString();
        }
    }

    public WireClient(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(120_000);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    static WireClient signIn(int port, String database) throws IOException {
        WireClient client = new WireClient(port);
        List<Reply> replies = client.start(
                ServedSluice.PASSWORD,
                "database",
                database,
                "TimeZone",
                "UTC",
                "client_encoding",
                "UTF8",
                "search_path",
                "wh");
        assertThat(replies.get(replies.size() - 1)).hasToString("Z I");
        return client;
    }

    /** Signs in as far as it can, and gives the replies that follow the exchange of passwords. */
    List<Reply> start(String password, String... settings) throws IOException {
        send(first(VERSION_3, "user", "postgres", List.of(settings), (byte) 0));
        Reply request = read();
        if (request.type() == 'E') {
            return List.of(request);
        }
        if (request.body()[3] == 10) {
            scram(password);
        }
        List<Reply> replies = readUntilReady();
        replies.stream().filter(reply -> reply.type() == 'K').forEach(key -> cancelKey = key.body());
        return replies;
    }

    private void scram(String password) throws IOException {
        String first = "n=,r=abcdefgh";
        send(message('p', "SCRAM-SHA-256", value(("n,," + first).getBytes(UTF_8))));
        String challenge = new String(read().body(), UTF_8).substring(4);
        Map<String, String> parts = Splitter.on(',')
                .withKeyValueSeparator(Splitter.on('=').limit(2))
                .split(challenge);
        String last = "c=biws,r=" + parts.get("r");
        byte[] proof =
                hmac(SALTED.computeIfAbsent(password + parts.get("s"), key -> salted(password, parts)), "Client Key");
        byte[] signature = hmac(Hashing.sha256().hashBytes(proof).asBytes(), first + "," + challenge + "," + last);
        for (int i = 0; i < proof.length; i++) {
            proof[i] ^= signature[i];
        }
        send(message('p', (Object) (last + ",p=" + Base64.getEncoder().encodeToString(proof)).getBytes(UTF_8)));
    }

    private static byte[] salted(String password, Map<String, String> challenge) {
        byte[] salt = Base64.getDecoder().decode(challenge.get("s"));
        try {
            return javax.crypto.SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new javax.crypto.spec.PBEKeySpec(
                            password.toCharArray(), salt, Integer.parseInt(challenge.get("i")), 256))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    private static byte[] hmac(byte[] key, String text) {
        return Hashing.hmacSha256(key).hashString(text, UTF_8).asBytes();
    }

    /** The process's id and its secret, as a CancelRequest has them. */
    byte[] cancelKey() {
        return cancelKey.clone();
    }

    /** A message of bytes, shorts, ints, texts that end with a zero, arrays of bytes, and lists of all of these. */
    public static byte[] message(char type, Object... parts) {
        return bytes((byte) type, first(parts));
    }

    /** A message with no type, as the first is. */
    public static byte[] first(Object... parts) {
        byte[] body = bytes(parts);
        return bytes(body.length + 4, body);
    }

    public static byte[] value(byte[] content) {
        return content == null ? bytes(-1) : bytes(content.length, content);
    }

    public static byte[] bytes(Object... parts) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        for (Object part : parts) {
            if (part instanceof Byte number) {
                out.writeByte(number);
            } else if (part instanceof Short number) {
                out.writeShort(number);
            } else if (part instanceof Integer number) {
                out.writeInt(number);
            } else if (part instanceof List<?> list) {
                out.write(bytes(list.toArray()));
            } else {
                out.write(part instanceof String text ? (text + '\0').getBytes(UTF_8) : (byte[]) part);
            }
        }
        return out.toByteArray();
    }

    public void send(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    public void endOutput() throws IOException {
        socket.shutdownOutput();
    }

    /** The next byte, or -1 if the server has closed the connection. */
    int readByte() throws IOException {
        return in.read();
    }

    /** Null if the server has closed the connection. */
    public Reply read() throws IOException {
        int type = in.read();
        return type < 0 ? null : new Reply((char) type, in.readNBytes(in.readInt() - 4));
    }

    /** Reads to a ReadyForQuery, or to the end of the connection. */
    public List<Reply> readUntilReady() throws IOException {
        List<Reply> replies = new ArrayList<>();
        for (Reply reply = read(); reply != null; reply = reply.type() == 'Z' ? null : read()) {
            replies.add(reply);
        }
        return replies;
    }

    public List<String> query(String sql) throws IOException {
        send(message('Q', sql));
        return readUntilReady().stream().map(Reply::toString).toList();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
