package dev.sluice.mysql;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseType;
import dev.sluice.database.jdbc.DatabaseServer;
import dev.sluice.database.jdbc.JdbcLogin;
import java.util.List;

/** MySQL and MariaDB: {@code jdbc:mysql} and {@code jdbc:mariadb} as a source. */
public final class MySqlType implements DatabaseType {
    @Override
    public String name() {
        return "mysql";
    }

    @Override
    public List<String> subprotocols() {
        return List.of("mysql", "mariadb");
    }

    @Override
    public Database connect(JdbcLogin login) {
        return new DatabaseServer(login, new MySqlDialect(login));
    }
}
