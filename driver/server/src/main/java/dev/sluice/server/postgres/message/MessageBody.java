package dev.sluice.server.postgres.message;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The content of a client's message, or of one value in it, which is read from first to last. */
public final class MessageBody {
    private final ByteBuffer bytes;
    private final ClientEncoding encoding;

    MessageBody(ByteBuffer bytes, ClientEncoding encoding) {
        this.bytes = bytes;
        this.encoding = encoding;
    }

    public byte int8() {
        return need(1).get();
    }

    public short int16() {
        return need(2).getShort();
    }

    public int int32() {
        return need(4).getInt();
    }

    public long int64() {
        return need(8).getLong();
    }

    /** A count of 16 bits, and then that many items. */
    public <T extends @Nullable Object> List<T> list(Function<MessageBody, T> item) {
        List<T> items = new ArrayList<>();
        for (int left = Short.toUnsignedInt(int16()); left > 0; left--) {
            items.add(item.apply(this));
        }
        return items;
    }

    /** Text that ends with a zero byte. */
    public String string() {
        int length = 0;
        while (need(length + 1).get(bytes.position() + length) != 0) {
            length++;
        }
        String text = encoding.decode(take(length));
        int8();
        return text;
    }

    /** A length, and then that many bytes. A length of -1 is NULL. */
    public @Nullable MessageBody value() {
        int length = int32();
        return length == -1 ? null : new MessageBody(take(length), encoding);
    }

    public String restAsText() {
        return encoding.decode(take(remaining()));
    }

    public byte[] rest() {
        byte[] rest = new byte[remaining()];
        bytes.get(rest);
        return rest;
    }

    public int remaining() {
        return bytes.remaining();
    }

    /** Checks that all has been read. */
    public void end() {
        if (bytes.hasRemaining()) {
            throw PgState.PROTOCOL_VIOLATION.error("A message is longer than its content.");
        }
    }

    private ByteBuffer take(int length) {
        ByteBuffer part = need(length).slice(bytes.position(), length);
        bytes.position(bytes.position() + length);
        return part;
    }

    private ByteBuffer need(int length) {
        if (length < 0 || length > bytes.remaining()) {
            throw PgState.PROTOCOL_VIOLATION.error("A message is shorter than its content.");
        }
        return bytes;
    }
}
