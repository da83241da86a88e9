package dev.sluice.server;

import com.google.common.net.InetAddresses;
import dev.sluice.jdbc.SluiceConnection;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.util.function.BiConsumer;

/**
 * What the endpoints of one server share.
 *
 * @param log takes the kind of an event, and its text
 */
public record ServerContext(
        ServerCredentials credentials,
        ServerPolicy policy,
        Connector connector,
        UnreadResults unread,
        BiConsumer<String, String> log) {
    /** How many clients each endpoint serves at once. */
    public static final int MAX_CONNECTIONS = 200;

    /** How many statements a client may keep open. */
    public static final int MAX_STATEMENTS = 1_000;

    public static final int MAX_REQUEST_MB = 16;

    /** Opens the driver's connection for a client. */
    @FunctionalInterface
    public interface Connector {
        SluiceConnection connect() throws SQLException;
    }

    /** Opens a connection that is held to the policy. */
    public SluiceConnection connect() throws SQLException {
        SluiceConnection connection = connector.connect();
        connection.setReadOnly(!policy.loads());
        connection.session().setNativeQueries(policy.nativeQueries());
        connection.session().watchResults(unread::watch);
        return connection;
    }

    public static SluiceException cannotListen(InetSocketAddress address, BindException cause) {
        return new SluiceException(
                ErrorCode.IO,
                "The server cannot listen on " + authority(address) + ": " + cause.getMessage() + ".",
                cause);
    }

    /** The address as a URL has it. */
    public static String authority(InetSocketAddress address) {
        return InetAddresses.toUriString(address.getAddress()) + ":" + address.getPort();
    }
}
