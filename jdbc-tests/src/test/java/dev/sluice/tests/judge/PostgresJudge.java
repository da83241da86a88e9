package dev.sluice.tests.judge;

import dev.sluice.tests.load.PostgresServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a query in a real PostgreSQL and in Sluice over the same tables, and says where their answers differ. */
final class PostgresJudge implements AutoCloseable {
    /** How Sluice failed to match PostgreSQL. A refusal is an error that names its cause, where PostgreSQL gave rows. */
    record Disagreement(String contender, boolean refusal, String details) {}

    private final String url;
    private final Connection postgres;
    private final Map<String, Connection> contenders = new LinkedHashMap<>();

    /** Makes a new database. Sluice reads it with {@code pushdown=off}, until more ways are added. */
    PostgresJudge(String tables) throws SQLException {
        PostgresServer server = PostgresServer.get();
        String database = server.createDatabase();
        url = "jdbc:sluice:jdbc:url='" + server.url(database) + "';user=" + PostgresServer.USER;
        postgres = server.connect(database);
        try (Statement statement = postgres.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'; SET jit = off; " + tables);
        }
        add("pushdown=off", DriverManager.getConnection(url + ";pushdown=off"));
    }

    PostgresJudge withPushdown() throws SQLException {
        return add("pushdown=safe", DriverManager.getConnection(url));
    }

    /** Another connection that does all of the work itself, with one more setting. */
    Connection local(String setting) throws SQLException {
        return DriverManager.getConnection(url + ";pushdown=off;" + setting);
    }

    PostgresJudge add(String name, Connection sluice) {
        contenders.put(name, sluice);
        return this;
    }

    Connection postgres() {
        return postgres;
    }

    Outcome expected(String sql) {
        return Outcome.of(postgres, sql);
    }

    /** Where PostgreSQL itself fails, Sluice may give rows or fail, but may not crash. */
    Optional<Disagreement> judge(String sql, Outcome expected, boolean inOrder) {
        return contenders.keySet().stream()
                .flatMap(name -> judge(name, sql, expected, inOrder).stream())
                .findFirst();
    }

    Optional<Disagreement> judge(String contender, String sql, Outcome expected, boolean inOrder) {
        Outcome actual = Outcome.of(contenders.get(contender), sql);
        boolean crashed = actual.state().startsWith("XX");
        return crashed || (!expected.failed() && (actual.failed() || !actual.sameRows(expected, inOrder)))
                ? Optional.of(new Disagreement(
                        contender,
                        actual.failed() && !crashed,
                        sql + "\n  PostgreSQL: " + expected + "\n  " + contender + ": " + actual))
                : Optional.empty();
    }

    /** The queries that PostgreSQL refuses or that Sluice answers otherwise, each with both outcomes. */
    List<String> faults(List<String> queries) {
        List<String> faults = new ArrayList<>();
        for (String sql : queries) {
            Outcome expected = expected(sql);
            if (expected.failed()) {
                faults.add(sql + "\n  PostgreSQL: " + expected);
            } else {
                judge(sql, expected, sql.endsWith("-- in order")).ifPresent(fault -> faults.add(fault.details()));
            }
        }
        return faults;
    }

    @Override
    public void close() throws SQLException {
        for (Connection connection : contenders.values()) {
            connection.close();
        }
        postgres.close();
    }
}
