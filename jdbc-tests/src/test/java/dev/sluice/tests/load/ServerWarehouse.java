package dev.sluice.tests.load;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** PostgreSQL or Redshift, reached through its own driver. */
record ServerWarehouse(Map<String, String> settings, Optional<Faults> faults, Supplier<List<String>> stagedFiles)
        implements TestWarehouse {
    /** One of the locks and temporary tables that loads have. */
    private static final String TEMPORARY =
            "SELECT COALESCE((SELECT MIN('lock ' || objid) FROM pg_locks l JOIN pg_database d ON d.oid = l.database"
                    + " WHERE locktype = 'advisory' AND datname = current_database()), MIN(relname::varchar(99))) FROM pg_class WHERE relname ~ '^_sluice_[0-9a-f]{32}'";

    @Override
    public String run(String sql) throws SQLException {
        return TestWarehouse.run(
                DriverManager.getConnection(settings.get("url"), settings.get("user"), settings.get("password")), sql);
    }

    @Override
    public List<String> leftovers() throws Exception {
        noticeDeath();
        List<String> leftovers = new ArrayList<>(stagedFiles.get());
        Optional.ofNullable(run(TEMPORARY)).ifPresent(leftovers::add);
        return leftovers;
    }

    /** The server drops a session's temporary tables a moment after its client has gone. */
    @Override
    public void noticeDeath() throws Exception {
        for (int tries = 0; tries < 20 && run(TEMPORARY) != null; tries++) {
            Thread.sleep(40);
        }
    }
}
