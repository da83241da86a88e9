package dev.sluice.server.postgres.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;

/**
 * The bytes on their way to a client. Values are written straight into it, and it goes to the socket whole messages at a
 * time. A message that is begun and not ended is dropped, so a value that fails leaves no half of a row.
 */
public final class MessageBuffer {
    private static final int SEND_BYTES = 1 << 15;
    private static final int FIRST_BYTES = 1 << 10;

    private final OutputStream socket;
    private byte[] bytes = new byte[FIRST_BYTES];
    private int size;

    /** Where the last whole message ends. */
    private int whole;

    private CharsetEncoder encoder = UTF_8.newEncoder();
    private volatile boolean sending;
    private volatile long sendStart;

    public MessageBuffer(OutputStream socket) {
        this.socket = socket;
    }

    public void encodeAs(ClientEncoding encoding) {
        if (!encoder.charset().equals(encoding.charset())) {
            encoder = encoding.charset().newEncoder();
        }
    }

    public MessageBuffer begin(char type) {
        size = whole;
        return int8(type).int32(0);
    }

    public void end() {
        setInt32(whole + 1, size - whole - 1);
        whole = size;
        if (whole >= SEND_BYTES) {
            flush();
        }
    }

    /** Throws an UncheckedIOException if the client has gone. */
    public void flush() {
        sendStart = System.nanoTime();
        sending = true;
        try {
            socket.write(bytes, 0, whole);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            sending = false;
        }
        size = 0;
        whole = 0;
        if (bytes.length > 4 * SEND_BYTES) {
            bytes = new byte[2 * SEND_BYTES];
        }
    }

    /** Whether a client that does not read has held up a write for this long. Any thread may ask. */
    public boolean isStalled(Duration limit) {
        return sending && System.nanoTime() - sendStart > limit.toNanos();
    }

    public MessageBuffer int8(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
        return this;
    }

    public MessageBuffer int16(int value) {
        return int8(value >> 8).int8(value);
    }

    public MessageBuffer int32(int value) {
        reserve(4);
        setInt32(size, value);
        size += 4;
        return this;
    }

    public MessageBuffer int64(long value) {
        return int32((int) (value >> 32)).int32((int) value);
    }

    public MessageBuffer bytes(byte[] value) {
        reserve(value.length);
        System.arraycopy(value, 0, bytes, size, value.length);
        size += value.length;
        return this;
    }

    /** Leaves room for a value's length, and gives the place to pass to {@link #endValue}. */
    public int beginValue() {
        return int32(0).size;
    }

    public void endValue(int start) {
        setInt32(start - 4, size - start);
    }

    /** A name or a sentence, ended by a zero byte. A character that cannot be sent becomes a question mark. */
    public MessageBuffer string(String text) {
        return bytes(text.replace('\0', '?').getBytes(encoder.charset())).int8(0);
    }

    /** A value's text, which arrives whole or not at all. */
    public MessageBuffer text(String text) {
        int length = text.length();
        reserve(length);
        byte[] target = bytes;
        int start = size;
        for (int i = 0; i < length; i++) {
            char next = text.charAt(i);
            if (next >= 0x80) {
                size += i;
                return encode(text, i);
            }
            target[start + i] = (byte) next;
        }
        size += length;
        return this;
    }

    private MessageBuffer encode(String text, int from) {
        reserve((long) text.length() * (int) encoder.maxBytesPerChar());
        CharBuffer source = CharBuffer.wrap(text.toCharArray()).position(from);
        ByteBuffer target = ByteBuffer.wrap(bytes, size, bytes.length - size);
        if (encoder.reset().encode(source, target, true).isError()) {
            throw PgState.UNTRANSLATABLE_CHARACTER.error(String.format(
                    Locale.ROOT,
                    "The character U+%04X cannot be written in %s, which is the client's encoding.",
                    text.codePointAt(source.position()),
                    encoder.charset()));
        }
        size = target.position();
        return this;
    }

    /** A number in decimal, with zeros in front up to a width. */
    public MessageBuffer digits(long value, int width) {
        if (value < 0) {
            int8('-');
        }
        // The work is done on the negative, since the lowest long has no positive.
        long rest = value < 0 ? value : -value;
        int count = 1;
        for (long bound = -10; count < 19 && rest <= bound; bound *= 10) {
            count++;
        }
        count = Math.max(count, width);
        reserve(count);
        for (int i = size + count - 1; i >= size; i--) {
            bytes[i] = (byte) ('0' - rest % 10);
            rest /= 10;
        }
        size += count;
        return this;
    }

    /** A mark and then a number below 100 in two digits, as most parts of a date or a time are. */
    public MessageBuffer pair(char mark, int value) {
        reserve(3);
        bytes[size] = (byte) mark;
        bytes[size + 1] = (byte) ('0' + value / 10);
        bytes[size + 2] = (byte) ('0' + value % 10);
        size += 3;
        return this;
    }

    public int size() {
        return size;
    }

    public byte byteAt(int index) {
        return bytes[index];
    }

    /** Takes back what was written from a place on, so that it can be written again with escapes. */
    public byte[] cut(int start) {
        byte[] part = Arrays.copyOfRange(bytes, start, size);
        size = start;
        return part;
    }

    private void setInt32(int at, int value) {
        bytes[at] = (byte) (value >> 24);
        bytes[at + 1] = (byte) (value >> 16);
        bytes[at + 2] = (byte) (value >> 8);
        bytes[at + 3] = (byte) value;
    }

    private void reserve(long more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.max(size + more, size * 3L / 2)));
        }
    }
}
