package dev.sluice.tests.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;

/** PostgreSQL's driver, on Sluice's server. It streams as its manual says to: in a transaction, with a fetch size. */
final class ServedContender {
    private ServedContender() {}

    public static void main(String[] args) throws Exception {
        Contender.run(args, ServedContender::run);
    }

    private static long run(String url, String target) throws Exception {
        Orders.Checksum checksum = new Orders.Checksum();
        try (Connection connection = DriverManager.getConnection(url + "&defaultRowFetchSize=5000")) {
            connection.setAutoCommit(false);
            Orders.read(connection, "Orders", checksum);
        }
        return checksum.value();
    }
}
