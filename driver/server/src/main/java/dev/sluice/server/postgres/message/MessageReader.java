package dev.sluice.server.postgres.message;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.concurrent.locks.ReentrantLock;

/** Reads a client's messages. Memory is taken as a message's bytes arrive, and not on the word of its length. */
public final class MessageReader {
    private static final int LOOK_AHEAD = 8_192;

    private final Socket socket;
    private final DataInputStream in;
    private final ReentrantLock reading = new ReentrantLock();

    public record ClientMessage(char type, MessageBody body) {}

    public MessageReader(Socket socket) throws IOException {
        this.socket = socket;
        this.in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    /** Reads a first message, which has no type. It reads nothing beyond, so no plain bytes can pass as sent under TLS. */
    public static MessageBody first(Socket socket, int maxBytes) throws IOException {
        return body(new DataInputStream(socket.getInputStream()), maxBytes, ClientEncoding.UTF8);
    }

    /** Throws an EOFException if the client has gone. */
    public ClientMessage next(int maxBytes, ClientEncoding encoding) throws IOException {
        reading.lock();
        try {
            return new ClientMessage((char) in.readUnsignedByte(), body(in, maxBytes, encoding));
        } finally {
            reading.unlock();
        }
    }

    private static MessageBody body(DataInputStream in, int maxBytes, ClientEncoding encoding) throws IOException {
        long length = Integer.toUnsignedLong(in.readInt()) - Integer.BYTES;
        if (length < 0 || length > maxBytes) {
            throw PgState.PROTOCOL_VIOLATION.error(
                    "A message says that it has " + length + " bytes. The limit is " + maxBytes + ".");
        }
        byte[] bytes = in.readNBytes((int) length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return new MessageBody(ByteBuffer.wrap(bytes), encoding);
    }

    /** Looks past any waiting messages for the end of the stream. It is for another thread, while the reader's own is busy. */
    public boolean hasHungUp() {
        if (!reading.tryLock()) {
            return false;
        }
        try {
            int timeout = socket.getSoTimeout();
            socket.setSoTimeout(1);
            in.mark(LOOK_AHEAD + 1);
            try {
                return in.readNBytes(LOOK_AHEAD).length < LOOK_AHEAD;
            } catch (SocketTimeoutException stillThere) {
                return false;
            } finally {
                in.reset();
                socket.setSoTimeout(timeout);
            }
        } catch (IOException broken) {
            return true;
        } finally {
            reading.unlock();
        }
    }
}
